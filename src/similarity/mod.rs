//! Finds solutions that are alike, for a person to judge. `docs/similarity.md`
//! has the method.

mod blocks;
mod code;
mod exercises;
mod features;
mod groups;
mod index;
mod score;
#[cfg(test)]
mod tests;
mod verbatim;
mod widespread;

use std::collections::HashSet;

use rayon::prelude::*;

pub use blocks::Place;
pub use groups::Group;

use crate::assignment::ExerciseName;
use crate::upload::SourceFile;
use blocks::Outline;
use code::Code;
use features::{Feature, features};
use index::{Gathering, Index};
use score::Scale;
use verbatim::Verbatim;

/// Pairs from here up are worth a person's time; see `docs/measurements.md`.
pub const CLOSE: f32 = 0.45;
const LEAST_LISTED: f32 = 0.1;
/// Each solution keeps its nearest matches: so many, and more that are close
/// while the whole class has fewer pairs than a page can hold.
const NEAREST: usize = 20;
const PAIRS_ON_A_PAGE: usize = 20_000;
/// So many solutions are parsed at a time, which bounds the memory.
const BATCH: usize = 100;

pub struct Work {
    pub id: String,
    pub name: String,
    /// Works of one party are not compared. Nor are two of none: those are from
    /// outside the class.
    pub party: Option<usize>,
    /// Only the solutions of one exercise are compared.
    pub exercise: ExerciseName,
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    pub score: f32,
}

#[derive(Default)]
pub struct Comparison {
    pub works: Vec<Work>,
    /// Highest first.
    pub pairs: Vec<Pair>,
    pub groups: Vec<Group>,
    /// For each work of the class that has any code: its highest score.
    pub highest: Vec<f32>,
    /// Works with so little of their own that not even a copy would stand out.
    pub too_short: Vec<usize>,
    /// Other works in no close pair, which are like much of the class.
    pub usual: Vec<usize>,
    /// Each work and file that could be read only in part.
    pub unparsed: Vec<(usize, String)>,
    /// The ids that were named as templates, but are nobody's, or
    /// share their code with too few.
    pub unused_templates: Vec<String>,
    outlines: Vec<Outline>,
}

/// What one work's scores come to.
struct Nearest {
    pairs: Vec<Pair>,
    highest: f32,
    is_too_short: bool,
}

impl Comparison {
    fn of_one_exercise(
        works: Vec<Work>,
        starter: &[SourceFile],
        templates: &[String],
    ) -> Comparison {
        let mut all = Comparison { works, ..Comparison::default() };
        let mut given =
            HashSet::from_iter(features(&Code::read(starter), starter));
        let mut gathering = all.read(&given);
        let fewest = widespread::fewest_copies(all.works.len());
        for id in templates {
            let work = all.works.iter().position(|work| work.id == *id);
            let shared = work.map(|work| gathering.take_shared(work, fewest));
            match shared.filter(|it| !it.is_empty()) {
                Some(shared) => given.extend(shared),
                None => all.unused_templates.push(id.clone()),
            }
        }
        if !templates.is_empty() {
            let outline =
                |it: &Work| Outline::of(&Code::read(&it.files), &given);
            all.outlines = all.works.par_iter().map(outline).collect();
        }
        all.score(&gathering.finish());
        all
    }

    pub fn close_pairs(&self) -> &[Pair] {
        &self.pairs[..self.pairs.partition_point(|it| it.score >= CLOSE)]
    }

    /// The stretches that match, each by its place in `a` and in `b`.
    pub fn blocks(&self, pair: &Pair) -> Vec<[Place; 2]> {
        self.outlines[pair.a].blocks(&self.outlines[pair.b])
    }

    fn read(&mut self, given: &HashSet<Feature>) -> Gathering {
        let read = |work: &Work| {
            let code = Code::read(&work.files);
            let mut own = features(&code, &work.files);
            own.retain(|it| !given.contains(it));
            (own, Outline::of(&code, given), code.unparsed)
        };
        let mut gathering = Gathering::default();
        for batch in self.works.chunks(BATCH) {
            let batch: Vec<_> = batch.par_iter().map(read).collect();
            for (features, outline, unparsed) in batch {
                let work = self.outlines.len();
                self.unparsed.extend(unparsed.into_iter().map(|it| (work, it)));
                self.outlines.push(outline);
                gathering.add_work(features);
            }
        }
        gathering
    }

    fn score(&mut self, index: &Index) {
        let (scale, verbatim) = (Scale::by_rarity(index), Verbatim::of(index));
        let (widespread, usual) = widespread::find(index);
        let nearest = |work| {
            let mut scores = scale.scores(work);
            verbatim.raise(work, &mut scores);
            widespread.iter().for_each(|it| it.raise(work, &mut scores));
            self.nearest(work, &scores)
        };
        let all: Vec<_> =
            (0..self.works.len()).into_par_iter().map(nearest).collect();
        for (at, (work, nearest)) in self.works.iter().zip(all).enumerate() {
            self.pairs.extend(nearest.pairs);
            if work.party.is_some() && !work.files.is_empty() {
                self.highest.push(nearest.highest);
                if nearest.is_too_short {
                    self.too_short.push(at);
                } else if nearest.highest < CLOSE && usual.contains(&at) {
                    self.usual.push(at);
                }
            }
        }
        self.pairs.sort_by(by_score);
        let mut seen = HashSet::new();
        self.pairs.retain(|it| seen.insert((it.a, it.b)));
        self.groups =
            groups::groups(self.works.len(), self.close_pairs(), widespread);
    }

    fn nearest(&self, a: usize, scores: &[f32]) -> Nearest {
        let is_other = |&b: &usize| self.works[b].party != self.works[a].party;
        let pair =
            |b: usize| Pair { a: a.min(b), b: a.max(b), score: scores[b] };
        let mut pairs: Vec<Pair> =
            (0..scores.len()).filter(is_other).map(pair).collect();
        let highest = pairs.iter().map(|it| it.score).fold(0.0, f32::max);
        pairs.retain(|it| it.score >= LEAST_LISTED);
        pairs.sort_by(by_score);
        let close = pairs.partition_point(|it| it.score >= CLOSE);
        let kept = close.min(PAIRS_ON_A_PAGE / scores.len()).max(NEAREST);
        Nearest {
            pairs: pairs[..kept.min(pairs.len())].to_vec(),
            highest,
            is_too_short: scores[a].max(highest) < CLOSE,
        }
    }
}

fn by_score(one: &Pair, other: &Pair) -> std::cmp::Ordering {
    let order = other.score.total_cmp(&one.score);
    order.then((one.a, one.b).cmp(&(other.a, other.b)))
}
