//! Lambdas that have been given a name, and so can call themselves.

use crate::assignment::Construct;
use crate::solution::Node;
use crate::solution::outline::Outline;

pub struct NamedLambda<'a> {
    pub definition: Node<'a>,
    pub name: &'a str,
}

pub fn all<'a>(outline: &Outline<'a>) -> impl Iterator<Item = Node<'a>> {
    let constructs = outline.constructs.iter();
    let lambdas = constructs.filter(|(kind, _)| *kind == Construct::Lambdas);
    lambdas.map(|(_, sighting)| sighting.at)
}

impl<'a> NamedLambda<'a> {
    pub fn of(definition: Node<'a>) -> Option<NamedLambda<'a>> {
        let binding = definition.parent()?;
        let name = match binding.kind() {
            "assignment" | "assignment_expression" => binding.field("left"),
            "variable_declarator" | "named_expression" => binding.field("name"),
            "init_declarator" => binding.field("declarator"),
            _ => None,
        };
        Some(NamedLambda { definition, name: last_part(name?) })
    }

    /// Its calls, within the function or the file that has it.
    pub fn calls(&self, outline: &Outline<'a>) -> Vec<Node<'a>> {
        let around = outline.function_around(self.definition);
        let around = around.map(|number| outline.functions[number].definition);
        let scope = around.or_else(|| self.definition.ancestors().last());
        let nodes = scope.into_iter().flat_map(Node::descendants);
        let called = nodes.filter_map(callee);
        called.filter(|callee| last_part(*callee) == self.name).collect()
    }
}

/// A call such as `self(self, n - 1)`, by which a lambda without a name recurs.
pub fn call_with_itself(lambda: Node) -> Option<Node> {
    lambda.descendants().into_iter().find(|call| {
        let arguments = call.field("arguments").map(Node::children);
        let first = arguments.and_then(|all| all.first().copied());
        callee(*call).zip(first).is_some_and(|(callee, first)| {
            first.is("identifier") && callee.text() == first.text()
        })
    })
}

/// Java calls a lambda through a method of it, such as `apply`.
fn callee(call: Node) -> Option<Node> {
    match call.kind() {
        "call" | "call_expression" => call.field("function"),
        "method_invocation" => call.field("object"),
        _ => None,
    }
}

fn last_part(name: Node<'_>) -> &str {
    name.text().rsplit('.').next().unwrap_or_default()
}
