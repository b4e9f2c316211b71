//! The contents of a sheet's `assignment.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::assignment::config::Format;
use crate::assignment::rubric::OwnRubric;
use crate::assignment::{AssignmentError, Locale, Points, built_in_names};
use crate::upload::SolutionFolder;

pub const EXERCISES: &str = "exercises";
const MOST_EXERCISES: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    #[serde(rename = "format")]
    _format: Format,
    pub name: String,
    #[serde(default, rename = "language")]
    pub locale: Locale,
    #[serde(default)]
    pub submission: Submission,
    pub exercises: Vec<Spanned<Listed>>,
    #[serde(default)]
    pub rubric: OwnRubric,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// Where in a student's repository all the exercises are.
    pub folder: Option<SolutionFolder>,
}

/// One of `[[exercises]]`. What it leaves out is as its assignment has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listed {
    pub assignment: PathBuf,
    pub name: Option<String>,
    pub points: Option<Points>,
    pub file: Option<String>,
    pub folder: Option<String>,
    #[serde(default)]
    pub other_names: Vec<String>,
}

/// Whether these are the settings of a sheet.
pub fn lists_exercises(settings: &str) -> bool {
    settings.parse::<toml::Table>().is_ok_and(|it| it.contains_key(EXERCISES))
}

impl Listing {
    /// `path` is for messages.
    pub fn parse(path: &Path, text: &str) -> Result<Listing, AssignmentError> {
        let malformed =
            |at, problem| AssignmentError::at(path, text, at, problem);
        let listing: Listing = toml::from_str(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            malformed(at, error.message().into())
        })?;
        if !(1..=MOST_EXERCISES).contains(&listing.exercises.len()) {
            let at = text.find(EXERCISES).unwrap_or(0);
            let problem = format!("list from 1 to {MOST_EXERCISES} exercises");
            return Err(malformed(at, problem));
        }
        Ok(listing)
    }
}

impl Listed {
    /// As `Assignment::load` takes it.
    pub fn path_from(&self, sheet: &Path) -> PathBuf {
        let is_it = |name: &&str| self.assignment.as_os_str() == *name;
        match built_in_names().iter().any(is_it) {
            true => self.assignment.clone(),
            false => {
                sheet.join(".").join(&self.assignment).components().collect()
            }
        }
    }
}
