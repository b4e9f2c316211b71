//! Why nothing could be built, through no fault of the submission.

use crate::process::ProcessError;
use crate::support::scratch::ScratchError;

pub type Result<T, E = SolutionError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum SolutionError {
    /// Says which of a language's tools is missing, and how to install it.
    #[error("{0}")]
    NotInstalled(String),
    #[error(
        "a {language} program that is known to be right fails here too, so \
         this is no fault of the submission. Run `gridjudge doctor`, and check \
         [build] in assignment.toml. It said:\n{said}"
    )]
    BrokenTools { language: &'static str, said: String },
    #[error(
        "the program cannot load a library of this machine, so this is no \
         fault of the submission. Add the library's folder to \
         LD_LIBRARY_PATH. It said:\n{0}"
    )]
    NoLibrary(String),
    #[error(
        "a program that the assignment needs is missing: {0}. Install it, or \
         correct [build] in assignment.toml"
    )]
    NoSuchTool(String),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
}
