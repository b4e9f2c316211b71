//! Finds the functions that call themselves, directly or by way of others.

use std::collections::BTreeSet;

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
        .collect()
}

/// For each function, its calls of the student's functions.
fn edges<'a>(outline: &Outline<'a>) -> Vec<Vec<Edge<'a>>> {
    let mut edges: Vec<_> =
        outline.functions.iter().map(|_| Vec::new()).collect();
    for call in &outline.calls {
        let (targets, is_sure) = match &call.target {
            Target::Library => continue,
            Target::Own(own) => (own, own.len() == 1 && call.is_called),
            Target::Either(own) => (own, false),
        };
        if let Some(from) = outline.function_around(call.at) {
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
