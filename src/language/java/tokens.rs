//! What is peculiar to the tokens of Java.

use crate::language::Node;
use crate::language::tokens::{
    END, Piece, call, declaration, field, function, word,
};

pub(in crate::language) fn pieces(node: Node) -> Option<Vec<Piece>> {
    let part = |name| field(node, name);
    Some(match node.kind() {
        "import_declaration"
        | "package_declaration"
        | "modifiers"
        | "integral_type"
        | "floating_point_type"
        | "boolean_type"
        | "dimensions"
        | "type_arguments" => vec![],
        "class_declaration" => vec![part("body")],
        "scoped_type_identifier" => vec![Piece::Node(node.inner()?)],
        "local_variable_declaration" | "field_declaration" => declaration(node),
        "method_declaration" | "constructor_declaration" => {
            function(node.field("name")?.text(), node)
        }
        "enhanced_for_statement" => {
            vec![word("for"), part("name"), part("value"), END, part("body")]
        }
        "method_invocation" => {
            let object = node.field("object");
            let object =
                object.filter(|object| !object.text().starts_with("System"));
            let name = node.field("name")?.text();
            call(object.map_or(Piece::Nothing, Piece::Node), name, node)
        }
        _ => return None,
    })
}
