//! Judges how a run ends: its files, its standard error and its exit status.

use super::messages::{Note, Summary};
use super::outcome::{Cost, Fault, Outcome};
use super::recording::Recording;
use super::run::TestRun;
use super::symptom::Symptom;
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::{Matcher, Transcript};
use crate::process::{Certainty, Exit, Output, Stop};
use crate::support::text::escape;

/// Given the faults of what it has printed. `misfits_exactly` says whether that
/// would fail the test in which all blank space counts.
pub fn outcome(
    run: TestRun,
    recording: &Recording,
    mut faults: Vec<Fault>,
    misfits_exactly: impl Fn(&Transcript) -> bool,
) -> Outcome {
    if faults.is_empty() {
        faults = faults_of_ending(run, recording);
    }
    let mut notes = Vec::new();
    if faults.is_empty() {
        notes.extend(recording.uses_crlf.then_some(Note::Crlf));
        notes.extend(note_on_stop(recording.stop, run.test));
        if let Some(test) = &run.test.with_exact_blank_space()
            && (misfits_exactly(test)
                || !faults_of_ending(TestRun { test, ..run }, recording)
                    .is_empty())
        {
            notes.push(Note::UnseenBlankSpace);
        }
    }
    let given = || run.test.up_to(recording.turns.len() - 1).given();
    let stopped_tests = Vec::from_iter(recording.was_costly().then(given));
    let cost = Cost { time: recording.spent, stopped_tests };
    Outcome { faults, notes, cost, awaits_person: false }
}

/// For a run that has printed all that it should.
fn faults_of_ending(run: TestRun, recording: &Recording) -> Vec<Fault> {
    let test = run.test;
    let Some(ending) = test.ending.as_ref().filter(|_| !test.ends_unseen())
    else {
        return Vec::new();
    };
    let fault = |due: &Transcript, given: String, diagnosis| {
        let output =
            Output { stdout: given.into(), stderr: recording.stderr() };
        let fault = run.fault(test.last_turn(), &output, diagnosis);
        Fault { expected: escape(due.last_printed()), ..fault }
    };
    let mut files = ending.files().zip(&recording.files);
    let mut faults = Vec::from_iter(files.find_map(|((file, due), given)| {
        let (given, diagnosis) = wrong_file(file, due, given.as_deref())?;
        Some(fault(due, given, diagnosis))
    }));
    let silence = Transcript::default();
    let due = ending.stderr().unwrap_or(&silence);
    if test.leniency().compares_stderr
        && let Some(given) = difference(due, &recording.stderr())
    {
        let diagnosis =
            Diagnosis::new(Symptom::WrongStandardError, Summary::WrongStderr);
        faults.push(Fault {
            stderr: String::new(),
            ..fault(due, given, diagnosis)
        });
    }
    if let Some(diagnosis) = wrong_status(test, recording.last_stop()) {
        faults.push(fault(test, test.last_printed().into(), diagnosis));
    }
    faults
}

fn wrong_file(
    file: &str,
    due: &Transcript,
    given: Option<&[u8]>,
) -> Option<(String, Diagnosis)> {
    let Some(given) = given else {
        let summary = Summary::FileNotWritten { file };
        return Some((
            String::new(),
            Diagnosis::new(Symptom::MissingFile, summary),
        ));
    };
    let diagnosis =
        Diagnosis::new(Symptom::WrongFile, Summary::WrongFile { file });
    Some((difference(due, given)?, diagnosis))
}

fn wrong_status(test: &Transcript, stop: Stop) -> Option<Diagnosis> {
    let Stop::Ended(Exit::Status(given)) = stop else { return None };
    let (due, rule) = (test.status(), test.leniency().status);
    let summary = match due != 0 && rule.allows(due, due + 1) {
        _ if rule.allows(due, given) => return None,
        true => Summary::FailureExpected,
        false => Summary::WrongStatus { given, due },
    };
    Some(Diagnosis::new(Symptom::WrongStatus, summary))
}

/// The text less what may differ, if it does not fit.
fn difference(due: &Transcript, given: &[u8]) -> Option<String> {
    let given = String::from_utf8_lossy(given).replace("\r\n", "\n");
    let matcher = Matcher::of(due);
    (!matcher.fits_whole(&given)).then(|| matcher.conform(b"", &given))
}

/// What is worth saying about how a test that passed has ended.
fn note_on_stop(stop: Stop, test: &Transcript) -> Option<Note> {
    match stop {
        Stop::Ended(Exit::Status(0)) => None,
        Stop::Ended(Exit::Status(_)) if test.status() != 0 => None,
        Stop::Ended(Exit::Status(status)) => Some(Note::ExitStatus { status }),
        // Where it cannot be watched, it may only have been slow to end.
        Stop::Waiting(Certainty::Unknown) => None,
        _ => Some(Note::WaitsForKey),
    }
}
