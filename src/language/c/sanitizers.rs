//! Builds with AddressSanitizer and UndefinedBehaviorSanitizer, and reads
//! their reports.

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::build_folder::{LEAK_GATE, Purpose};
use crate::language::build::Build;
use crate::language::compiler::Compiler;
use crate::language::error::Result;
use crate::language::messages::MemoryFault;
use crate::process::program::{Program, Trust};
use crate::process::{
    Limits, MachineFault, ProcessError, Screen, Session, sandbox,
};
use crate::support::message::Message;
use crate::support::save::made_executable;
use crate::support::scratch::{self, ScratchError};
use crate::support::text::shorten;

/// Without `-no-pie`, ASan fails to start on kernels with wide address
/// randomisation. Warnings come from the plain build alone.
const FLAGS: [&str; 5] = [
    "-g1",
    "-w",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-no-pie",
];

/// Leaks with no argument, and writes out of bounds with one.
const CANARY: &str = "\
#include <stdlib.h>
int* volatile kept;
int main(int count, char**) {
    for (int i = 0; i < 9; ++i) kept = (int*)malloc(2 * sizeof(int));
    kept[count] = 0;
}
";

/// What the sanitizers were seen to catch on this machine.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize,
)]
pub struct Proof {
    pub finds_errors: bool,
    pub finds_leaks: bool,
}

pub struct Sanitized {
    program: Program,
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

impl Proof {
    /// Tries the sanitizers on known faults, with this compiler and in this
    /// sandbox: broken ones would pass every program. A run has one compiler,
    /// so this is done once.
    pub fn of(compiler: &Compiler, trust: Trust) -> Result<Proof> {
        static PROOF: OnceLock<Proof> = OnceLock::new();
        if let Some(&proof) = PROOF.get() {
            return Ok(proof);
        }
        let folder = scratch::folder()?;
        fs::write(
            folder.path().join("canary.cpp"),
            [LEAK_GATE.1, CANARY].concat(),
        )
        .map_err(ScratchError)?;
        let arguments =
            [&FLAGS[..], &["canary.cpp", "-o", "canary.exe"]].concat();
        let mut proof = Proof::default();
        if compiler.run(folder.path(), &arguments)?.is_ok {
            let path = made_executable(&folder.path().join("canary.exe"))?;
            let canary = Program::submitted(&path, trust)
                .also_reading(&sandbox::libraries_of(compiler.path()));
            proof.finds_errors = raises(&canary, &["x"])? == Some(Kind::Error);
            proof.finds_leaks =
                proof.finds_errors && raises(&canary, &[])? == Some(Kind::Leak);
        }
        Ok(*PROOF.get_or_init(|| proof))
    }
}

fn raises(canary: &Program, arguments: &[&str]) -> Result<Option<Kind>> {
    let time = Duration::from_secs(20);
    let proof = Proof { finds_errors: true, finds_leaks: true };
    let program = canary.clone().with_arguments(arguments);
    let run = Sanitized { program, proof }
        .program(false)
        .prepare(Screen::Pipe, time)?;
    let limits = Limits { time, memory: 1 << 30, output: 1 << 20 };
    let heard = match Session::run(&run.launch, limits) {
        Err(ProcessError::Machine(MachineFault::Ulimit(_))) => return Ok(None),
        heard => heard?,
    };
    Ok(Alarm::read(&String::from_utf8_lossy(&heard.output.stderr))
        .map(|it| it.kind))
}

impl Sanitized {
    /// There is no program if the sanitizers do not work here, or not with this
    /// solution. There is no proof either if it is not in C or C++.
    pub fn build(plain: &Build) -> Result<(Option<Sanitized>, Option<Proof>)> {
        let Some((build_folder, flags)) = &plain.build_folder else {
            return Ok((None, None));
        };
        let flags = [&flags[..], &FLAGS.map(String::from)].concat();
        let units = [&plain.units[..], &[LEAK_GATE.0.into()]].concat();
        let (proof, product) = rayon::join(
            || Proof::of(&build_folder.compiler, build_folder.trust),
            || build_folder.link(&flags, &units, Purpose::Study),
        );
        let proof = proof?;
        let path = if proof.finds_errors { product?.program } else { None };
        let program = path.map(|path| {
            build_folder.ready(Program::submitted(&path, build_folder.trust))
        });
        Ok((program.map(|program| Sanitized { program, proof }), Some(proof)))
    }

    /// Symbolizing is slow, so it is only for a game that is known to fail.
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
