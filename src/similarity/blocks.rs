//! The stretches of two solutions that match, to show side by side.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

use super::code::Code;
use super::features::Feature;

/// Fewer tokens than this match all over any two programs.
const SHORTEST: usize = 10;
/// A block starts at no statement that is commoner than this in one solution.
const COMMONEST: usize = 50;

/// What is kept of a solution's statements, less the starter's.
#[derive(Default)]
pub struct Outline(Vec<Step>);

struct Step {
    shape: u64,
    tokens: u32,
    file: u32,
    lines: [u32; 2],
}

pub struct Place {
    pub file: usize,
    pub lines: RangeInclusive<usize>,
}

impl Outline {
    pub fn of(code: &Code, given: &HashSet<Feature>) -> Outline {
        let statements = code.statements.iter();
        let own =
            statements.filter(|it| !given.contains(&Feature::spelling(it)));
        let steps = own.map(|it| Step {
            shape: it.shape(),
            tokens: it.items.len() as u32,
            file: it.file as u32,
            lines: [*it.lines.start() as u32, *it.lines.end() as u32],
        });
        Outline(steps.collect())
    }

    /// Each block's place in this one and in the other, in this one's order.
    /// The longest are chosen first, and no statement is in two.
    pub fn blocks(&self, other: &Outline) -> Vec<[Place; 2]> {
        let mut runs = self.runs(other);
        runs.sort_by_cached_key(|(own, _)| std::cmp::Reverse(self.tokens(own)));
        let mut taken = [self, other].map(|it| vec![false; it.0.len()]);
        let mut blocks = Vec::new();
        for (own, start) in runs {
            let both: Vec<(usize, usize)> = own.zip(start..).collect();
            let is_taken =
                |it: &(usize, usize)| taken[0][it.0] || taken[1][it.1];
            let free: Vec<_> = both.split(is_taken).collect();
            for part in free.into_iter().filter(|it| !it.is_empty()) {
                let [own, theirs] =
                    [part[0].0, part[0].1].map(|it| it..it + part.len());
                if self.tokens(&own) >= SHORTEST {
                    blocks.push([self.place(&own), other.place(&theirs)]);
                    taken[0][own].fill(true);
                    taken[1][theirs].fill(true);
                }
            }
        }
        blocks.sort_by_key(|[own, _]| (own.file, *own.lines.start()));
        blocks
    }

    /// Each run of statements that the other has too, and where that starts.
    fn runs(&self, other: &Outline) -> Vec<(Range<usize>, usize)> {
        let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
        for (at, step) in other.0.iter().enumerate() {
            places.entry(step.shape).or_default().push(at);
        }
        places.retain(|_, it| it.len() <= COMMONEST);
        // How far each offset between the two has been followed.
        let mut followed = vec![0; self.0.len() + other.0.len()];
        let mut runs = Vec::new();
        for (at, step) in self.0.iter().enumerate() {
            for &start in places.get(&step.shape).into_iter().flatten() {
                let end = &mut followed[start + self.0.len() - at];
                if *end <= at {
                    *end = at + common_length(&self.0[at..], &other.0[start..]);
                    runs.push((at..*end, start));
                }
            }
        }
        runs.retain(|(own, _)| self.tokens(own) >= SHORTEST);
        runs
    }

    fn tokens(&self, steps: &Range<usize>) -> usize {
        self.0[steps.clone()].iter().map(|it| it.tokens as usize).sum()
    }

    fn place(&self, steps: &Range<usize>) -> Place {
        let steps = &self.0[steps.clone()];
        let lines =
            || steps.iter().flat_map(|it| it.lines).map(|it| it as usize);
        let lines = lines().min().unwrap_or(1)..=lines().max().unwrap_or(1);
        Place { file: steps[0].file as usize, lines }
    }
}

fn common_length(one: &[Step], other: &[Step]) -> usize {
    let files = (one[0].file, other[0].file);
    let is_same = |(one, other): &(&Step, &Step)| {
        one.shape == other.shape && (one.file, other.file) == files
    };
    one.iter().zip(other).take_while(is_same).count()
}
