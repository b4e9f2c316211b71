//! A program that is ready to be judged.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::Error;
use crate::process::{Launch, Screen};
use crate::scratch::{ScratchError, WorkingFolder};
use crate::upload;
use crate::{sandbox, script};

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
    /// Shown in the folder of each game, to read but not to change.
    files: Vec<PathBuf>,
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
            files: Vec::new(),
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

    /// The teacher's command. It is trusted, but each game has its own folder.
    pub fn reference(words: &[String]) -> Result<Program, Error> {
        let (name, arguments) =
            words.split_first().ok_or(Error::NothingToPlay)?;
        let path = match &name[..] {
            script::PYTHON => script::python()?,
            _ => which::which(name)
                .ok()
                .and_then(|it| std::path::absolute(it).ok())
                .ok_or_else(|| Error::NoSuchCommand(name.clone()))?,
        };
        let program = Program::command(path, &[], Trust::Unconfined)
            .with_arguments(arguments);
        Ok(Program { folder: None, ..program })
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

    /// Each game then starts with what is in this folder around it.
    pub fn beside(self, folder: &Path) -> Program {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        self.also_reading(&[folder.to_owned()])
            .linking(entries.map(|it| it.path()).collect())
    }

    pub fn with_files(self, files: Vec<PathBuf>) -> Program {
        self.also_reading(&files).linking(files)
    }

    fn linking(self, files: Vec<PathBuf>) -> Program {
        Program { files, ..self }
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
                self.files.iter().try_for_each(|it| link(it, own.path()))?;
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

fn link(file: &Path, folder: &Path) -> std::io::Result<()> {
    let to = folder.join(file.file_name().unwrap_or_default());
    #[cfg(unix)]
    return std::os::unix::fs::symlink(file, to);
    #[cfg(not(unix))]
    std::fs::copy(file, to).map(drop)
}
