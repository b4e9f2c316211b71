//! How probes are written into a copy of a teacher's source, to see where it
//! reads, what it compares and reaches, and to switch its mutants on.
//!
//! `reference/probe/report.rs` has the lines in which a probed run reports.

use serde::{Deserialize, Serialize};

use super::Node;

pub struct Probes {
    /// The path and the source of the file that counts them.
    pub counter: (&'static str, &'static str),
    /// What each probed file must start with.
    pub declaration: &'static str,
    /// The function that takes a site's number, and is true for the mutant.
    pub function: &'static str,
    /// The call that reports two operands at a site, and is false.
    pub comparison: fn(usize, &str, &str) -> String,
    /// What goes before a statement and after it, given the call of its probe.
    pub around_statement: fn(&str) -> (String, String),
    /// What goes before an expression, given that call and what is to replace
    /// the expression if it is true. Two parentheses are left open.
    pub before_expression: fn(&str, &str) -> String,
    /// What stands for a node in the copy, if the probes cannot work with it.
    pub rewritten: fn(Node) -> Option<String>,
    pub start: Start,
    /// How the node takes input, if it does.
    pub read: fn(Node) -> Option<Read>,
    /// The functions that make a number of a text.
    pub conversions: &'static [(&'static str, ReadAs)],
    /// The kinds of node that hold code which runs.
    pub bodies: &'static [&'static str],
    /// The kinds of node that are two operands with a sign between them.
    pub operations: &'static [&'static str],
    /// The kind of node that chooses one of two values.
    pub conditional: &'static str,
    /// Whether it is a statement with no other in it.
    pub is_statement: fn(Node) -> bool,
    /// Whether the first node allows no call where the second is, or would then
    /// mean something else.
    pub closes: fn(Node, Node) -> bool,
    /// Whether an expression means the same when it is wrapped.
    pub can_wrap: fn(Node) -> bool,
    /// Those of `+` and `-` that can become the other whatever their operands
    /// are. Texts can be added and pointers subtracted, but not the other way
    /// round.
    pub swappable_signs: &'static [&'static str],
    /// A run may always pass so many probes before it is taken to hang.
    pub steps_allowed: u64,
}

/// How the copy is run on many inputs.
pub enum Start {
    /// Anew for each. This goes before each read, and leaves a parenthesis
    /// open.
    EachTime { before_read: fn(Node, &Read) -> String },
    /// Once, since a start is slow. It then runs itself for each input, and
    /// sees where it reads from its own stack.
    Server { call: &'static str, is_first_statement: fn(Node) -> bool },
}

/// One place in the source that takes input.
#[derive(Clone, Debug, Default)]
pub struct Read {
    /// What a probed run calls it, among those on its line.
    pub label: String,
    pub unit: Unit,
    /// Of each value that it takes. Empty if it only takes a line.
    pub types: Vec<ReadAs>,
    /// The variables that it fills, if it names them itself.
    pub targets: Vec<String>,
}

/// How much a read takes at a time.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize,
)]
pub enum Unit {
    Word,
    #[default]
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadAs {
    Whole,
    /// A whole number, of a type that is wider than the usual one.
    Long,
    Fraction,
    Text,
    /// One at a time, so that there is no limit to their number.
    Characters,
}

/// The statements that C, C++ and Java share.
pub(super) fn is_statement_in_c_family(node: Node) -> bool {
    const KINDS: [&str; 5] = [
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "throw_statement",
    ];
    KINDS.contains(&node.kind()) && node.text() != ";"
}

pub(super) fn in_braces(probe: &str) -> (String, String) {
    (format!("{{ {probe}; "), " }".into())
}

pub(super) fn with_question_mark(probe: &str, other: &str) -> String {
    format!("({probe} ? ({other}) : (")
}

/// The last part of the name of what a call calls.
pub fn callee(call: Node<'_>) -> Option<&str> {
    call.field("arguments")?;
    let name = call.field("function").or(call.field("name"))?;
    name.text().rsplit(['.', ':']).next()
}
