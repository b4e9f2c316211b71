//! Functions that are much like each other.

use std::collections::HashSet;

use super::{Authorship, Code, Evidence, Offence, place_in};
use crate::language::outline::Function;

/// Shorter functions are alike by chance.
const LEAST_NODES_TO_COMPARE: usize = 40;
/// Functions are compared by their runs of this many kinds of node.
const RUN: usize = 6;
const ALIKE_PERCENT: usize = 80;
const MOST_COMPARED: usize = 200;

pub fn alike_functions(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let shape = |function: &Function| {
        let body = function.definition.field("body")?;
        let mut nodes = body.descendants();
        nodes.retain(|it| !it.is_comment());
        let kinds: Vec<&str> = nodes.iter().map(|it| it.kind()).collect();
        let runs: HashSet<Vec<&str>> =
            kinds.windows(RUN).map(Vec::from).collect();
        (kinds.len() >= LEAST_NODES_TO_COMPARE && authorship.is_own(body))
            .then_some(runs)
    };
    let shapes: Vec<_> = (code.functions().iter())
        .filter_map(|it| Some((it, shape(it)?)))
        .take(MOST_COMPARED)
        .collect();
    let like_an_earlier = |at: usize| {
        let (function, runs) = &shapes[at];
        let percent = |other: &HashSet<_>| {
            100 * runs.intersection(other).count() / runs.len().max(other.len())
        };
        let (other, percent) = shapes[..at]
            .iter()
            .map(|(other, runs)| (other.name, percent(runs)))
            .max_by_key(|it| it.1)
            .filter(|it| it.1 >= ALIKE_PERCENT)?;
        let message =
            Offence::Repetition { name: function.name, percent, other };
        Some(Evidence::about(place_in(function, authorship)?, message))
    };
    (0..shapes.len()).filter_map(like_an_earlier).collect()
}
