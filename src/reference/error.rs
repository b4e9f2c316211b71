//! Why the teacher's program cannot be the judge.

use std::path::PathBuf;

use super::neighbours::{MOST_FILES, MOST_MEGABYTES};
use super::run::Trouble;
use crate::assignment::AssignmentError;
use crate::language::SolutionError;
use crate::support::scratch::ScratchError;
use crate::upload::UploadError;

pub type Result<T, E = ReferenceError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum ReferenceError {
    /// Whoever types the test could not go on.
    #[error(transparent)]
    Keyboard(Box<dyn std::error::Error + Send + Sync>),
    #[error("the reference {0}")]
    Faulty(String),
    #[error(
        "cannot find the command `{0}`. Check its spelling; a program in this \
         folder is written `./{0}`, and must be executable"
    )]
    NoSuchCommand(String),
    #[error(
        "`allow_read` names {}, which is not there. Its paths are from the \
         assignment's folder",
        .0.display()
    )]
    NothingToAllow(PathBuf),
    #[error(
        "{} is over the limit of {MOST_MEGABYTES} MB or {MOST_FILES} files for \
         a copy. Name it in `allow_read` too, and it is used where it lies",
        .0.display()
    )]
    TooLarge(PathBuf),
    #[error("a solution in `solutions` could not be judged: {0}")]
    Judging(String),
    #[error("cannot record the call: {0}")]
    BadCall(String),
    #[error(transparent)]
    Settings(#[from] AssignmentError),
    #[error(transparent)]
    Solution(#[from] SolutionError),
    #[error(transparent)]
    Upload(#[from] UploadError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
}

impl ReferenceError {
    /// A loop that reads may not stop at the end of input.
    pub fn may_want_input(&self) -> bool {
        let signs =
            [Trouble::Hangs, Trouble::Overruns].map(|it| it.to_string());
        let ReferenceError::Faulty(what) = self else { return false };
        signs.iter().any(|it| what.starts_with(it))
    }
}
