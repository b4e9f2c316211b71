//! Judges a program's behaviour: replays tests, then says in a few moves what
//! is wrong. All that it knows of a game comes through [`Model`].

mod absence;
mod align;
mod case;
mod chance;
mod checker;
mod compare;
mod diagnose;
mod driven;
mod dropped;
mod ending;
mod error;
mod excerpt;
mod finding;
pub mod gist;
mod group;
pub mod judge;
pub mod messages;
mod outcome;
pub mod packed;
mod recording;
mod replay;
mod rounding;
mod run;
pub mod sanitize;
mod schedule;
mod selection;
mod served;
mod shrink;
mod spelling;
mod stacks;
mod suspicion;
mod symptom;
mod test_runner;
mod turns;
mod whole_run;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

pub use case::Case;
pub use error::CheckError;
pub use finding::{
    Finding, FirstFault, JudgedBy, Judgement, Location, TestResult, Turn,
};

pub use schedule::{DEFAULT_TIMEOUT, RunBudget};
pub use selection::Selection;

use crate::dialogue::model::{Model, Scenario};
use crate::dialogue::transcript::{Given, Transcript};
use crate::support::message::Message;
use chance::Played;
use error::Result;
use group::{Group, Sighting};
use messages::Note;
use outcome::{Cost, Outcome};
use rounding::NearMiss;
use schedule::Schedule;
use served::Start;
use shrink::Bounds;
use test_runner::TestRunner;

/// How often a test is run again without the line that derailed it.
const MOST_DETOURS: usize = 3;

/// Runs the cases on the current thread pool, calling `tick` after each.
fn judge_cases(
    runner: &TestRunner,
    cases: &[Case],
    bounds: Bounds,
    tick: &(dyn Fn() + Sync),
) -> Result<Judgement> {
    let mut attempts = play_in_order(runner, cases, bounds.budget, tick)?;
    let mut notes = BTreeSet::from_iter(forgive_rounding(&mut attempts));
    let draws = chance::weigh(runner, pinned(runner, cases, &mut attempts))?;
    let bounds = Bounds { draws, ..bounds };
    let (mut tried, mut sightings) = (Vec::new(), Vec::new());
    let mut is_complete = true;
    for (case, attempt) in attempts.into_iter().enumerate() {
        match attempt {
            Attempt::LeftOpen => {}
            Attempt::Skipped(why) => {
                is_complete = false;
                notes.insert(why);
            }
            Attempt::Played(outcome, _) => {
                tried.push((case, outcome.awaits_person));
                let is_hidden = cases[case].is_hidden();
                // A note may quote what was printed.
                if !is_hidden {
                    notes.extend(outcome.notes);
                }
                for fault in outcome.faults {
                    sightings
                        .push(Sighting::new(runner, case, is_hidden, fault));
                }
            }
        }
    }
    let mut groups = group::group(runner, sightings, bounds)?;
    for group in &mut groups {
        notes.extend(try_again(runner, group, &cases[group.example.case])?);
    }
    let summed_up = |(index, awaits_person)| TestResult {
        awaits_person,
        ..summed_up(runner, &cases[index], index, &groups)
    };
    let tried: Vec<_> = tried.into_iter().map(summed_up).collect();
    notes.extend(notes_on_pinning(&tried, &groups));
    let finding = |group: Group| {
        let name = cases[group.example.case].name();
        Finding::of(group, name, runner.model)
    };
    Ok(Judgement {
        cases: tried,
        is_complete,
        findings: groups.into_iter().map(finding).collect(),
        notes: notes.into_iter().map(Message::from).collect(),
        ..Judgement::default()
    })
}

/// The tests that were run with a clock and a seed.
fn pinned<'a>(
    runner: &TestRunner,
    cases: &'a [Case],
    attempts: &'a mut [Attempt],
) -> Vec<Played<'a>> {
    let played = |(case, attempt): (&'a Case, &'a mut Attempt)| {
        let Attempt::Played(outcome, _) = attempt else { return None };
        let test = case.transcript(runner.model)?;
        test.setup.pinned.map(|_| Played { test, outcome })
    };
    cases.iter().zip(attempts).filter_map(played).collect()
}

fn notes_on_pinning(tried: &[TestResult], groups: &[Group]) -> Vec<Note> {
    let games = tried.iter().filter(|case| case.awaits_person).count();
    let shown = groups.iter().map(|it| &it.example).filter(|it| !it.is_hidden);
    let pinned = shown.filter_map(|it| it.fault.test.setup.pinned);
    let clocks = pinned.map(|it| Note::PinnedClock { moment: it.moment() });
    clocks
        .chain((games > 0).then_some(Note::DrawsOtherwise { games }))
        .collect()
}

