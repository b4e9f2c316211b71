//! Reads the classes of some files, and their methods.

use itertools::Itertools;

use crate::language::calls::{Declaration, Function, Parameter};
use crate::language::java::unit::{has_modifier, is_type, name};
use crate::language::{Node, Parsed};

pub fn read(files: &[Parsed]) -> Vec<Declaration> {
    let nodes = files.iter().flat_map(|file| file.root().descendants());
    nodes.filter(|&node| is_type(node)).flat_map(class).collect()
}

fn members(class: Node<'_>) -> Vec<Node<'_>> {
    let own = class.field("body").map_or(Vec::new(), Node::parts).into_iter();
    own.flat_map(|it| {
        if it.is("enum_body_declarations") { it.parts() } else { vec![it] }
    })
    .collect()
}

fn class(node: Node) -> Vec<Declaration> {
    let (own, members) = (name(node), members(node));
    let of_kind = |kind| members.iter().copied().filter(move |it| it.is(kind));
    let methods =
        of_kind("method_declaration").map(|it| method(it, own)).collect_vec();
    let constructor = |parameters| Function {
        name: own.into(),
        parameters,
        is_defined: true,
        ..Function::default()
    };
    let is_record = node.is("record_declaration");
    let declared =
        of_kind("constructor_declaration").chain(is_record.then_some(node));
    let mut constructors =
        declared.map(|it| constructor(parameters(it))).collect_vec();
    if constructors.is_empty() && node.is("class_declaration") {
        constructors.push(constructor(Vec::new()));
    }
    let fields =
        of_kind("field_declaration").filter(|it| !has_modifier(*it, "static"));
    let (private, open): (Vec<_>, Vec<_>) =
        fields.partition(|it| has_modifier(*it, "private"));
    let open = if is_record {
        parameters(node)
    } else {
        open.into_iter().flat_map(variables).collect()
    };
    let is_usual = |it: &Function| {
        [".toString", ".equals", ".hashCode"]
            .iter()
            .any(|name| it.name.ends_with(name))
    };
    let class = match () {
        () if node.is("enum_declaration") => Declaration::Values(
            own.into(),
            of_kind("enum_constant")
                .map(|it| format!("{own}.{}", name(it)))
                .collect(),
        ),
        () if private.is_empty()
            && !open.is_empty()
            && methods.iter().all(is_usual) =>
        {
            Declaration::Data(own.into(), open)
        }
        // Its fields may be how it keeps its state.
        () => Declaration::Class(own.into(), Vec::new()),
    };
    [class]
        .into_iter()
        .chain(
            constructors.into_iter().chain(methods).map(Declaration::Function),
        )
        .collect()
}

fn kind(node: Node<'_>) -> &str {
    node.field("type").map_or("", Node::text)
}

fn method(node: Node, class: &str) -> Function {
    let is_static = if has_modifier(node, "static") { "static " } else { "" };
    Function {
        name: format!("{class}.{}", name(node)),
        result: format!(
            "{is_static}{}",
            kind(node).split_whitespace().join(" ")
        ),
        parameters: parameters(node),
        is_defined: true,
    }
}

fn parameters(node: Node) -> Vec<Parameter> {
    let all = node.field("parameters").map_or(Vec::new(), Node::parts);
    let parameter = |own: Node| {
        let start = own
            .parts()
            .into_iter()
            .find(|it| !it.is("modifiers"))
            .unwrap_or(own);
        Parameter::parse(&own.text()[start.range().start - own.range().start..])
    };
    all.into_iter().map(parameter).collect()
}

fn variables(field: Node) -> Vec<Parameter> {
    let all = field.fields("declarator").into_iter();
    all.map(|it| Parameter::parse(&format!("{} {}", kind(field), name(it))))
        .collect()
}
