//! A program that is ready to be judged.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::{Launch, Screen};
use crate::sandbox;
use crate::scratch::{ScratchError, WorkingFolder};
use crate::upload;

/// What a submission may see of the environment. The rest may hold secrets,
/// and would make its behaviour depend on who runs it.
const PASSED_ON: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Sandboxed,
    Unconfined,
}

#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    /// Where it runs; `None` is an empty folder for each game.
    folder: Option<PathBuf>,
    /// What it may read; `None` is no sandbox.
    readable: Option<Vec<PathBuf>>,
    address_space: Option<u64>,
}

/// How to start one run, and the folder that lasts as long as the run.
pub struct Run {
    pub launch: Launch,
    _folder: Option<WorkingFolder>,
}

impl Program {
    /// An executable or a script that somebody handed in.
    pub fn submitted(path: &Path, trust: Trust) -> Program {
        let readable = || match upload::is_script(path) {
            true => sandbox::for_script(path),
            false => sandbox::for_executable(path),
        };
        Program {
            path: path.to_owned(),
            arguments: Vec::new(),
            environment: plain_environment(),
            folder: None,
            readable: (trust == Trust::Sandboxed).then(readable),
            address_space: None,
        }
    }

    /// A plain C++ build, which reserves no more memory than it uses.
    pub fn built(path: &Path, trust: Trust) -> Program {
        Program {
            address_space: Some(sandbox::ADDRESS_SPACE),
            ..Program::submitted(path, trust)
        }
    }

    /// The user's own command. Unconfined, it runs as it would in their shell.
    pub fn command(
        path: PathBuf,
        arguments: &[OsString],
        trust: Trust,
    ) -> Program {
        if trust == Trust::Unconfined {
            let (environment, folder) =
                (env::vars_os().collect(), Some(".".into()));
            let program =
                Program::submitted(&path, trust).with_arguments(arguments);
            return Program { environment, folder, ..program };
        }
        // It runs in another folder, and may read the files that it names.
        let as_file = |word: &OsString| Path::new(word).canonicalize().ok();
        let whole =
            |word: &OsString| as_file(word).map_or(word.clone(), Into::into);
        let path = std::path::absolute(&path).unwrap_or(path);
        let mut readable = sandbox::for_script(&path);
        readable.extend(arguments.iter().filter_map(as_file));
        let arguments = arguments.iter().map(whole).collect();
        Program {
            arguments,
            readable: Some(readable),
            ..Program::submitted(&path, trust)
        }
    }

    pub fn with_arguments(
        mut self,
        arguments: &[impl Into<OsString> + Clone],
    ) -> Program {
        self.arguments = arguments.iter().cloned().map(Into::into).collect();
        self
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Program {
        self.environment.push((name.into(), value.into()));
        self
    }

    pub fn also_reading(mut self, paths: &[PathBuf]) -> Program {
        if let Some(readable) = &mut self.readable {
            readable.extend_from_slice(paths);
        }
        self
    }

    pub fn is_sandboxed(&self) -> bool {
        self.readable.is_some()
    }

    pub fn prepare(
        &self,
        screen: Screen,
        time: Duration,
    ) -> Result<Run, ScratchError> {
        let mut environment = self.environment.clone();
        let (folder, own) = match &self.folder {
            Some(folder) => (folder.clone(), None),
            None => {
                let own = WorkingFolder::take()?;
                environment.push(("TMPDIR".into(), own.path().into()));
                (own.path().to_owned(), Some(own))
            }
        };
        let confine = |readable: &Vec<_>| {
            sandbox::game(readable, self.address_space, time)
        };
        let launch = Launch {
            program: self.path.clone(),
            arguments: self.arguments.clone(),
            environment,
            folder,
            screen,
            confinement: self.readable.as_ref().map(confine),
        };
        Ok(Run { launch, _folder: own })
    }
}

pub fn plain_environment() -> Vec<(OsString, OsString)> {
    let passed = |name: &&str| Some((name.into(), env::var_os(name)?));
    PASSED_ON.iter().filter_map(passed).collect()
}
