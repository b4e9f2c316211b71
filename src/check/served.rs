//! Runs tests on a server, which saves starting the program for each.
//!
//! A server can only pass a test. Any other is run again on an ordinary
//! start, as is a sample of the rest. If the two ever disagree, none of the
//! server's passes count.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::recording::Recording;
use super::run::{RunKind, TestRun};
use super::{driven, replay};
use crate::dialogue::transcript::TestKind;
use crate::process::program::Program;
use crate::process::server::{Answer, Drivers, Request, Said, Servers};
use crate::process::{self, Exit, Heard, Stop};
use crate::support::left_out::takes_short_cuts;

/// With fewer, starting a server costs more than it saves.
const FEWEST_TESTS: usize = 12;
/// An interpreter takes so long to start that its server pays sooner.
const FEWEST_INTERPRETED_TESTS: usize = 4;
/// One test in so many is in the sample.
const SAMPLED: usize = 100;
/// A server saves nothing on a test that fails. It gets this many tries, and
/// some more for each pass.
const FIRST_TRIES: usize = 100;
const TRIES_FOR_A_PASS: usize = 5;

/// A hang should not be waited for twice.
const LONGEST_CALLS: Duration = Duration::from_secs(1);

pub struct Served {
    /// `None` if it has only drivers.
    servers: Option<Servers>,
    drivers: Drivers,
    tries: AtomicUsize,
    passes: AtomicUsize,
    has_disagreed: AtomicBool,
}

/// How a test is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    OnServer,
    Ordinary,
}

impl Start {
    /// The cases in the sample always get an ordinary start.
    pub fn of_case(number: usize) -> Start {
        let is_sampled = number == 1 || number.is_multiple_of(SAMPLED);
        if is_sampled { Start::Ordinary } else { Start::OnServer }
    }
}

impl Served {
    pub fn of(program: &Program, tests: usize) -> Option<Served> {
        let fewest = match program.takes_stack_fill() {
            true => FEWEST_TESTS,
            false => FEWEST_INTERPRETED_TESTS,
        };
        let has_server =
            tests >= fewest && process::can_watch() && program.can_serve();
        ((has_server || program.has_serving_driver()) && takes_short_cuts())
            .then(|| Served {
                servers: has_server.then(|| Servers::of(program)),
                drivers: Drivers::of(program),
                tries: AtomicUsize::new(0),
                passes: AtomicUsize::new(0),
                has_disagreed: AtomicBool::new(false),
            })
    }

    /// What an ordinary start would have recorded, if a server can tell.
    pub fn record(&self, run: TestRun) -> Option<Recording> {
        if run.kind == RunKind::Driven {
            return self.record_driven(run);
        }
        let allowed =
            FIRST_TRIES + TRIES_FOR_A_PASS * self.passes.load(Relaxed);
        if self.has_disagreed.load(Relaxed)
            || self.tries.fetch_add(1, Relaxed) > allowed
        {
            return None;
        }
        let Answer { mut session, files, spent } =
            self.servers.as_ref()?.run_test(Request {
                setup: &run.test.setup,
                pieces: replay::pieces(run),
                stack: run.stack,
                limits: run.limits,
                files: &run.files_to_read(),
            })?;
        let recording = replay::converse(&mut session, run).ok()?;
        Some(Recording { files, spent, ..recording })
    }

    fn record_driven(
        &self,
        TestRun { test, mut limits, .. }: TestRun,
    ) -> Option<Recording> {
        test.files_written().next().is_none().then_some(())?;
        if test.kind() == TestKind::Calls {
            limits.time = LONGEST_CALLS.min(limits.time / 2);
        }
        let Said { output, spent } = self.drivers.ask(&test.given(), limits)?;
        let heard = Heard { output, stop: Stop::Ended(Exit::SUCCESS) };
        Some(Recording { spent, ..driven::recording_of(heard) })
    }

    pub fn note_pass(&self) {
        self.passes.fetch_add(1, Relaxed);
    }

    pub fn note_disagreement(&self) {
        self.has_disagreed.store(true, Relaxed);
    }

    /// Whether the tests have to be run again, without a server.
    pub fn may_have_misled(&self) -> bool {
        self.has_disagreed.load(Relaxed) && self.passes.load(Relaxed) > 0
    }
}
