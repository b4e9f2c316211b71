//! Judges how a run ends: its files, its standard error and its exit status.

use super::diagnose::Diagnoser;
use super::messages::{Note, Summary};
use super::outcome::Fault;
use super::recording::Recording;
use super::symptom::Symptom;
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::Transcript;
use crate::process::{Certainty, Exit, Output, Stop};
use crate::support::text::escape;

impl Diagnoser<'_> {
    /// For a run that has printed all that it should.
    pub(super) fn faults_of_ending(&self, recording: &Recording) -> Vec<Fault> {
        let Some(ending) = self.test.ending.as_ref() else { return Vec::new() };
        if self.test.ends_unseen() {
            return Vec::new();
        }
        let files = ending.files().zip(&recording.files);
        let files = files.filter_map(|((name, due), given)| {
            self.fault_of_file(recording, name, due, given.as_deref())
        });
        let silence = Transcript::default();
        let stderr = self.test.leniency().compares_stderr.then(|| {
            self.fault_of_stderr(recording, ending.stderr().unwrap_or(&silence))
        });
        (files.take(1).chain(stderr.flatten()))
            .chain(self.fault_of_status(recording))
            .collect()
    }

    fn fault_of_file(
        &self,
        recording: &Recording,
        file: &str,
        due: &Transcript,
        given: Option<&[u8]>,
    ) -> Option<Fault> {
        let (symptom, summary, given) = match given {
            None => {
                let summary = Summary::FileNotWritten { file };
                (Symptom::MissingFile, summary, String::new())
            }
            Some(given) => {
                let summary = Summary::WrongFile { file };
                (Symptom::WrongFile, summary, difference(due, given)?)
            }
        };
        let diagnosis = Diagnosis::new(symptom, summary);
        Some(self.fault_in(recording, diagnosis, due.last_printed(), &given))
    }

    fn fault_of_stderr(
        &self,
        recording: &Recording,
        due: &Transcript,
    ) -> Option<Fault> {
        let given = difference(due, &recording.stderr())?;
        let diagnosis =
            Diagnosis::new(Symptom::WrongStandardError, Summary::WrongStderr);
        let fault =
            self.fault_in(recording, diagnosis, due.last_printed(), &given);
        Some(Fault { stderr: String::new(), ..fault })
    }

    fn fault_of_status(&self, recording: &Recording) -> Option<Fault> {
        let Stop::Ended(Exit::Status(given)) = recording.last_stop() else {
            return None;
        };
        let (due, rule) = (self.test.status(), self.test.leniency().status);
        if rule.allows(due, given) {
            return None;
        }
        let summary = match due != 0 && rule.allows(due, due + 1) {
            true => Summary::FailureExpected,
            false => Summary::WrongStatus { given, due },
        };
        let diagnosis = Diagnosis::new(Symptom::WrongStatus, summary);
        let printed = self.test.last_printed();
        Some(self.fault_in(recording, diagnosis, printed, printed))
    }

    fn fault_in(
        &self,
        recording: &Recording,
        diagnosis: Diagnosis,
        due: &str,
        given: &str,
    ) -> Fault {
        let output =
            Output { stdout: given.into(), stderr: recording.stderr() };
        let fault = self.fault(self.test.last_turn(), &output, diagnosis);
        Fault { expected: escape(due), ..fault }
    }
}

/// The text less what may differ, if it does not fit.
fn difference(due: &Transcript, given: &[u8]) -> Option<String> {
    let given = String::from_utf8_lossy(given).replace("\r\n", "\n");
    due.first_misfit(&Transcript::opening(given.clone()))?;
    Some(due.conform(b"", 0, &given))
}

/// What is worth saying about a test that passed.
pub fn notes_on(recording: &Recording, test: &Transcript) -> Vec<Note> {
    let ending = match recording.stop {
        Stop::Ended(Exit::Status(0)) => None,
        Stop::Ended(Exit::Status(_)) if test.status() != 0 => None,
        Stop::Ended(Exit::Status(status)) => Some(Note::ExitStatus { status }),
        // Where it cannot be watched, it may only have been slow to end.
        Stop::Waiting(Certainty::Unknown) => None,
        _ => Some(Note::WaitsForKey),
    };
    recording
        .uses_crlf
        .then_some(Note::Crlf)
        .into_iter()
        .chain(ending)
        .collect()
}
