//! The contents of `assignment.toml`.

use std::path::Path;

use serde::Deserialize;

use super::{AssignmentError, Language, Locale};
use crate::dialogue::model::Model;
use crate::dialogue::transcript::is_file_name;
use crate::games::{binairo, gomoku};
use crate::upload::{SolutionFolder, Sources, Upload, UploadError};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "format")]
    _format: Format,
    pub name: String,
    pub model: Option<ModelName>,
    /// Of the feedback.
    #[serde(default, rename = "language")]
    pub locale: Locale,
    #[serde(default)]
    pub submission: Submission,
    #[serde(default)]
    pub build: Build,
    #[serde(default)]
    pub compare: super::Compare,
    pub reference: Option<super::Reference>,
    pub rubric: Option<super::Rubric>,
}

impl Config {
    /// `None` if each submission may be in C, C++, Java or Python.
    pub fn language(&self) -> Option<Language> {
        match self.build.run {
            Some(_) => Some(Language::Other),
            None => {
                self.submission.files.first().map(|it| Language::of_name(it))
            }
        }
    }

    /// Which files of an upload are read.
    pub fn sources(&self) -> Sources {
        match self.language() {
            Some(Language::Cpp) => Sources::C,
            Some(Language::Other) => Sources::AnyText,
            Some(Language::Java | Language::Python) | None => Sources::Known,
        }
    }

    /// What somebody handed in, less all that is outside the solution's folder.
    pub fn read_upload(&self, path: &Path) -> Result<Upload, UploadError> {
        let upload = Upload::read(path, self.sources())?;
        upload.within(self.submission.folder.as_ref())
    }

    /// The first key that cannot be, and why.
    fn contradiction(&self) -> Option<(&'static str, &'static str)> {
        let is_foreign = |name: &String| !Sources::Known.has(name);
        let is_odd =
            |name: &String| !is_file_name(name.trim_start_matches("./"));
        if self
            .reference
            .as_ref()
            .is_some_and(|it| it.command.is_some() == it.sources.is_some())
        {
            Some((
                "[reference",
                "give the reference's `command`, or else its `sources`",
            ))
        } else if self.build.run.is_none() && self.build.command.is_some() {
            Some((
                "[build",
                "`command` needs `run`, which starts what it has built",
            ))
        } else if self.build.run.is_none()
            && self.submission.files.first().is_some_and(is_foreign)
        {
            Some((
                "files",
                "a language other than C, C++, Java and Python needs `run` \
                 in [build]",
            ))
        } else if self.submission.program_name.as_ref().is_some_and(is_odd) {
            Some((
                "program_name",
                "write the name as it is typed, such as \"./greet\"",
            ))
        } else {
            None
        }
    }

    /// `path` is for messages.
    pub fn parse(
        path: &Path,
        text: &str,
        has_function_tests: bool,
    ) -> Result<Config, AssignmentError> {
        let malformed = |at: usize, problem: String| {
            let line =
                1 + text.bytes().take(at).filter(|&it| it == b'\n').count();
            AssignmentError::Malformed { path: path.to_owned(), line, problem }
        };
        let mut config: Config = toml::from_str(text).map_err(|error| {
            malformed(
                error.span().map_or(0, |it| it.start),
                error.message().into(),
            )
        })?;
        if let (None, Some(rubric)) = (config.model, &mut config.rubric) {
            rubric.speak_of_tests();
        }
        if let Some((key, problem)) = config.contradiction() {
            return Err(malformed(
                text.find(&format!("\n{key}")).map_or(0, |it| it + 1),
                problem.into(),
            ));
        }
        match config
            .rubric
            .as_ref()
            .and_then(|it| it.contradiction(has_function_tests))
        {
            Some((span, problem)) => Err(malformed(span.start, problem)),
            None => Ok(config),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "u32")]
struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Format, String> {
        match format {
            FORMAT => Ok(Format),
            _ => Err(format!(
                "this gridjudge reads format {FORMAT}; a later format needs \
                 a newer gridjudge"
            )),
        }
    }
}

/// The games whose rules gridjudge knows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ModelName {
    Binairo,
    Gomoku,
}

impl ModelName {
    pub fn model(self) -> &'static dyn Model {
        match self {
            ModelName::Binairo => &binairo::MODEL,
            ModelName::Gomoku => &gomoku::MODEL,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Submission {
    /// The files that a student hands in, the main one first.
    pub files: Vec<String>,
    /// Where in a student's repository they are.
    pub folder: Option<SolutionFolder>,
    /// What a program is told that it is called, such as `./greet`.
    pub program_name: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Build {
    pub compiler: String,
    pub flags: Vec<String>,
    /// Tried if `flags` fail. A program that needs them gets a note.
    pub fallback_flags: Option<Vec<String>>,
    /// With `run`, for any language. Both start in the submission's folder.
    pub command: Option<CommandLine>,
    pub run: Option<CommandLine>,
}

/// A program and its arguments. It is written as a list of those, or as one
/// line for the shell.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct CommandLine(pub Vec<String>);

impl TryFrom<toml::Value> for CommandLine {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<CommandLine, &'static str> {
        let words = match value.as_str() {
            Some(line) if line.contains(|it| "&|;<>*?$`=(\n".contains(it)) => {
                Some(["sh", "-c", line].map(String::from).to_vec())
            }
            Some(line) => shlex::split(line),
            None => value.try_into().ok(),
        };
        words.filter(|it| !it.is_empty()).map(CommandLine).ok_or(
            "write a command as \"java Main\", or as [\"java\", \"Main\"]",
        )
    }
}

impl Default for Build {
    fn default() -> Build {
        Build {
            compiler: "g++".into(),
            flags: Vec::new(),
            fallback_flags: None,
            command: None,
            run: None,
        }
    }
}
