//! The reasons why gridjudge cannot judge. None counts against a program:
//! what a program does wrong is a finding, and has another type.

use std::io;
use std::path::PathBuf;

use crate::assignment::AssignmentError;
use crate::class::ClassError;
use crate::process::ProcessError;
use crate::solution::CompilerError;
use crate::support::scratch::ScratchError;
use crate::upload::UploadError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Class(#[from] ClassError),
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
    #[error(
        "there are no games to play. Leave out --transcripts-only, or use \
         `gridjudge grade` if the assignment is only a rubric"
    )]
    NothingToPlay,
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
        "tests/functions.cpp has no test of `{0}`. Correct the name in the \
         rubric, or add a test"
    )]
    NoFunctionTest(String),
    #[error("the reference {0}")]
    Reference(String),
    #[error(
        "a program that the assignment needs is missing: {0}. Install it, or \
         correct [build] in assignment.toml"
    )]
    NoSuchTool(String),
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Time(String),
    #[error("{} is not empty. Name a new folder", .0.display())]
    NotEmpty(PathBuf),
    #[error("cannot start the jobs: {0}. Try a smaller --jobs")]
    Jobs(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub fn usage(cause: impl ToString) -> Error {
        Error::Usage(cause.to_string())
    }
}
