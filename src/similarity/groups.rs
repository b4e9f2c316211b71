//! Joins close pairs into groups, so that a ring is one finding.

use std::collections::{BTreeMap, BTreeSet};

use super::Pair;
use super::widespread::Widespread;

#[derive(Default)]
pub struct Group {
    pub works: BTreeSet<usize>,
    /// The places of its pairs among all close ones, highest first.
    pub pairs: Vec<usize>,
    /// The solution that much of the class has, if that is in this group.
    pub widespread: Option<Widespread>,
}

/// Those with a widespread solution come first, then by their closest pair.
pub fn groups(
    works: usize,
    close: &[Pair],
    widespread: Vec<Widespread>,
) -> Vec<Group> {
    let mut leaders: Vec<usize> = (0..works).collect();
    for pair in close {
        let [one, other] = [pair.a, pair.b].map(|it| leader(&mut leaders, it));
        leaders[one] = other;
    }
    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    for (at, pair) in close.iter().enumerate() {
        let group = groups.entry(leader(&mut leaders, pair.a)).or_default();
        group.works.extend([pair.a, pair.b]);
        group.pairs.push(at);
    }
    for solution in widespread {
        let own = groups.get_mut(&leader(&mut leaders, solution.typical));
        own.map(|group| group.widespread.get_or_insert(solution));
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    groups.sort_by_key(|it| (it.widespread.is_none(), it.pairs[0]));
    groups
}

fn leader(leaders: &mut [usize], mut work: usize) -> usize {
    while leaders[work] != work {
        leaders[work] = leaders[leaders[work]];
        work = leaders[work];
    }
    work
}
