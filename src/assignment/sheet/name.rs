//! The name by which a sheet tells its exercises' criteria and tests apart.

use std::fmt;

use serde::Serialize;

use crate::assignment::messages::Warning;
use crate::support::message::Message;
use crate::support::text::quote;

const LONGEST: usize = 60;

/// It is empty for an assignment that stands alone, whose ids are therefore
/// left as they are.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize,
)]
pub struct ExerciseName(String);

impl ExerciseName {
    pub const ALONE: ExerciseName = ExerciseName(String::new());

    /// An export makes a folder of it, on any system.
    pub fn new(name: &str) -> Result<ExerciseName, String> {
        let is_plain =
            |letter: char| letter.is_alphanumeric() || " _-.+".contains(letter);
        let is_fit = name.starts_with(char::is_alphanumeric)
            && !name.ends_with([' ', '.'])
            && name.chars().all(is_plain)
            && name.chars().count() <= LONGEST;
        is_fit.then(|| ExerciseName(name.into())).ok_or_else(|| {
            format!(
                "{} cannot name an exercise. Give it a `name` of at most \
                 {LONGEST} letters, digits, spaces and `_-.+`",
                quote(name)
            )
        })
    }

    pub fn is_alone(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `leap/builds` for `builds`.
    pub fn qualify(&self, id: &str) -> String {
        match self.is_alone() {
            true => id.to_owned(),
            false => format!("{self}/{id}"),
        }
    }

    /// `builds` for `leap/builds`, and `None` for another exercise's.
    pub fn own<'a>(&self, qualified: &'a str) -> Option<&'a str> {
        match self.is_alone() {
            true => Some(qualified),
            false => qualified.strip_prefix(&self.0)?.strip_prefix('/'),
        }
    }

    /// An error's words, with the exercise that they are about.
    pub fn blame(&self, error: impl fmt::Display) -> String {
        match self.is_alone() {
            true => error.to_string(),
            false => format!("in the exercise `{self}`: {error}"),
        }
    }

    /// A message, for where it stands among those of other exercises.
    pub fn introduce(&self, said: Message) -> Message {
        match self.is_alone() {
            true => said,
            false => Warning::InExercise { exercise: &self.0, said }.into(),
        }
    }

    /// As a person may type it.
    pub fn is_called(&self, typed: &str) -> bool {
        self.0.to_lowercase() == typed.trim_end_matches('/').to_lowercase()
    }
}

impl fmt::Display for ExerciseName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.0)
    }
}
