//! What the search has learnt: sets of facts that cannot all hold.
//!
//! A nogood forces nothing while two of its facts do not hold. So it is only
//! looked at when one of its first two, the watched ones, comes true.

use std::cell::Cell;
use std::cmp::Reverse;

use super::fact::Fact;
use super::sheet::{Clash, Sheet, Step};

/// Nogoods that span so few guesses are kept for good.
const PRECIOUS_SPAN: u32 = 3;

/// What one use adds to a nogood's credit. A quarter is kept at each thinning.
const CREDIT: u32 = 1024;

pub struct Nogood {
    facts: Box<[Fact]>,
    /// How many guesses its facts came from. The fewer, the more it is worth.
    span: u32,
    credit: Cell<u32>,
    /// Where a fact to watch was last found. Those before it likely hold.
    resume_at: usize,
}

impl Nogood {
    pub fn new(facts: Vec<Fact>, span: usize) -> Nogood {
        Nogood {
            facts: facts.into(),
            span: span as u32,
            credit: CREDIT.into(),
            resume_at: 2,
        }
    }

    /// Swaps the second fact for one that does not hold, and returns that.
    fn find_watch(&mut self, sheet: &Sheet) -> Option<Fact> {
        let is_unmet = |&at: &usize| !sheet.holds(self.facts[at]);
        let later = (self.resume_at..self.facts.len()).find(is_unmet);
        self.resume_at =
            later.or_else(|| (2..self.resume_at).find(is_unmet))?;
        self.facts.swap(1, self.resume_at);
        Some(self.facts[1])
    }
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    /// While this holds, the nogood need not be fetched from memory.
    excuse: Fact,
}

#[derive(Default)]
pub struct Nogoods {
    all: Vec<Nogood>,
    /// By fact. It grows on demand, since most puzzles need none.
    watches: Vec<Vec<Watch>>,
    /// How many of the sheet's steps the watches have seen.
    seen: usize,
}

impl Nogoods {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The facts of a nogood that has a part in a clash, which it is credited
    /// for.
    pub fn cite(&self, number: u32) -> &[Fact] {
        let Nogood { facts, credit, .. } = &self.all[number as usize];
        credit.set(credit.get().saturating_add(CREDIT));
        facts
    }

    pub fn add(&mut self, nogood: Nogood) -> Clash {
        let number = self.all.len() as u32;
        if let [first, second, ..] = *nogood.facts {
            self.watch(
                first,
                Watch { nogood: number, excuse: second.opposite() },
            );
            self.watch(
                second,
                Watch { nogood: number, excuse: first.opposite() },
            );
        }
        self.all.push(nogood);
        Clash::Learnt(number)
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.watches.clear();
    }

    pub fn rewind(&mut self, steps: usize) {
        self.seen = self.seen.min(steps);
    }

    /// Drops the worse half, which renumbers the rest.
    pub fn thin_out(&mut self) {
        let mut all = std::mem::take(&mut self.all);
        all.reverse();
        all.sort_by_key(|nogood| {
            (
                nogood.span > PRECIOUS_SPAN,
                Reverse(nogood.credit.get() / nogood.span),
            )
        });
        let precious = all.partition_point(|it| it.span <= PRECIOUS_SPAN);
        all.truncate(precious.midpoint(all.len()));
        self.clear();
        for nogood in all.into_iter().rev() {
            nogood.credit.set(nogood.credit.get() / 4);
            self.add(nogood);
        }
    }

    /// Fills what the nogoods force. False if that is nothing.
    pub fn force(&mut self, sheet: &mut Sheet) -> Result<bool, Clash> {
        let before = sheet.steps().len();
        if self.all.is_empty() {
            self.seen = before;
        }
        while let Some(&Step { fact, .. }) = sheet.steps().get(self.seen) {
            self.seen += 1;
            let Some(watches) = self.watches.get_mut(fact.index()) else {
                continue;
            };
            let mut watches = std::mem::take(watches);
            let mut outcome = Ok(());
            watches.retain_mut(|watch| {
                let is_idle = sheet.holds(watch.excuse) || outcome.is_err();
                is_idle
                    || self.visit(watch, fact, sheet).unwrap_or_else(|clash| {
                        outcome = Err(clash);
                        true
                    })
            });
            self.watches[fact.index()] = watches;
            outcome?;
        }
        Ok(sheet.steps().len() > before)
    }

    /// Looks at a nogood whose watched fact has come true. False if another
    /// fact is watched in its place.
    fn visit(
        &mut self,
        watch: &mut Watch,
        fact: Fact,
        sheet: &mut Sheet,
    ) -> Result<bool, Clash> {
        let nogood = &mut self.all[watch.nogood as usize];
        if nogood.facts[0] == fact {
            nogood.facts.swap(0, 1);
        }
        watch.excuse = nogood.facts[0].opposite();
        if sheet.holds(watch.excuse) {
            return Ok(true);
        }
        if let Some(watched) = nogood.find_watch(sheet) {
            self.watch(watched, *watch);
            return Ok(false);
        }
        let clash = Clash::Learnt(watch.nogood);
        if sheet.holds(watch.excuse.opposite()) {
            return Err(clash);
        }
        sheet.write(Step { fact: watch.excuse, otherwise: Some(clash) });
        Ok(true)
    }

    fn watch(&mut self, fact: Fact, watch: Watch) {
        if self.watches.len() <= fact.index() {
            self.watches.resize_with(fact.index() + 1, Vec::new);
        }
        self.watches[fact.index()].push(watch);
    }
}
