//! The reference's source, where the settings lead to it.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::Result;
use super::probe::Constants;
use super::runner::ReferenceProgram;
use crate::assignment::{Assignment, Language, Reference};
use crate::process::program::Trust;
use crate::solution::Solution;
use crate::upload::{SourceFile, Sources, Upload, extension};

#[derive(Clone)]
pub struct Source {
    pub solution: Solution,
}

impl Source {
    pub fn read(path: &Path, assignment: &Assignment) -> Result<Source> {
        // Neighbours in other languages are no part of a C or C++ reference.
        let is_c = Sources::C.has(&path.to_string_lossy());
        let upload =
            Upload::read(path, if is_c { Sources::C } else { Sources::Known })?;
        let language = Language::found_in(&upload);
        Ok(Source { solution: language.find(&upload, assignment)? })
    }

    /// The script of a command such as `python3 sum.py`.
    pub fn of_command(
        reference: &Reference,
        assignment: &Assignment,
    ) -> Option<Source> {
        let [.., script] = &reference.command.as_ref()?.0[..] else {
            return None;
        };
        let path: PathBuf = assignment.folder.join(script);
        let is_source = ["py", "java"].contains(&&extension(script)[..]);
        is_source.then(|| Source::read(&path, assignment).ok())?
    }

    pub fn language(&self) -> Language {
        self.solution.language
    }

    /// The inner error is what the compiler said.
    pub fn build(
        &self,
        assignment: &Assignment,
        timeout: Duration,
    ) -> Result<Result<ReferenceProgram, String>> {
        let build = self.language().build(
            &self.solution,
            assignment,
            Trust::Unconfined,
        )?;
        let Some(program) = build.program.clone() else {
            return Ok(Err(build.log));
        };
        let mut source = self.clone();
        source.solution.settle_units(&build.units);
        let mut built = ReferenceProgram::new(program, timeout);
        (built.source, built.build) = (Some(source), Some(build));
        Ok(Ok(built))
    }

    pub fn constants(&self) -> Constants {
        let files = self.solution.own_files().into_iter();
        Constants::of(&Vec::from_iter(
            files.map(|it| self.language().parse(it)),
        ))
    }
}

/// Covers what it is built from, and the files beside it that it names.
impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let own = self.solution.own_files();
        let is_named = |path: &str| {
            let name = path.rsplit('/').next().unwrap_or(path);
            own.iter().any(|file: &&SourceFile| file.text.contains(name))
        };
        let data = self.solution.data.files.iter();
        (&own, Vec::from_iter(data.filter(|it| is_named(&it.path))))
            .hash(state);
    }
}
