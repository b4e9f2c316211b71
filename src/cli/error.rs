//! Joins the errors of all layers. Each ends a command with status 2.

use std::path::PathBuf;

use crate::assignment::AssignmentError;
use crate::check::CheckError;
use crate::class::ClassError;
use crate::export::ExportError;
use crate::grade::GradeError;
use crate::language::SolutionError;
use crate::play::PlayError;
use crate::reference::ReferenceError;
use crate::report::Words;
use crate::support::save::SaveError;
use crate::support::scratch::ScratchError;
use crate::support::text::escape;
use crate::upload::UploadError;
use crate::web::WebError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("{} is not empty. Name a new folder", .0.display())]
    NotEmpty(PathBuf),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error(transparent)]
    Class(#[from] ClassError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Reference(#[from] ReferenceError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
    #[error(transparent)]
    Solution(#[from] SolutionError),
    #[error(transparent)]
    Upload(#[from] UploadError),
    #[error(transparent)]
    Web(#[from] WebError),
}

impl Error {
    pub fn usage(cause: impl ToString) -> Error {
        Error::Usage(cause.to_string())
    }

    /// What is wrong with an upload is said in its author's language. A path
    /// may come from the upload, so it is escaped.
    pub fn in_words(self, words: &Words) -> String {
        escape(match self {
            Error::Upload(UploadError::Unusable(why))
            | Error::Check(CheckError::Upload(UploadError::Unusable(why))) => {
                words.say(why)
            }
            other => other.to_string(),
        })
    }
}
