//! Cuts a failing test down to the shortest with the same cause.

use std::collections::HashSet;
use std::time::Instant;

use super::chance::Draws;
use super::outcome::{Cost, Fault};
use super::schedule::{Clock, RunBudget};
use super::test_runner::TestRunner;
use crate::assignment::Withheld;
use crate::check::error::Result;
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::{Feed, Given, Transcript};

/// Bounds the work by a count, so that the result is the same on any machine.
const MOST_TESTS: usize = 400;
/// Each costs a whole time-out, but for the first, which is known.
const MOST_STOPPED_TESTS: usize = 4;

#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub budget: RunBudget,
    /// What must not become an example.
    pub withheld: &'a Withheld,
    pub draws: Draws,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// No simpler test shows the fault, so every line in it is needed.
    Complete,
    Partial,
    /// Its input did not show the fault again, or could not be tried.
    NotRepeated,
}

pub fn shrink(
    runner: &TestRunner,
    fault: &Fault,
    Bounds { budget, withheld, draws }: Bounds,
) -> Result<(Fault, Shrinking)> {
    // A simpler test could fail by chance alone.
    if draws == Draws::MayDiffer && fault.test.setup.pinned.is_some() {
        return Ok((fault.clone(), Shrinking::Partial));
    }
    let (started, mut cost) = (Instant::now(), Cost::default());
    let again = shows(runner, &fault.test.given(), fault, &mut cost)?;
    let Some((model, mut best)) = runner.model.zip(again) else {
        return Ok((fault.clone(), Shrinking::NotRepeated));
    };
    let mut tried = HashSet::from([fault.test.given()]);
    'smaller: loop {
        let given = best.test.given();
        for input in model.simpler(&given).chain(shortened(&given)) {
            let spent = match budget.clock {
                Clock::Wall => started.elapsed(),
                Clock::Program => cost.time,
            };
            if tried.len() > MOST_TESTS
                || cost.stopped_tests.len() >= MOST_STOPPED_TESTS
                || budget.time.is_some_and(|time| spent > time / 2)
            {
                return Ok((best, Shrinking::Partial));
            }
            let may_show = |test: Transcript| {
                withheld.is_empty() || !withheld.has(&test.given())
            };
            if tried.contains(&input)
                || !model.whole_test(&input).is_some_and(may_show)
            {
                continue;
            }
            let found = shows(runner, &input, fault, &mut cost)?;
            tried.insert(input);
            if let Some(smaller) = found {
                best = smaller;
                continue 'smaller;
            }
        }
        return Ok((best, Shrinking::Complete));
    }
}

/// The same fault within this input, and no more doubtful than it was.
fn shows(
    runner: &TestRunner,
    input: &Given,
    like: &Fault,
    cost: &mut Cost,
) -> Result<Option<Fault>> {
    let like = &like.diagnosis;
    let is_same = |fault: &Fault| {
        let Diagnosis { cause, explained_by, .. } = &fault.diagnosis;
        fault.turn() <= input.typed.len()
            && *cause == like.cause
            && explained_by.iter().all(|one| like.explained_by.contains(one))
    };
    let Some(outcome) = runner.play_settled(input)? else { return Ok(None) };
    cost.add(outcome.cost);
    Ok(outcome.faults.into_iter().find(is_same))
}

/// The input less a stretch of lines, the longest first. The model says
/// whether what is left is fair.
fn shortened(run: &Given) -> Vec<Given> {
    let mut runs = Vec::new();
    if run.setup.feed != Feed::LineByLine {
        return runs;
    }
    let input = &run.typed;

    let earlier = input.len().saturating_sub(1);
    for length in [32, 16, 8, 4, 2, 1].into_iter().filter(|&it| it <= earlier) {
        // Two lines often belong together, wherever they start.
        let step = if length > 2 { length } else { 1 };
        for start in (0..=earlier - length).rev().step_by(step) {
            let typed = [&input[..start], &input[start + length..]].concat();
            runs.push(Given { setup: run.setup.clone(), typed });
        }
    }
    runs
}
