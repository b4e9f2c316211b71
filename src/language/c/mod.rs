//! C and C++: finds the solution among an upload's files, builds it plainly and
//! with sanitizers, and parses it.

mod alarms;
mod build_folder;
mod calls;
mod declared;
mod entry;
mod find;
mod layout;
mod outline;
mod pinning;
mod plain_build;
mod preloaded;
mod prelude;
mod probes;
mod reads;
mod sanitizers;
mod shared_files;
mod start;
mod syntax;
mod tokens;

use std::path::{Path, PathBuf};

pub use declared::{Declarations, Declared, Layer, Type, function_around};
pub use entry::Main;
pub use syntax::{GRAMMAR, identifiers};

use super::build::Build;
use super::error::{Result, SolutionError};
use super::installation::Installation;
use super::probes::Probes;
use super::sanitizers::{Alarm, Proof};
use super::toolchain::{Health, Streams, Toolchain};
use super::{
    BuildSettings, Compiler, Execution, Grammar, Lack, Language, Solution,
    Task, Uncaught,
};
use crate::language::calls::Calls;
use crate::language::unit_tests::UnitTests;
use crate::process::Runtime;
use crate::process::program::{Environment, Program, Trust};
use crate::upload::{
    SourceFile, SourceKind, Sources, Upload, UploadError, extension,
};

/// Unless the settings name another.
pub const COMPILER: &str = "g++";
/// In an assignment's folder.
pub const FUNCTION_TESTS: &str = "tests/functions.cpp";

static TOOLCHAINS: [Toolchain; 2] = [
    Toolchain {
        name: "C",
        known_program: ("known.c", include_str!("known.c")),
        reference: "nim.c",
        streams: |_| Streams {
            output: "printf(…)",
            error: "fprintf(stderr, …)",
        },
    },
    Toolchain {
        name: "C++",
        known_program: ("known.cpp", include_str!("known.cpp")),
        reference: "nim.cpp",
        streams: |_| Streams { output: "std::cout", error: "std::cerr" },
    },
];

pub struct C;

impl SourceKind for C {
    fn endings(&self) -> &'static [&'static str] {
        &["cpp", "cc", "cxx", "c++", "c"]
    }

    fn header_endings(&self) -> &'static [&'static str] {
        &["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "tpp"]
    }

    fn package_depth(&self, _: &SourceFile, _: &Path) -> Option<usize> {
        None
    }
}

impl Runtime for C {
    fn pin(
        &self,
        environment: &mut Environment,
        program: &Path,
    ) -> Option<PathBuf> {
        pinning::pin(environment, program)
    }
}

impl Language for C {
    fn name(&self) -> &'static str {
        "C or C++"
    }

    /// Files in other languages are data, or tools that the student used.
    fn sources(&self) -> Sources {
        Sources { kinds: &[&C], takes_any_text: false }
    }

    /// Nobody writes a helper in C for a program in another language.
    fn share_of(&self, upload: &Upload) -> usize {
        if upload.files.iter().any(SourceFile::is_unit) {
            usize::MAX
        } else {
            0
        }
    }

    fn find(
        &self,
        upload: &Upload,
        task: &Task,
    ) -> Result<Solution, UploadError> {
        find::find(upload, task)
    }

    fn is_program(&self, file: &SourceFile) -> bool {
        Main::in_file(file) == Main::Yes
    }

    fn includes<'a>(&self, file: &'a SourceFile) -> Vec<&'a str> {
        syntax::included(&file.text).collect()
    }

    /// A core that the build leaves idle compiles the library that starts it.
    fn build(
        &self,
        solution: &Solution,
        task: &Task,
        trust: Trust,
    ) -> Result<Build> {
        let build = || plain_build::build(solution, task, trust);
        rayon::join(build, start::prepare).0
    }

    fn execution(&self) -> Execution {
        Execution::MachineCode
    }

    fn tools<'a>(&self, settings: &'a BuildSettings) -> Vec<&'a str> {
        vec![&settings.compiler]
    }

    fn toolchains(&self) -> &'static [Toolchain] {
        &TOOLCHAINS
    }

    fn health(&self, task: &Task) -> Vec<(&'static str, Health)> {
        let trust = Trust::Sandboxed;
        let version = (TOOLCHAINS.iter())
            .try_for_each(|toolchain| toolchain.prove(task, trust))
            .and_then(|()| compiler(task.settings, trust)?.version());
        let proof = self.sanitizer_proof(task.settings, trust);
        vec![
            ("C++ compiler", Health::of_required(version)),
            ("Sanitizers", sanitizers::health(proof.unwrap_or_default())),
        ]
    }

    fn installation(&self) -> Installation {
        Installation {
            packages: vec![COMPILER],
            fedora_packages: vec!["gcc-c++", "libasan", "libubsan"],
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
        None
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&probes::PROBES)
    }

    /// One ends the program with a signal, and the sanitizers find its line.
    fn uncaught_error(&self, _: &str) -> Option<Uncaught> {
        None
    }

    fn signs_of_clock_or_chance(&self) -> &'static [&'static str] {
        pinning::SIGNS
    }

    fn signs_of(&self, lack: Lack) -> &'static [&'static str] {
        match lack {
            Lack::Locale => &["_S_create_c_locale name not valid"],
            Lack::Module => &[],
            Lack::File => &["No such file or directory"],
        }
    }

    fn with_server(&self, program: Program) -> Program {
        start::through_library(program)
    }

    fn alarm_in(&self, standard_error: &str) -> Option<Alarm> {
        alarms::read(standard_error)
    }

    fn sanitizer_proof(
        &self,
        settings: &BuildSettings,
        trust: Trust,
    ) -> Option<Proof> {
        sanitizers::proof(&compiler(settings, trust).ok()?, trust).ok()
    }
}

fn compiler(settings: &BuildSettings, trust: Trust) -> Result<Compiler> {
    let name = &settings.compiler;
    Compiler::find(name, trust).ok_or_else(|| {
        SolutionError::NotInstalled(format!(
            "cannot find the compiler `{name}`. Install it (on Debian and \
             Ubuntu: `sudo apt install g++`), or judge a program that is \
             already built"
        ))
    })
}

fn is_unit(name: &str) -> bool {
    C.endings().contains(&&extension(name)[..])
}

impl SourceFile {
    /// Whether it is C or C++ that is compiled, and not just included.
    pub fn is_unit(&self) -> bool {
        is_unit(&self.path)
    }
}
