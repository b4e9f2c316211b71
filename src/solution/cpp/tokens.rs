//! Turns C and C++ into tokens that the usual disguises leave alone: names,
//! layout, comments, brackets, declarations and the form of a loop are gone.

use super::{Node, Parsed};
use crate::solution::language::{MOST_TOKENS, Token};

enum Piece<'a> {
    Node(Node<'a>),
    Token(Token<'a>),
}

/// Each with its line.
pub fn tokens<'a>(parsed: &'a Parsed) -> Vec<(Token<'a>, usize)> {
    let (mut tokens, mut pending, mut line) =
        (Vec::new(), vec![Piece::Node(parsed.root())], 1);
    while let Some(piece) = pending.pop().filter(|_| tokens.len() < MOST_TOKENS)
    {
        match piece {
            Piece::Token(token) => tokens.push((token, line)),
            Piece::Node(node) => {
                line = node.line();
                pending.extend(pieces(node).into_iter().rev());
            }
        }
    }
    tokens
}

fn pieces<'a>(node: Node<'a>) -> Vec<Piece<'a>> {
    let word = |text| Some(Piece::Token(Token::Word(text)));
    let field = |name| node.field(name).map(Piece::Node);
    let gap = || Some(Piece::Token(Token::Gap));
    let pieces = match node.kind() {
        "comment" | "preproc_include" | "using_declaration" | "{" | "}"
        | "(" | ")" | ";" | "," | "type_qualifier" => vec![],
        "identifier" | "field_identifier" | "type_identifier" => {
            vec![Some(Piece::Token(Token::Name(node.text())))]
        }
        "null" => vec![word("0")],
        "string_literal" | "char_literal" => vec![word(node.text())],
        "qualified_identifier" => vec![field("name")],
        "function_definition" => {
            vec![gap(), field("declarator"), field("body"), gap()]
        }
        "parameter_declaration" | "pointer_declarator" => {
            vec![field("declarator")]
        }
        // `int a = 0;` reads as `a = 0;`, and `int a;` as nothing.
        "declaration" => node
            .fields("declarator")
            .into_iter()
            .filter(|it| it.is("init_declarator"))
            .map(|it| Some(Piece::Node(it)))
            .collect(),
        "for_statement" => vec![
            field("initializer"),
            word("while"),
            field("condition"),
            field("body"),
            field("update"),
        ],
        "update_expression" => vec![field("argument"), word(node.operator())],
        "assignment_expression" if step(node).is_some() => {
            vec![field("left"), step(node).and_then(word)]
        }
        "binary_expression" => match node.operator() {
            ">" => vec![field("right"), word("<"), field("left")],
            ">=" => vec![field("right"), word("<="), field("left")],
            it @ ("==" | "!=")
                if node.field("left").is_some_and(is_literal) =>
            {
                vec![field("right"), word(it), field("left")]
            }
            it => vec![field("left"), word(it), field("right")],
        },
        _ => match node.all_children() {
            children if children.is_empty() => vec![word(node.text())],
            children => return children.into_iter().map(Piece::Node).collect(),
        },
    };
    pieces.into_iter().flatten().collect()
}

/// `++` for `a += 1` and `a = a + 1`, and likewise `--`.
fn step(assignment: Node) -> Option<&'static str> {
    let (left, right) = (assignment.field("left")?, assignment.field("right")?);
    let (operator, amount) = match assignment.operator() {
        "=" if right.field("left")?.text() == left.text() => {
            (right.operator(), right.field("right")?)
        }
        operator => (operator, right),
    };
    match (operator, amount.text()) {
        ("+" | "+=", "1") => Some("++"),
        ("-" | "-=", "1") => Some("--"),
        _ => None,
    }
}

fn is_literal(node: Node) -> bool {
    node.is("null") || node.kind().ends_with("_literal")
}
