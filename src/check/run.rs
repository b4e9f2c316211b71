//! One run of one test: what is expected, and the way in which it is judged.

use std::time::Duration;

use super::messages::Summary;
use super::outcome::Fault;
use crate::dialogue::model::{Diagnosis, Model};
use crate::dialogue::transcript::{Feed, Transcript};
use crate::language::Uncaught;
use crate::process::{Limits, MOST_MEMORY, Output, StackFill};
use crate::support::message::Message;
use crate::support::text::{escape, shorten};

/// How much of a wrong answer is kept; no right one is a third as long.
pub const KEPT: usize = 2000;
/// How much a program may print beyond twice what is due.
const SPARE_OUTPUT: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct TestRun<'a> {
    pub test: &'a Transcript,
    pub kind: RunKind,
    pub model: Option<&'a dyn Model>,
    pub limits: Limits,
    pub stack: StackFill,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunKind {
    /// A dialogue, whose answers are judged as they come.
    TurnByTurn,
    /// A dialogue, of which all that is printed is judged at the end.
    WholeDialogue,
    /// Judged at the end. The input comes line by line, to see which text is a
    /// prompt, and is then closed.
    Prompted,
    /// Judged at the end. All the input comes at the start.
    AtOnce,
    /// A driver is asked, and says what each statement has done.
    Driven,
}

impl RunKind {
    /// Where the wording or the order is free, one answer cannot be told from
    /// the next as it comes.
    pub fn of(test: &Transcript, has_checker: bool) -> RunKind {
        let leniency = test.leniency();
        let is_free =
            leniency.free_prompts || leniency.any_order || has_checker;
        match test.setup.feed {
            Feed::Calls | Feed::UnitTest => RunKind::Driven,
            Feed::LineByLine if !is_free => RunKind::TurnByTurn,
            Feed::LineByLine => RunKind::WholeDialogue,
            _ if leniency.free_prompts && !test.typed().is_empty() => {
                RunKind::Prompted
            }
            _ => RunKind::AtOnce,
        }
    }
}

impl<'a> TestRun<'a> {
    /// With no model, and on a stack of zeros. `time` is for one answer.
    pub fn of(test: &'a Transcript, time: Duration, has_checker: bool) -> Self {
        let due: usize = test.printed().iter().map(String::len).sum();
        // A driver shows each argument before a call, and after it.
        let arguments = if test.kind().is_console() {
            0
        } else {
            4 * test.given().size() * test.last_turn()
        };
        let output = 2 * due + arguments + SPARE_OUTPUT;
        TestRun {
            test,
            kind: RunKind::of(test, has_checker),
            model: None,
            limits: Limits { time, memory: MOST_MEMORY, output },
            stack: StackFill::ZEROS,
        }
    }

    pub fn due(&self, turn: usize) -> &[u8] {
        self.test.printed()[turn].as_bytes()
    }

    /// Those that it expects, each with the most bytes that are of interest.
    pub fn files_to_read(&self) -> Vec<(&str, usize)> {
        let most = |due: &Transcript| {
            2 * due.last_printed().len() + self.limits.output
        };
        self.test.files_written().map(|(name, due)| (name, most(due))).collect()
    }

    /// The words for when in a dialogue this turn comes.
    pub fn when(&self, turn: usize) -> Message {
        let typed = self.test.typed()[..turn].last();
        typed
            .map_or(Summary::BeforeInput, |line| Summary::After { line })
            .into()
    }

    pub fn fault(
        &self,
        turn: usize,
        output: &Output,
        diagnosis: Diagnosis,
    ) -> Fault {
        let stderr = &output.stderr[output.stderr.len().saturating_sub(KEPT)..];
        let room = KEPT.max(2 * self.due(turn).len());
        Fault {
            diagnosis,
            test: self.test.up_to(turn),
            expected: escape(self.due(turn)),
            actual: shorten(&escape(&output.stdout), room),
            stderr: escape(stderr),
            stop: None,
            exception: Uncaught::read(&output.stderr),
            stack: self.stack,
        }
    }
}
