//! Python: which file is the program, which others it imports, how it is run,
//! and its outline.

mod build;
mod calls;
mod coding;
mod driver;
mod find;
mod globals;
mod imports;
mod interpreter;
mod modules;
mod outline;
mod pinning;
mod plain;
mod probes;
mod runtime;
mod scopes;
mod scripts;
mod tokens;
mod unit_tests;

use std::path::{Path, PathBuf};

use super::build::Build;
use super::error::Result;
use super::highlight::Highlight;
use super::installation::Installation;
use super::probes::Probes;
use super::toolchain::{Health, Streams, Toolchain};
use super::{
    BuildSettings, Execution, Grammar, Lack, Language, Solution, Task, Uncaught,
};
use crate::language::calls::Calls;
use crate::language::unit_tests::UnitTests;
use crate::process::program::Trust;
use crate::upload::{SourceFile, SourceKind, Upload, UploadError};
use interpreter::PYTHON;

static TOOLCHAIN: Toolchain = Toolchain {
    name: "Python",
    known_program: ("known.py", include_str!("known.py")),
    reference: "python3 nim.py",
    streams,
};

static GRAMMAR: Grammar = Grammar {
    keys: &["python"],
    language: || tree_sitter_python::LANGUAGE.into(),
    stand_in: None,
    outline: outline::outline,
    pieces: tokens::pieces,
    highlight,
};

pub struct Python;

impl SourceKind for Python {
    fn endings(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn package_depth(&self, _: &SourceFile, folder: &Path) -> Option<usize> {
        let is_package = |above: &&Path| above.join("__init__.py").is_file();
        Some(folder.ancestors().take_while(is_package).count())
    }

    fn read(&self, path: String, bytes: &[u8]) -> SourceFile {
        coding::read(path, bytes)
    }
}

impl Language for Python {
    fn name(&self) -> &'static str {
        TOOLCHAIN.name
    }

    fn find(
        &self,
        upload: &Upload,
        task: &Task,
    ) -> Result<Solution, UploadError> {
        find::find(upload, task)
    }

    fn is_program(&self, file: &SourceFile) -> bool {
        modules::is_program(file)
    }

    fn provided_main<'a>(&self, task: &Task<'a>) -> Option<&'a str> {
        driver::of_reference(task).map(|file| &file.path[..])
    }

    fn build(
        &self,
        solution: &Solution,
        task: &Task,
        trust: Trust,
    ) -> Result<Build> {
        build::build(solution, task, trust)
    }

    fn execution(&self) -> Execution {
        Execution::Interpreter(PYTHON)
    }

    fn tools<'a>(&self, _: &'a BuildSettings) -> Vec<&'a str> {
        vec![PYTHON]
    }

    fn find_tool(&self, name: &str) -> Option<Result<PathBuf>> {
        (name == PYTHON).then(interpreter::find)
    }

    fn toolchains(&self) -> &'static [Toolchain] {
        std::slice::from_ref(&TOOLCHAIN)
    }

    fn health(&self, task: &Task) -> Vec<(&'static str, Health)> {
        let proof = TOOLCHAIN.prove(task, Trust::Sandboxed);
        let version = proof.and_then(|()| interpreter::version());
        vec![(self.name(), Health::of_optional(version)), unit_tests::health()]
    }

    fn installation(&self) -> Installation {
        Installation {
            packages: vec![PYTHON],
            fedora_packages: vec![PYTHON],
            releases: Vec::new(),
        }
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(&GRAMMAR)
    }

    fn calls(&self) -> Option<&'static Calls> {
        Some(&calls::CALLS)
    }

    fn unit_tests(&self) -> Option<&'static UnitTests> {
        Some(&unit_tests::UNIT_TESTS)
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&probes::PROBES)
    }

    fn uncaught_error(&self, standard_error: &str) -> Option<Uncaught> {
        runtime::uncaught_error(standard_error)
    }

    fn is_self_contained(&self, solution: &Solution) -> bool {
        plain::is_self_contained(&solution.own_files())
    }

    fn signs_of_clock_or_chance(&self) -> &'static [&'static str] {
        pinning::SIGNS
    }

    fn signs_of(&self, lack: Lack) -> &'static [&'static str] {
        match lack {
            Lack::Locale => &["unsupported locale setting"],
            Lack::Module => &["ModuleNotFoundError"],
            Lack::File => &["FileNotFoundError", "UnicodeDecodeError"],
        }
    }
}

/// `getpass` writes its prompt to standard error when there is no terminal.
fn streams(solution: &Solution) -> Streams {
    let files = solution.own_files();
    match files.iter().any(|file| file.text.contains("getpass")) {
        true => Streams { output: "input(…)", error: "getpass(…)" },
        false => Streams {
            output: "print(…)",
            error: "print(…, file=sys.stderr)",
        },
    }
}

fn highlight(kind: &str) -> Option<Highlight> {
    matches!(kind, "string" | "integer" | "float" | "none")
        .then_some(Highlight::Literal)
}
