//! What comes of one test: its faults, its notes and its cost.

use std::time::Duration;

use super::messages::Note;
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::{Given, Transcript};
use crate::language::Uncaught;
use crate::process::{StackFill, Stop};

/// One wrong answer.
#[derive(Clone, Debug)]
pub struct Fault {
    pub diagnosis: Diagnosis,
    /// The test up to the answer that was due.
    pub test: Transcript,
    /// That answer, or the file or standard error that was due; escaped.
    pub expected: String,
    /// What came instead, escaped and cut short.
    pub actual: String,
    pub stderr: String,
    /// How the run stopped, if it stopped because of this.
    pub stop: Option<Stop>,
    pub exception: Option<Uncaught>,
    pub stack: StackFill,
}

impl Fault {
    pub fn input(&self) -> &[String] {
        self.test.typed()
    }

    pub fn turn(&self) -> usize {
        self.test.last_turn()
    }
}

/// What came of one test. It passed if there are no faults.
#[derive(Default)]
pub struct Outcome {
    /// The first of each cause, in the order of the test.
    pub faults: Vec<Fault>,
    pub notes: Vec<Note>,
    pub cost: Cost,
    /// Whether it had faults, which chance may explain.
    pub awaits_person: bool,
}

/// What it took to run some tests.
#[derive(Clone, Default)]
pub struct Cost {
    /// The program's processor time and time asleep.
    pub time: Duration,
    /// What it had been given whenever it reached a slow limit.
    pub stopped_tests: Vec<Given>,
}

impl Cost {
    pub fn add(&mut self, more: Cost) {
        self.time += more.time;
        self.stopped_tests.extend(more.stopped_tests);
    }
}

impl Outcome {
    pub fn has_passed(&self) -> bool {
        self.faults.is_empty()
    }

    /// The fault after which the test could not be followed.
    pub fn derailment(&self) -> Option<&Fault> {
        self.faults.last().filter(|fault| !fault.diagnosis.in_step)
    }
}
