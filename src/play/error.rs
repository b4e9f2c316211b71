//! Why a game could not be opened, shown or saved.

use crate::support::save::SaveError;
use crate::upload::UploadError;

pub type Result<T, E = PlayError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Upload(#[from] UploadError),
}
