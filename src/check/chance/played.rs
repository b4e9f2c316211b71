//! What chance may have had to do with the faults in one test.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::prelude::*;

use super::likeness::shape;
use crate::check::error::Result;
use crate::check::outcome::{Fault, Outcome};
use crate::check::run::RunKind;
use crate::check::symptom::Symptom;
use crate::check::test_runner::TestRunner;
use crate::dialogue::model::{Cause, Diagnosis};
use crate::dialogue::transcript::{Sketch, Transcript};
use crate::process::{Exit, Stop};
use crate::reference::sketching::OF_RECORDED;

/// So many other numbers in one answer look like draws in another order.
const REDRAWN_NUMBERS: usize = 3;

/// A test that has a clock and a seed, and what came of it.
pub struct Played<'a> {
    pub test: &'a Transcript,
    pub outcome: &'a mut Outcome,
}

fn is_crash_or_hang(fault: &Fault) -> bool {
    match fault.stop {
        Some(Stop::Exceeded(_) | Stop::Ended(Exit::Signal(_))) => true,
        stop => stop.is_some() && fault.exception.is_some(),
    }
}

impl Played<'_> {
    /// Whether the reference prints the same with any seed, as far as the first
    /// fault. One that is slow to show is not tried again.
    pub(super) fn fails_before_chance(&self) -> bool {
        let (test, Some(fault)) = (self.test, self.outcome.faults.first())
        else {
            return false;
        };
        let start = fault.test.printed().concat();
        let is_steady = !test.depends_on_chance()
            || fault.turn() < test.last_turn()
                && test.sketches.iter().all(|it| it.starts_with(&start));
        is_steady && test.sketches.len() > 1 && !is_crash_or_hang(fault)
    }

    /// With how many of so many other seeds it gets past its first fault.
    pub(super) fn passes_with_others(
        &self,
        runner: &TestRunner,
        seeds: usize,
    ) -> Result<usize> {
        let fault = &self.outcome.faults[0];
        let passes = |nth| {
            let test = self.test.with_other_seed(nth);
            let again = runner.play_unserved(&test, fault.stack)?;
            let is_later = |other: &Fault| other.turn() > fault.turn();
            Ok(usize::from(again.faults.iter().all(is_later)))
        };
        (1..=seeds).into_par_iter().map(passes).sum::<Result<usize>>()
    }

    pub(super) fn looks_redrawn(&self) -> bool {
        let is_redrawn = |Fault { expected, actual, .. }: &Fault| {
            let [due, given] = [expected, actual]
                .map(|text| text.split_whitespace().join(" "));
            let words = Sketch::words_of(&due).zip(Sketch::words_of(&given));
            shape(&due) == shape(&given)
                && words.filter(|(due, given)| due != given).count()
                    >= REDRAWN_NUMBERS
        };
        self.test.depends_on_chance()
            && self.test.sketches.len() < OF_RECORDED
            && self.outcome.faults.iter().any(is_redrawn)
    }

    /// Whether the first line that is wrong, and the one that is due there,
    /// both have a shape from these. Those may start with an earlier prompt.
    pub(super) fn fails_at_one_of(&self, shapes: &HashSet<String>) -> bool {
        let is_one = |line: &str| {
            let own = shape(&line.split_whitespace().join(" "));
            !own.is_empty() && shapes.iter().any(|it| it.ends_with(&own))
        };
        self.outcome.faults.first().is_some_and(
            |Fault { expected, actual, .. }| {
                let mut lines = expected.lines().zip(actual.lines());
                let wrong =
                    lines.find(|(due, given)| due.trim() != given.trim());
                wrong.is_some_and(|(due, given)| is_one(due) && is_one(given))
            },
        )
    }

    /// Puts what is surely wrong in the place of what may be chance.
    pub(super) fn blame(&mut self, diagnosis: Diagnosis, runner: &TestRunner) {
        let first = self.outcome.faults[0].clone();
        self.keep_only_sure_faults(runner);
        if self.outcome.has_passed() {
            self.outcome.faults.push(Fault { diagnosis, ..first });
        }
    }

    /// Leaves it to a person, unless some fault is sure.
    pub(super) fn excuse(&mut self, runner: &TestRunner) {
        let has_failed = !self.outcome.has_passed();
        self.keep_only_sure_faults(runner);
        self.outcome.awaits_person = has_failed && self.outcome.has_passed();
    }

    fn keep_only_sure_faults(&mut self, runner: &TestRunner) {
        let has_checker = runner.checker.is_some();
        // Otherwise it may get input that its own game has no use for, or run
        // out of input before that is over.
        let gets_fair_input = RunKind::of(self.test, has_checker)
            == RunKind::TurnByTurn
            || self.test.sketches.iter().map(|it| it.course).all_equal();
        let by_checker = Cause::from(Symptom::WrongAnswer);
        self.outcome.faults.retain(|fault| match is_crash_or_hang(fault) {
            true => gets_fair_input,
            false => has_checker && fault.diagnosis.cause == by_checker,
        });
    }
}
