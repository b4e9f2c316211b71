//! Where probes may go in Java, how they are written, and where it reads.

use crate::language::Node;
use crate::language::probes::{
    self, Probes, Read, ReadAs, Start, Unit, callee,
};

pub static PROBES: Probes = Probes {
    counter: ("gridjudge/Probe.java", include_str!("Probe.java")),
    declaration: "",
    function: "gridjudge.Probe.at",
    comparison: |site, left, right| {
        format!(
            "gridjudge.Probe.compare({site}, gridjudge.Probe.number({left}), \
             gridjudge.Probe.number({right}))"
        )
    },
    around_statement: probes::in_braces,
    before_expression: probes::with_question_mark,
    rewritten,
    start: Start::Server {
        call: "gridjudge.Probe.serve(); ",
        is_first_statement,
    },
    read,
    conversions: &[
        ("parseInt", ReadAs::Whole),
        ("Integer", ReadAs::Whole),
        ("parseLong", ReadAs::Long),
        ("parseDouble", ReadAs::Fraction),
        ("parseFloat", ReadAs::Fraction),
        ("Double", ReadAs::Fraction),
    ],
    bodies: &["block", "constructor_body"],
    operations: &["binary_expression"],
    conditional: "ternary_expression",
    is_statement: |node| {
        let is_value =
            node.parent().is_some_and(|outer| outer.is("switch_rule"));
        probes::is_statement_in_c_family(node) && !is_value
    },
    closes: |outer, _| outer.is("switch_label") || outer.is("annotation"),
    // A pattern's variables are seen only where the test is plain.
    can_wrap: |node| !node.text().contains("instanceof"),
    swappable_signs: &["-"],
    steps_allowed: 2_000_000,
};

/// `System.exit` would end the server with the run.
fn rewritten(node: Node) -> Option<String> {
    let is_exit = node.text() == "System" && callee(node.parent()?)? == "exit";
    is_exit.then(|| "gridjudge.Probe".into())
}

fn is_first_statement(node: Node) -> bool {
    let is_of_main = |body: &Node| {
        let method = body.parent().and_then(|method| method.field("name"));
        body.is("block") && method.is_some_and(|name| name.text() == "main")
    };
    let body = node.parent().filter(is_of_main);
    body.is_some_and(|body| body.parts().first() == Some(&node))
}

fn read(node: Node) -> Option<Read> {
    let name = callee(node)?;
    let taken = name.strip_prefix("next").or(name.strip_prefix("hasNext"));
    let (unit, read_as) = match (name, taken) {
        ("readLine" | "lines", _) | (_, Some("Line")) => (Unit::Line, None),
        ("read", _) => (Unit::Line, Some(ReadAs::Characters)),
        ("hasNext", _) => (Unit::Word, None),
        (_, Some("")) => (Unit::Word, Some(ReadAs::Text)),
        (_, Some("Long")) => (Unit::Word, Some(ReadAs::Long)),
        (_, Some("Double" | "Float")) => (Unit::Word, Some(ReadAs::Fraction)),
        (_, Some(_)) => (Unit::Word, Some(ReadAs::Whole)),
        (_, None) => return None,
    };
    let types = Vec::from_iter(read_as);
    let label = format!("{}:{name}", node.file.name());
    Some(Read { label, unit, types, targets: Vec::new() })
}
