//! What the languages share for judging functions and classes: statements,
//! declarations and types in one form, and the files that define them.

mod declaration;
mod defining;
mod statement;
#[cfg(test)]
mod tests;
mod types;

pub use declaration::{Declaration, Function, Parameter, simple_name};
pub use defining::{defining, likeliest};
pub use statement::{Collection, Expr, Head, Statement, Target};
pub use types::{Kind, Type};

use itertools::Itertools;

use super::{Language, Node, Parsed};
use crate::dialogue::calls::Declared;
use crate::support::text::escape_line;
use crate::upload::SourceFile;

const LONGEST_STATEMENT: usize = 100_000;
const DEEPEST: usize = 30;

/// How calls are read and written in one language.
pub struct Calls {
    /// What a statement needs before and after it, to be a file.
    pub around: (&'static str, &'static str),
    pub terminator: &'static str,
    /// Given the root of such a file.
    pub statement: fn(Node) -> Result<Statement, Mistake>,
    /// What other code may use of these files.
    pub declarations: fn(&[Parsed]) -> Vec<Declaration>,
    pub truths: [&'static str; 2],
    pub null: &'static str,
    /// The names in its library that a call may use.
    pub library: &'static [&'static str],
    /// Whether an array needs its length beside it.
    pub passes_lengths: bool,
}

/// All that an assignment's calls ask of a solution.
#[derive(Clone, Debug)]
pub struct Interface {
    pub language: &'static dyn Language,
    pub declarations: Vec<Declaration>,
    /// Those of the recorded tests.
    pub statements: Vec<String>,
}

/// What is wrong with a statement, so many bytes into it.
#[derive(Debug)]
pub struct Mistake {
    pub at: usize,
    pub problem: String,
}

impl Mistake {
    pub fn in_node(node: Node, problem: impl ToString) -> Mistake {
        Mistake { at: node.range().start, problem: problem.to_string() }
    }

    pub fn unsupported(node: Node) -> Mistake {
        Mistake::in_node(node, "use only literals, variables and calls here")
    }

    /// The problem, the statement, and a mark under the place.
    pub fn shown_in(&self, statement: &str) -> String {
        const LEAD: usize = 50;
        let before = statement.get(..self.at).unwrap_or(statement);
        let column = escape_line(before).chars().count();
        let skipped = column.saturating_sub(LEAD);
        let line = escape_line(statement);
        let line = String::from_iter(line.chars().skip(skipped).take(76));
        let mark = " ".repeat(column - skipped);
        format!("{}\n  {line}\n  {mark}^", self.problem)
    }
}

impl dyn Language {
    pub fn statement(&self, text: &str) -> Result<Statement, Mistake> {
        let at = |at, problem: &str| Mistake { at, problem: problem.into() };
        let calls = self.calls().ok_or(at(0, "this language has no calls"))?;
        let bare = text.trim_end().trim_end_matches(';');
        if let Some(place) = bare.find(['\n', '\r', '\0']) {
            return Err(at(place, "a call is one line"));
        } else if bare.len() > LONGEST_STATEMENT {
            return Err(at(0, "a call may have up to 100,000 characters"));
        }
        let (before, after) = calls.around;
        let file = SourceFile::new("call", format!("{before}{bare}{after}"));
        let parsed = self.parse(&file);
        let root = parsed.root();
        let read = match root.first_error() {
            Some(place) => Err(at(place, &self.syntax_error())),
            None if root.is_deeper_than(3 * DEEPEST) => {
                Err(at(0, "this is nested too deeply"))
            }
            None => (calls.statement)(root),
        };
        read.map_err(|mistake| Mistake {
            at: mistake.at.saturating_sub(before.len()).min(bare.len()),
            ..mistake
        })
    }

    fn syntax_error(&self) -> String {
        format!("this is not a whole statement in {}", self.name())
    }

    pub fn declarations(&self, files: &[&SourceFile]) -> Vec<Declaration> {
        let parsed = Vec::from_iter(files.iter().map(|file| self.parse(file)));
        self.calls().map_or(Vec::new(), |it| (it.declarations)(&parsed))
    }
}

impl Interface {
    /// The function that a call with so many arguments may be of.
    pub fn functions<'a>(
        &'a self,
        name: &'a str,
        arguments: usize,
    ) -> impl Iterator<Item = &'a Function> {
        let all = self.declarations.iter().filter_map(Declaration::function);
        all.filter(move |own| {
            simple_name(&own.name) == simple_name(name) && own.takes(arguments)
        })
    }

    /// Whether the statement's variable is of a class with methods, which has
    /// its first state from a constructor.
    pub fn constructs(&self, statement: &Statement) -> bool {
        let class =
            statement.target.as_ref().map_or("", |it| simple_name(&it.kind));
        let mut all =
            self.declarations.iter().filter_map(Declaration::function);
        all.any(|own| simple_name(own.owner()) == class && !class.is_empty())
    }

    /// What a transcript says of it.
    pub fn declared(&self) -> Declared {
        Declared {
            language: self.language.name().into(),
            lines: self
                .declarations
                .iter()
                .map(Declaration::to_string)
                .collect(),
        }
    }

    /// Its classes that are compared by their fields, as `Point:x,y`.
    pub(super) fn data_classes(&self) -> String {
        let entry = |own: &Declaration| {
            let Declaration::Data(name, fields) = own else { return None };
            Some(format!(
                "{name}:{}",
                fields.iter().map(|it| &it.name).join(",")
            ))
        };
        self.declarations.iter().filter_map(entry).join(" ")
    }
}

/// The only statement in a block or a file.
pub(super) fn only_statement(block: Node<'_>) -> Result<Node<'_>, Mistake> {
    match block.parts()[..] {
        [only] if only.text() != ";" => Ok(only),
        [_, second, ..] => {
            Err(Mistake::in_node(second, "give each statement its own --call"))
        }
        _ => Err(Mistake::in_node(block, "there is no statement")),
    }
}

/// The names in some code, and not in its texts.
pub fn words_in(code: &str) -> impl Iterator<Item = &str> {
    let outside = code.split('"').step_by(2);
    let words = outside.flat_map(|part| {
        part.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    });
    words.filter(|word| !word.is_empty())
}

/// The parts between those commas that are in no brackets.
fn split_at_commas(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from("<[({".contains(letter));
        depth -= i32::from(">])}".contains(letter));
        letter == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}
