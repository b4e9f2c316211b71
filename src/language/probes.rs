//! How probes are written into a copy of a teacher's source, to measure what
//! the tests reach and to switch its mutants on.

use super::Node;

pub struct Probes {
    /// The path and the source of the file that counts them.
    pub counter: (&'static str, &'static str),
    /// What each probed file must start with.
    pub declaration: &'static str,
    /// The function that takes a site's number, and is true for the mutant.
    pub function: &'static str,
    /// What goes before a statement and after it, given the call of its probe.
    pub around_statement: fn(&str) -> (String, String),
    /// What goes before an expression, given that call and what is to replace
    /// the expression if it is true. Two parentheses are left open.
    pub before_expression: fn(&str, &str) -> String,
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
    /// A comparison with these is about the act of reading, not what was read.
    pub reading: &'static [&'static str],
    /// A run may always pass so many probes before it is taken to hang.
    pub steps_allowed: u64,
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
