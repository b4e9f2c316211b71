//! Which solutions have each feature, and so what any two have in common.

use std::collections::HashMap;

use super::features::{Feature, Kind};

/// A feature's place in the index.
type Id = u32;

#[derive(Default)]
pub struct Gathering {
    ids: HashMap<Feature, Id>,
    kinds: Vec<Kind>,
    works: Vec<Vec<Id>>,
}

pub struct Index {
    kinds: Vec<Kind>,
    /// The features of each work.
    works: Vec<Vec<Id>>,
    /// The works with each feature, one feature after another.
    owners: Vec<u32>,
    starts: Vec<u32>,
}

/// An index in which each feature has a weight.
pub struct Weighed<'a> {
    index: &'a Index,
    /// By feature.
    weights: Vec<f32>,
    /// The kinds that make up a work's size.
    sized: fn(Kind) -> bool,
    /// By work: the weight of its features of those kinds.
    pub sizes: Vec<f32>,
}

impl Gathering {
    pub fn add_work(&mut self, features: Vec<Feature>) {
        let id = |feature: Feature| {
            *self.ids.entry(feature).or_insert_with(|| {
                self.kinds.push(feature.kind);
                (self.kinds.len() - 1) as Id
            })
        };
        let ids: Vec<Id> = features.iter().copied().map(id).collect();
        self.works.push(ids);
    }

    /// Takes out of all works what this one shares with so many.
    pub fn take_shared(&mut self, work: usize, fewest: usize) -> Vec<Feature> {
        let mut counts = vec![0; self.kinds.len()];
        self.works.iter().flatten().for_each(|&id| counts[id as usize] += 1);
        let mut is_taken = vec![false; counts.len()];
        for &id in &self.works[work] {
            is_taken[id as usize] = counts[id as usize] >= fewest;
        }
        for ids in &mut self.works {
            ids.retain(|&id| !is_taken[id as usize]);
        }
        let taken = self.ids.iter().filter(|(_, id)| is_taken[**id as usize]);
        taken.map(|(feature, _)| *feature).collect()
    }

    pub fn finish(self) -> Index {
        let Gathering { kinds, works, ids } = self;
        drop(ids);
        let mut starts = vec![0; kinds.len() + 1];
        works.iter().flatten().for_each(|&id| starts[id as usize] += 1);
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        // Each is now its feature's end, and is counted down to its start.
        let mut owners = vec![0; starts[kinds.len()] as usize];
        for (work, ids) in works.iter().enumerate().rev() {
            for &id in ids {
                starts[id as usize] -= 1;
                owners[starts[id as usize] as usize] = work as u32;
            }
        }
        Index { kinds, works, owners, starts }
    }
}

impl Index {
    pub fn works(&self) -> usize {
        self.works.len()
    }

    pub fn is_empty(&self, work: usize) -> bool {
        self.works[work].is_empty()
    }

    /// `weigh` is given each feature's kind, and all who have it.
    pub fn weighed(
        &self,
        sized: fn(Kind) -> bool,
        weigh: impl Fn(Kind, &[u32]) -> f32,
    ) -> Weighed<'_> {
        let weight = |id| weigh(self.kinds[id], self.owners(id));
        let weights: Vec<f32> = (0..self.kinds.len()).map(weight).collect();
        let size =
            |work| self.features(work, sized).map(|id| weights[id]).sum();
        let sizes = (0..self.works()).map(size).collect();
        Weighed { index: self, weights, sized, sizes }
    }

    /// Their ids, in an order that is the same for every work.
    pub fn features(
        &self,
        work: usize,
        wanted: fn(Kind) -> bool,
    ) -> impl Iterator<Item = usize> {
        let ids = self.works[work].iter().map(|&id| id as usize);
        ids.filter(move |&id| wanted(self.kinds[id]))
    }

    fn owners(&self, id: usize) -> &[u32] {
        &self.owners[self.starts[id] as usize..self.starts[id + 1] as usize]
    }
}

impl Weighed<'_> {
    /// For each work, the weight of the wanted features that this one has too.
    pub fn shared(&self, work: usize, wanted: fn(Kind) -> bool) -> Vec<f32> {
        let Weighed { index, weights, .. } = self;
        let mut shared = vec![0.0; index.works()];
        for id in index.features(work, wanted).filter(|&id| weights[id] > 0.0) {
            let weight = weights[id];
            for &owner in index.owners(id) {
                shared[owner as usize] += weight;
            }
        }
        shared
    }

    /// For each work, the share of their sizes that it and this one have in
    /// common.
    pub fn overlaps(&self, work: usize) -> Vec<f32> {
        let share = |(shared, size): (&f32, &f32)| {
            2.0 * shared / (self.sizes[work] + size).max(1.0)
        };
        self.shared(work, self.sized)
            .iter()
            .zip(&self.sizes)
            .map(share)
            .collect()
    }
}
