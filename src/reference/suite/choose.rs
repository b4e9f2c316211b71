//! Puts the fair inputs in order, the most telling first.

use std::collections::{BTreeMap, HashSet};

use super::pool::Entry;

/// Each site, with whether it is reached once, twice, a few times or often.
fn features(entry: &Entry) -> impl Iterator<Item = (usize, u32)> {
    entry
        .reached
        .iter()
        .map(|(&site, count)| (site, (count + 1).ilog2().min(3)))
}

/// First come those that take the reference a new way. A student's program has
/// ways of its own, so every ordering follows, and then each kind in turn.
pub fn best_first(entries: Vec<Entry>, examples: &[Entry]) -> Vec<Entry> {
    let mut known: HashSet<_> = examples.iter().flat_map(features).collect();
    let mut by_size: Vec<usize> = (0..entries.len()).collect();
    by_size.sort_by_key(|&at| entries[at].run.given().size());
    let is_new = |&at: &usize| {
        features(&entries[at]).filter(|&it| known.insert(it)).count() > 0
    };
    let new: HashSet<usize> = by_size.into_iter().filter(is_new).collect();

    let mut turns: BTreeMap<String, usize> = BTreeMap::new();
    let mut rank = |(at, entry): (usize, &Entry)| {
        let turn = turns.entry(entry.kind.clone()).or_default();
        *turn += 1;
        match &entry.kind[..] {
            _ if new.contains(&at) => 0,
            _ if entry.is_teachers => *turn / 4 + 1,
            "ordering" | "boundary" => *turn / 4 + 1,
            "mixed" | "edges" | "recombined" => *turn / 2 + 1,
            _ => *turn,
        }
    };
    let ranks: Vec<usize> = entries.iter().enumerate().map(&mut rank).collect();
    let mut ranked: Vec<_> = ranks.into_iter().zip(entries).collect();
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}
