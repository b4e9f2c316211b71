//! Why there is no grade, through no fault of the submission.

use crate::assignment::AssignmentError;
use crate::check::CheckError;
use crate::language::{FUNCTION_TESTS, SolutionError};
use crate::process::ProcessError;
use crate::support::scratch::ScratchError;
use crate::upload::UploadError;

pub type Result<T, E = GradeError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error(
        "{} is in {}, which a submission may read, since programs are \
         installed there. Move it, for example to your home folder",
        path.display(),
        folder.display()
    )]
    InReach { path: std::path::PathBuf, folder: std::path::PathBuf },
    #[error(
        "this machine has no Landlock, and a submission could read the hidden \
         tests, so nothing was graded. The course staff must make the \
         assignment's folder readable to root alone, or use Linux 5.13 or later"
    )]
    HiddenInReach,
    #[error(
        "the assignment has no [rubric]. Add one to its assignment.toml; \
         `gridjudge new` writes an example"
    )]
    NoRubric,
    #[error(
        "this machine has no Landlock, so a submission could read and change \
         your files. Grade on Linux 5.13 or later, or pass --allow-unconfined \
         inside a container that holds nothing else"
    )]
    Unconfined,
    #[error(
        "{FUNCTION_TESTS} has no test of `{0}`. Correct the name in the \
         rubric, or add a test"
    )]
    NoFunctionTest(String),
    #[error("{0}")]
    Time(String),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
    #[error(transparent)]
    Solution(#[from] SolutionError),
    #[error(transparent)]
    Upload(#[from] UploadError),
}
