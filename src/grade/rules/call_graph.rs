//! Which functions lead to which, by the outline's calls.

use std::collections::BTreeSet;

use super::Code;
use crate::language::Construct;
use crate::language::Node;
use crate::language::outline::Certainty::{self, Perhaps, Surely};
use crate::language::outline::{Sighting, Target};

/// A call, with the number of a function or a named lambda that it may mean.
type Edge<'a> = (Sighting<'a>, usize);

impl<'a> Code<'a> {
    /// Whether one function calls another by name, by way of any helpers.
    pub fn calls(&self, caller: &str, callee: &str) -> bool {
        let functions = &self.outline().functions;
        let calls: Vec<_> = (self.outline().direct_calls())
            .filter_map(|call| Some((functions.around(call.at)?, call.name)))
            .collect();
        let callees = |name| {
            let own = calls
                .iter()
                .filter(move |(from, _)| functions.all[*from].name == name);
            own.map(|&(_, to)| to)
        };
        caller != callee && leads(caller, callee, callees, &mut BTreeSet::new())
    }

    /// For each function that calls itself, directly or by way of others, a
    /// call that leads back to it.
    pub(super) fn recursive_calls(&self) -> Vec<Sighting<'a>> {
        let lambdas = self.shown(Construct::Lambdas);
        let edges = self.edges(&lambdas);
        let way_back = |function: usize, certainty| {
            let out = |from: usize| {
                edges[from]
                    .iter()
                    .filter(move |(call, _)| call.certainty >= certainty)
            };
            let callees = |from| out(from).map(|&(_, to)| to);
            let mut seen = BTreeSet::new();
            let (call, _) = out(function)
                .find(|(_, to)| leads(*to, function, callees, &mut seen))?;
            Some(Sighting { at: call.at, certainty })
        };
        let by_name = (0..edges.len()).filter_map(|function| {
            way_back(function, Surely).or_else(|| way_back(function, Perhaps))
        });
        let nameless = (lambdas.iter())
            .filter_map(|lambda| self.call_with_itself(lambda.at))
            .map(|at| Sighting { at, certainty: Perhaps });
        by_name.chain(nameless).collect()
    }

    /// For each function, and then each named lambda, its calls of the others.
    fn edges(&self, lambdas: &[Sighting<'a>]) -> Vec<Vec<Edge<'a>>> {
        let outline = self.outline();
        let name_of = |lambda: Node<'a>| {
            let name = field_of(lambda.parent()?, outline.syntax.lambda_names)?;
            Some((lambda, last_part(name)))
        };
        let named: Vec<_> =
            lambdas.iter().filter_map(|lambda| name_of(lambda.at)).collect();
        let first_lambda = self.functions().len();
        let mut edges = vec![Vec::new(); first_lambda + named.len()];
        let mut add = |at: Node<'a>, is_sure, targets: &[usize]| {
            let call =
                Sighting { at, certainty: Certainty::surely_if(is_sure) };
            // What a lambda calls counts for the function that holds it too.
            let lambda = named.iter().rposition(|(lambda, _)| lambda.holds(at));
            let lambda = lambda.map(|number| first_lambda + number);
            for from in outline.functions.around(at).into_iter().chain(lambda) {
                edges[from].extend(targets.iter().map(|&to| (call, to)));
            }
        };
        for (to, &(lambda, name)) in (first_lambda..).zip(&named) {
            let namesakes = named.iter().filter(|(_, other)| *other == name);
            let is_only_one = namesakes.count() == 1;
            for at in self.lambda_calls(lambda, name) {
                add(at, is_only_one, &[to]);
            }
        }
        for call in &outline.calls {
            match &call.target {
                Target::Library => {}
                Target::Own(own) => {
                    add(call.at, own.len() == 1 && call.is_called, own)
                }
                Target::Either(own) => add(call.at, false, own),
            }
        }
        edges
    }

    /// Those within the function or the file that has the lambda.
    fn lambda_calls(&self, lambda: Node<'a>, name: &str) -> Vec<Node<'a>> {
        let around = self.outline().functions.around(lambda);
        let around = around.map(|number| self.functions()[number].definition);
        let scope = around.or_else(|| lambda.ancestors().last());
        (scope.into_iter().flat_map(Node::descendants))
            .filter_map(|node| {
                field_of(node, self.outline().syntax.lambda_calls)
            })
            .filter(|&callee| last_part(callee) == name)
            .collect()
    }

    /// A call such as `self(self, n - 1)`, by which a nameless lambda recurs.
    fn call_with_itself(&self, lambda: Node<'a>) -> Option<Node<'a>> {
        lambda.descendants().into_iter().find(|&call| {
            let callee = field_of(call, self.outline().syntax.lambda_calls);
            let arguments = call.field("arguments").map(Node::children);
            let first = arguments.and_then(|all| all.first().copied());
            callee.zip(first).is_some_and(|(callee, first)| {
                first.is("identifier") && callee.text() == first.text()
            })
        })
    }
}

/// `seen` holds the functions from which an earlier search found no way.
fn leads<F: Copy + Ord, Callees: Iterator<Item = F>>(
    from: F,
    goal: F,
    callees: impl Fn(F) -> Callees,
    seen: &mut BTreeSet<F>,
) -> bool {
    let mut pending = vec![from];
    while let Some(function) = pending.pop() {
        if function == goal {
            return true;
        }
        if seen.insert(function) {
            pending.extend(callees(function));
        }
    }
    false
}

/// The field that the table gives for the node's kind.
fn field_of<'a>(node: Node<'a>, table: &[(&str, &str)]) -> Option<Node<'a>> {
    let (_, field) = table.iter().find(|(kind, _)| node.is(kind))?;
    node.field(field)
}

fn last_part(name: Node<'_>) -> &str {
    name.text().rsplit('.').next().unwrap_or_default()
}
