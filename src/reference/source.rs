//! The reference's source, where the settings lead to it.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::command::allowed_paths;
use super::error::{ReferenceError, Result};
use super::runner::ReferenceProgram;
use crate::assignment::{Assignment, Opinion, UNIT_TESTS};
use crate::language::{self, Execution, Language, Solution};
use crate::process::program::Trust;
use crate::support::files::DataFile;
use crate::upload::Upload;

#[derive(Clone)]
pub struct Source {
    pub solution: Solution,
}

impl Source {
    pub(super) fn upload(path: &Path) -> Result<Upload> {
        let sources = match language::of_file(&path.to_string_lossy()) {
            // It is a folder, whose files decide.
            unknown if unknown == language::OTHER => language::known_sources(),
            known => known.sources(),
        };
        let mut upload = Upload::read(path, sources)?;
        // The folder may be the assignment's own.
        let others =
            [Opinion::Right.folder(), Opinion::Wrong.folder(), UNIT_TESTS];
        upload
            .files
            .retain(|file| !others.iter().any(|it| file.path.starts_with(it)));
        Ok(upload)
    }

    pub fn read(path: &Path, assignment: &Assignment) -> Result<Source> {
        let upload = Source::upload(path)?;
        let mut solution =
            language::of_upload(&upload).find(&upload, &assignment.task())?;
        solution.name = assignment.name_of_reference();
        // A test without such a file is about not finding it.
        let data = &mut solution.data.files;
        data.retain(|file| !assignment.is_file_of_a_test(&file.path));
        Ok(Source { solution })
    }

    /// For what only a source can do: be called, or be driven.
    pub fn of(assignment: &Assignment) -> Result<Source> {
        Source::read(&Source::path_in(assignment)?, assignment)
    }

    pub fn path_in(assignment: &Assignment) -> Result<PathBuf> {
        let reference = assignment.reference();
        let words = reference.command.as_ref().map_or(&[][..], |it| &it.0);
        let path = reference.sources.as_deref().or(source_among(words));
        let path = path.ok_or_else(|| ReferenceError::Faulty(format!(
"must be source in {}, for calls and unit tests. Name that as `sources` in \
 [reference]", language::names("or"))))?;
        Ok(assignment.folder.join(path))
    }

    /// The script of a command such as `python3 sum.py`.
    pub fn of_command(assignment: &Assignment) -> Option<Source> {
        let script = assignment.reference().command.as_ref()?.0.last()?;
        let path: PathBuf = assignment.folder.join(script);
        let is_source = matches!(
            language::of_file(script).execution(),
            Execution::Interpreter(_) | Execution::VirtualMachine(_)
        );
        is_source.then(|| Source::read(&path, assignment).ok())?
    }

    pub fn language(&self) -> &'static dyn Language {
        self.solution.language
    }

    /// The inner error is what the compiler said.
    pub(super) fn build(
        &self,
        assignment: &Assignment,
        timeout: Duration,
    ) -> Result<Result<ReferenceProgram, String>> {
        let build = self.language().build(
            &self.solution,
            &assignment.task(),
            Trust::Sandboxed,
        )?;
        let Some(program) = build.program.clone() else {
            return Ok(Err(build.log));
        };
        let mut source = self.clone();
        source.solution.settle_units(&build.units);
        let allowed =
            allowed_paths(assignment, &assignment.reference().allow_read)?;
        let program = program.with_teachers_libraries().also_reading(&allowed);
        let mut built = ReferenceProgram::new(program.unbuffered(), timeout);
        built.data = self.named_data().cloned().collect();
        built.data.retain(|file| !assignment.is_provided(&file.path));
        (built.source, built.build) = (Some(source), Some(build));
        Ok(Ok(built))
    }

    /// The files beside it that it names.
    fn named_data(&self) -> impl Iterator<Item = &DataFile> {
        let own = self.solution.own_files();
        self.solution.data.files.iter().filter(move |data| {
            let name = data.path.rsplit('/').next().unwrap_or_default();
            own.iter().any(|file| file.text.contains(name))
        })
    }
}

/// Covers what it is built from, and the files beside it that it names.
impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let files =
            self.solution.built_from().into_iter().sorted_by_key(|it| &it.path);
        (files.collect_vec(), Vec::from_iter(self.named_data())).hash(state);
    }
}

/// The last word of a command that names a source which can be called.
pub fn source_among(words: &[impl AsRef<Path>]) -> Option<&Path> {
    let mut paths = words.iter().map(AsRef::as_ref);
    paths.rfind(|path| {
        language::of_file(&path.to_string_lossy()).calls().is_some()
    })
}
