//! Makes an assignment's generated cases, once. Start at `maker.rs`.
//!
//! Many inputs are tried on the reference (`search`). Those that are fair to
//! grade (`fairness`, `doubts`) compete for a few places (`choose`, `mutants`),
//! and the winners must hold under sanitizers, a second run and the teacher's
//! other solutions (`opinions`). Every budget is a count, so the cases are the
//! same on any machine.

mod cache;
mod call_trials;
mod choose;
mod doubts;
mod fairness;
mod generator;
mod maker;
mod mutants;
mod norms;
mod opinions;
mod search;
mod shrinker;
mod steer;
mod trials;

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use maker::Maker;
pub use opinions::{Dispute, SecondOpinion, Standing};
pub use shrinker::Shrinker;

use super::calls::Calls;
use super::layout::Layout;
use super::probe::{Blindness, Site, Watcher};
use super::rules::{Plan, Rules};
use super::runner::ReferenceProgram;
use crate::assignment::{Assignment, Beyond, NamedTranscript, Origin};
use crate::dialogue::transcript::Transcript;
use crate::language::{Execution, LANGUAGES};
use crate::support::message::Message;
use doubts::Doubts;
use generator::Generator;
use norms::Norms;

/// Whose answers the tests have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judge {
    Reference,
    /// Its tests are not cached, and no second opinion is asked.
    OtherBuild,
}

/// Transcripts are kept as the text of their files.
#[derive(Serialize, Deserialize)]
pub struct Suite {
    /// The most telling first.
    pub cases: Vec<Generated>,
    pub offers: Vec<Offer>,
    /// The kinds of input that the reference could not answer.
    pub fatal: BTreeSet<Beyond>,
    pub unknown_reads: BTreeSet<UnknownRead>,
    /// How many inputs were tried, how many of those came to nothing, and how
    /// many different ones were fair.
    pub tried: usize,
    pub unanswered: usize,
    pub fair: usize,
    pub opinions: Vec<SecondOpinion>,
    pub coverage: Result<Coverage, Blindness>,
    pub warnings: Vec<Message>,
    learnt: Learnt,
}

#[derive(Serialize, Deserialize)]
pub struct Generated {
    pub name: String,
    plan: Plan,
    text: String,
}

/// A kind of input that is graded only if the teacher accepts it.
#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub kind: Beyond,
    pub example: String,
}

/// A read that no example comes to. It has a line if there is a source, and
/// else a prompt.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnknownRead {
    pub line: Option<usize>,
    pub prompt: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Coverage {
    pub statements: usize,
    pub unreached: Vec<Site>,
    /// Those that are reached, and that there was time to try on every case.
    pub mutants: usize,
    pub survivors: Vec<Site>,
    pub untried: usize,
    /// Whether only its statements could be probed.
    pub is_shallow: bool,
}

/// What shrinking needs, to make more inputs that are as fair.
#[derive(Clone, Serialize, Deserialize)]
struct Learnt {
    layout: Layout,
    norms: Norms,
    doubts: Doubts,
}

/// How many runs go into each step.
#[derive(Clone, Copy)]
struct Budget {
    runs: usize,
    mutant_runs: usize,
    kept: usize,
}

impl Budget {
    /// A driver that serves makes a run cheap. Each function needs its own
    /// tests.
    fn of_calls(calls: &Calls, watcher: &Watcher, effort: usize) -> Budget {
        let size = (calls.steps.len() + 2).min(6) * effort;
        let runs = if watcher.is_server { 400 } else { 200 };
        Budget { runs: runs * size, mutant_runs: runs * size, kept: 40 * size }
    }

    /// A JVM starts a hundred times slower than a C program, and each student's
    /// program has to for every test.
    fn of(
        watcher: &Watcher,
        reference: &ReferenceProgram,
        assignment: &Assignment,
        effort: usize,
    ) -> Budget {
        let command = assignment.reference().command.iter();
        let words = Vec::from_iter(command.flat_map(|command| &command.0));
        let is_started = |execution: &Execution| {
            let is_named = |name| words.iter().any(|word| word.contains(name));
            execution.virtual_machine().is_some_and(is_named)
        };
        let started =
            LANGUAGES.iter().map(|any| any.execution()).find(is_started);
        let own = reference
            .source
            .as_ref()
            .map(|source| source.language().execution());
        let [runs, mutant_runs, kept] =
            match (started.or(own), &watcher.blindness) {
                (Some(Execution::MachineCode), _) => [600, 1500, 120],
                (Some(Execution::VirtualMachine(_)), None) => [320, 200, 60],
                (Some(Execution::VirtualMachine(_)), Some(_)) => [50, 0, 24],
                (_, None) => [320, 200, 60],
                (_, Some(_)) => [200, 0, 60],
            };
        let teachers =
            if assignment.reference().prompts.is_empty() { 1 } else { 2 };
        Budget {
            runs: runs * effort,
            mutant_runs: mutant_runs * effort,
            kept: kept * effort * teachers,
        }
    }
}

impl Suite {
    pub fn rules(&self) -> &Rules {
        &self.learnt.layout.rules
    }

    pub fn calls(&self) -> Option<&Calls> {
        self.learnt.layout.calls()
    }

    pub fn transcripts(&self, assignment: &Assignment) -> Vec<NamedTranscript> {
        let named = |Generated { name, text, .. }: &Generated| {
            let transcript = Transcript::parse(text.as_bytes()).ok()?;
            Some(NamedTranscript {
                name: name.clone(),
                transcript: assignment.allowances.on_stored(transcript),
                origin: Origin::Generated,
                path: PathBuf::new(),
                comment: String::new(),
            })
        };
        self.cases.iter().filter_map(named).collect()
    }
}
