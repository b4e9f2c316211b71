//! Tells keywords, comments and the like apart, for showing a source.
//!
//! The grammars' own highlighting queries take more code than this walk, and
//! quadratic time on a long run of unmatched brackets.

use std::ops::Range;

use super::{Node, of_file};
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
    let Some(grammar) = of_file(&file.path).grammar() else {
        return Vec::new();
    };
    let parsed = grammar.parse(file);
    let (mut found, mut pending) = (Vec::new(), vec![parsed.root()]);
    while let Some(node) = pending.pop() {
        match (grammar.highlight)(node.kind()).or_else(|| in_any_language(node))
        {
            Some(highlight) => found.push((node.range(), highlight)),
            None => pending.extend(node.all_children().into_iter().rev()),
        }
    }
    found
}

fn in_any_language(node: Node) -> Option<Highlight> {
    let kind = node.kind();
    let is_in_word =
        |sign: char| sign.is_ascii_alphabetic() || "#_".contains(sign);
    // A grammar names a keyword by its own text.
    let is_keyword = kind == node.text()
        && kind != "identifier"
        && kind.chars().all(is_in_word);
    node.is_comment()
        .then_some(Highlight::Remark)
        .or(is_keyword.then_some(Highlight::Keyword))
}

#[cfg(test)]
mod tests {
    use super::Highlight::*;
    use super::*;

    fn pieces<'a>(name: &str, text: &'a str) -> Vec<(&'a str, Highlight)> {
        let found = highlights(&SourceFile::new(name, text)).into_iter();
        found.map(|(range, highlight)| (&text[range], highlight)).collect()
    }

    #[test]
    fn each_language_has_its_keywords_comments_and_literals() {
        for (name, text, keyword, comment) in [
            ("a.c", "char* f() { return \"if\"; } // if", "return", "// if"),
            ("A.java", "class A { A a = \"if\"; } // if", "class", "// if"),
            ("a.py", "assert \"if\" # if", "assert", "# if"),
        ] {
            let mut found = pieces(name, text);
            found.retain(|(_, highlight)| *highlight != Type);
            let due =
                [(keyword, Keyword), ("\"if\"", Literal), (comment, Remark)];
            assert_eq!(found, due);
        }
    }

    #[test]
    fn what_is_inside_a_literal_is_not_found_again() {
        let text = "f'{1 if a else 2}\\n'";
        assert_eq!(pieces("a.py", text), [(text, Literal)]);
    }

    /// Names are covered in comments, so none may be missed.
    #[test]
    fn comments_are_found_in_code_that_is_broken_or_switched_off() {
        for text in ["#if 0\n// Ada\n#endif\n", "int f( {{ ] // Ada\n"] {
            assert!(pieces("a.cpp", text).contains(&("// Ada", Remark)));
        }
    }
}
