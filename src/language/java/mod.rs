//! Java: finds the main class and what it needs, builds that with a JDK, and
//! outlines it for the source rules.

mod build;
mod calls;
mod driver;
mod find;
mod jdk;
mod junit;
mod newer;
mod outline;
mod pinning;
mod probes;
mod runtime;
mod tokens;
mod unit;

use std::path::Path;

use super::build::Build;
use super::error::Result;
use super::highlight::Highlight;
use super::installation::{Installation, Release};
use super::probes::Probes;
use super::toolchain::{Health, Streams, Toolchain};
use super::{
    BuildSettings, Execution, Grammar, Lack, Language, Solution, Task, Uncaught,
};
use crate::language::calls::Calls;
use crate::language::unit_tests::UnitTests;
use crate::process::program::Trust;
use crate::upload::{SourceFile, SourceKind, Upload, UploadError};
use jdk::{JAVAC, Jdk};

/// For the export of a teacher who has no Java. It has long-term support.
const USUAL_RELEASE: u32 = 25;

static TOOLCHAIN: Toolchain = Toolchain {
    name: "Java",
    known_program: ("Known.java", include_str!("Known.java")),
    reference: "Main.java",
    streams: |_| Streams { output: "System.out", error: "System.err" },
};

static GRAMMAR: Grammar = Grammar {
    keys: &["java"],
    language: || tree_sitter_java::LANGUAGE.into(),
    stand_in: None,
    outline: outline::outline,
    pieces: tokens::pieces,
    highlight,
};

pub struct Java;

impl SourceKind for Java {
    fn endings(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn package_depth(&self, file: &SourceFile, folder: &Path) -> Option<usize> {
        let lines = file.text.lines().map(str::trim_start);
        let package = lines
            .filter_map(|line| line.strip_prefix("package "))
            .find_map(|rest| rest.split(';').next());
        let path = package.unwrap_or_default().trim().replace('.', "/");
        let is_in_place = !path.is_empty() && folder.ends_with(&path);
        Some(if is_in_place { path.split('/').count() } else { 0 })
    }
}

impl Language for Java {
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
        unit::is_program(file)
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
        Execution::VirtualMachine("java")
    }

    fn tools<'a>(&self, _: &'a BuildSettings) -> Vec<&'a str> {
        vec![JAVAC]
    }

    fn toolchains(&self) -> &'static [Toolchain] {
        std::slice::from_ref(&TOOLCHAIN)
    }

    fn health(&self, task: &Task) -> Vec<(&'static str, Health)> {
        let version = (TOOLCHAIN.prove(task, Trust::Sandboxed))
            .and_then(|()| Jdk::find(Trust::Sandboxed)?.version());
        [(self.name(), Health::of_optional(version))]
            .into_iter()
            .chain(junit::health())
            .collect()
    }

    /// The teacher's own release, since newer code does not build on an older.
    fn installation(&self) -> Installation {
        let own =
            Jdk::find(Trust::Unconfined).ok().and_then(|jdk| jdk.release());
        let number = own.unwrap_or(USUAL_RELEASE).to_string();
        let filled = |text: &str| text.trim_end().replace("RELEASE", &number);
        let release = Release {
            name: filled("Java RELEASE"),
            ending: "java",
            package: filled("openjdk-RELEASE-jdk-headless"),
            script: filled(include_str!("install.sh")),
            github_step: filled(include_str!("github.yml")),
        };
        Installation { releases: vec![release], ..Installation::default() }
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(&GRAMMAR)
    }

    fn calls(&self) -> Option<&'static Calls> {
        Some(&driver::CALLS)
    }

    fn unit_tests(&self) -> Option<&'static UnitTests> {
        Some(&junit::UNIT_TESTS)
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&probes::PROBES)
    }

    fn uncaught_error(&self, standard_error: &str) -> Option<Uncaught> {
        runtime::uncaught_error(standard_error)
    }

    fn signs_of_clock_or_chance(&self) -> &'static [&'static str] {
        pinning::SIGNS
    }

    fn signs_of(&self, lack: Lack) -> &'static [&'static str] {
        match lack {
            Lack::Locale | Lack::Module => &[],
            Lack::File => &["FileNotFound", "NoSuchFile", "MalformedInput"],
        }
    }
}

fn highlight(kind: &str) -> Option<Highlight> {
    match kind {
        "type_identifier"
        | "void_type"
        | "integral_type"
        | "floating_point_type"
        | "boolean_type" => Some(Highlight::Type),
        "class_literal" => None,
        _ => kind.ends_with("_literal").then_some(Highlight::Literal),
    }
}
