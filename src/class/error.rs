//! Why a class, or one student of it, could not be graded.

use std::path::{Path, PathBuf};

use super::cohort::Student;
use crate::assignment::AssignmentError;
use crate::grade::GradeError;
use crate::support::save::SaveError;
use crate::support::scratch::ScratchError;
use crate::upload::UploadError;

pub type Result<T, E = ClassError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
    #[error("{}:{line}: {problem}", path.display())]
    Line { path: PathBuf, line: u64, problem: String },
    #[error(
        "there is no source file, but the platform's text box seems to have \
         code in it. Save that as a file and give it as `path` in a roster, or \
         mark it by hand"
    )]
    OnlyInTextBox,
    #[error("cannot start the jobs: {0}. Try a smaller --jobs")]
    Jobs(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
    #[error(transparent)]
    Upload(#[from] UploadError),
}

impl ClassError {
    pub fn about(
        path: impl Into<PathBuf>,
        problem: impl ToString,
    ) -> ClassError {
        ClassError::File { path: path.into(), problem: problem.to_string() }
    }

    pub fn lost_result(out: &Path, student: &Student) -> ClassError {
        let problem = format!(
            "the stored result of {student} is missing or damaged. Copy the \
             results folder whole, or run `gridjudge class` again"
        );
        ClassError::about(out, problem)
    }
}
