//! A program that is ready to be judged.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::process::{Launch, Screen};
use crate::scratch::{self, ScratchError};

/// What a submission may see of the environment. The rest may hold secrets,
/// and would make its behaviour depend on who runs it.
const PASSED_ON: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"];

pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    /// Where it runs; `None` is a new, empty folder for each game.
    folder: Option<PathBuf>,
}

/// How to start one run, and the folder that lasts as long as the run.
pub struct Run {
    pub launch: Launch,
    _folder: Option<TempDir>,
}

impl Program {
    /// An executable that somebody handed in, or that was built from sources.
    pub fn submitted(path: &Path) -> Program {
        Program {
            path: path.to_owned(),
            arguments: Vec::new(),
            environment: plain_environment(),
            folder: None,
        }
    }

    /// The user's own command, which runs as it would in their shell.
    pub fn command(path: PathBuf, arguments: &[OsString]) -> Program {
        Program {
            path,
            arguments: arguments.to_vec(),
            environment: env::vars_os().collect(),
            folder: Some(".".into()),
        }
    }

    pub fn prepare(&self, screen: Screen) -> Result<Run, ScratchError> {
        let (folder, fresh) = match &self.folder {
            Some(folder) => (folder.clone(), None),
            None => {
                let fresh = scratch::folder()?;
                (fresh.path().to_owned(), Some(fresh))
            }
        };
        let launch = Launch {
            program: self.path.clone(),
            arguments: self.arguments.clone(),
            environment: self.environment.clone(),
            folder,
            screen,
        };
        Ok(Run { launch, _folder: fresh })
    }
}

pub fn plain_environment() -> Vec<(OsString, OsString)> {
    let passed = |name: &&str| Some((name.into(), env::var_os(name)?));
    PASSED_ON.iter().filter_map(passed).collect()
}
