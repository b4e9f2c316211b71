//! The contents of `assignment.toml`.

use std::path::Path;

use serde::Deserialize;

use super::AssignmentError;
use crate::model::Model;
use crate::{binairo, gomoku};

pub const FORMAT: u32 = 1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "format")]
    _format: Format,
    pub name: String,
    pub model: Option<ModelName>,
    #[serde(default)]
    pub submission: Submission,
    #[serde(default)]
    pub build: Build,
    pub rubric: Option<super::Rubric>,
}

impl Config {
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
        let config: Config = toml::from_str(text).map_err(|error| {
            malformed(
                error.span().map_or(0, |it| it.start),
                error.message().into(),
            )
        })?;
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

#[derive(Debug, Deserialize)]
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

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// The files that a student hands in, the main one first.
    pub files: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Build {
    pub compiler: String,
    pub flags: Vec<String>,
    /// Tried if `flags` fail. A program that needs them gets a note.
    pub fallback_flags: Option<Vec<String>>,
}

impl Default for Build {
    fn default() -> Build {
        Build {
            compiler: "g++".into(),
            flags: Vec::new(),
            fallback_flags: None,
        }
    }
}
