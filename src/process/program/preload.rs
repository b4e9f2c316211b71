//! The libraries that are loaded into a program ahead of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::Program;
use crate::process::StackFill;

/// Tells the library in `language/c/start.c` what to do.
const START: &str = "GRIDJUDGE_START";

/// What `stdbuf -o0` sets. Starting a program through that would give the
/// program its path as its name.
static UNBUFFERING: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let asked = which::which("stdbuf").ok().and_then(|stdbuf| {
        let arguments = ["-o0", "/usr/bin/env"];
        Command::new(stdbuf).args(arguments).env_clear().output().ok()
    });
    let said = asked.map(|output| output.stdout).unwrap_or_default();
    let variable = |line: &str| {
        line.split_once('=').map(|(name, value)| (name.into(), value.into()))
    };
    String::from_utf8_lossy(&said).lines().filter_map(variable).collect()
});

impl Program {
    /// Makes it show each prompt before it reads, where its language allows.
    pub fn unbuffered(mut self) -> Program {
        for (name, value) in UNBUFFERING.iter() {
            self = self.adding_to_variable(name, value);
            if value.starts_with('/') {
                self = self.also_reading(&[PathBuf::from(value)]);
            }
        }
        for runtime in self.environment.runtimes {
            runtime.make_unbuffered(&mut self.environment);
        }
        self
    }

    pub fn started_through(self, library: &Path) -> Program {
        self.also_reading(&[library.to_owned()])
            .adding_to_variable("LD_PRELOAD", library)
            // Looking a function up at its first call would mark the stack.
            .with_variable("LD_BIND_NOW", "1")
            .with_variable(START, &StackFill::ZEROS.to_string())
    }

    /// Whether it is started through the library, and so can be a server too.
    pub fn takes_stack_fill(&self) -> bool {
        self.environment.has(START)
    }

    pub fn with_stack(&self, stack: StackFill) -> Program {
        match self.takes_stack_fill() {
            true => self.clone().with_variable(START, &stack.to_string()),
            false => self.clone(),
        }
    }

    pub(in crate::process) fn as_server(&self) -> Program {
        match &self.server_arguments {
            Some(arguments) => self.clone().with_arguments(arguments),
            None => self.clone().with_variable(START, "serve"),
        }
    }
}
