//! The built-in rules that hold in any language.

use super::{Code, Evidence, Offence};
use crate::language::Node;
use crate::language::outline::Certainty::Perhaps;
use crate::language::outline::{Function, Global, GlobalKind, Role, Sighting};

pub fn long_lines(code: &Code) -> Vec<Evidence> {
    let (mut evidence, most) = (Vec::new(), code.rules.columns);
    for file in code.files.iter().map(|parsed| parsed.file) {
        for (line, text) in (1..).zip(file.text.lines()) {
            let columns = text.chars().count();
            if columns > most {
                let offence = Offence::LineTooLong { columns, most };
                evidence.push(Evidence::at(Some((&file.path, line)), offence));
            }
        }
    }
    evidence
}

pub fn long_functions(code: &Code) -> Vec<Evidence> {
    let Some(most) = code.rules.function_lines else { return Vec::new() };
    let offence = |&Function { at, name, definition, .. }: &Function| {
        let (lines, most) = (lines_of_code(code, definition), most.get());
        (lines > most).then(|| {
            let has_conditional_part = (definition.descendants().iter())
                .any(|node| node.kind().starts_with("preproc_if"));
            Evidence::about(at, Offence::FunctionTooLong { name, lines, most })
                .doubted_if(has_conditional_part || !definition.is_plain())
        })
    };
    code.functions().iter().filter_map(offence).collect()
}

/// Blank lines, comments and documentation are free, or the rule would pay
/// students to leave them out.
fn lines_of_code(code: &Code, function: Node) -> usize {
    let start = function.range().start;
    let mut text = function.text().as_bytes().to_vec();
    for node in function.descendants() {
        if node.is_comment() || code.role(node) == Role::Documentation {
            let range = node.range().start - start..node.range().end - start;
            let bytes = text.get_mut(range).into_iter().flatten();
            bytes.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
    }
    let lines = text.split(|byte| *byte == b'\n');
    lines.filter(|line| !line.trim_ascii().is_empty()).count()
}

pub fn globals(code: &Code) -> Vec<Evidence> {
    let evidence = |&Global { at, ref kind, certainty }: &Global| {
        let name = at.unqualified();
        let offence = match kind {
            GlobalKind::Variable => Offence::Global { name },
            GlobalKind::Borderline => Offence::MayBeGlobal { name },
            GlobalKind::PointerToConstant => Offence::GlobalPointer { name },
            GlobalKind::StaticMember => Offence::StaticMember { name },
        };
        Evidence::about(at, offence).doubted_if(certainty == Perhaps)
    };
    code.outline().globals.iter().map(evidence).collect()
}

pub fn exits(code: &Code) -> Vec<Evidence> {
    let evidence = |&Sighting { at, certainty }: &Sighting| {
        let name = &at.text().split_whitespace().collect::<String>();
        Evidence::about(at, Offence::Exit { name })
            .doubted_if(certainty == Perhaps)
    };
    code.outline().exits.iter().map(evidence).collect()
}
