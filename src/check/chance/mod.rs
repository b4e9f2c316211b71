//! Decides which failures stand in tests where chance plays a part.
//!
//! A program that draws as the reference does, or draws nothing, is judged as
//! any other. One that may draw in another way fails only by what is wrong with
//! any seed. Its other failures are left to the checker, or else to a person.

mod likeness;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use rayon::prelude::*;

use super::error::Result;
use super::messages::Summary;
use super::outcome::{Fault, Outcome};
use super::run::RunKind;
use super::symptom::Symptom;
use super::test_runner::TestRunner;
use crate::dialogue::model::{Cause, Diagnosis};
use crate::dialogue::transcript::{Numbers, Sketch, Transcript};
use crate::process::{Exit, Stop};
use crate::reference::sketching::{OF_RECORDED, sketches};
use likeness::{Runs, shape};

/// Of each kind, so many tests are run with other seeds.
const MOST_STUDIED: usize = 4;
/// So many other numbers in one answer look like draws in another order.
const REDRAWN_NUMBERS: usize = 3;

/// A test that has a clock and a seed, and what came of it.
pub struct Played<'a> {
    pub test: &'a Transcript,
    pub outcome: &'a mut Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draws {
    /// Or not at all. Any difference from the reference is then a mistake.
    Alike,
    MayDiffer,
}

/// What other seeds show of the program in one recorded test.
enum Study {
    /// Nothing differs, but that may be luck.
    Agrees,
    DrawsAlike,
    DrawsNothing,
    WrongWithAnySeed(Box<Diagnosis>),
    Unclear,
}

/// Takes away the faults that chance may explain.
pub fn weigh(runner: &TestRunner, mut all: Vec<Played>) -> Result<Draws> {
    if all.iter().all(|it| it.outcome.has_passed()) {
        return Ok(Draws::Alike);
    }
    // The failed tests come first, as only a few are studied.
    all.sort_by_key(|it| it.outcome.has_passed());
    if !runner.program.can_be_pinned() {
        all.iter_mut().for_each(|it| it.excuse(runner));
        return Ok(Draws::MayDiffer);
    } else if !all.iter().any(|it| it.test.depends_on_chance()) {
        return weigh_bad_luck(runner, all);
    }
    let studies = study_some(runner, &all);
    if draws_alike(&studies, &all) {
        return Ok(Draws::Alike);
    }
    let mut tries = 0..MOST_STUDIED;
    for (mut played, study) in all.into_iter().zip(studies) {
        match study {
            _ if played.outcome.has_passed() => {}
            Some(Study::DrawsAlike) => {}
            Some(Study::WrongWithAnySeed(why)) => played.blame(*why, runner),
            _ if played.fails_before_chance()
                && tries.next().is_some()
                && played.passes_with_others(runner, OF_RECORDED)? == 0 => {}
            _ => played.excuse(runner),
        }
    }
    Ok(Draws::MayDiffer)
}

/// The reference has shown no chance, but a rare draw may still have decided,
/// as when the program's secret is the very number that is guessed.
fn weigh_bad_luck(runner: &TestRunner, mut all: Vec<Played>) -> Result<Draws> {
    const SEEDS: usize = 8;
    let failed = all.iter().filter(|it| !it.outcome.has_passed());
    for played in failed.take(MOST_STUDIED) {
        if !runner.may_draw
            || !played.fails_before_chance()
            || 2 * played.passes_with_others(runner, SEEDS)? < SEEDS
        {
            return Ok(Draws::Alike);
        }
    }
    all.iter_mut().for_each(|it| it.excuse(runner));
    Ok(Draws::MayDiffer)
}

/// One for each test; `None` if it is not studied.
fn study_some(runner: &TestRunner, all: &[Played]) -> Vec<Option<Study>> {
    let mut tries = 0..MOST_STUDIED;
    let study = |Played { test, .. }: &Played| {
        let is_telling =
            test.sketches.len() >= OF_RECORDED && test.depends_on_chance();
        (is_telling && tries.next().is_some()).then(|| Study::of(runner, test))
    };
    all.iter().map(study).collect()
}

fn draws_alike(studies: &[Option<Study>], all: &[Played]) -> bool {
    let studies = || studies.iter().flatten();
    let is_alike =
        |it: &Study| matches!(it, Study::DrawsAlike | Study::DrawsNothing);
    // An example may be too small to show the order of the draws.
    let has_surprise = studies().any(|it| matches!(it, Study::DrawsAlike))
        && all.iter().any(Played::looks_redrawn);
    studies().any(is_alike)
        && studies().all(|it| is_alike(it) || matches!(it, Study::Agrees))
        && !has_surprise
}

impl Study {
    fn of(runner: &TestRunner, test: &Transcript) -> Study {
        let reference = &test.sketches;
        let program =
            &sketches(runner.program, test, reference.len(), runner.timeout);
        let runs = Runs { reference, program };
        if program.len() < reference.len() {
            Study::Unclear
        } else if !runner.may_draw && program.iter().all_equal() {
            Study::DrawsNothing
        } else if runs.always_crashes() {
            Study::wrong(Symptom::Crash(None), Summary::CrashesWithAnySeed)
        } else if runs.shows_no_chance() {
            Study::DrawsNothing
        } else if runs.draws_alike() {
            Study::DrawsAlike
        } else if program == reference {
            Study::Agrees
        } else if runner.checker.is_some() || !is_literal(test) {
            Study::Unclear
        } else if let Some(line) = runs.missing_line() {
            Study::wrong(Symptom::Missing(None), Summary::NeverPrints { line })
        } else if let Some(line) = runs.extra_line() {
            Study::wrong(Symptom::ExtraText, Summary::NeverDue { line })
        } else {
            Study::Unclear
        }
    }

    fn wrong(symptom: Symptom, summary: Summary) -> Study {
        Study::WrongWithAnySeed(Diagnosis::new(symptom, summary).into())
    }
}

/// Whether a line that differs in a sketch is sure to be wrong.
fn is_literal(test: &Transcript) -> bool {
    let free = test.leniency();
    test.kind().is_console()
        && !test.has_varying_text()
        && !(free.free_prompts || free.any_order)
        && !(free.ignore_case || free.ignore_blank_space)
        && free.patterns.is_empty()
        && free.numbers == Numbers::Exact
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
    fn fails_before_chance(&self) -> bool {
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
    fn passes_with_others(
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

    fn looks_redrawn(&self) -> bool {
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

    /// Puts what is surely wrong in the place of what may be chance.
    fn blame(&mut self, diagnosis: Diagnosis, runner: &TestRunner) {
        let first = self.outcome.faults[0].clone();
        self.keep_only_sure_faults(runner);
        if self.outcome.has_passed() {
            self.outcome.faults.push(Fault { diagnosis, ..first });
        }
    }

    fn excuse(&mut self, runner: &TestRunner) {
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
