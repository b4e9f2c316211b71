//! Judges a run by all that it has printed, not answer by answer. That suits a
//! program that is given its input at once, and the settings under which one
//! answer cannot be told from the next as it comes.

use itertools::Itertools;

use super::checker::Checker;
use super::compare::Comparison;
use super::ending;
use super::error::Result;
use super::messages::Summary;
use super::outcome::{Fault, Outcome};
use super::recording::{AFTER_CLOSING, NEXT_READ, Recording, after_test};
use super::run::{RunKind, TestRun};
use super::symptom::{self, Symptom};
use crate::dialogue::model::{Cause, Diagnosis};
use crate::dialogue::transcript::{Matcher, Mismatch, Printout, Transcript};
use crate::process::{Exit, Output, ProcessError, Session, Stop, Until};
use crate::support::text::escape;

pub fn run_test(
    session: &mut Session,
    TestRun { test, kind, .. }: TestRun,
) -> Result<Recording, ProcessError> {
    let mut recording = Recording::default();
    let input = test.given().input();
    if kind == RunKind::AtOnce {
        session.write(&input)?;
        recording.turns.resize(test.last_turn(), Output::default());
    } else {
        for line in input.split_inclusive('\n') {
            if !recording.add_turn(session.listen(NEXT_READ)?) {
                return Ok(recording);
            }
            session.write(line)?;
        }
    }
    if kind == RunKind::WholeDialogue {
        if !recording.add_turn(session.listen(NEXT_READ)?) {
            return Ok(recording);
        } else if recording.turns.len() > test.last_turn() {
            // It has answered every line, and may only wait for a key.
            recording.after_test = Some(after_test(session, true)?);
            return Ok(recording);
        }
    }
    session.close_input();
    if test.ends_unseen() {
        session.limits.time = AFTER_CLOSING;
    }
    recording.add_turn(session.listen(Until::End)?);
    if test.ends_unseen() {
        recording.stop = Stop::Ended(Exit::SUCCESS);
    }
    Ok(recording)
}

pub fn judge(
    run: TestRun,
    recording: &Recording,
    checker: Option<&Checker>,
) -> Result<Outcome> {
    let text = &printed(run.test, recording);
    let lengths = recording.turns.iter().scan(0, |sum, turn| {
        *sum += turn.stdout.len();
        Some(*sum)
    });
    let typed =
        if run.kind == RunKind::AtOnce { 0 } else { run.test.last_turn() };
    let before_lines = &Vec::from_iter(lengths.take(typed));
    let printout = Printout { text, before_lines };
    let mismatch = run.test.mismatch(&printout);
    let mut faults = match (abnormal_end(run, recording, text), &mismatch) {
        (Some(fault), _) => vec![fault],
        (None, Some(mismatch)) => wrong_text(run, mismatch, recording),
        (None, None) => Vec::new(),
    };
    if let Some(checker) = checker {
        faults = checker.review(run, text, recording, faults)?;
    }
    Ok(ending::outcome(run, recording, faults, |exact| {
        mismatch.is_none() && exact.mismatch(&printout).is_some()
    }))
}

/// All that a run has printed, less a last line that only asks for a key.
fn printed(test: &Transcript, recording: &Recording) -> String {
    let mut bytes = recording.stdout();
    bytes.extend(recording.after_test.iter().flat_map(|after| &after.stdout));
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    let last = text.trim_end().rfind('\n').map(|at| at + 1);
    let asks = |text: &str| {
        let line = text.trim_end().rsplit('\n').next().unwrap_or_default();
        symptom::asks_for_key(line.as_bytes())
    };
    if recording.after_test.is_some()
        && asks(&text)
        && !asks(test.last_printed())
    {
        text.truncate(last.unwrap_or(0));
    }
    text
}

fn abnormal_end(
    run: TestRun,
    recording: &Recording,
    printed: &str,
) -> Option<Fault> {
    let (turn, when, stdout) = if run.kind == RunKind::WholeDialogue {
        let turn = (recording.turns.len() - 1).min(run.test.last_turn());
        (turn, run.when(turn), &recording.turns[turn].stdout[..])
    } else {
        (run.test.last_turn(), Summary::InThisTest.into(), printed.as_bytes())
    };
    let (stop, stderr) = (recording.last_stop(), recording.stderr());
    let diagnosis = match stop {
        Stop::Exceeded(limit) => symptom::exceeded(limit, run.limits),
        Stop::Ended(exit) => symptom::crashed(exit, &stderr, None, when)?,
        Stop::Waiting(_) => return None,
    };
    let output = Output { stdout: stdout.into(), stderr };
    Some(Fault { stop: Some(stop), ..run.fault(turn, &output, diagnosis) })
}

fn wrong_text(
    run: TestRun,
    mismatch: &Mismatch,
    recording: &Recording,
) -> Vec<Fault> {
    let (test, turn) = (run.test, mismatch.turn);
    let (due, given) = what_may_not_differ(test, mismatch);
    let output = Output { stdout: given.into(), stderr: recording.stderr() };
    let comparison = Comparison::of(due.as_bytes(), &output);
    let diagnoses = match run.kind {
        RunKind::WholeDialogue => comparison.faults_without_rules(test, turn),
        _ => Vec::from_iter(comparison.fault_of_output().map(sorted)),
    };
    let fault = |diagnosis| Fault {
        expected: escape(&due),
        ..run.fault(turn, &output, diagnosis)
    };
    diagnoses.into_iter().map(fault).collect()
}

/// The two texts for the report, which is to show only real differences.
fn what_may_not_differ(
    test: &Transcript,
    Mismatch { turn, due, given }: &Mismatch,
) -> (String, String) {
    if test.leniency().any_order {
        return (lines_not_in(given, due), lines_not_in(due, given));
    } else if *due != test.printed()[*turn] {
        return (due.clone(), given.clone());
    }
    let before = test.printed()[..*turn].concat();
    (due.clone(), Matcher::up_to(test, *turn).conform(before.as_bytes(), given))
}

/// One wrong calculation also leaves lines out, adds some and misspells others.
fn sorted(diagnosis: Diagnosis) -> Diagnosis {
    let wrong = Cause::from(Symptom::WrongAnswer);
    let stands_alone = [Symptom::BlankSpace, Symptom::OnStandardError];
    let is_own = stands_alone.map(Cause::from).contains(&diagnosis.cause);
    match is_own || diagnosis.cause == wrong {
        true => diagnosis,
        false => diagnosis.unless(wrong),
    }
}

fn lines_not_in(other: &str, text: &str) -> String {
    let mut counts = other.split_inclusive('\n').counts();
    let mut extra = String::new();
    for line in text.split_inclusive('\n') {
        match counts.get_mut(line) {
            Some(count @ 1..) => *count -= 1,
            _ => extra += line,
        }
    }
    extra
}
