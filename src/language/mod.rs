//! All that differs between languages. A new one starts here.

pub mod build;
pub mod c;
mod choice;
pub mod commands;
mod compiler;
mod construct;
mod data;
mod error;
pub mod java;
mod messages;
pub mod outline;
pub mod python;
mod solution;
mod syntax;
mod tokens;
pub mod toolchain;
mod uncaught;

pub use crate::upload::names::is_code;
pub use compiler::Compiler;
pub use construct::Construct;
pub use error::SolutionError;
pub use solution::{Solution, top_of};
pub use syntax::{Node, Parsed};
pub use tokens::Token;
pub use uncaught::Uncaught;

use crate::assignment::{Assignment, Config, Language};
use crate::process::program::Trust;
use crate::upload::{SourceFile, Unusable, Upload, UploadError};
use build::Build;
use data::Data;
use error::Result;
use outline::Outline;
use tokens::Tokens;

impl Language {
    /// Where the assignment leaves the language open, the upload decides it.
    pub fn of_upload(upload: &Upload, assignment: &Assignment) -> Language {
        assignment
            .config
            .language()
            .unwrap_or_else(|| Language::found_in(upload))
    }

    pub fn found_in(upload: &Upload) -> Language {
        let size = |language| -> usize {
            let files = upload.files.iter();
            let own = files.filter(|it| Language::of_file(it) == language);
            own.map(|file| file.text.len()).sum()
        };
        match &upload.chosen {
            Some(name) => Language::of_name(name),
            None if upload.files.iter().any(SourceFile::is_unit) => {
                Language::Cpp
            }
            // A project may come with a script that tests it.
            None if size(Language::Java) > size(Language::Python) => {
                Language::Java
            }
            None => Language::Python,
        }
    }

    pub fn of_file(file: &SourceFile) -> Language {
        Language::of_name(&file.path)
    }

    pub fn find(
        self,
        upload: &Upload,
        assignment: &Assignment,
    ) -> Result<Solution, UploadError> {
        match self {
            Language::Cpp => c::find(upload, assignment),
            Language::Java => java::find(upload, assignment),
            Language::Python | Language::Other => {
                commands::find(upload, assignment, self)
            }
        }
    }

    /// Why nothing was found.
    pub(super) fn not_found(self, upload: &Upload) -> UploadError {
        let is_foreign = |file: &&SourceFile| {
            self != Language::Other && Language::of_file(file) != self
        };
        match (upload.no_sources(), upload.files.iter().find(is_foreign)) {
            (UploadError::Unusable(_), Some(file)) => {
                let (language, path) = (self.name().into(), file.path.clone());
                Unusable::OtherLanguage { language, path }.into()
            }
            (error, _) => error,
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
            Language::Cpp => c::build(solution, assignment, trust),
            Language::Java => java::build(solution, assignment, trust),
            Language::Python | Language::Other => {
                commands::build(solution, assignment, trust)
            }
        }
    }

    /// The names of the programs that building and running may start.
    pub fn tools(self, config: &Config) -> Vec<&str> {
        let commands = config.build.command.iter().chain(&config.build.run);
        match self {
            Language::Cpp => vec![&config.build.compiler],
            Language::Java => vec![java::JAVAC],
            Language::Python => vec![commands::PYTHON],
            // Any word of a line for the shell may be a tool.
            Language::Other => commands
                .flat_map(|command| &command.0)
                .flat_map(|word| word.split(' '))
                .collect(),
        }
    }

    /// Without a grammar of its own, only the lines of the result are of use.
    pub fn parse(self, file: &SourceFile) -> Parsed<'_> {
        match self.grammar().filter(|_| self != Language::Cpp) {
            Some(grammar) => Parsed::new(file, &grammar, file.text.as_bytes()),
            None => c::parse(file),
        }
    }

    pub fn outline<'a>(self, files: &'a [Parsed<'a>]) -> Outline<'a> {
        match self {
            Language::Cpp => c::outline(files),
            Language::Java => java::outline(files),
            Language::Python => python::outline(files),
            Language::Other => Outline::default(),
        }
    }

    /// Calls `visit` with the file's tokens, which borrow its syntax tree.
    pub fn with_tokens<T>(
        self,
        file: &SourceFile,
        visit: impl FnOnce(&Tokens) -> T,
    ) -> T {
        let own = match self {
            Language::Cpp => c::tokens::pieces,
            Language::Java => java::tokens::pieces,
            Language::Python => python::tokens::pieces,
            Language::Other => return visit(&commands::tokens(&file.text)),
        };
        visit(&tokens::of(&self.parse(file), own))
    }
}
