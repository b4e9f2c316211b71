//! Tests that a driver runs: calls, and unit tests. It is given the whole test
//! at once, and is never told an answer.

mod calls;
mod unit_test;
mod wording;

use super::checker::Checker;
use super::ending;
use super::error::Result;
use super::messages::{OfCall, Summary};
use super::outcome::{Fault, Outcome};
use super::recording::Recording;
use super::run::TestRun;
use super::symptom::{self, Symptom};
use crate::dialogue::calls::{Raised, Reply};
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::TestKind;
use crate::language::Uncaught;
use crate::process::program::WAITING;
use crate::process::{Exit, Heard, Output, ProcessError, Session, Stop, Until};
use crate::support::message::Message;
use crate::support::text::{escape_line, shorten};

/// In characters, of a call or a value in a sentence.
const LONGEST_SHOWN: usize = 120;

pub fn run_test(
    session: &mut Session,
    request: &str,
) -> Result<Recording, ProcessError> {
    session.write(request)?;
    session.close_input();
    Ok(recording_of(session.listen(Until::End)?))
}

pub fn recording_of(mut heard: Heard) -> Recording {
    let stderr = String::from_utf8_lossy(&heard.output.stderr);
    heard.output.stderr =
        stderr.replace(&*String::from_utf8_lossy(WAITING), "").into();
    let mut recording = Recording::default();
    recording.add_turn(heard);
    recording
}

pub fn judge(
    run: TestRun,
    recording: &Recording,
    checker: Option<&Checker>,
) -> Result<Outcome> {
    let Reply { answers, complaint } = Reply::read(&recording.stdout());
    // A program may print such a record too, but only once a call has begun.
    if let Some(complaint) = complaint.filter(|_| answers.is_empty()) {
        return Err(ProcessError::BadTest(complaint).into());
    }
    let mut faults = match run.test.kind() {
        TestKind::Calls => calls::faults(run, &answers, recording),
        _ => Vec::from_iter(unit_test::fault(run, answers.first(), recording)),
    };
    if let Some(checker) = checker.filter(|_| {
        run.test.kind() == TestKind::Calls && calls::are_answers(&answers)
    }) {
        let printed =
            String::from_iter(answers.iter().map(ToString::to_string));
        faults = checker.review(run, &printed, recording, faults)?;
    }
    let stopped = faults
        .last()
        .filter(|_| recording.was_costly())
        .map(|it| it.test.given());
    let mut outcome = ending::outcome(run, recording, faults, |_| false);
    outcome.cost.stopped_tests = Vec::from_iter(stopped);
    Ok(outcome)
}

fn shown(text: &str) -> String {
    shorten(&escape_line(text), LONGEST_SHOWN)
}

/// A fault with nothing yet to show beside its sentence.
fn bare_fault(
    run: TestRun,
    turn: usize,
    diagnosis: Diagnosis,
    recording: &Recording,
) -> Fault {
    let output = Output { stdout: Vec::new(), stderr: recording.stderr() };
    Fault { expected: String::new(), ..run.fault(turn, &output, diagnosis) }
}

/// Why the program never got to the end of a call, or of a unit test.
fn cut_off(
    call: &str,
    run: TestRun,
    recording: &Recording,
) -> (Symptom, Message) {
    let (symptom, summary) = match recording.stop {
        Stop::Exceeded(limit) => {
            let what = symptom::exceeded(limit, run.limits).summary;
            (Symptom::Exceeded(limit), OfCall::InCall { call, what })
        }
        Stop::Ended(exit @ Exit::Signal(_)) => (
            Symptom::Crash(None),
            OfCall::CallCrashed { call, how: exit.message() },
        ),
        Stop::Ended(exit) => (
            Symptom::EndsEarly(None),
            OfCall::CallEndedProgram { call, how: exit.message() },
        ),
        Stop::Waiting(_) => (
            Symptom::WaitsForInput,
            OfCall::InCall { call, what: Summary::Silent.into() },
        ),
    };
    (symptom, summary.into())
}

fn uncaught(raised: &Raised) -> Uncaught {
    let text = format!("{}: {}", raised.kind(), raised.text);
    Uncaught {
        name: shown(raised.kind()),
        text: shown(text.trim_end_matches([':', ' '])),
        place: raised.place.as_ref().map(|(file, line)| (shown(file), *line)),
    }
}
