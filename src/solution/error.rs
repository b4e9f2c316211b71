//! Why nothing could be built, through no fault of the submission.

use crate::process::ProcessError;
use crate::support::scratch::ScratchError;

pub type Result<T, E = SolutionError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum SolutionError {
    #[error(
        "cannot find the compiler `{0}`. Install it (on Debian and Ubuntu: \
         `sudo apt install g++`), or judge a program that is already built"
    )]
    NoCompiler(String),
    #[error(
        "the compiler cannot build even an empty program, so this is no fault \
         of the submission. Run `gridjudge doctor`, and check the flags in \
         assignment.toml. It said:\n{0}"
    )]
    BrokenCompiler(String),
    #[error(
        "cannot find Java's compiler, `javac`, with `java` beside it. Install \
         a JDK (on Debian and Ubuntu: `sudo apt install \
         default-jdk-headless`); a JRE is not enough"
    )]
    NoJdk,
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
