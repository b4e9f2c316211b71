//! The reasons why gridjudge cannot judge. None counts against a program:
//! what a program does wrong is a finding, and has another type.

use std::io;
use std::path::PathBuf;

use crate::assignment::AssignmentError;
use crate::cpp::CompilerError;
use crate::process::ProcessError;
use crate::scratch::ScratchError;
use crate::upload::UploadError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Upload(#[from] UploadError),
    #[error(transparent)]
    Compiler(#[from] CompilerError),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
    #[error(
        "cannot find the command `{0}`. Check its spelling; a program in this \
         folder is written `./{0}`, and must be executable"
    )]
    NoSuchCommand(String),
    #[error(
        "there is no case or transcript file `{name}`. `gridjudge cases \
         {assignment}` lists the cases"
    )]
    NoSuchCase { name: String, assignment: String },
    #[error(
        "cannot write {}: {cause}. Choose a place that you can write to",
        path.display()
    )]
    Write { path: PathBuf, cause: io::Error },
    #[error("the assignment has no transcripts. Leave out --transcripts-only")]
    NothingToPlay,
    #[error("cannot start the jobs: {0}. Try a smaller --jobs")]
    Jobs(#[from] rayon::ThreadPoolBuildError),
}
