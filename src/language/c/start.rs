//! The library that machine code is started through. It fills the stack, and
//! can make the program a server, which runs many tests for one start.
//!
//! Python and Java have no server. The order of a set of objects follows their
//! addresses, and those cannot be the same there as on an ordinary start.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::preloaded::{self, AHEAD_OF_SANITIZER, loads_glibc};
use crate::process::program::Program;

/// Compiles the library ahead of its first use.
pub fn prepare() {
    library();
}

/// The program as it is, if it cannot take the library.
pub fn through_library(program: Program) -> Program {
    let fits = program.bare_executable().is_some_and(loads_glibc);
    let (options, option) = AHEAD_OF_SANITIZER;
    match fits.then(library).flatten() {
        Some(library) => {
            program.started_through(library).adding_to_variable(options, option)
        }
        None => program,
    }
}

fn library() -> Option<&'static Path> {
    static BUILT: OnceLock<Option<PathBuf>> = OnceLock::new();
    let build = || preloaded::build("start", include_str!("start.c"));
    BUILT.get_or_init(build).as_deref()
}
