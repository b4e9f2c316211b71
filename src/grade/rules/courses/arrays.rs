//! `no-arrays`.

use super::{Code, Evidence, Offence};
use crate::solution::Node;
use crate::solution::cpp::function_around;

const ALLOCATORS: [&str; 4] = ["malloc", "calloc", "realloc", "alloca"];
const CONTAINERS: [&str; 3] = ["array", "vector", "valarray"];

pub fn created(code: &Code) -> Vec<Evidence> {
    let mut found: Vec<(Node, Offence, bool)> = Vec::new();
    for it in code.declared().filter(|it| it.is_variable() || it.is_member()) {
        let name = it.name.text();
        if it.of.is_array() {
            // `const char text[] = "…"` is a string in all but name.
            let is_text = it.is_constant()
                && it.value.is_some_and(|it| it.is("string_literal"));
            found.push((it.name, Offence::Array { name }, is_text));
        } else if CONTAINERS
            .iter()
            .any(|kind| code.declarations.mentions(&it.of, kind))
        {
            found.push((it.name, Offence::ArrayInClass { name }, true));
        }
    }
    for new in code.of_kind("new_expression") {
        let is_alias = new
            .field("type")
            .is_some_and(|it| code.declarations.type_named(it).is_array());
        if is_alias || new.field("declarator").is_some() {
            found.push((new, Offence::MakesArray { name: "new" }, false));
        }
    }
    for name in
        code.of_kind("call_expression").filter_map(|it| it.field("function"))
    {
        if ALLOCATORS.contains(&name.unqualified()) {
            let sizes = name.parent().and_then(|it| it.field("arguments"));
            let mut sizes = sizes.into_iter().flat_map(Node::descendants);
            let is_many = sizes
                .any(|it| it.is("binary_expression") && it.operator() == "*");
            let offence = match is_many {
                true => Offence::MakesArray { name: name.text() },
                false => Offence::MayMakeArray { name: name.text() },
            };
            found.push((name, offence, !is_many));
        }
    }
    found.retain(|&(node, ..)| !is_allowed(code, node));
    found.sort_by_key(|(node, ..)| node.line());
    let evidence = |(node, message, is_doubtful): (Node, Offence, bool)| {
        match serves_allowed(code, node) {
            true => Evidence::about(
                node,
                Offence::ServesAllowed { offence: message.into() },
            )
            .doubted(),
            false => Evidence::about(node, message).doubted_if(is_doubtful),
        }
    };
    found.into_iter().map(evidence).collect()
}

fn is_allowed(code: &Code, node: Node) -> bool {
    function_around(node).is_some_and(|name| {
        code.rules.arrays_allowed_in.iter().any(|it| it == name)
    })
}

/// Whether it is in a helper that only functions which may make arrays call.
fn serves_allowed(code: &Code, node: Node) -> bool {
    let callees =
        code.of_kind("call_expression").filter_map(|it| it.field("function"));
    let calls: Vec<Node> = callees
        .filter(|it| Some(it.unqualified()) == function_around(node))
        .collect();
    !calls.is_empty() && calls.iter().all(|&call| is_allowed(code, call))
}
