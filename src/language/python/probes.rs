//! Where probes may go in Python, how they are written, and where it reads.

use crate::language::Node;
use crate::language::probes::{Probes, Read, ReadAs, Start, callee};

const MODULE: &str = "__import__('gridjudge_probe')";

pub static PROBES: Probes = Probes {
    counter: ("gridjudge_probe.py", include_str!("probe.py")),
    declaration: "",
    function: "__import__('gridjudge_probe').at",
    comparison: |site, left, right| {
        format!("{MODULE}.compare({site}, {left}, {right})")
    },
    around_statement: |probe| (format!("{probe}; "), String::new()),
    before_expression: |probe, other| format!("(({other}) if {probe} else ("),
    rewritten: |_| None,
    start: Start::Server {
        call: "__import__('gridjudge_probe').serve()\n",
        is_first_statement,
    },
    read,
    conversions: &[
        ("int", ReadAs::Whole),
        ("float", ReadAs::Fraction),
        ("Decimal", ReadAs::Fraction),
    ],
    bodies: &["block", "module"],
    operations: &["binary_operator", "comparison_operator", "boolean_operator"],
    conditional: "conditional_expression",
    is_statement,
    closes: |outer, _| {
        matches!(outer.kind(), "string" | "type" | "case_pattern")
    },
    can_wrap: |_| true,
    swappable_signs: &["+", "-"],
    steps_allowed: 100_000,
};

/// A docstring must stay the first thing in its function.
fn is_statement(node: Node) -> bool {
    match node.kind() {
        "expression_statement" => !is_docstring(node),
        "return_statement" | "break_statement" | "continue_statement"
        | "raise_statement" => true,
        _ => false,
    }
}

fn is_docstring(node: Node) -> bool {
    node.is("expression_statement")
        && node.inner().is_some_and(|only| only.is("string"))
}

/// The server starts after the imports, so that no run has to repeat them.
fn is_first_statement(node: Node) -> bool {
    let is_code =
        |it: &Node| !it.kind().contains("import") && !is_docstring(*it);
    let module = node.parent().filter(|outer| outer.is("module"));
    module.is_some_and(|it| it.parts().into_iter().find(is_code) == Some(node))
}

fn read(node: Node) -> Option<Read> {
    let is_input = callee(node) == Some("input")
        || node.text() == "open(0)"
        || node.is("identifier") && node.text() == "stdin";
    let label = node.file.name().replace(' ', "_");
    is_input.then(|| Read { label, ..Read::default() })
}
