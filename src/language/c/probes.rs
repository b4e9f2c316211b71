//! Where probes may go in C and C++, and how they are written.

use super::reads;
use crate::language::Node;
use crate::language::probes::{
    Probes, Read, Start, Unit, in_braces, is_statement_in_c_family,
    with_question_mark,
};

pub static PROBES: Probes = Probes {
    counter: ("gridjudge_probe.c", include_str!("probe.c")),
    declaration: concat!(include_str!("probe.h"), "#line 1\n"),
    function: "gridjudge_probe",
    comparison: |site, left, right| {
        format!(
            "gridjudge_compare({site}, GRIDJUDGE_NUMBER(({left})), \
             GRIDJUDGE_NUMBER(({right})))"
        )
    },
    rewritten: reads::without_looking_ahead,
    start: Start::EachTime { before_read },
    read: reads::read,
    conversions: reads::CONVERSIONS,
    around_statement: in_braces,
    before_expression: with_question_mark,
    bodies: &["compound_statement"],
    operations: &["binary_expression"],
    conditional: "conditional_expression",
    is_statement: is_statement_in_c_family,
    closes,
    can_wrap: |_| true,
    swappable_signs: &[],
    steps_allowed: 2_000_000,
};

fn before_read(node: Node, Read { label, unit, .. }: &Read) -> String {
    let (line, is_word) = (node.line(), u8::from(*unit == Unit::Word));
    format!(
        "(gridjudge_read({line}, {label}, {is_word}, \
         __builtin_return_address(0)), "
    )
}

/// Most of these need a value that is known when the program is compiled.
fn closes(outer: Node, node: Node) -> bool {
    let is_in = |field| outer.field(field).is_some_and(|part| part.holds(node));
    let starts_with = |word: &str| outer.text().starts_with(word);
    match outer.kind() {
        "array_declarator"
        | "template_argument_list"
        | "static_assert_declaration"
        | "enumerator"
        | "init_statement"
        | "sizeof_expression" => true,
        "case_statement" => is_in("value"),
        "preproc_if" => is_in("condition"),
        "declaration" if starts_with("static ") || starts_with("const ") => {
            true
        }
        _ => starts_with("constexpr "),
    }
}
