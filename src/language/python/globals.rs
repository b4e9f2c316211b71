//! Tells Python's global variables from its constants, and from the variables
//! of a plain script, which no function uses.

use std::collections::BTreeMap;

use super::scopes::{
    Definition, Meaning, Scopes, is_comprehension, is_looked_up,
};
use crate::language::Node;
use crate::language::outline::{Certainty, Global};

/// The methods by which a list, a dictionary or a set is changed.
const CHANGES: [&str; 13] = [
    "append",
    "extend",
    "insert",
    "remove",
    "pop",
    "clear",
    "sort",
    "reverse",
    "add",
    "discard",
    "update",
    "setdefault",
    "popitem",
];

/// `nodes` is one file's.
pub fn globals<'a>(nodes: &[Node<'a>], scopes: &Scopes<'a>) -> Vec<Global<'a>> {
    let mut uses: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
    for &name in nodes.iter().filter(|node| is_looked_up(**node)) {
        let definitions = scopes.look_up(name);
        let is_shared = |definition: &&Definition| {
            definition.scope.is_none()
                && matches!(definition.meaning, Meaning::Variable(_))
        };
        if !definitions.is_empty() && definitions.iter().all(is_shared) {
            uses.entry(name.text()).or_default().push(name);
        }
    }
    let global = |uses: Vec<Node<'a>>| {
        let definitions = scopes.look_up(uses[0]);
        let mut places = definitions.iter().map(|definition| definition.at);
        let outside = places.find(|&at| !is_in_function(at));
        let at = outside.unwrap_or(definitions[0].at);
        Some(Global::new(at, is_global(&definitions, &uses)?))
    };
    let mut found: Vec<_> = uses.into_values().filter_map(global).collect();
    found.sort_by_key(|global| global.at.line());
    found
}

fn is_global(definitions: &[&Definition], uses: &[Node]) -> Option<Certainty> {
    let first = definitions.first()?;
    let name = first.at.text();
    let in_functions = || uses.iter().filter(|used| is_in_function(**used));
    in_functions().next()?;
    if definitions.iter().any(|definition| is_in_function(definition.at))
        || in_functions().any(|used| is_changed(*used))
    {
        return Some(Certainty::Surely);
    }
    if !name.contains(char::is_lowercase) || name.starts_with("__") {
        return None;
    }
    let Meaning::Variable(statement) = first.meaning else { return None };
    let value = statement.field("right").filter(|_| statement.is("assignment"));
    let parts = value.map(Node::descendants).unwrap_or_default();
    let mut called = parts.iter().filter_map(|part| part.field("function"));
    let is_typed_in = called.any(|function| function.text() == "input");
    let is_step = |definition: &&Definition| match definition.meaning {
        Meaning::Variable(by) => {
            by.is("for_statement") || by.is("augmented_assignment")
        }
        _ => false,
    };
    let is_stepped = definitions.iter().any(is_step);
    // A table may be set up in several steps, and be constant afterwards.
    let may_vary = value.is_none()
        || definitions.len() > 1
        || uses.iter().any(|used| is_changed(*used))
        || parts.iter().any(|&part| {
            part.is("call") || is_comprehension(part) || is_empty(part)
        });
    match is_typed_in || is_stepped {
        true => Some(Certainty::Surely),
        false => may_vary.then_some(Certainty::Perhaps),
    }
}

/// A default value is worked out where the function is defined.
fn is_in_function(node: Node) -> bool {
    let functions =
        node.ancestors().filter(|outer| outer.is("function_definition"));
    let mut bodies = functions.filter_map(|function| function.field("body"));
    bodies.any(|body| body.holds(node))
}

fn is_empty(value: Node) -> bool {
    (value.is("list") || value.is("dictionary")) && value.inner().is_none()
}

/// As in `name[i] = 1`, `name.count += 1` and `name.append(1)`.
fn is_changed(name: Node) -> bool {
    let mut whole = name;
    while let Some(outer) = whole.parent() {
        let is_inside = |field| outer.field(field) == Some(whole);
        match outer.kind() {
            "subscript" if is_inside("value") => whole = outer,
            "attribute" if is_inside("object") => whole = outer,
            "assignment" | "augmented_assignment" => {
                return whole != name && is_inside("left");
            }
            "delete_statement" => return whole != name,
            "call" => {
                let method = whole.field("attribute").map_or("", Node::text);
                return is_inside("function") && CHANGES.contains(&method);
            }
            _ => break,
        }
    }
    false
}
