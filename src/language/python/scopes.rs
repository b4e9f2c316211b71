//! Which definition, variable or import a name in a Python file stands for.

use std::collections::HashMap;

use super::imports::{Binding, Import};
use crate::language::Node;

/// One place that gives a name a meaning.
pub struct Definition<'a> {
    pub at: Node<'a>,
    pub meaning: Meaning<'a>,
    /// The function, class or comprehension that it holds in. `None` for the
    /// whole file.
    pub scope: Option<Node<'a>>,
}

pub enum Meaning<'a> {
    /// A function, a class or a parameter.
    Own,
    /// With the statement or clause that sets it.
    Variable(Node<'a>),
    Imported {
        path: Vec<&'a str>,
        is_relative: bool,
    },
}

/// The names of one file.
pub struct Scopes<'a> {
    definitions: HashMap<&'a str, Vec<Definition<'a>>>,
    /// The names in `global` and `nonlocal` statements.
    passed_out: Vec<Node<'a>>,
}

impl<'a> Scopes<'a> {
    pub fn new(nodes: &[Node<'a>], imports: &[Import<'a>]) -> Scopes<'a> {
        let statements = nodes.iter().filter(|node| {
            node.is("global_statement") || node.is("nonlocal_statement")
        });
        let passed_out = statements.flat_map(|node| node.children()).collect();
        let mut scopes = Scopes { definitions: HashMap::new(), passed_out };
        for &node in nodes {
            for (at, meaning) in defined_by(node) {
                // A function's own name belongs outside it.
                let from = if node.kind().ends_with("_definition") {
                    node
                } else {
                    at
                };
                scopes.add(at.text(), at, from, meaning);
            }
        }
        for import in imports {
            let (name, length) = match (import.binds, import.path.first()) {
                (Binding::Whole(name), _) => (name, import.path.len()),
                (Binding::FirstPart, Some(first)) => (*first, 1),
                _ => continue,
            };
            let path = import.path[..length].to_vec();
            let meaning =
                Meaning::Imported { path, is_relative: import.dots > 0 };
            scopes.add(name, import.at, import.at, meaning);
        }
        scopes
    }

    fn add(
        &mut self,
        name: &'a str,
        at: Node<'a>,
        from: Node<'a>,
        meaning: Meaning<'a>,
    ) {
        let mut around = scopes_around(from);
        let mut scope = around.next();
        match self.statement_passing(name, scope) {
            Some(statement) if statement.is("global_statement") => scope = None,
            Some(_) => scope = around.next(),
            None => {}
        }
        let definition = Definition { at, meaning, scope };
        self.definitions.entry(name).or_default().push(definition);
    }

    fn statement_passing(
        &self,
        name: &str,
        scope: Option<Node<'a>>,
    ) -> Option<Node<'a>> {
        let is_passed_here = |passed: &&Node<'a>| {
            passed.text() == name && scopes_around(**passed).next() == scope
        };
        self.passed_out.iter().find(is_passed_here)?.parent()
    }

    /// All that define it in the nearest scope that has it. None do for a
    /// built-in name.
    pub fn look_up(&self, name: Node<'a>) -> Vec<&Definition<'a>> {
        let Some(all) = self.definitions.get(name.text()) else {
            return Vec::new();
        };
        let around = scopes_around(name).enumerate();
        // A method does not see the names of its class.
        let seen = around.filter(|(depth, scope)| {
            *depth == 0 || !scope.is("class_definition")
        });
        let scopes = seen.map(|(_, scope)| Some(scope)).chain([None]);
        let mut found = scopes.map(|scope| {
            let own = all.iter().filter(|definition| definition.scope == scope);
            Vec::from_iter(own)
        });
        found.find(|definitions| !definitions.is_empty()).unwrap_or_default()
    }
}

/// The innermost first.
fn scopes_around(node: Node) -> impl Iterator<Item = Node> {
    node.ancestors().filter(|&outer| is_scope(outer))
}

fn is_scope(node: Node) -> bool {
    matches!(node.kind(), "function_definition" | "lambda" | "class_definition")
        || is_comprehension(node)
}

pub fn is_comprehension(node: Node) -> bool {
    node.kind().ends_with("_comprehension") || node.is("generator_expression")
}

/// Whether an identifier is looked up, as opposed to naming an attribute, an
/// argument or a part of an import.
pub fn is_looked_up(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| node.is("identifier")) else {
        return false;
    };
    match parent.kind() {
        "attribute" => parent.field("object") == Some(node),
        "keyword_argument" | "function_definition" | "class_definition" => {
            parent.field("name") != Some(node)
        }
        "dotted_name" | "aliased_import" => false,
        _ => true,
    }
}

fn defined_by(node: Node<'_>) -> Vec<(Node<'_>, Meaning<'_>)> {
    let set = match node.kind() {
        "function_definition" | "class_definition" => {
            let name = node.field("name");
            return Vec::from_iter(name.map(|name| (name, Meaning::Own)));
        }
        "parameters" | "lambda_parameters" => {
            let names = node.children().into_iter().flat_map(names_in);
            return names.map(|name| (name, Meaning::Own)).collect();
        }
        "assignment"
        | "augmented_assignment"
        | "for_statement"
        | "for_in_clause" => node.field("left"),
        "named_expression" => node.field("name"),
        "as_pattern" | "except_clause" => node.field("alias"),
        "case_pattern" => {
            node.inner().filter(|pattern| pattern.children().len() == 1)
        }
        _ => None,
    };
    let names = set.into_iter().flat_map(names_in);
    names.map(|name| (name, Meaning::Variable(node))).collect()
}

/// The names that a parameter or the left side of an assignment defines.
fn names_in(target: Node) -> Vec<Node> {
    let (mut names, mut pending) = (Vec::new(), vec![target]);
    while let Some(node) = pending.pop() {
        match node.kind() {
            "identifier" => names.push(node),
            "default_parameter" | "typed_default_parameter" => {
                pending.extend(node.field("name"));
            }
            "attribute" | "subscript" | "type" => {}
            _ => pending.extend(node.children()),
        }
    }
    names
}
