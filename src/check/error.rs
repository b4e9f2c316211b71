//! Why a program could not be judged. None counts against it: what a program
//! does wrong is a finding, and has another type.

use crate::assignment::AssignmentError;
use crate::language::SolutionError;
use crate::process::ProcessError;
use crate::reference::ReferenceError;
use crate::support::scratch::ScratchError;
use crate::upload::UploadError;

pub type Result<T, E = CheckError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error(
        "there is no case or transcript file `{name}`. `gridjudge cases \
         {assignment}` lists the cases"
    )]
    NoSuchCase { name: String, assignment: String },
    #[error(
        "the test after `@` is not whole. Copy the command again, up to its \
         very end"
    )]
    CutShort,
    #[error(
        "`reference.skip` names what is no generated test: {0}. A change to \
         the examples or the reference may have taken it away. Remove that \
         from the list; `gridjudge cases` then shows the names"
    )]
    NothingToSkip(String),
    #[error(
        "there is nothing to test. Leave out --transcripts-only, or use \
         `gridjudge grade` if the assignment is only a rubric"
    )]
    NothingToPlay,
    #[error(
        "the assignment's checker has failed: {0}. It must end with status 0 \
         for a right answer, and with 1 and nothing on standard error for a \
         wrong one. It runs in the sandbox, and `compare.allow_read` names \
         what more it may read"
    )]
    BrokenChecker(String),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error(transparent)]
    Reference(#[from] ReferenceError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
    #[error(transparent)]
    Solution(#[from] SolutionError),
    #[error(transparent)]
    Upload(#[from] UploadError),
}

impl CheckError {
    /// A checker's last words may quote the test, and students read errors too.
    pub(super) fn concealed_if(self, is_of_hidden_test: bool) -> CheckError {
        match self {
            CheckError::BrokenChecker(_) if is_of_hidden_test => {
                CheckError::BrokenChecker("it was given a hidden test".into())
            }
            other => other,
        }
    }
}
