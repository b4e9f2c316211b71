//! `no-arrays`.

use super::{Code, Evidence, Offence, function_around};
use crate::language::Node;
use crate::language::outline::Call;

const ALLOCATORS: [&str; 4] = ["malloc", "calloc", "realloc", "alloca"];
const CONTAINERS: [&str; 3] = ["array", "vector", "valarray"];

pub fn created(code: &Code) -> Vec<Evidence> {
    let mut found: Vec<(Node, Offence, bool)> = Vec::new();
    for data in code.declared().filter(|declared| declared.is_data()) {
        let name = data.name.text();
        let is_of = |kind| code.declarations.mentions(&data.of, kind);
        if data.of.is_array() {
            // `const char text[] = "…"` is a string in all but name.
            let is_text = data.is_constant()
                && data.value.is_some_and(|value| value.is("string_literal"));
            found.push((data.name, Offence::Array { name }, is_text));
        } else if CONTAINERS.into_iter().any(is_of) {
            found.push((data.name, Offence::ArrayInClass { name }, true));
        }
    }
    for new in code.of_kind("new_expression") {
        let is_alias = new
            .field("type")
            .is_some_and(|of| code.declarations.type_named(of).is_array());
        if is_alias || new.field("declarator").is_some() {
            found.push((new, Offence::MakesArray { name: "new" }, false));
        }
    }
    let calls = code.outline().direct_calls();
    for &Call { at, .. } in calls.filter(|call| ALLOCATORS.contains(&call.name))
    {
        let sizes = at.parent().and_then(|call| call.field("arguments"));
        let is_many = (sizes.into_iter().flat_map(Node::descendants))
            .any(|size| size.is("binary_expression") && size.operator() == "*");
        let offence = match is_many {
            true => Offence::MakesArray { name: at.text() },
            false => Offence::MayMakeArray { name: at.text() },
        };
        found.push((at, offence, !is_many));
    }
    found.retain(|&(node, ..)| !is_allowed(code, node));
    found.sort_by_key(|(node, ..)| node.line());
    let evidence = |(node, offence, is_doubtful): (Node, Offence, bool)| {
        if serves_allowed(code, node) {
            let offence = Offence::ServesAllowed { offence: offence.into() };
            return Evidence::about(node, offence).doubted();
        }
        Evidence::about(node, offence).doubted_if(is_doubtful)
    };
    found.into_iter().map(evidence).collect()
}

fn is_allowed(code: &Code, node: Node) -> bool {
    function_around(node).is_some_and(|name| {
        code.rules.arrays_allowed_in.iter().any(|allowed| allowed == name)
    })
}

/// Whether it is in a helper that only functions which may make arrays call.
fn serves_allowed(code: &Code, node: Node) -> bool {
    let helper = function_around(node);
    let calls = code.outline().direct_calls();
    let calls: Vec<_> =
        calls.filter(|call| Some(call.name) == helper).collect();
    !calls.is_empty() && calls.iter().all(|call| is_allowed(code, call.at))
}
