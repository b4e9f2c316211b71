//! Why a platform's files could not be read or written.

use crate::assignment::AssignmentError;
use crate::grade::GradeError;
use crate::support::save::SaveError;
use crate::upload::UploadError;

pub type Result<T, E = ExportError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Upload(#[from] UploadError),
}
