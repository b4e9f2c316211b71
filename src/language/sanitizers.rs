//! Runs a program that was built with AddressSanitizer and
//! UndefinedBehaviorSanitizer, and reads their reports.

use serde::{Deserialize, Serialize};

use super::messages::MemoryFault;
use crate::process::program::Program;
use crate::support::message::Message;
use crate::support::text::shorten;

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
        let mut lines = stderr.lines();
        let (kind, what) = lines.find_map(heading)?;
        let is_frame = |line: &&str| line.trim_start().starts_with('#');
        let stack = lines.skip_while(|it| !is_frame(it)).take_while(is_frame);
        Some(Alarm {
            kind,
            what,
            frames: stack.map(|it| it.trim().to_owned()).collect(),
        })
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
        self.frames.iter().any(|it| it.contains(&format!(" in {function}(")))
    }
}

fn heading(line: &str) -> Option<(Kind, Message)> {
    const BREAKDOWNS: [&str; 5] = [
        "Sanitizer failed to",
        "Sanitizer has encountered a fatal error",
        "Sanitizer: CHECK failed",
        "Sanitizer: allocator is out of memory",
        "Shadow memory range interleaves",
    ];
    if BREAKDOWNS.iter().any(|it| line.contains(it)) {
        return Some((Kind::Breakdown, Message::Verbatim(String::new())));
    }
    if line.contains("ERROR: LeakSanitizer: detected memory leaks") {
        return Some((Kind::Leak, MemoryFault::Leak.into()));
    }
    // From g++ 15 on, the library checks an index before the sanitizers can.
    if let Some((place, what)) = line.split_once(": Assertion '")
        && place.contains("/c++/")
    {
        let what = shorten(what.trim_end_matches("' failed."), 60);
        return Some((
            Kind::Error,
            MemoryFault::LibraryCheck { what: &what }.into(),
        ));
    }
    if let Some((_, what)) = line.split_once(": runtime error: ") {
        // An address would make two sightings of one fault look different.
        let words = what.split(' ').filter(|word| !word.starts_with("0x"));
        let what = words.collect::<Vec<_>>().join(" ");
        return Some((
            Kind::Error,
            MemoryFault::UndefinedBehaviour { what: &shorten(&what, 120) }
                .into(),
        ));
    }
    let (_, rest) = line.split_once("ERROR: AddressSanitizer: ")?;
    let name =
        rest.trim_start_matches("attempting ").split([' ', ':']).next()?;
    let fault = match name {
        "ABRT" => return Some((Kind::Abort, MemoryFault::Aborts.into())),
        "SEGV" => MemoryFault::BadPointer,
        "heap-use-after-free" => MemoryFault::UseAfterFree,
        "double-free" => MemoryFault::DoubleFree,
        "alloc-dealloc-mismatch" => MemoryFault::WrongDelete,
        "stack-overflow" => MemoryFault::StackOverflow,
        "free" => MemoryFault::BadFree,
        _ if name.contains("buffer") => MemoryFault::OutOfBounds,
        _ => MemoryFault::OtherMisuse,
    };
    Some((
        Kind::Error,
        MemoryFault::NamedFault {
            fault: fault.into(),
            name: &shorten(name, 40),
        }
        .into(),
    ))
}
