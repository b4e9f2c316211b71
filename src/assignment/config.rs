//! The contents of `assignment.toml`.

use std::path::Path;

use serde::Deserialize;

use super::{AssignmentError, Locale};
use crate::dialogue::model::Model;
use crate::dialogue::transcript::is_file_name;
use crate::games::{binairo, gomoku};
use crate::language::{self, BuildSettings, Language, known_sources};
use crate::upload::{SolutionFolder, Sources};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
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
    pub build: BuildSettings,
    #[serde(default)]
    pub compare: super::Compare,
    pub reference: Option<super::Reference>,
    pub rubric: Option<super::Rubric>,
    /// That of its calls or its unit tests.
    #[serde(skip)]
    pub(super) language_of_tests: Option<&'static dyn Language>,
}

impl Config {
    /// `None` if each submission may be in any that needs no settings.
    pub fn language(&self) -> Option<&'static dyn Language> {
        match self.build.run {
            _ if self.language_of_tests.is_some() => self.language_of_tests,
            Some(_) => Some(language::OTHER),
            None => Some(language::of_file(self.submission.files.first()?)),
        }
    }

    /// Which files of an upload are read.
    pub fn sources(&self) -> Sources {
        self.language().map_or_else(known_sources, Language::sources)
    }

    /// The first key that cannot be, and why.
    fn contradiction(&self) -> Option<(&'static str, String)> {
        let Config { submission, build, reference, .. } = self;
        let is_foreign = |name: &String| !known_sources().has(name);
        let is_odd =
            |name: &String| !is_file_name(name.trim_start_matches("./"));
        if let Some(reference) = reference
            && reference.command.is_some() == reference.sources.is_some()
        {
            let why = "give the reference's `command`, or else its `sources`";
            return Some(("[reference", why.into()));
        }
        if build.run.is_none() && build.command.is_some() {
            let why = "`command` needs `run`, which starts what it has built";
            return Some(("[build", why.into()));
        }
        if build.run.is_none()
            && submission.files.first().is_some_and(is_foreign)
        {
            let known = language::names("and");
            let why =
                format!("a language other than {known} needs `run` in [build]");
            return Some(("files", why));
        }
        if submission.program_name.as_ref().is_some_and(is_odd) {
            let why = "write the name as it is typed, such as \"./greet\"";
            return Some(("program_name", why.into()));
        }
        None
    }

    /// `path` is for messages.
    pub fn parse(path: &Path, text: &str) -> Result<Config, AssignmentError> {
        let malformed =
            |at, problem| AssignmentError::at(path, text, at, problem);
        let mut config: Config = toml::from_str(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            malformed(at, error.message().into())
        })?;
        if let (None, Some(rubric)) = (config.model, &mut config.rubric) {
            rubric.speak_of_tests();
        }
        if let Some((key, problem)) = config.contradiction() {
            let at = text.find(&format!("\n{key}")).map_or(0, |end| end + 1);
            return Err(malformed(at, problem));
        }
        if let Some(rubric) = &config.rubric
            && let Some((at, problem)) = rubric.contradiction()
        {
            return Err(malformed(at, problem));
        }
        Ok(config)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Format;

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
