//! Code that is written more than once inside one function.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use super::{Authorship, Code, Evidence, MOST_SHOWN, Offence};
use crate::grade::rules::authorship::{Token, are_own, own_lines};
use crate::language::Node;
use crate::language::outline::{Function, Role};

/// Of the functions, and of the passages in each.
const MOST_COMPARED: usize = 300;
const ALIKE_PERCENT: usize = 80;
/// A passage that is there twice must have so many tokens to be worth a hint.
const TOKENS_IF_TWICE: usize = 40;
const TOKENS_IF_OFTEN: usize = 22;
/// Passages are compared by their runs of this many shapes of token.
const SHAPE_RUN: usize = 3;
/// Code of one shape but with other names does another job.
const SAME_NAMES_PERCENT: usize = 55;

/// The worst repetition of each function, and the worst of those first.
pub fn repeated(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let hint = |function: &Function| {
        let body = function.definition.field("body")?;
        let passages = passages(code, body, authorship);
        let copies = (0..passages.len())
            .map(|at| copies(&passages[at], &passages[at + 1..]))
            .filter(|it| {
                it.len() > 2 || it.len() == 2 && it[0].size >= TOKENS_IF_TWICE
            })
            .min_by_key(|it| Reverse(spare_tokens(it)))?;
        let message = Offence::RepeatedInside {
            name: function.name,
            first: copies[0].start.line(),
            times: copies.len(),
        };
        Some((spare_tokens(&copies), Evidence::about(copies[1].start, message)))
    };
    let mut hints: Vec<_> =
        code.functions().iter().take(MOST_COMPARED).filter_map(hint).collect();
    hints.sort_by_key(|&(spare, _)| Reverse(spare));
    // A function inside another is searched as part of that too.
    hints.dedup_by(|one, other| {
        (&one.1.file, one.1.line) == (&other.1.file, other.1.line)
    });
    hints.into_iter().take(MOST_SHOWN).map(|it| it.1).collect()
}

/// One statement, or a few in a row, with a loop or an `if` among them.
struct Passage<'a> {
    /// Its first line that the student wrote.
    start: Node<'a>,
    bytes: Range<usize>,
    /// In tokens.
    size: usize,
    shapes: Bag<Vec<&'a str>>,
    names: Bag<&'a str>,
}

/// In the order in which they start.
fn passages<'a>(
    code: &Code,
    body: Node<'a>,
    authorship: &Authorship<'a>,
) -> Vec<Passage<'a>> {
    let mut found = Vec::new();
    'search: for outer in body.descendants() {
        let mut statements = outer.children();
        statements.retain(|it| !it.is_comment());
        let is_block = code.role(outer) == Role::Block;
        for (at, &statement) in statements.iter().enumerate() {
            if matches!(code.role(statement), Role::Control | Role::Branch) {
                found.extend(Passage::of(&without_else(statement), authorship));
            }
            if is_block {
                let run = run_of_statements(&statements[at..], authorship);
                // Lines that only print or declare are alike in any program.
                if run.iter().any(|&one| code.role(one) == Role::Control) {
                    found.extend(Passage::of(run, authorship));
                }
            }
            if found.len() >= MOST_COMPARED {
                break 'search;
            }
        }
    }
    found.sort_by_key(|it| it.bytes.start);
    found
}

/// Each branch of a chain of `else if` is a passage of its own.
fn without_else(statement: Node) -> Vec<Node> {
    let other_branch = statement.field("alternative");
    let parts = statement.all_children().into_iter();
    parts.take_while(|&it| Some(it) != other_branch && !it.is("else")).collect()
}

/// The fewest of the statements that are worth a hint together, or none.
fn run_of_statements<'s, 'a>(
    statements: &'s [Node<'a>],
    authorship: &Authorship,
) -> &'s [Node<'a>] {
    let mut size = 0;
    let last = statements.iter().position(|&statement| {
        size += authorship.tokens_in(statement).len();
        size >= TOKENS_IF_TWICE
    });
    last.map_or(&[], |last| &statements[..=last])
}

impl<'a> Passage<'a> {
    fn of(
        parts: &[Node<'a>],
        authorship: &Authorship<'a>,
    ) -> Option<Passage<'a>> {
        let (first, last) = (*parts.first()?, *parts.last()?);
        let tokens = authorship.tokens_from(first, last);
        if tokens.len() < TOKENS_IF_OFTEN || !are_own(tokens) {
            return None;
        }
        let shapes: Vec<&str> = tokens.iter().map(shape).collect();
        let names = tokens.iter().filter(|it| shape(it) == NAME);
        Some(Passage {
            start: own_lines(tokens).next()?,
            bytes: first.range().start..last.range().end,
            size: tokens.len(),
            shapes: Bag::of(shapes.windows(SHAPE_RUN).map(Vec::from)),
            names: Bag::of(names.map(|it| it.node.text())),
        })
    }

    fn is_like(&self, other: &Passage<'a>) -> bool {
        self.names.percent_like(&other.names) >= SAME_NAMES_PERCENT
            && self.shapes.percent_like(&other.shapes) >= ALIKE_PERCENT
    }
}

/// The shape of every name and value.
const NAME: &str = "name";

/// What stays of a token when a row becomes a column, or left becomes right.
fn shape(token: &Token) -> &'static str {
    match token.node.kind() {
        "-" => "+",
        "--" => "++",
        "-=" => "+=",
        ">" | "<=" | ">=" => "<",
        // The kind of a keyword or a sign is its text.
        kind if kind == token.node.text() => kind,
        _ => NAME,
    }
}

/// The passage and the later ones like it, none inside another.
fn copies<'p, 'a>(
    first: &'p Passage<'a>,
    later: &'p [Passage<'a>],
) -> Vec<&'p Passage<'a>> {
    let (mut copies, mut end) = (vec![first], first.bytes.end);
    for passage in later {
        if passage.bytes.start >= end && passage.is_like(first) {
            copies.push(passage);
            end = passage.bytes.end;
        }
    }
    copies
}

/// How much shorter the function would be with only the first.
fn spare_tokens(copies: &[&Passage]) -> usize {
    copies[1..].iter().map(|it| it.size).sum()
}

/// How many there are of each thing.
struct Bag<T> {
    counts: HashMap<T, usize>,
    size: usize,
}

impl<T: Hash + Eq> Bag<T> {
    fn of(things: impl Iterator<Item = T>) -> Bag<T> {
        let mut counts = HashMap::new();
        things.for_each(|it| *counts.entry(it).or_default() += 1);
        Bag { size: counts.values().sum(), counts }
    }

    fn percent_like(&self, other: &Bag<T>) -> usize {
        let shared = self.counts.iter().map(|(thing, &count)| {
            other.counts.get(thing).map_or(0, |it| count.min(*it))
        });
        200 * shared.sum::<usize>() / (self.size + other.size).max(1)
    }
}
