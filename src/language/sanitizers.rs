//! A program that was built with sanitizers, and what they report.

use serde::{Deserialize, Serialize};

use super::LANGUAGES;
use crate::process::program::Program;
use crate::support::message::Message;

/// What the sanitizers were seen to catch on this machine.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize,
)]
pub struct Proof {
    pub finds_errors: bool,
    pub finds_leaks: bool,
}

pub struct Sanitized {
    pub(super) program: Program,
    pub proof: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Leak,
    /// An invalid access or free, or undefined behaviour.
    Error,
    /// Such as an uncaught exception: a crash, but no misuse of memory.
    Abort,
    /// The sanitizers themselves have failed, so their silence means nothing.
    Breakdown,
}

/// One report.
#[derive(Clone, Debug)]
pub struct Alarm {
    pub kind: Kind,
    pub what: Message,
    /// Innermost first. After symbolizing, each ends in `FILE:LINE`.
    pub frames: Vec<String>,
}

impl Sanitized {
    /// Symbolizing is slow, so it is only for a test that is known to fail.
    pub fn program(&self, symbolize: bool) -> Program {
        let (symbolize, leaks) =
            (u8::from(symbolize), u8::from(self.proof.finds_leaks));
        let asan = format!(
            "symbolize={symbolize}:detect_leaks={leaks}:\
             handle_abort=1:handle_sigill=1"
        );
        let ubsan = format!("symbolize={symbolize}:print_stacktrace=1");
        self.program
            .clone()
            .with_variable("ASAN_OPTIONS", &asan)
            .with_variable("UBSAN_OPTIONS", &ubsan)
    }
}

impl Alarm {
    pub fn read(stderr: &str) -> Option<Alarm> {
        LANGUAGES.iter().find_map(|language| language.alarm_in(stderr))
    }

    /// The innermost frame in one of these files.
    pub fn place_in<'a>(&self, files: &[&'a str]) -> Option<(&'a str, usize)> {
        self.frames.iter().find_map(|frame| {
            files.iter().find_map(|&file| {
                let (before, after) = frame.rsplit_once(&format!("{file}:"))?;
                let line = after.split(':').next()?.parse().ok()?;
                before.ends_with(['/', ' ']).then_some((file, line))
            })
        })
    }

    pub fn passes_through(&self, function: &str) -> bool {
        let call = format!(" in {function}(");
        self.frames.iter().any(|frame| frame.contains(&call))
    }
}
