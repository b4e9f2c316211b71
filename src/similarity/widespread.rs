//! Finds a solution that much of the class has. Rarity hides it: its code is
//! what is usual in this class.

use std::collections::BTreeSet;

use super::CLOSE;
use super::features::Kind;
use super::index::Index;
use super::score::Scale;
use super::verbatim;

/// It takes this many close copies, and at least one work in so many.
const FEWEST_COPIES: usize = 5;
const ONE_COPY_IN: usize = 10;
/// So many works are tried as the original. Any of its copies will do.
const MOST_TRIED: usize = 100;
const SAME_SPELLING: f32 = 0.95;
/// From this many statements on, the same structure is enough.
const LONG: f32 = 30.0;
const SAME_STRUCTURE: f32 = 0.8;
/// What one work in so many has is usual, and rarity says nothing about it.
const USUAL_FROM_ONE_IN: usize = 3;
/// A work with this much of its structure may be a disguised copy.
const LIKE_STRUCTURE: f32 = 0.6;

pub struct Widespread {
    /// The copy with the most others close to it.
    pub typical: usize,
    /// The close copies, that one among them.
    pub copies: Vec<usize>,
    /// How like it each work is. Those that are nothing like it have 0.
    scores: Vec<f32>,
    /// Whether it may be simply the obvious way to write it.
    pub is_short: bool,
}

pub fn fewest_copies(works: usize) -> usize {
    FEWEST_COPIES.max(works.div_ceil(ONE_COPY_IN))
}

/// The widespread solutions, the most copied first, and the works whose
/// structure is usual. Whether those are disguised copies or only the obvious
/// solution cannot be told. To pair them would accuse most of an honest class
/// with a short exercise.
pub fn find(index: &Index) -> (Vec<Widespread>, BTreeSet<usize>) {
    // Here a feature counts the same, rare or not.
    let structure = index.weighed(Kind::is_structure, |kind, _| kind.weight());
    let spelling = index.weighed(|kind| kind == Kind::Spelling, |_, _| 1.0);
    let works = index.works();
    let fewest_alike = FEWEST_COPIES.max(works.div_ceil(USUAL_FROM_ONE_IN));
    let (mut tried, mut usual) = (Vec::new(), BTreeSet::new());
    for work in (0..works).step_by(works.div_ceil(MOST_TRIED).max(1)) {
        let (shaped, spelt) =
            (structure.overlaps(work), spelling.overlaps(work));
        let length = spelling.sizes[work];
        let is_telling = verbatim::is_telling(index, work);
        let is_copy = |&other: &usize| {
            is_telling && spelt[other] >= SAME_SPELLING
                || length >= LONG && shaped[other] >= SAME_STRUCTURE
        };
        let is_alike = |&other: &usize| shaped[other] >= LIKE_STRUCTURE;
        let alike = Vec::from_iter((0..works).filter(is_alike));
        if alike.len() >= fewest_alike {
            usual.extend(&alike);
        }
        let copies = Vec::from_iter((0..works).filter(is_copy));
        if copies.len() >= fewest_copies(works) {
            tried.push((work, copies, alike));
        }
    }
    tried.sort_by_key(|(_, copies, _)| std::cmp::Reverse(copies.len()));
    let mut found: Vec<Widespread> = Vec::new();
    for (typical, copies, alike) in tried {
        if found.iter().all(|earlier| earlier.scores[typical] == 0.0) {
            let length = spelling.sizes[typical];
            let scores = scores(index, typical, alike, length);
            let is_short = length < LONG;
            found.push(Widespread { typical, copies, scores, is_short });
        }
    }
    (found, usual)
}

fn scores(
    index: &Index,
    typical: usize,
    alike: Vec<usize>,
    length: f32,
) -> Vec<f32> {
    let all = Scale::merging(index, &alike).scores(typical);
    // A short one should not outrank two that share something rare.
    let sureness = (length / LONG).min(1.0);
    let mut scores = vec![0.0; all.len()];
    for work in alike {
        scores[work] = all[work].min(CLOSE + (all[work] - CLOSE) * sureness);
    }
    scores
}

impl Widespread {
    /// Raises a work's scores with the others to what this solution explains.
    pub fn raise(&self, work: usize, scores: &mut [f32]) {
        let mut raise = |other: usize| {
            let both = self.scores[work].min(self.scores[other]);
            scores[other] = scores[other].max(both);
        };
        match self.copies.contains(&work) {
            true => (0..self.scores.len()).for_each(raise),
            false => self.copies.iter().for_each(|&it| raise(it)),
        }
    }
}