/// An attempt for each case.
fn play_in_order(
    runner: &TestRunner,
    cases: &[Case],
    budget: RunBudget,
    tick: &(dyn Fn() + Sync),
) -> Result<Vec<Attempt>> {
    let schedule = Schedule::new(cases, budget);
    let run_test = |(index, case): (usize, &Case)| {
        let attempt = match schedule.reason_to_skip(index) {
            Some(why) => Attempt::Skipped(why),
            None => attempt(runner, case, Start::of_case(index))
                .map_err(|error| error.concealed_if(case.is_hidden()))?,
        };
        let cost = match &attempt {
            Attempt::Played(outcome, _) => outcome.cost.clone(),
            Attempt::Skipped(_) | Attempt::LeftOpen => Cost::default(),
        };
        schedule.finish(index, cost);
        tick();
        Ok((index, attempt))
    };
    // Unlike `par_iter`, the bridge keeps to the order: most telling first.
    let numbered = cases.iter().enumerate().par_bridge();
    let attempts: BTreeMap<_, _> =
        numbered.map(run_test).collect::<Result<_>>()?;
    let counted = |(index, attempt)| {
        schedule.reason_to_leave_out(index).map_or(attempt, Attempt::Skipped)
    };
    Ok(attempts.into_iter().map(counted).collect())
}

fn summed_up(
    runner: &TestRunner,
    case: &Case,
    index: usize,
    groups: &[Group],
) -> TestResult {
    let fault = |group: &Group| {
        let (turn, summary) = group.cases.get(&index)?.clone();
        let cause = group.example.fault.diagnosis.cause.clone();
        Some(FirstFault { cause, turn, summary })
    };
    let faults: Vec<_> = groups.iter().filter_map(fault).collect();
    let has_rules = runner.model.is_some_and(Model::knows_meaning);
    TestResult {
        name: case.name().to_owned(),
        is_recorded: case.is_recorded(),
        kind: case.kind(),
        causes: faults.iter().map(|fault| fault.cause.clone()).collect(),
        dropped_causes: Vec::new(),
        awaits_person: false,
        faults: if has_rules { Vec::new() } else { faults },
    }
}

/// Notes on how the program differs where the course leaves it free to.
fn probe_what_is_open(runner: &TestRunner) -> Result<Vec<Message>> {
    let Some(model) = runner.model else { return Ok(Vec::new()) };
    let probe = |scenario: Scenario| {
        let outcome = runner.run_test(&model.transcript(&scenario.input))?;
        Ok(outcome.derailment().map(|fault| {
            let difference = fault.diagnosis.summary.clone();
            let what = Message::named(format!("open-{}", scenario.name));
            Note::LeftOpen { what, difference }.into()
        }))
    };
    let notes = model.open_scenarios().into_par_iter().map(probe);
    notes.filter_map(Result::transpose).collect()
}

enum Attempt {
    Played(Outcome, Option<NearMiss>),
    Skipped(Note),
    LeftOpen,
}

fn attempt(runner: &TestRunner, case: &Case, start: Start) -> Result<Attempt> {
    let Some(test) = case.transcript(runner.model) else {
        return Ok(Attempt::LeftOpen);
    };
    let outcome = play_all_of(runner, test, start)?;
    let near_miss = match case.is_recorded() {
        true => None,
        false => rounding::near_miss(runner, test, &outcome)?,
    };
    Ok(Attempt::Played(outcome, near_miss))
}

/// Looks for the two reasons why a failure may not show on its author's
/// machine.
fn try_again(
    runner: &TestRunner,
    group: &mut Group,
    case: &Case,
) -> Result<Option<Note>> {
    let Some(test) = case.transcript(runner.model) else { return Ok(None) };
    if !group.is_steady && runner.run_test(test)?.has_passed() {
        return Ok(Some(Note::Unsteady));
    }
    group.is_steady = true;
    let is_unset = runner.passes_on_zeros(&group.example.fault, test)?;
    Ok(is_unset.then_some(Note::UnsetVariable))
}

fn forgive_rounding(attempts: &mut [Attempt]) -> Option<Note> {
    let tests = attempts.len();
    let (outcomes, misses): (Vec<_>, Vec<_>) = (attempts.iter_mut())
        .filter_map(|attempt| match attempt {
            Attempt::Played(outcome, Some(miss)) => Some((outcome, *miss)),
            _ => None,
        })
        .unzip();
    if misses.is_empty() || !rounding::are_forgiven(&misses, tests) {
        return None;
    }
    outcomes.into_iter().for_each(|outcome| outcome.faults.clear());
    Some(Note::LastPlace { games: misses.len() })
}

/// Runs a test, and goes around what derails it, so that one mistake does
/// not hide those that later lines would show.
fn play_all_of(
    runner: &TestRunner,
    test: &Transcript,
    start: Start,
) -> Result<Outcome> {
    let mut outcome = runner.play_case(start, test)?;
    let mut input = test.typed().to_vec();
    let mut derailed = outcome.derailment().map(|fault| fault.turn());
    for _ in 0..MOST_DETOURS {
        let detour =
            derailed.and_then(|turn| runner.model?.go_around(&input, turn));
        // Each way around a hang is likely to cost another time-out.
        let Some(detour) =
            detour.filter(|_| outcome.cost.stopped_tests.is_empty())
        else {
            break;
        };
        let detour = Given { typed: detour, ..Given::default() };
        let Some(more) = runner.play_settled(&detour)? else { break };
        derailed = more.derailment().map(|fault| fault.turn());
        outcome.faults.extend(more.faults);
        outcome.cost.add(more.cost);
        input = detour.typed;
    }
    Ok(outcome)
}

#[cfg(test)]
mod tests;
