//! Finds the functions that call themselves, directly or by way of others.

use std::collections::BTreeSet;

use super::lambdas::{self, NamedLambda};
use crate::solution::Node;
use crate::solution::outline::{Certainty, Outline, Sighting, Target};

struct Edge<'a> {
    to: usize,
    at: Node<'a>,
    certainty: Certainty,
}

/// For each such function, a call that leads back to it.
pub fn calls<'a>(outline: &Outline<'a>) -> Vec<Sighting<'a>> {
    let edges = edges(outline);
    let way_back = |function: usize, certainty| {
        let mut seen = BTreeSet::new();
        let mut out =
            edges[function].iter().filter(|it| it.certainty >= certainty);
        let edge = out
            .find(|it| leads(&edges, it.to, function, certainty, &mut seen))?;
        Some(Sighting { at: edge.at, certainty })
    };
    (0..edges.len())
        .filter_map(|function| {
            way_back(function, Certainty::Surely)
                .or_else(|| way_back(function, Certainty::Perhaps))
        })
        .chain(
            lambdas::all(outline)
                .filter_map(lambdas::call_with_itself)
                .map(|at| Sighting { at, certainty: Certainty::Perhaps }),
        )
        .collect()
}

/// For each function, and then each named lambda, its calls of the others.
fn edges<'a>(outline: &Outline<'a>) -> Vec<Vec<Edge<'a>>> {
    let named: Vec<_> =
        lambdas::all(outline).filter_map(NamedLambda::of).collect();
    let first_lambda = outline.functions.len();
    let mut edges: Vec<_> =
        (0..first_lambda + named.len()).map(|_| Vec::new()).collect();
    // What a lambda calls counts for the function that holds it too.
    let callers = |at: Node| {
        let lambda = named.iter().rposition(|it| it.definition.holds(at));
        let lambda = lambda.map(|number| first_lambda + number);
        outline.function_around(at).into_iter().chain(lambda)
    };
    for (to, lambda) in (first_lambda..).zip(&named) {
        let namesakes = named.iter().filter(|other| other.name == lambda.name);
        let certainty = Certainty::surely_if(namesakes.count() == 1);
        for at in lambda.calls(outline) {
            callers(at)
                .for_each(|from| edges[from].push(Edge { to, at, certainty }));
        }
    }
    for call in &outline.calls {
        let (targets, is_sure) = match &call.target {
            Target::Library => continue,
            Target::Own(own) => (own, own.len() == 1 && call.is_called),
            Target::Either(own) => (own, false),
        };
        for from in callers(call.at) {
            let certainty = Certainty::surely_if(is_sure);
            edges[from].extend(targets.iter().map(|&to| Edge {
                to,
                at: call.at,
                certainty,
            }));
        }
    }
    edges
}

/// `seen` holds the functions from which an earlier search found no way.
fn leads(
    edges: &[Vec<Edge>],
    from: usize,
    goal: usize,
    least: Certainty,
    seen: &mut BTreeSet<usize>,
) -> bool {
    let mut pending = vec![from];
    while let Some(function) = pending.pop() {
        if function == goal {
            return true;
        }
        if seen.insert(function) {
            let out = edges[function].iter().filter(|it| it.certainty >= least);
            pending.extend(out.map(|it| it.to));
        }
    }
    false
}
