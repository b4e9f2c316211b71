//! Tells keywords, comments and the like apart, for showing a source.

use std::ops::Range;

use super::Node;
use crate::assignment::Language;
use crate::upload::SourceFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Remark,
    Literal,
    Keyword,
    Type,
}

/// In order, and never overlapping. The ranges are in bytes.
pub fn highlights(file: &SourceFile) -> Vec<(Range<usize>, Highlight)> {
    let language = Language::of_file(file);
    if language.grammar().is_none() {
        return Vec::new();
    }
    let parsed = language.parse(file);
    let (mut found, mut pending) = (Vec::new(), vec![parsed.root()]);
    while let Some(node) = pending.pop() {
        match highlight(node) {
            Some(highlight) => found.push((node.range(), highlight)),
            None => pending.extend(node.all_children().into_iter().rev()),
        }
    }
    found
}

fn highlight(node: Node) -> Option<Highlight> {
    let kind = node.kind();
    let is_word =
        |letter: char| letter.is_ascii_alphabetic() || "#_".contains(letter);
    Some(match kind {
        _ if node.is_comment() => Highlight::Remark,
        "string" | "system_lib_string" | "integer" | "float" | "none" => {
            Highlight::Literal
        }
        "class_literal" | "user_defined_literal" => return None,
        _ if kind.ends_with("_literal") => Highlight::Literal,
        "primitive_type"
        | "type_identifier"
        | "integral_type"
        | "floating_point_type"
        | "boolean_type"
        | "void_type" => Highlight::Type,
        // A grammar names a keyword by its own text.
        _ if kind == node.text()
            && kind != "identifier"
            && kind.chars().all(is_word) =>
        {
            Highlight::Keyword
        }
        _ => return None,
    })
}

#[test]
fn each_language_has_its_keywords_comments_and_literals() {
    use Highlight::*;
    for (name, text, keyword, comment) in [
        ("a.c", "char* f() { return \"if\"; } // if", "return", "// if"),
        ("A.java", "class A { A a = \"if\"; } // if", "class", "// if"),
        ("a.py", "assert \"if\" # if", "assert", "# if"),
    ] {
        let found = highlights(&SourceFile::new(name, text));
        let found = found.into_iter().filter(|it| it.1 != Type);
        let found = found.map(|(range, kind)| (&text[range], kind));
        let due = [(keyword, Keyword), ("\"if\"", Literal), (comment, Remark)];
        assert_eq!(Vec::from_iter(found), due);
    }
}
