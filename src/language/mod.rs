//! All that differs between languages: one trait, one list, and a folder for
//! each language. The files beside the folders are what those share.

mod all;
pub mod build;
pub mod c;
pub mod calls;
mod choice;
mod commands;
mod compiler;
mod construct;
mod data;
mod driver_files;
mod error;
pub mod highlight;
pub mod installation;
mod java;
mod messages;
pub mod outline;
pub mod probes;
mod python;
pub mod sanitizers;
mod script;
mod solution;
mod syntax;
mod task;
mod tokens;
pub mod toolchain;
mod uncaught;
pub mod unit_tests;

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

pub use all::*;
pub use c::{COMPILER as DEFAULT_COMPILER, FUNCTION_TESTS};
pub use compiler::Compiler;
pub use construct::Construct;
pub use error::SolutionError;
pub use solution::{Nearness, Rival, Solution, name_for, top_of};
pub use syntax::{Grammar, Node, Parsed};
pub use task::{BuildSettings, CommandLine, Task};
pub use tokens::Token;
pub use uncaught::Uncaught;

use crate::process::Runtime;
use crate::process::program::{Program, Trust};
use crate::upload::{SourceFile, SourceKind, Sources, Upload, UploadError};
use build::Build;
use data::Data;
use error::Result;
use installation::Installation;
use outline::Outline;
use probes::Probes;
use sanitizers::{Alarm, Proof};
use tokens::Tokens;
use toolchain::{Health, Toolchain};

/// Those that need no settings.
pub static LANGUAGES: &[&dyn Language] = &[&c::C, &java::Java, &python::Python];

/// Whatever the assignment's own commands build and run.
pub static OTHER: &dyn Language = &commands::OwnCommands;

/// `SourceKind` and `Runtime` are the parts that `upload` and `process` ask
/// for. A method has a default only where most languages have nothing to say.
pub trait Language: SourceKind + Runtime {
    fn name(&self) -> &'static str;

    /// Which files of an upload are read. Those of the other languages show
    /// that a submission is in the wrong one.
    fn sources(&self) -> Sources {
        known_sources()
    }

    /// How much of the upload is in this language, where any is allowed.
    fn share_of(&self, upload: &Upload) -> usize {
        let own = upload.files.iter().filter(|file| self.has_file(&file.path));
        own.map(|file| file.text.len()).sum()
    }

    fn find(
        &self,
        upload: &Upload,
        task: &Task,
    ) -> Result<Solution, UploadError>;

    /// Whether a program can start in this file of the language's.
    fn is_program(&self, file: &SourceFile) -> bool;

    /// The files that are read as a part of this one.
    fn includes<'a>(&self, _: &'a SourceFile) -> Vec<&'a str> {
        Vec::new()
    }

    /// The provided file in which the reference starts, if a solution would
    /// not start there without the reference to show it.
    fn provided_main<'a>(&self, _: &Task<'a>) -> Option<&'a str> {
        None
    }

    /// The build holds the program, with the command that runs it.
    fn build(
        &self,
        solution: &Solution,
        task: &Task,
        trust: Trust,
    ) -> Result<Build>;

    fn execution(&self) -> Execution;

    /// The names of the programs that building and running may start.
    fn tools<'a>(&self, settings: &'a BuildSettings) -> Vec<&'a str>;

    /// Where one of those is, if looking in `PATH` is not enough.
    fn find_tool(&self, _name: &str) -> Option<Result<PathBuf>> {
        None
    }

    /// One for each of its dialects, the one that takes most last.
    fn toolchains(&self) -> &'static [Toolchain];

    /// What `doctor` says of it, by topic.
    fn health(&self, task: &Task) -> Vec<(&'static str, Health)>;

    /// What an export installs for it.
    fn installation(&self) -> Installation;

    /// `None` if there is no grammar for it.
    fn grammar(&self) -> Option<&'static Grammar>;

    /// `None` if a reference's coverage cannot be measured.
    fn probes(&self) -> Option<&'static Probes>;

    /// `None` if it has no driver for calls.
    fn calls(&self) -> Option<&'static calls::Calls>;

    /// `None` if it has none for unit tests.
    fn unit_tests(&self) -> Option<&'static unit_tests::UnitTests>;

    fn uncaught_error(&self, standard_error: &str) -> Option<Uncaught>;

    /// A source with none of these reads no clock and draws no numbers, unless
    /// from a seed of its own.
    fn signs_of_clock_or_chance(&self) -> &'static [&'static str];

    /// Whether a script's answers depend only on its own files and on its
    /// interpreter, and on no library that somebody may have changed.
    fn is_self_contained(&self, _: &Solution) -> bool {
        false
    }

    /// What its programs say on standard error when they lack something.
    fn signs_of(&self, lack: Lack) -> &'static [&'static str];

    /// The program, made able to serve many tests for one start if it is one
    /// that this language has a server for.
    fn with_server(&self, program: Program) -> Program {
        program
    }

    /// The first report of its sanitizers, if it has any.
    fn alarm_in(&self, _standard_error: &str) -> Option<Alarm> {
        None
    }

    /// What its sanitizers catch on this machine.
    fn sanitizer_proof(&self, _: &BuildSettings, _: Trust) -> Option<Proof> {
        None
    }
}

