//! What is peculiar to the tokens of C and C++.

use crate::language::Node;
use crate::language::tokens::{
    END, Piece, call, declaration, field, function, inside, word,
};

pub(in crate::language) fn pieces(node: Node) -> Option<Vec<Piece>> {
    Some(match node.kind() {
        "preproc_include"
        | "using_declaration"
        | "type_qualifier"
        | "primitive_type"
        | "template_argument_list" => vec![],
        "preproc_if" if node.is_if_0() => vec![field(node, "alternative")],
        "preproc_def" | "preproc_function_def" | "field_declaration" => {
            [inside(node), vec![END]].concat()
        }
        "preproc_arg" => vec![word(node.text().trim())],
        "null" => vec![word("0")],
        "qualified_identifier" => vec![field(node, "name")],
        "pointer_declarator" => vec![field(node, "declarator")],
        "declaration" => declaration(node),
        "function_definition" => function(name_of(node), node),
        "call_expression" => {
            let called = node.field("function")?;
            let name = called.field("field").unwrap_or(called).unqualified();
            call(field(called, "argument"), name, node)
        }
        _ => return None,
    })
}

fn name_of(function: Node<'_>) -> &str {
    let declarator = function.field("declarator").map_or("", Node::text);
    let name = declarator.split('(').next().unwrap_or_default();
    name.trim().rsplit([':', '*', '&', ' ']).next().unwrap_or_default()
}
