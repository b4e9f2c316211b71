//! A solution as a list of statements, less those that have no effect.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::language::Token;
use crate::upload::SourceFile;

#[derive(Default)]
pub struct Code {
    pub statements: Vec<Statement>,
    /// By hash, less those of one letter, which everybody uses.
    pub names: Vec<u64>,
    /// Its comments and strings.
    pub prose: Vec<String>,
    /// The paths of the files that could only be read in part.
    pub unparsed: Vec<String>,
}

pub struct Statement {
    pub items: Vec<Item>,
    /// Counted through all files.
    pub function: usize,
    pub file: usize,
    pub lines: RangeInclusive<usize>,
}

/// A token, by the hash of its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Name(u64),
    Call(u64),
    Word(u64),
}

impl Code {
    pub fn read(files: &[SourceFile]) -> Code {
        let (mut code, mut functions) = (Code::default(), Vec::new());
        for (at, file) in files.iter().enumerate() {
            crate::language::of_file(&file.path).with_tokens(file, |tokens| {
                code.add(&tokens.all, at, &mut functions);
                code.unparsed
                    .extend((!tokens.is_whole).then(|| file.path.clone()));
            });
        }
        code.drop_unread_values();
        // A library's names cannot be changed, but the author's own can.
        let own: HashSet<u64> = functions.into_iter().collect();
        for item in code.statements.iter_mut().flat_map(|it| &mut it.items) {
            if let Item::Call(name) = *item
                && own.contains(&name)
            {
                *item = Item::Name(name);
            }
        }
        code
    }

    fn add(
        &mut self,
        tokens: &[(Token, usize)],
        file: usize,
        functions: &mut Vec<u64>,
    ) {
        let ends =
            |it: &(Token, _)| matches!(it.0, Token::End | Token::Function(_));
        for part in tokens.split_inclusive(ends) {
            let (function, mut items) = (functions.len(), Vec::new());
            let (mut first, mut last) = (usize::MAX, 0);
            for &(token, line) in part {
                match token {
                    Token::Comment(text) | Token::Text(text) => {
                        self.prose.push(text.to_lowercase());
                    }
                    Token::Name(name) if name.len() > 1 => {
                        self.names.push(hash_text(name));
                    }
                    Token::Function(name) => functions.push(hash_text(name)),
                    _ => {}
                }
                if let Some(item) = Item::of(token) {
                    items.push(item);
                    (first, last) = (first.min(line), last.max(line));
                }
            }
            if !items.is_empty() {
                let lines = first..=last;
                self.statements.push(Statement {
                    items,
                    function,
                    file,
                    lines,
                });
            }
        }
    }

    /// The usual padding is a variable that is given values, and never used.
    fn drop_unread_values(&mut self) {
        let mut read = HashSet::new();
        for statement in &self.statements {
            let target = statement.only_sets();
            read.extend(
                statement
                    .items
                    .iter()
                    .copied()
                    .filter(|&it| Some(it) != target),
            );
        }
        self.statements
            .retain(|it| it.only_sets().is_none_or(|it| read.contains(&it)));
    }
}

impl Item {
    fn of(token: Token) -> Option<Item> {
        match token {
            Token::Name(name) => Some(Item::Name(hash_text(name))),
            Token::Call(name) => Some(Item::Call(hash_text(name))),
            Token::Word(text) | Token::Text(text) => {
                Some(Item::Word(hash_text(text)))
            }
            Token::Comment(_) | Token::End | Token::Function(_) => None,
        }
    }

    fn hash(self) -> u64 {
        let (Item::Name(hash) | Item::Call(hash) | Item::Word(hash)) = self;
        hash
    }
}

impl Statement {
    pub fn shape(&self) -> u64 {
        shape(&self.items)
    }

    /// Unlike its shape, this changes with any name.
    pub fn spelling(&self) -> u64 {
        hash_all(self.items.iter().map(|it| it.hash()))
    }

    /// The variable that it assigns to, if it calls nothing.
    fn only_sets(&self) -> Option<Item> {
        let calls = self.items.iter().any(|it| matches!(it, Item::Call(_)));
        match self.items[..] {
            [target @ Item::Name(_), sign, ..] if !calls => {
                (sign == Item::Word(hash_text("="))).then_some(target)
            }
            _ => None,
        }
    }
}

/// A name counts only by where it first stands, so that renaming changes
/// nothing, yet `a = b + a` is not `a = b + c`.
pub fn shape(items: &[Item]) -> u64 {
    // A table of thousands of names would otherwise take quadratic time.
    const REACH: usize = 64;
    hash_all(items.iter().map(|item| match item {
        Item::Name(_) => {
            let first = items.iter().take(REACH).position(|it| it == item);
            first.unwrap_or(REACH) as u64
        }
        Item::Call(hash) | Item::Word(hash) => *hash,
    }))
}

pub fn hash_text(text: &str) -> u64 {
    hash_all(text.bytes().map(u64::from))
}

/// Quick, since a class has millions of these, and the same in every run.
pub fn hash_all(values: impl IntoIterator<Item = u64>) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, value: u64| {
        (hash ^ value).wrapping_mul(ODD).rotate_left(29)
    };
    values.into_iter().fold(ODD, mix)
}
