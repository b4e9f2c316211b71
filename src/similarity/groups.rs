//! Joins close pairs into groups, so that a ring is one finding.

use std::collections::{BTreeMap, BTreeSet};

use super::Pair;
use super::widespread::Widespread;
use crate::support::linked;

#[derive(Default)]
pub struct Group {
    pub works: BTreeSet<usize>,
    /// The places of its pairs among all close ones, highest first.
    pub pairs: Vec<usize>,
    /// The solution that much of the class has, if that is in this group.
    pub widespread: Option<Widespread>,
}

impl Group {
    /// Those with a widespread solution come first, then by their closest pair.
    pub(super) fn order(&self) -> (bool, usize) {
        (self.widespread.is_none(), self.pairs[0])
    }
}

pub fn groups(
    works: usize,
    close: &[Pair],
    widespread: Vec<Widespread>,
) -> Vec<Group> {
    let links = close.iter().map(|pair| (pair.a, pair.b));
    let firsts = linked::firsts(works, links);
    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    for (at, pair) in close.iter().enumerate() {
        let group = groups.entry(firsts[pair.a]).or_default();
        group.works.extend([pair.a, pair.b]);
        group.pairs.push(at);
    }
    for solution in widespread {
        let own = groups.get_mut(&firsts[solution.typical]);
        own.map(|group| group.widespread.get_or_insert(solution));
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    groups.sort_by_key(Group::order);
    groups
}
