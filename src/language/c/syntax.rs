//! What is peculiar to the syntax tree of C and C++.

use crate::language::highlight::Highlight;
use crate::language::{Grammar, Node};

pub static GRAMMAR: Grammar = Grammar {
    keys: &["c", "cpp"],
    language: || tree_sitter_cpp::LANGUAGE.into(),
    stand_in: Some(without_stars_in_new),
    outline: super::outline::outline,
    pieces: super::tokens::pieces,
    highlight,
};

fn highlight(kind: &str) -> Option<Highlight> {
    match kind {
        "primitive_type" | "type_identifier" => Some(Highlight::Type),
        "system_lib_string" => Some(Highlight::Literal),
        "user_defined_literal" => None,
        _ => kind.ends_with("_literal").then_some(Highlight::Literal),
    }
}

/// The grammar misreads `new Cell*[height]`, but not with its stars blanked.
fn without_stars_in_new(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (at, _) in text.match_indices("new ") {
        let is_of_type =
            |byte: &&u8| byte.is_ascii_alphanumeric() || b"_: *".contains(byte);
        let end =
            at + bytes[at..].iter().take(100).take_while(is_of_type).count();
        if bytes.get(end) == Some(&b'[') {
            let stars = bytes[at..end].iter_mut().filter(|byte| **byte == b'*');
            stars.for_each(|star| *star = b' ');
        }
    }
    bytes
}

impl<'a> Node<'a> {
    /// Whether an `#if` decides on it.
    pub fn is_conditional(self) -> bool {
        self.ancestors().any(|outer| match outer.kind() {
            "preproc_ifdef" => !outer.is_include_guard(),
            kind => {
                matches!(kind, "preproc_if" | "preproc_elif" | "preproc_else")
            }
        })
    }

    pub fn is_if_0(self) -> bool {
        self.is("preproc_if")
            && self.field("condition").is_some_and(|test| test.text() == "0")
    }

    /// Whether it is under `#if 0`, and not in its `#else`.
    pub fn is_switched_off(self) -> bool {
        self.ancestors().filter(|outer| outer.is_if_0()).any(|off| {
            !off.field("alternative").is_some_and(|other| other.holds(self))
        })
    }

    pub fn is_include_guard(self) -> bool {
        let name = |node: Node<'a>| node.field("name").map(Node::text);
        self.is("preproc_ifdef")
            && self.children().into_iter().any(|child| {
                child.is("preproc_def") && name(child) == name(self)
            })
    }

    /// What is inside any parentheses and casts.
    pub fn bare(self) -> Node<'a> {
        let unwrap = |node: &Node<'a>| match node.kind() {
            "parenthesized_expression" => node.inner(),
            "cast_expression" => node.field("value"),
            _ => None,
        };
        std::iter::successors(Some(self), unwrap).last().unwrap_or(self)
    }

    /// The last part of a name such as `GameBoard::print`.
    pub fn unqualified(self) -> &'a str {
        self.text().rsplit("::").next().unwrap_or_default().trim()
    }
}

/// The identifiers in text that the parser leaves whole, such as a macro's.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    let code = text.split("//").next().unwrap_or_default();
    let outside_strings = code.split('"').step_by(2);
    outside_strings.flat_map(|part| {
        part.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    })
}

/// The names in a source's `#include "…"` lines.
pub fn included(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start();
        let rest =
            rest.strip_prefix("include")?.trim_start().strip_prefix('"')?;
        Some(rest.split_once('"')?.0)
    })
}
