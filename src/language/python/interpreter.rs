//! The machine's Python.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use crate::language::error::{Result, SolutionError};
use crate::language::{Compiler, runtimes};
use crate::process::program::{Program, Trust};
use crate::process::{Limits, Screen, Session};
use crate::support::files::is_script;

pub const PYTHON: &str = "python3";

/// The interpreter itself. A version manager's stand-in for it takes longer to
/// start than a test takes to run.
pub fn find() -> Result<PathBuf> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    let ask = || {
        let path = which::which(PYTHON).ok()?;
        // A stand-in is a script, or a link to the manager's own program.
        let real = path.canonicalize().ok()?;
        if !is_script(&real)
            && real.file_name()?.to_str()?.starts_with("python")
        {
            return std::path::absolute(path).ok();
        }
        let time = Duration::from_secs(20);
        let program = Program::command(
            path.clone(),
            &["-I", "-c", "import sys; print(sys.executable)"].map(Into::into),
            Trust::Unconfined,
            runtimes(),
        );
        let heard = Session::run(
            &program.prepare(Screen::Pipe, time).ok()?.launch,
            Limits { time, memory: 1 << 30, output: 1 << 16 },
        )
        .ok()?;
        let real =
            PathBuf::from(String::from_utf8_lossy(&heard.output.stdout).trim());
        fs::exists(&real).ok()?.then_some(real)
    };
    FOUND
        .get_or_init(ask)
        .clone()
        .ok_or_else(|| SolutionError::NoSuchTool(format!("`{PYTHON}`")))
}

pub fn version() -> Result<String> {
    Compiler::of_own(&find()?, Trust::Unconfined).version()
}
