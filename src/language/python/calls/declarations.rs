//! Reads the functions and classes at the top of a module.

use crate::language::calls::{
    Declaration, Function, Parameter, Type, words_in,
};
use crate::language::{Node, Parsed};

pub fn read(files: &[Parsed]) -> Vec<Declaration> {
    let top = files.iter().flat_map(|file| definitions(file.root()));
    let declared = |node: Node| match node.kind() {
        "class_definition" => class(node),
        _ => vec![Declaration::Function(function(node, name(node).into(), 0))],
    };
    top.flat_map(declared).collect()
}

fn definitions(block: Node<'_>) -> Vec<Node<'_>> {
    let parts = block.parts().into_iter();
    let bare = parts.map(|node| node.field("definition").unwrap_or(node));
    bare.filter(|node| node.kind().ends_with("_definition")).collect()
}

fn name(node: Node<'_>) -> &str {
    node.field("name").map_or("", Node::text)
}

fn decorators(node: Node<'_>) -> &str {
    let outer = node.parent().filter(|it| it.is("decorated_definition"));
    outer.map_or("", |it| &it.text()[..node.range().start - it.range().start])
}

/// A method has `skipped` parameters before those that a caller gives.
fn function(node: Node, name: String, skipped: usize) -> Function {
    let all = node.field("parameters").map_or(Vec::new(), Node::parts);
    let own = all
        .into_iter()
        .skip(skipped)
        .filter(|it| !it.kind().ends_with("separator"));
    let parameters = own.map(|it| parameter(it, it.field("value"))).collect();
    Function { name, parameters, is_defined: true, ..Function::default() }
}

fn parameter(node: Node, default: Option<Node>) -> Parameter {
    let name = words_in(node.text()).next().unwrap_or_default().to_owned();
    let stars = &node.text()
        [..node.text().len() - node.text().trim_start_matches('*').len()];
    let kind = node.field("type").map(|hint| Type::parse(hint.text()));
    // A default may be a part of the solution.
    let default = if default.is_some() { "=…" } else { "" };
    Parameter {
        text: format!("{stars}{name}{default}"),
        name,
        kind: kind.unwrap_or_default(),
    }
}

fn class(node: Node) -> Vec<Declaration> {
    let (own, bases) =
        (name(node), node.field("superclasses").map_or("", Node::text));
    let body = node.field("body").unwrap_or(node);
    let statements = body.parts().into_iter().filter_map(Node::inner);
    let fields = statements.filter(|it| it.is("assignment"));
    let fields =
        Vec::from_iter(fields.map(|it| parameter(it, it.field("right"))));
    if bases.contains("Enum") {
        let members = fields.iter().map(|it| format!("{own}.{}", it.name));
        return vec![Declaration::Values(own.into(), members.collect())];
    }
    let methods = definitions(body);
    let method = |&node: &Node| match name(node) {
        "__init__" => function(node, own.into(), 1),
        method => {
            let skipped =
                usize::from(!decorators(node).contains("staticmethod"));
            function(node, format!("{own}.{method}"), skipped)
        }
    };
    let mut functions = Vec::from_iter(methods.iter().map(method));
    let has_fields =
        decorators(node).contains("dataclass") || bases.contains("NamedTuple");
    if functions.iter().all(|it| it.name != own) {
        let parameters = if has_fields { fields.clone() } else { Vec::new() };
        functions.push(Function {
            name: own.into(),
            parameters,
            is_defined: true,
            ..Function::default()
        });
    }
    // With methods of its own, its fields may be how it keeps its state.
    let is_data = has_fields
        && methods.iter().all(|it| name(*it).starts_with("__"))
        && fields.iter().all(|it| !it.name.starts_with('_'));
    let class = match is_data {
        true => Declaration::Data(own.into(), fields),
        false => Declaration::Class(own.into(), Vec::new()),
    };
    [class]
        .into_iter()
        .chain(functions.into_iter().map(Declaration::Function))
        .collect()
}
