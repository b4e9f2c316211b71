//! C++ submissions: finds the solution among an upload's files, and builds it.

mod build;
mod compiler;
mod names;
mod solution;

pub use build::{Built, build};
pub use compiler::{Compiler, CompilerError};
pub use solution::Solution;
