//! What is peculiar to the tokens of Python.

use crate::language::tokens::{
    END, Piece, binary, call, field, function, inside, word,
};
use crate::language::{Node, Token};

pub(in crate::language) fn pieces(node: Node) -> Option<Vec<Piece>> {
    let part = |name| field(node, name);
    Some(match node.kind() {
        "import_statement"
        | "import_from_statement"
        | "pass_statement"
        | "decorator"
        | "string_start"
        | "string_end"
        | "line_continuation"
        | "global_statement" => vec![],
        "module" | "block" => {
            inside(node).into_iter().flat_map(|piece| [piece, END]).collect()
        }
        // These end no statement here.
        "{" | "}" | ":" => vec![],
        "class_definition" => vec![part("body")],
        "function_definition" => function(node.field("name")?.text(), node),
        "expression_statement" if node.inner()?.is("string") => {
            vec![Piece::Token(Token::Comment(node.text()))]
        }
        "string_content" => vec![Piece::Token(Token::Text(node.text()))],
        // Without its annotation.
        "assignment" if node.field("right").is_none() => vec![],
        "assignment" => vec![part("left"), word("="), part("right")],
        "for_statement" => counting_loop(node).unwrap_or_else(|| {
            vec![word("for"), part("left"), part("right"), END, part("body")]
        }),
        "comparison_operator" => match node.all_children()[..] {
            [left, sign, right] => binary(left, sign.text(), right),
            _ => return None,
        },
        "call" => {
            let called = node.field("function")?;
            let name = called.field("attribute").unwrap_or(called).text();
            call(field(called, "object"), name, node)
        }
        _ => return None,
    })
}

/// `for i in range(n)` reads as the `while` loop that does the same.
fn counting_loop(node: Node) -> Option<Vec<Piece>> {
    let range = node.field("right")?;
    range.field("function").filter(|called| called.text() == "range")?;
    let arguments = range.field("arguments")?.children();
    let arguments = Vec::from_iter(arguments.into_iter().map(Piece::Node));
    let (start, end, step) = match arguments[..] {
        [end] => (word("0"), end, word("1")),
        [start, end] => (start, end, word("1")),
        [start, end, step] => (start, end, step),
        _ => return None,
    };
    let counter = field(node, "left");
    let first = [counter, word("="), start, END];
    let test = [word("while"), counter, word("<"), end, END];
    let next = [counter, word("="), counter, word("+"), step];
    Some([&first[..], &test, &[field(node, "body")], &next].concat())
}