/// How a source file comes to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Execution {
    MachineCode,
    /// This command runs it as it is.
    Interpreter(&'static str),
    /// It is compiled for the machine that this command starts.
    VirtualMachine(&'static str),
    /// The assignment's own commands decide.
    Unknown,
}

/// What a correct program may find missing on this machine.
#[derive(Clone, Copy)]
pub enum Lack {
    Locale,
    Module,
    /// Or that it is not in UTF-8.
    File,
}

impl Execution {
    pub fn interpreter(self) -> Option<&'static str> {
        let Execution::Interpreter(command) = self else { return None };
        Some(command)
    }

    pub fn virtual_machine(self) -> Option<&'static str> {
        let Execution::VirtualMachine(command) = self else { return None };
        Some(command)
    }

    pub fn is_compiled(self) -> bool {
        matches!(self, Execution::MachineCode | Execution::VirtualMachine(_))
    }
}

impl dyn Language {
    /// Without a grammar of its own, only the lines of the result are of use.
    pub fn parse<'a>(&self, file: &'a SourceFile) -> Parsed<'a> {
        self.grammar().unwrap_or(&c::GRAMMAR).parse(file)
    }

    /// It is empty without a grammar. That is spelt out only here, so that no
    /// language can start from an empty one and leave a part out.
    pub fn outline<'a>(&self, files: &'a [Parsed<'a>]) -> Outline<'a> {
        if let Some(grammar) = self.grammar() {
            return (grammar.outline)(files);
        }
        Outline {
            syntax: &outline::Syntax {
                lacks: &[],
                shown_by: |_| Vec::new(),
                role: |_| outline::Role::Other,
                lambda_names: &[],
                lambda_calls: &[],
            },
            functions: outline::Functions { all: Vec::new() },
            calls: Vec::new(),
            imports: Vec::new(),
            globals: Vec::new(),
            exits: Vec::new(),
        }
    }

    /// Calls `visit` with the file's tokens, which borrow its syntax tree.
    pub fn with_tokens<T>(
        &self,
        file: &SourceFile,
        visit: impl FnOnce(&Tokens) -> T,
    ) -> T {
        match self.grammar() {
            Some(grammar) => {
                visit(&tokens::of(&grammar.parse(file), grammar.pieces))
            }
            None => visit(&commands::tokens(&file.text)),
        }
    }
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &dyn Language) -> bool {
        self.name() == other.name()
    }
}

impl Eq for dyn Language {}

impl Hash for dyn Language {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl std::fmt::Debug for dyn Language {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

/// Only tests may ask for a language by its name.
#[cfg(test)]
pub mod named {
    use crate::language::{Language, c, java, python};

    pub const CPP: &dyn Language = &c::C;
    pub const JAVA: &dyn Language = &java::Java;
    pub const PYTHON: &dyn Language = &python::Python;
}
