//! Gives machine code the clock and the seed of a test, through `pinned.c`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::preloaded::{self, AHEAD_OF_SANITIZER, loads_glibc};
use crate::process::program::Environment;
use crate::support::files::is_script;

pub const SIGNS: &[&str] = &[
    "time(",
    "time (",
    "gettimeofday",
    "timespec_get",
    "_clock",
    "random_device",
    "getrandom",
    "getentropy",
    "arc4random",
    "getpid",
];

pub fn pin(environment: &mut Environment, program: &Path) -> Option<PathBuf> {
    static BUILT: OnceLock<Option<PathBuf>> = OnceLock::new();
    (is_script(program) || loads_glibc(program)).then_some(())?;
    let build = || preloaded::build("pinned", include_str!("pinned.c"));
    let library = BUILT.get_or_init(build).clone()?;
    let (options, option) = AHEAD_OF_SANITIZER;
    environment.add_to("LD_PRELOAD", library.as_ref());
    environment.add_to(options, option.as_ref());
    Some(library)
}
