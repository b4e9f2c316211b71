//! Traces a clash back to a nogood, as SAT solvers do: facts are replaced by
//! their reasons until only one is left that follows from the last guess.

use super::fact::{Fact, Slot};
use super::nogoods::{Nogood, Nogoods};
use super::sheet::{Clash, Sheet};
use crate::games::binairo::rules::Line;

/// How many reasons deep a fact is traced to see if a nogood can spare it.
const DEEPEST: usize = 24;

/// Whether the nogood that is being learnt accounts for a fact.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Coverage {
    #[default]
    Unmet,
    /// In the nogood, or following from facts that are.
    Covered,
    Uncovered,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The number of guesses that stood when the cell was filled.
    depth: u16,
    step: u16,
    coverage: Coverage,
}

pub struct Lesson {
    /// Its first fact is the deepest, and its second the next deepest.
    pub nogood: Nogood,
    pub refuted: Fact,
    /// The depth at which the nogood rules that fact out.
    pub depth: usize,
    /// The facts that had a part in the clash.
    pub involved: Vec<Fact>,
}

pub struct Tracer<'a> {
    sheet: &'a Sheet,
    nogoods: &'a Nogoods,
    /// By place.
    entries: Vec<Entry>,
    /// By line: the cells that would make the nogood longer. The others are
    /// certain, or covered by it already.
    costly: [u32; Slot::COUNT],
    /// The reasons that are being gone through, as a stack.
    reasons: Vec<Fact>,
}

impl<'a> Tracer<'a> {
    /// `guesses` has the number of each guess's step.
    pub fn new(
        sheet: &'a Sheet,
        nogoods: &'a Nogoods,
        guesses: impl Iterator<Item = usize>,
    ) -> Tracer<'a> {
        let entries = vec![Entry::default(); Fact::places(sheet.side())];
        let reasons = Vec::with_capacity(256);
        let mut tracer =
            Tracer { sheet, nogoods, entries, costly: [0; _], reasons };
        let mut guesses = guesses.peekable();
        let first = guesses.peek().copied().unwrap_or_default();
        let mut depth = 0;
        for (at, step) in sheet.steps().iter().enumerate().skip(first) {
            depth += u16::from(guesses.next_if_eq(&at).is_some());
            tracer.entries[step.fact.place()] =
                Entry { depth, step: at as u16, coverage: Coverage::Unmet };
            tracer.toggle_cost(step.fact);
        }
        tracer
    }

    pub fn learn(mut self, clash: Clash, depth: usize) -> Lesson {
        let (last, involved) = self.trace(clash, depth);
        let mut facts = involved.clone();
        facts.retain(|&it| self.depth(it) < depth);
        facts.sort_unstable_by_key(|fact| {
            std::cmp::Reverse(self.entries[fact.place()].step)
        });
        let mut depths: Vec<usize> =
            facts.iter().map(|&it| self.depth(it)).collect();
        depths.dedup();
        facts.retain(|&it| !self.follows(it, &depths, DEEPEST));
        let span =
            facts.chunk_by(|&a, &b| self.depth(a) == self.depth(b)).count() + 1;
        let depth = facts.first().map_or(0, |&it| self.depth(it));
        facts.insert(0, last);
        Lesson {
            nogood: Nogood::new(facts, span),
            refuted: last,
            depth,
            involved,
        }
    }

    fn depth(&self, fact: Fact) -> usize {
        self.entries[fact.place()].depth.into()
    }

    /// The one fact of this depth that the clash comes down to, and all that
    /// were met on the way.
    fn trace(&mut self, mut clash: Clash, depth: usize) -> (Fact, Vec<Fact>) {
        let (mut met, mut pending) = (Vec::with_capacity(128), 0);
        let mut steps = self.sheet.steps().iter().rev();
        loop {
            self.push_reasons(clash);
            while let Some(fact) = self.reasons.pop() {
                if self.depth(fact) > 0
                    && self.entries[fact.place()].coverage == Coverage::Unmet
                {
                    self.cover(fact);
                    pending += usize::from(self.depth(fact) == depth);
                    met.push(fact);
                }
            }
            let step = steps
                .find(|it| {
                    self.entries[it.fact.place()].coverage == Coverage::Covered
                })
                .expect("a clash needs a fact of the last guess");
            pending -= 1;
            match step.otherwise.filter(|_| pending > 0) {
                Some(reason) => clash = reason,
                None => return (step.fact, met),
            }
        }
    }

    /// Whether the fact follows from others of the nogood, whose facts have
    /// these depths.
    fn follows(
        &mut self,
        fact: Fact,
        depths: &[usize],
        patience: usize,
    ) -> bool {
        let step =
            self.sheet.steps()[usize::from(self.entries[fact.place()].step)];
        let Some(clash) = step.otherwise.filter(|_| patience > 0) else {
            return false;
        };
        let start = self.reasons.len();
        self.push_reasons(clash);
        let follows = (start..self.reasons.len()).all(|at| {
            let reason = self.reasons[at];
            reason == fact.opposite()
                || self.is_covered(reason, depths, patience - 1)
        });
        self.reasons.truncate(start);
        follows
    }

    fn is_covered(
        &mut self,
        fact: Fact,
        depths: &[usize],
        patience: usize,
    ) -> bool {
        let Entry { depth, coverage, .. } = self.entries[fact.place()];
        if depth == 0 || coverage != Coverage::Unmet {
            return coverage != Coverage::Uncovered;
        }
        let follows = depths.contains(&depth.into())
            && self.follows(fact, depths, patience);
        match follows {
            true => self.cover(fact),
            false => self.entries[fact.place()].coverage = Coverage::Uncovered,
        }
        follows
    }

    fn push_reasons(&mut self, clash: Clash) {
        match clash {
            Clash::Learnt(number) => {
                self.reasons.extend(self.nogoods.cite(number))
            }
            _ => clash.push_facts(
                self.sheet.side(),
                &self.costly,
                &mut self.reasons,
            ),
        }
    }

    fn cover(&mut self, fact: Fact) {
        self.entries[fact.place()].coverage = Coverage::Covered;
        self.toggle_cost(fact);
    }

    fn toggle_cost(&mut self, fact: Fact) {
        let cell = fact.cell();
        let [row, column] = Line::through(cell).map(|it| Slot::of(it).index());
        self.costly[row] ^= 1 << cell.column;
        self.costly[column] ^= 1 << cell.row;
    }
}
