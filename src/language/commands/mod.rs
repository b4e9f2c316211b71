//! Any other language, which the assignment's own commands build and run.

mod find;
mod tokens;

use std::path::{Path, PathBuf};

pub use tokens::tokens;

use super::build::Build;
use super::error::{Result, SolutionError};
use super::installation::Installation;
use super::messages::ToolDoubt;
use super::probes::Probes;
use super::toolchain::{Health, Toolchain};
use super::{
    BuildSettings, Execution, Grammar, LANGUAGES, Lack, Language, Solution,
    Task, Uncaught, known_sources, script,
};
use crate::language::calls::Calls;
use crate::language::unit_tests::UnitTests;
use crate::process::Runtime;
use crate::process::program::{Environment, Trust};
use crate::upload::{SourceFile, SourceKind, Sources, Upload, UploadError};

pub struct OwnCommands;

impl SourceKind for OwnCommands {
    /// Of the other languages that courses use.
    fn endings(&self) -> &'static [&'static str] {
        &["kt", "scala", "cs", "js", "ts", "rb", "go", "rs", "hs", "pl", "sh"]
    }

    fn package_depth(&self, _: &SourceFile, _: &Path) -> Option<usize> {
        None
    }
}

impl Runtime for OwnCommands {
    fn add_teachers_libraries(
        &self,
        environment: &mut Environment,
    ) -> Vec<PathBuf> {
        environment.pass_on_paths("NODE_PATH")
    }
}

impl Language for OwnCommands {
    fn name(&self) -> &'static str {
        "another language"
    }

    fn sources(&self) -> Sources {
        Sources { takes_any_text: true, ..known_sources() }
    }

    fn find(
        &self,
        upload: &Upload,
        task: &Task,
    ) -> Result<Solution, UploadError> {
        find::find(upload, task)
    }

    fn is_program(&self, _: &SourceFile) -> bool {
        false
    }

    fn build(
        &self,
        solution: &Solution,
        task: &Task,
        trust: Trust,
    ) -> Result<Build> {
        let no_command = || SolutionError::NoSuchTool("a `run` command".into());
        let run = &task.settings.run.as_ref().ok_or_else(no_command)?.0;
        let folder = script::folder_with(solution, task)?;
        let mut log = String::new();
        if let Some(command) = &task.settings.command {
            let step = script::build(&command.0, folder.path(), trust)?;
            log = step.log;
            if !step.is_ok {
                let is_refused = log.contains("Permission denied");
                let doubt = is_refused.then(|| ToolDoubt::BuildRefused.into());
                return Ok(Build { doubt, ..Build::new(None, log, solution) });
            }
        }
        let is_its_own =
            run[0].contains('/') && Path::new(&run[0]).is_relative();
        if is_its_own && !folder.path().join(&run[0]).is_file() {
            log += &format!("error: there is no {}\n", run[0]);
            return Ok(Build::new(None, log, solution));
        }
        Ok(Build::new(
            Some(script::program(run, folder, trust)?),
            log,
            solution,
        ))
    }

    fn execution(&self) -> Execution {
        Execution::Unknown
    }

    /// Any word of a line for the shell may be a tool.
    fn tools<'a>(&self, settings: &'a BuildSettings) -> Vec<&'a str> {
        settings.words().flat_map(|word| word.split(' ')).collect()
    }

    fn toolchains(&self) -> &'static [Toolchain] {
        &[]
    }

    fn health(&self, _: &Task) -> Vec<(&'static str, Health)> {
        Vec::new()
    }

    /// The commands may well use the usual packages. The teacher adds the rest.
    fn installation(&self) -> Installation {
        let all = LANGUAGES.iter().map(|language| language.installation());
        Installation { releases: Vec::new(), ..all.collect() }
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        None
    }

    fn calls(&self) -> Option<&'static Calls> {
        None
    }

    fn unit_tests(&self) -> Option<&'static UnitTests> {
        None
    }

    fn probes(&self) -> Option<&'static Probes> {
        None
    }

    fn uncaught_error(&self, _: &str) -> Option<Uncaught> {
        None
    }

    /// Nothing is known of the language, so any text is a sign.
    fn signs_of_clock_or_chance(&self) -> &'static [&'static str] {
        &[""]
    }

    fn signs_of(&self, _: Lack) -> &'static [&'static str] {
        &[]
    }
}
