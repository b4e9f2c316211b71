//! All that differs between languages. A new one starts here.

use super::build::Build;
use super::cpp::Parsed;
use super::error::Result;
use super::{Solution, cpp, script};
use crate::assignment::{Assignment, Config, Language};
use crate::process::program::Trust;
use crate::upload::{SourceFile, Sources, Upload, UploadError, extension};

/// Of one file. The rest of a longer one is not compared.
pub(super) const MOST_TOKENS: usize = 20_000;

/// A piece of source, as far as it matters to whether two solutions are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// Chosen by the author, and so easily changed.
    Name(&'a str),
    Word(&'a str),
    /// Between functions, so that their order does not matter.
    Gap,
}

impl Language {
    /// Where the assignment leaves the language open, the upload decides it.
    pub fn of_upload(upload: &Upload, assignment: &Assignment) -> Language {
        let is_python = match &upload.chosen {
            Some(name) => extension(name) == "py",
            None => !upload.files.iter().any(SourceFile::is_unit),
        };
        let found = if is_python { Language::Python } else { Language::Cpp };
        assignment.config.language().unwrap_or(found)
    }

    pub fn of_file(file: &SourceFile) -> Language {
        if Sources::C.has(&file.path) {
            Language::Cpp
        } else if extension(&file.path) == "py" {
            Language::Python
        } else {
            Language::Other
        }
    }

    pub fn find(
        self,
        upload: &Upload,
        assignment: &Assignment,
    ) -> Result<Solution, UploadError> {
        match self {
            Language::Cpp => cpp::find(upload, assignment),
            Language::Python | Language::Other => {
                script::find(upload, assignment, self)
            }
        }
    }

    /// The build holds the program, with the command that runs it.
    pub fn build(
        self,
        solution: &Solution,
        assignment: &Assignment,
        trust: Trust,
    ) -> Result<Build> {
        match self {
            Language::Cpp => cpp::build(solution, assignment, trust),
            Language::Python | Language::Other => {
                script::build(solution, assignment, trust)
            }
        }
    }

    /// The names of the programs that building and running may start.
    pub fn tools(self, config: &Config) -> Vec<&str> {
        let commands = config.build.command.iter().chain(&config.build.run);
        match self {
            Language::Cpp => vec![&config.build.compiler],
            Language::Python => vec![script::PYTHON],
            // Any word of a line for the shell may be a tool.
            Language::Other => commands
                .flat_map(|command| &command.0)
                .flat_map(|word| word.split(' '))
                .collect(),
        }
    }

    /// Whether `parse` understands it, so that source rules can be checked.
    pub fn has_grammar(self) -> bool {
        self == Language::Cpp
    }

    /// Without a grammar of its own, only the lines of the result are of use.
    pub fn parse(self, file: &SourceFile) -> Parsed<'_> {
        Parsed::new(file)
    }

    /// Calls `visit` with the file's tokens, each with its line.
    pub fn with_tokens<T>(
        self,
        file: &SourceFile,
        visit: impl FnOnce(&[(Token, usize)]) -> T,
    ) -> T {
        match self {
            Language::Cpp => visit(&cpp::tokens(&self.parse(file))),
            Language::Python | Language::Other => {
                visit(&script::tokens(&file.text, self))
            }
        }
    }
}
