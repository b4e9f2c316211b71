//! Finds solutions that are alike, for a person to judge. A pair's score is
//! the share of the smaller one's fingerprints that the other has too, each
//! weighed by how rare it is in the class.

mod fingerprint;

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::upload::SourceFile;
use fingerprint::fingerprints;

/// Pairs from here up are worth a person's time; see `docs/measurements.md`.
pub const CLOSE: f32 = 0.45;
const LEAST_LISTED: f32 = 0.1;
/// How many pairs are kept for each solution.
const NEAREST: usize = 20;
/// What more than this share of a class has is left out, unless that is so few
/// that they may be a ring of copies.
const NEARLY_EVERYONE: f32 = 0.75;
const LARGEST_RING: usize = 4;
/// A solution counts as having at least this many rare fingerprints, so that a
/// few shared lines in a nearly empty one do not make it a copy.
const FEWEST_FINGERPRINTS: f32 = 60.0;

pub struct Work {
    pub id: String,
    pub name: String,
    /// Works of one party are not compared. Nor are two of none: those are from
    /// outside the class.
    pub party: Option<usize>,
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    pub score: f32,
}

pub struct Comparison {
    pub works: Vec<Work>,
    /// Highest first.
    pub pairs: Vec<Pair>,
    index: Index,
}

/// Each fingerprint that counts, and who has it.
struct Index {
    /// Sorted.
    hashes: Vec<u64>,
    owners: Vec<u32>,
    works: usize,
}

impl Comparison {
    pub fn of(works: Vec<Work>, starter: &[SourceFile]) -> Comparison {
        let given = hashes(starter);
        let own = |work: &Work| -> Vec<u64> {
            hashes(&work.files).difference(&given).copied().collect()
        };
        let prints: Vec<Vec<u64>> = works.par_iter().map(own).collect();
        let index = Index::of(&prints);
        let sizes: Vec<f32> =
            prints.par_iter().map(|it| index.size(it)).collect();
        let nearest = |a: usize| {
            let shared = index.shared_with_each(&prints[a]);
            let pair = |b: usize| Pair {
                a: a.min(b),
                b: a.max(b),
                score: (shared[b] / sizes[a].min(sizes[b])).min(1.0),
            };
            let others =
                (0..works.len()).filter(|&b| works[b].party != works[a].party);
            let mut pairs: Vec<Pair> = others
                .map(pair)
                .filter(|it| it.score >= LEAST_LISTED)
                .collect();
            pairs.sort_by(|one, other| other.score.total_cmp(&one.score));
            pairs[..pairs.len().min(NEAREST)].to_vec()
        };
        let mut pairs: Vec<Pair> =
            (0..works.len()).into_par_iter().flat_map_iter(nearest).collect();
        pairs.sort_by(|one, other| {
            other
                .score
                .total_cmp(&one.score)
                .then((one.a, one.b).cmp(&(other.a, other.b)))
        });
        pairs.dedup_by_key(|it| (it.a, it.b));
        Comparison { works, pairs, index }
    }

    pub fn close_pairs(&self) -> &[Pair] {
        &self.pairs[..self.pairs.partition_point(|it| it.score >= CLOSE)]
    }

    /// The lines of a file, from 1, with code that counts and that `other` has.
    pub fn shared_lines(
        &self,
        file: &SourceFile,
        other: &Work,
    ) -> BTreeSet<usize> {
        let theirs = hashes(&other.files);
        let shared = fingerprints(file).into_iter().filter(|fingerprint| {
            theirs.contains(&fingerprint.hash)
                && !self.index.owners(fingerprint.hash).is_empty()
        });
        shared.flat_map(|it| it.lines).collect()
    }
}

fn hashes(files: &[SourceFile]) -> BTreeSet<u64> {
    files.iter().flat_map(fingerprints).map(|it| it.hash).collect()
}

impl Index {
    fn of(prints: &[Vec<u64>]) -> Index {
        let mut all: Vec<(u64, u32)> = (0..)
            .zip(prints)
            .flat_map(|(work, own)| own.iter().map(move |&it| (it, work)))
            .collect();
        all.par_sort_unstable();
        let works = prints.iter().filter(|it| !it.is_empty()).count();
        let most = LARGEST_RING.max((works as f32 * NEARLY_EVERYONE) as usize);
        let kept = all
            .chunk_by(|one, other| one.0 == other.0)
            .filter(|it| it.len() <= most);
        let (hashes, owners) = kept.flatten().copied().unzip();
        Index { hashes, owners, works: prints.len() }
    }

    fn owners(&self, hash: u64) -> &[u32] {
        let start = self.hashes.partition_point(|&it| it < hash);
        &self.owners[start..self.hashes.partition_point(|&it| it <= hash)]
    }

    /// 1 for what at most two have, and less the more have it.
    fn weight(&self, owners: usize) -> f32 {
        let rarity = |owners: usize| {
            ((self.works + 2) as f32 / owners.max(2) as f32).ln()
        };
        if owners == 0 { 0.0 } else { rarity(owners) / rarity(2) }
    }

    fn size(&self, prints: &[u64]) -> f32 {
        let weights =
            prints.iter().map(|&it| self.weight(self.owners(it).len()));
        weights.sum::<f32>().max(FEWEST_FINGERPRINTS)
    }

    fn shared_with_each(&self, prints: &[u64]) -> Vec<f32> {
        let mut shared = vec![0.0; self.works];
        for owners in prints.iter().map(|&it| self.owners(it)) {
            let weight = self.weight(owners.len());
            owners.iter().for_each(|&it| shared[it as usize] += weight);
        }
        shared
    }
}
