//! The built-in rules that read an outline: `function-length`, and
//! `no-globals` and `no-exit` in Java and Python.

use super::features::{self, Demand};
use super::{Code, Evidence, Offence};
use crate::assignment::Language;
use crate::solution::Node;
use crate::solution::outline::{Certainty, Function, Sighting};

const JAVA_EXITS: [&str; 3] = ["System.exit", "Runtime.exit", "Runtime.halt"];
const PYTHON_EXITS: [&str; 5] = [
    "sys.exit",
    "os._exit",
    "builtins.exit",
    "builtins.quit",
    "builtins.SystemExit",
];

pub fn long_functions(code: &Code) -> Vec<Evidence> {
    let Some(most) = code.rules.function_lines else { return Vec::new() };
    let offence = |function: &Function| {
        let (name, definition) = (function.name, function.definition);
        let (lines, most) = (lines_of_code(definition), most.get());
        let is_unclear = || {
            !definition.is_plain()
                || definition
                    .descendants()
                    .iter()
                    .any(|it| it.kind().starts_with("preproc_if"))
        };
        (lines > most).then(|| {
            Evidence::about(
                function.at,
                Offence::FunctionTooLong { name, lines, most },
            )
            .doubted_if(is_unclear())
        })
    };
    code.outline().functions.iter().filter_map(offence).collect()
}

/// Blank lines, comments and docstrings are free, or the rule would pay
/// students to leave them out.
fn lines_of_code(function: Node) -> usize {
    let is_docstring = |node: Node| {
        node.is("expression_statement")
            && node.inner().is_some_and(|it| it.is("string"))
    };
    let start = function.range().start;
    let mut text = function.text().as_bytes().to_vec();
    for node in function.descendants() {
        if node.is_comment() || is_docstring(node) {
            let range = node.range().start - start..node.range().end - start;
            let bytes = text.get_mut(range).into_iter().flatten();
            bytes.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
    }
    let lines = text.split(|byte| *byte == b'\n');
    lines.filter(|line| !line.trim_ascii().is_empty()).count()
}

pub fn globals(code: &Code) -> Vec<Evidence> {
    let offence = |it: &Sighting| {
        let name = it.at.text();
        match it.certainty {
            Certainty::Surely => {
                Evidence::about(it.at, Offence::Global { name })
            }
            Certainty::Perhaps => {
                Evidence::about(it.at, Offence::MayBeGlobal { name }).doubted()
            }
        }
    };
    code.outline().globals.iter().map(offence).collect()
}

pub fn exits(code: &Code) -> Vec<Evidence> {
    let outline = code.outline();
    let names = match code.language {
        Language::Java => &JAVA_EXITS[..],
        _ => &PYTHON_EXITS,
    };
    // `sys.exit(main())` is how Python returns from `main`.
    let returns_from_main = |at: Node| {
        let argument =
            at.parent().and_then(|it| it.field("arguments")?.inner());
        outline.function_around(at).is_none()
            && argument.is_some_and(|it| it.is("call"))
    };
    let found = names
        .iter()
        .flat_map(|name| features::calls(&outline, name, Demand::Forbidden));
    let mut evidence: Vec<_> = found
        .filter(|it| !returns_from_main(it.at))
        .map(|it| {
            Evidence::about(it.at, Offence::Exit { name: it.at.text() })
                .doubted_if(it.certainty == Certainty::Perhaps)
        })
        .collect();
    evidence.dedup();
    evidence
}
