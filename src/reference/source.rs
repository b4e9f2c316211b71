//! The reference's source, where the settings lead to it.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::command::allowed_paths;
use super::error::Result;
use super::runner::ReferenceProgram;
use crate::assignment::{Assignment, Opinion};
use crate::language::{self, Execution, Language, Solution};
use crate::process::program::Trust;
use crate::support::files::DataFile;
use crate::upload::Upload;

#[derive(Clone)]
pub struct Source {
    pub solution: Solution,
}

impl Source {
    pub fn read(path: &Path, assignment: &Assignment) -> Result<Source> {
        let sources = match language::of_file(&path.to_string_lossy()) {
            // It is a folder, whose files decide.
            unknown if unknown == language::OTHER => language::known_sources(),
            known => known.sources(),
        };
        let mut upload = Upload::read(path, sources)?;
        // The folder may be the assignment's own.
        let opinions = [Opinion::Right, Opinion::Wrong].map(Opinion::folder);
        upload.files.retain(|file| {
            !opinions.iter().any(|it| file.path.starts_with(it))
        });
        let mut solution =
            language::of_upload(&upload).find(&upload, &assignment.task())?;
        solution.name = assignment.name_of_reference();
        // A test without such a file is about not finding it.
        let data = &mut solution.data.files;
        data.retain(|file| !assignment.is_file_of_a_test(&file.path));
        Ok(Source { solution })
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
    pub fn build(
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
        (self.solution.own_files(), Vec::from_iter(self.named_data()))
            .hash(state);
    }
}
