//! Plays tests on a server, which saves starting the program for each.
//!
//! A server can only pass a test. Any other is played again on an ordinary
//! start, as is a sample of the rest. If the two ever disagree, none of the
//! server's passes count.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::diagnose::Diagnoser;
use super::recording::{KEYS, Recording};
use super::replay;
use super::whole_run;
use crate::process;
use crate::process::program::Program;
use crate::process::server::{Answer, Request, Servers};
use crate::support::left_out::takes_short_cuts;

/// With fewer, starting a server costs more than it saves.
const FEWEST_TESTS: usize = 12;
/// One test in so many is in the sample.
const SAMPLED: usize = 100;
/// A server saves nothing on a test that fails. It gets this many tries, and
/// some more for each pass.
const FIRST_TRIES: usize = 100;
const TRIES_FOR_A_PASS: usize = 5;

pub struct Served {
    servers: Servers,
    tries: AtomicUsize,
    passes: AtomicUsize,
    has_disagreed: AtomicBool,
}

/// Whether the case with this number always gets an ordinary start.
pub fn is_sampled(case: usize) -> bool {
    case == 1 || case.is_multiple_of(SAMPLED)
}

impl Served {
    pub fn of(program: &Program, tests: usize) -> Option<Served> {
        let is_worthwhile = tests >= FEWEST_TESTS
            && takes_short_cuts()
            && process::can_watch()
            && program.takes_stack_fill();
        is_worthwhile.then(|| Served {
            servers: Servers::of(program),
            tries: AtomicUsize::new(0),
            passes: AtomicUsize::new(0),
            has_disagreed: AtomicBool::new(false),
        })
    }

    /// What an ordinary start would have recorded, if a server can tell.
    pub fn record(&self, diagnoser: Diagnoser) -> Option<Recording> {
        let allowed =
            FIRST_TRIES + TRIES_FOR_A_PASS * self.passes.load(Relaxed);
        if self.has_disagreed.load(Relaxed)
            || self.tries.fetch_add(1, Relaxed) > allowed
        {
            return None;
        }
        let Answer { mut session, files, spent } =
            self.servers.play(Request {
                setup: &diagnoser.test.setup,
                pieces: pieces(diagnoser),
                stack: diagnoser.stack,
                limits: diagnoser.limits,
                files: &replay::files_to_read(diagnoser),
            })?;
        let recording = replay::converse(&mut session, diagnoser).ok()?;
        Some(Recording { files, spent, ..recording })
    }

    pub fn note_pass(&self) {
        self.passes.fetch_add(1, Relaxed);
    }

    pub fn note_disagreement(&self) {
        self.has_disagreed.store(true, Relaxed);
    }

    /// Whether the tests have to be played again, without a server.
    pub fn may_have_misled(&self) -> bool {
        self.has_disagreed.load(Relaxed) && self.passes.load(Relaxed) > 0
    }
}

/// The input, in the pieces in which the harness would hand it over.
fn pieces(diagnoser: Diagnoser) -> Vec<String> {
    let test = diagnoser.test;
    let input = test.given().input();
    let mut pieces: Vec<String> = match whole_run::is_typed(test) {
        true => input.split_inclusive('\n').map(String::from).collect(),
        false => Vec::from_iter(Some(input).filter(|it| !it.is_empty())),
    };
    if test.setup.is_dialogue() && pieces.len() == test.last_turn() {
        pieces.extend(KEYS.map(|key| format!("{key}\n")));
    } else if !test.ends_unseen() {
        pieces.push(String::new());
    }
    pieces
}
