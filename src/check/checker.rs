//! The teacher's own program that says whether another answer is right too.

use std::time::Duration;

use super::error::{CheckError, Result};
use super::messages::Summary;
use super::outcome::Fault;
use super::recording::Recording;
use super::run::TestRun;
use super::symptom::Symptom;

use crate::assignment::Assignment;
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::{Setup, TextFile, Transcript};
use crate::process::program::Program;
use crate::process::{
    Exit, Limits, MOST_MEMORY, Output, Screen, Session, Stop,
};
use crate::reference::TeachersCommand;
use crate::support::text::{escape, shorten};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory: MOST_MEMORY,
    output: 1 << 20,
};
/// The names of its three files. A case's own files are never hidden ones.
const FILES: [&str; 3] = [".input", ".expected", ".got"];
const LONGEST_COMPLAINT: usize = 600;

pub struct Checker {
    program: Program,
}

impl Checker {
    pub fn of(assignment: &Assignment) -> Result<Option<Checker>> {
        let Some(command) = &assignment.config.compare.checker else {
            return Ok(None);
        };
        let own_files = &assignment.checker_files;
        let located = |word: &String| {
            let path = word.trim_start_matches("./");
            let is_own = own_files.iter().any(|file| file.path == path);
            if is_own { format!("./{path}") } else { word.clone() }
        };
        let command = TeachersCommand {
            assignment,
            words: command.0.iter().map(located).collect(),
            own_files: own_files.clone(),
            allow_read: &assignment.config.compare.allow_read,
            name: None,
        };
        Ok(Some(Checker { program: command.program()?.0 }))
    }

    /// Given the faults by the reference's text, returns those that stand. Text
    /// that fits needs no ruling, unless it fits only as any text would.
    pub fn review(
        &self,
        run: TestRun,
        printed: &str,
        recording: &Recording,
        faults: Vec<Fault>,
    ) -> Result<Vec<Fault>> {
        let test = run.test;

        let is_open = match faults.first() {
            Some(fault) => fault.stop.is_none(),
            None => {
                test.has_varying_text() && printed != test.printed().concat()
            }
        };
        if !is_open {
            return Ok(faults);
        }
        let Some(reason) = self.objection(test, printed)? else {
            return Ok(Vec::new());
        };
        let summary = match reason.trim() {
            "" => Summary::CheckerRefuses,
            reason => Summary::CheckerSays { reason },
        };
        let diagnosis = Diagnosis::new(Symptom::WrongAnswer, summary);
        let fault = faults.into_iter().next().unwrap_or_else(|| {
            let output =
                Output { stdout: printed.into(), stderr: recording.stderr() };
            let whole = run.fault(test.last_turn(), &output, diagnosis.clone());
            Fault { expected: escape(test.printed().concat()), ..whole }
        });
        Ok(vec![Fault { diagnosis, test: test.clone(), ..fault }])
    }

    /// The checker's reason, which may be empty, if the answer is wrong. Only
    /// status 0 and 1 are rulings. A checker that breaks costs no points.
    fn objection(
        &self,
        test: &Transcript,
        printed: &str,
    ) -> Result<Option<String>> {
        let texts =
            [test.given().input(), test.printed().concat(), printed.into()];
        let own = (FILES.into_iter().zip(texts))
            .map(|(name, text)| TextFile { name: name.into(), text });
        let arguments = FILES.into_iter().map(String::from);
        let setup = Setup {
            arguments: arguments.chain(test.setup.arguments.clone()).collect(),
            files: test.setup.files.iter().cloned().chain(own).collect(),
            pinned: test.setup.pinned,
            ..Setup::default()
        };
        let run =
            self.program.prepare_for(&setup, Screen::Pipe, LIMITS.time)?;
        let heard = Session::run(&run.launch, LIMITS)?;
        let said = escape(&heard.output.stdout);
        let complaint = escape(&heard.output.stderr);
        match heard.stop {
            Stop::Ended(Exit::SUCCESS) => Ok(None),
            Stop::Ended(Exit::Status(1)) if complaint.trim().is_empty() => {
                Ok(Some(said.lines().next().unwrap_or("").into()))
            }
            _ => Err(CheckError::BrokenChecker(shorten(
                complaint.trim().lines().last().unwrap_or("it says nothing"),
                LONGEST_COMPLAINT,
            ))),
        }
    }
}
