//! A program that is ready to be judged.

mod environment;
mod folder;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use environment::Environment;
pub use folder::GameFolders;

use crate::process::{Launch, Screen, sandbox};
use crate::support::scratch::ScratchError;
use folder::GameFolder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Sandboxed,
    Unconfined,
}

#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    environment: Environment,
    /// `None` for the user's own command, which runs where they are.
    folders: Option<Arc<GameFolders>>,
    /// What it may read; `None` is no sandbox.
    readable: Option<Vec<PathBuf>>,
    address_space: Option<u64>,
}

/// How to start one run, and the folder that lasts as long as the run.
pub struct Run {
    pub launch: Launch,
    _folder: Option<GameFolder>,
}

impl Program {
    /// An executable or a script that somebody handed in.
    pub fn submitted(path: &Path, trust: Trust) -> Program {
        let readable = || match crate::support::files::is_script(path) {
            true => sandbox::for_script(path),
            false => sandbox::for_executable(path),
        };
        Program {
            path: path.to_owned(),
            arguments: Vec::new(),
            environment: Environment::plain(),
            folders: Some(Arc::default()),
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

    /// A program that the assignment names, to run a submission with.
    pub fn interpreted(path: &Path, trust: Trust) -> Program {
        let readable =
            (trust == Trust::Sandboxed).then(|| sandbox::for_interpreter(path));
        Program { readable, ..Program::submitted(path, Trust::Unconfined) }
    }

    /// Makes it show each prompt before it reads, where its language allows.
    pub fn unbuffered(mut self) -> Program {
        if let Ok(stdbuf) = which::which("stdbuf") {
            let program = std::mem::replace(&mut self.path, stdbuf);
            self.arguments.splice(..0, ["-o0".into(), program.into()]);
        }
        self.with_variable("PYTHONUNBUFFERED", "1")
            .with_variable("PYTHONDONTWRITEBYTECODE", "1")
    }

    /// Changes nothing for the user's own command.
    pub fn playing_in(self, folders: Arc<GameFolders>) -> Program {
        Program { folders: self.folders.map(|_| folders), ..self }
    }

    pub fn with_environment(self, environment: Environment) -> Program {
        Program { environment, ..self }
    }

    /// The user's own command. Unconfined, it runs as it would in their shell.
    pub fn command(
        path: PathBuf,
        arguments: &[OsString],
        trust: Trust,
    ) -> Program {
        if trust == Trust::Unconfined {
            let program = Program::submitted(&path, trust)
                .with_arguments(arguments)
                .with_environment(Environment::of_user());
            return Program { folders: None, ..program };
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
        self.environment.set(name, value);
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
        let own = self.folders.as_ref().map(GameFolders::take).transpose()?;
        let environment = self.environment.clone();
        let (folder, environment) = match own.as_ref().map(GameFolder::path) {
            Some(own) => (own, environment.at_home_in(own)),
            None => (Path::new("."), environment),
        };
        let given =
            self.folders.as_ref().map(|it| it.given()).unwrap_or_default();
        let confine = |readable: &Vec<_>| {
            sandbox::game(readable, given, self.address_space, time)
        };
        let launch = Launch {
            program: self.path.clone(),
            arguments: self.arguments.clone(),
            environment: environment.into_variables(),
            folder: folder.to_owned(),
            screen,
            confinement: self.readable.as_ref().map(confine),
            is_users_own: own.is_none(),
        };
        Ok(Run { launch, _folder: own })
    }
}
