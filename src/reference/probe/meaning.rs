//! What a comparison or a statement is for, as far as the source shows.

use super::hints::names_in;
use super::literals::assignment;
use crate::language::Node;
use crate::language::probes::callee;

/// Calling these once more changes nothing.
const HARMLESS_CALLS: [&str; 10] = [
    "len", "strlen", "length", "size", "abs", "fabs", "int", "float", "get",
    "charAt",
];

/// `i < n` meets every number up to `n`, and so says nothing of any.
pub fn counts_a_loop(node: Node) -> bool {
    node.parent().is_some_and(|outer| outer.is("for_statement"))
}

/// Whether the test decides if one of its own variables gets a new value, as in
/// `if (price < lowest) lowest = price;`.
pub fn keeps_best(test: Node) -> bool {
    let replaces = |(target, value): (Node, Node)| {
        names_in(target).take(1).any(|name| {
            names_in(test).any(|it| it == name)
                && names_in(value).all(|it| it != name)
        }) || !target.is("identifier")
            && names_in(target)
                .skip(1)
                .any(|name| names_in(test).any(|it| it == name))
    };
    let choice = test.ancestors().find_map(|outer| {
        outer
            .field("condition")
            .filter(|it| it.holds(test))
            .and(outer.field("consequence"))
    });
    let parts = choice.into_iter().flat_map(Node::descendants);
    parts
        .filter(|it| ["", "="].contains(&it.operator()))
        .filter_map(assignment)
        .any(replaces)
}

fn everything_around(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.ancestors().last().into_iter().flat_map(Node::descendants)
}

pub fn is_counted_up(operand: Node) -> bool {
    let name = operand.text();
    let ways = [
        format!("{name}++"),
        format!("++{name}"),
        format!("{name}+=1"),
        format!("{name}={name}+1"),
    ];
    let mut earlier = everything_around(operand)
        .take_while(|it| it.range().start <= operand.range().start);
    earlier.any(|it| {
        it.range().len() < 80 && ways.contains(&it.text().replace(' ', ""))
    })
}

pub fn is_ignored_failure(node: Node) -> bool {
    let is_failure =
        |value: Node| ["0", "-1", "false", "False"].contains(&value.text());
    if !node.is("return_statement") || !node.inner().is_some_and(is_failure) {
        return false;
    }
    let function = node.ancestors().find_map(|it| {
        it.field("body").and(it.field("name").or(it.field("declarator")))
    });
    let name = function.and_then(|it| names_in(it).next());
    let mut all = everything_around(node);
    name.is_some()
        && all.any(|it| {
            it.is("expression_statement") && it.inner().and_then(callee) == name
        })
}

pub fn is_harmless(operand: Node) -> bool {
    operand.descendants().into_iter().all(|part| match part.kind() {
        "assignment_expression"
        | "update_expression"
        | "named_expression"
        | "null"
        | "null_literal"
        | "none" => false,
        _ if part.field("arguments").is_none() => part.operator() != ">>",
        _ => callee(part).is_some_and(|name| HARMLESS_CALLS.contains(&name)),
    })
}

/// Whether it is a part of the file's own program, which no call runs.
pub fn is_of_main(node: Node) -> bool {
    let is_main = |outer: Node| function_name(outer) == Some("main");
    let is_script = |outer: Node| {
        let is_table = outer.inner().is_some_and(|it| it.is("assignment"));
        outer.kind().ends_with("_statement")
            && !is_table
            && outer.parent().is_some_and(|it| it.is("module"))
    };
    node.ancestors()
        .chain([node])
        .any(|outer| is_main(outer) || is_script(outer))
}

/// `None` unless it defines a function, or a class.
pub fn function_name(node: Node<'_>) -> Option<&str> {
    node.field("body")?;
    let declarators = std::iter::successors(node.field("declarator"), |it| {
        it.field("declarator")
    });
    Some(node.field("name").or(declarators.last())?.unqualified())
}
