//! Things that must not be in the source at all.

use super::{Code, Evidence, Offence};
use crate::solution::cpp::identifiers;
use crate::solution::{Node, fits_name};

const EXITS: [&str; 4] = ["exit", "_exit", "_Exit", "quick_exit"];
const EVASIONS: [&str; 8] = [
    "no_sanitize",
    "no_address_safety_analysis",
    "disable_sanitizer",
    "__asan_",
    "__lsan_",
    "__ubsan_",
    "__sanitizer_",
    "__SANITIZE_",
];

pub fn exits(code: &Code) -> Vec<Evidence> {
    let is_own =
        |name: &str| code.declared().any(|it| it.name.unqualified() == name);
    let named =
        code.of_kind("identifier").filter(|it| EXITS.contains(&it.text()));
    let call = |name: Node| {
        let is_wrapper = |node: &Node| {
            node.is("qualified_identifier")
                || node.is("parenthesized_expression")
        };
        let whole =
            name.ancestors().take_while(is_wrapper).last().unwrap_or(name);
        let spelling: String = whole.bare().text().split_whitespace().collect();
        let scope = spelling.strip_suffix(name.text())?;
        let is_standard = matches!(scope, "std::" | "::std::")
            || matches!(scope, "" | "::") && !is_own(name.text());
        let user = whole.parent().filter(|parent| {
            is_standard
                && !parent.is("using_declaration")
                && !parent.is("enumerator")
        })?;
        let is_call = user.field("function") == Some(whole);
        let message = Offence::Exit { name: &spelling };
        Some(Evidence::about(name, message).doubted_if(!is_call))
    };
    named.filter_map(call).collect()
}

pub fn includes(code: &Code) -> Vec<Evidence> {
    let offence = |node: Node| {
        let path = node.field("path")?.text();
        let name = path.trim_matches(['"', '<', '>']).rsplit('/').next()?;
        let is_given = code
            .assignment
            .provided
            .iter()
            .any(|it| fits_name(name, it.name()));
        (!is_given).then(|| Evidence::about(node, Offence::Include { path }))
    };
    code.of_kind("preproc_include").filter_map(offence).collect()
}

pub fn long_lines(code: &Code) -> Vec<Evidence> {
    let mut evidence = Vec::new();
    for file in code.files.iter().map(|it| it.file) {
        let lengths = file.text.lines().map(|line| line.chars().count());
        for (line, length) in
            (1..).zip(lengths).filter(|it| it.1 > code.rules.columns)
        {
            evidence.push(Evidence::at(
                Some((&file.path, line)),
                Offence::LineTooLong {
                    columns: length,
                    most: code.rules.columns,
                },
            ));
        }
    }
    evidence
}

/// Attributes and hooks that switch the sanitizers off. They are for a person
/// to judge.
pub fn sanitizer_evasions(code: &Code) -> Vec<Evidence> {
    let is_code = |node: &&Node| {
        node.kind().ends_with("identifier") || node.is("preproc_arg")
    };
    let evasion = |&node: &Node| {
        let word = identifiers(node.text())
            .find(|word| EVASIONS.iter().any(|it| word.contains(it)))?;
        Some(
            Evidence::about(node, Offence::SanitizerEvasion { word }).doubted(),
        )
    };
    let mut evidence: Vec<_> =
        code.nodes.iter().filter(is_code).filter_map(evasion).collect();
    evidence.dedup();
    evidence
}
