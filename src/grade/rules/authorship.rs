//! Tells what a student wrote from what they were given, for hints. It compares
//! tokens, not lines, so that given code stays given when it is laid out anew,
//! moved or lightly edited.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Code;
use super::c_code::Declared;
use crate::language::Node;

/// So many tokens in a row are given, if the same function had them.
const RUN_IN_PLACE: usize = 6;
/// So many are given wherever they were. Two nested loops have fewer, since
/// everybody writes those alike.
const RUN_MOVED: usize = 40;
/// These come and go with a student's style.
const LEFT_OUT: [&str; 7] = ["{", "}", "std", "::", "\"", "'", ""];

pub struct Token<'a> {
    pub node: Node<'a>,
    /// The name of the function that it is in.
    function: Option<&'a str>,
    is_given: bool,
}

pub struct Authorship<'a> {
    /// By path, in order, and without comments.
    tokens: HashMap<&'a str, Vec<Token<'a>>>,
    /// The words of each line of the given comments.
    given_comments: HashSet<String>,
    given_signatures: HashSet<(String, String)>,
}

/// Tokens in a row, with the function that they must be in.
type Run<'a> = (Option<&'a str>, Vec<&'a str>);

impl<'a> Authorship<'a> {
    pub fn of(code: &Code<'a>, starters: &[Code]) -> Authorship<'a> {
        let provided: Vec<_> = (code.assignment.provided.iter())
            .filter(|file| {
                crate::language::of_file(&file.path) == code.language
            })
            .map(|file| code.language.parse(file))
            .collect();
        let provided =
            Code::new(&provided, code.language, code.assignment, code.rules);
        let mut authorship = Authorship {
            tokens: tokens(code),
            given_comments: HashSet::new(),
            given_signatures: HashSet::new(),
        };
        starters.iter().for_each(|starter| authorship.note_given(starter));
        authorship.note_given(&provided);
        authorship
    }

    fn note_given(&mut self, given: &Code) {
        let comments = given.comments().flat_map(|it| it.text().lines());
        self.given_comments.extend(comments.map(words));
        self.given_signatures.extend(given.declared().filter_map(signature));
        let given = tokens(given);
        let mut left = HashMap::<Run, usize>::new();
        for file in given.values() {
            for (_, run) in runs(file) {
                *left.entry(run).or_default() += 1;
            }
        }
        for file in self.tokens.values_mut() {
            let mut is_given = vec![false; file.len()];
            let mut left = left.clone();
            for (range, run) in runs(file) {
                // A stub's `return false;` stands for just one such line.
                if let Some(times @ 1..) = left.get_mut(&run) {
                    *times -= usize::from(range.len() < RUN_IN_PLACE);
                    is_given[range].fill(true);
                }
            }
            for (token, is_given) in file.iter_mut().zip(is_given) {
                token.is_given |= is_given;
            }
        }
    }

    pub fn tokens_in(&self, node: Node) -> &[Token<'a>] {
        self.tokens_from(node, node)
    }

    pub fn tokens_from(&self, first: Node, last: Node) -> &[Token<'a>] {
        let all = self.tokens.get(&first.file.path[..]);
        all.map_or(&[], |all| {
            &all[inside(all, first).start..inside(all, last).end]
        })
    }

    /// Whether the student wrote most of this piece of code.
    pub fn is_own(&self, node: Node) -> bool {
        are_own(self.tokens_in(node))
    }

    /// Whether the student wrote the token that starts the node.
    pub fn starts_own(&self, node: Node) -> bool {
        self.tokens_in(node).first().is_some_and(|it| !it.is_given)
    }

    /// Whether the student chose the name. A given declaration decides the
    /// names in the function's definition.
    pub fn is_own_name(&self, declared: &Declared) -> bool {
        self.is_own(declared.name)
            && signature(declared)
                .is_none_or(|it| !self.given_signatures.contains(&it))
    }

    pub fn is_own_comment(&self, comment: Node) -> bool {
        let lines = comment.text().lines().filter(|it| !words(it).is_empty());
        let (own, given): (Vec<_>, Vec<_>) =
            lines.partition(|it| self.is_own_comment_line(it));
        own.len() > given.len()
    }

    pub fn is_own_comment_line(&self, line: &str) -> bool {
        !self.given_comments.contains(&words(line))
    }

    pub fn first_own_line(&self, node: Node) -> Option<Node<'a>> {
        own_lines(self.tokens_in(node)).next()
    }

    /// How many of the node's lines hold given code.
    pub fn given_lines(&self, node: Node) -> usize {
        lines(self.tokens_in(node)).filter(|it| !are_own(it)).count()
    }
}

/// The first token of each line that the student wrote.
pub fn own_lines<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Node<'a>> {
    lines(tokens).filter(|it| are_own(it)).map(|line| line[0].node)
}

pub fn are_own(tokens: &[Token]) -> bool {
    2 * tokens.iter().filter(|it| it.is_given).count() < tokens.len()
}

fn tokens<'a>(code: &Code<'a>) -> HashMap<&'a str, Vec<Token<'a>>> {
    let is_token = |node: &Node| {
        !node.is_comment()
            && !LEFT_OUT.contains(&node.text().trim())
            && node.all_children().is_empty()
    };
    let mut files = HashMap::<&str, Vec<Token>>::new();
    let nodes = code.nodes.iter().flat_map(|it| it.all_children());
    for node in nodes.filter(is_token) {
        let token = Token { node, function: None, is_given: false };
        files.entry(&node.file.path).or_default().push(token);
    }
    for tokens in files.values_mut() {
        tokens.sort_by_key(|it| it.node.range().start);
    }
    for function in code.functions() {
        if let Some(tokens) = files.get_mut(&function.at.file.path[..]) {
            let range = inside(tokens, function.definition);
            for token in &mut tokens[range] {
                token.function = Some(function.name);
            }
        }
    }
    files
}

fn inside(tokens: &[Token], node: Node) -> Range<usize> {
    let before = |at| tokens.partition_point(|it| it.node.range().start < at);
    before(node.range().start)..before(node.range().end)
}

fn lines<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|one, next| one.node.line() == next.node.line())
}

/// All that is compared of a file: each line, and each run of either length.
fn runs<'a>(
    tokens: &[Token<'a>],
) -> impl Iterator<Item = (Range<usize>, Run<'a>)> {
    let whole_lines = lines(tokens).scan(0, |end, line| {
        *end += line.len();
        Some(*end - line.len()..*end)
    });
    let of_length =
        |length| (length..=tokens.len()).map(move |end| end - length..end);
    let ranges = whole_lines.chain(of_length(RUN_IN_PLACE));
    ranges.chain(of_length(RUN_MOVED)).map(|range| {
        let run = &tokens[range.clone()];
        let function = run[0].function.filter(|_| run.len() < RUN_MOVED);
        (range, (function, run.iter().map(|it| it.node.text()).collect()))
    })
}

fn words(line: &str) -> String {
    line.chars().filter(|it| it.is_alphanumeric()).collect()
}

/// For a function or a parameter: the function's name, and its own.
fn signature(declared: &Declared) -> Option<(String, String)> {
    let declarator = declared.name.enclosing("function_declarator")?;
    let function = declarator.field("declarator")?.unqualified();
    Some((function.to_owned(), declared.name.unqualified().to_owned()))
}
