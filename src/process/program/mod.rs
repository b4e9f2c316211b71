//! A program that is ready to be judged.

mod driver;
mod environment;
mod folder;
mod pinning;
mod preload;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use driver::{Driver, WAITING};
pub use environment::Environment;
pub use folder::{RunFolders, folder_holding};

use crate::dialogue::transcript::{Setup, TextFile};
use crate::process::{Launch, Runtimes, Screen, sandbox};
use crate::support::scratch::ScratchError;
use folder::RunFolder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Sandboxed,
    Unconfined,
}

/// Whose surroundings a program runs in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Harness,
    /// Their own command runs where they are, with their home and `ulimit`s.
    User,
    /// The same, in a new folder, so that no file of theirs is overwritten.
    UserElsewhere,
}

#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    /// What it is told that it is called, in place of its path.
    name: Option<String>,
    arguments: Vec<OsString>,
    environment: Environment,
    folders: Arc<RunFolders>,
    owner: Owner,
    /// What it may read; `None` is no sandbox.
    readable: Option<Vec<PathBuf>>,
    address_space: Option<u64>,
    drivers: Vec<Arc<Driver>>,
    /// Its interpreter is a server if it is given these in place of the others.
    server_arguments: Option<Vec<OsString>>,
}

/// How to start one run, and the folder that lasts as long as the run.
pub struct Run {
    pub launch: Launch,
    folder: Option<RunFolder>,
}

impl Run {
    /// The names of the files that it has made or changed.
    pub fn written(&self) -> Vec<String> {
        let written = self.folder.iter().flat_map(RunFolder::written);
        written.map(|(name, _)| name).collect()
    }

    /// The start of such a file. Call this only once the program has ended.
    pub fn read(&self, name: &str, most: usize) -> Option<Vec<u8>> {
        self.folder.as_ref()?.read(name, most)
    }

    /// Makes its folder that of a new run with these files, while the program
    /// goes on. False if that cannot be done.
    pub fn start_again_with(&self, files: &[TextFile]) -> bool {
        self.folder.as_ref().is_some_and(|folder| {
            folder.remove_new_files()
                && files.iter().all(|file| folder.add_new(file).is_ok())
        })
    }

    pub(super) fn folder(&self) -> Option<&RunFolder> {
        self.folder.as_ref()
    }
}

impl Program {
    /// An executable or a script that somebody handed in.
    pub fn submitted(path: &Path, trust: Trust, runtimes: Runtimes) -> Program {
        let readable = || match crate::support::files::is_script(path) {
            true => sandbox::for_script(path, runtimes),
            false => sandbox::for_executable(path),
        };
        Program {
            path: path.to_owned(),
            name: None,
            arguments: Vec::new(),
            environment: Environment::plain(runtimes),
            folders: Arc::default(),
            owner: Owner::Harness,
            readable: (trust == Trust::Sandboxed).then(readable),
            address_space: None,
            drivers: Vec::new(),
            server_arguments: None,
        }
    }

    /// Plain machine code, which reserves no more memory than it uses.
    pub fn built(path: &Path, trust: Trust, runtimes: Runtimes) -> Program {
        Program {
            address_space: Some(sandbox::ADDRESS_SPACE),
            ..Program::submitted(path, trust, runtimes)
        }
    }

    /// A program that the assignment names, to run a submission with.
    pub fn interpreted(
        path: &Path,
        trust: Trust,
        runtimes: Runtimes,
    ) -> Program {
        let readable = (trust == Trust::Sandboxed)
            .then(|| sandbox::for_interpreter(path, runtimes));
        Program {
            readable,
            ..Program::submitted(path, Trust::Unconfined, runtimes)
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Only machine code can be told. A script goes by the path of its file.
    pub fn named(self, name: &str) -> Program {
        Program { name: Some(name.into()), ..self }
    }

    pub fn running_in(self, folders: Arc<RunFolders>) -> Program {
        Program { folders, ..self }
    }

    /// The same program, with these files taken out of its folder.
    pub fn without_files(&self, paths: &[&str]) -> Program {
        self.clone().running_in(self.folders.without(paths))
    }

    pub fn with_environment(self, environment: Environment) -> Program {
        Program { environment, ..self }
    }

    /// The user's own command. Unconfined, it runs as it would in their shell.
    pub fn command(
        path: PathBuf,
        arguments: &[OsString],
        trust: Trust,
        runtimes: Runtimes,
    ) -> Program {
        if trust == Trust::Unconfined {
            let program = Program::submitted(&path, trust, runtimes)
                .with_arguments(arguments)
                .with_environment(Environment::of_user(runtimes));
            return Program { owner: Owner::User, ..program };
        }
        // It runs in another folder, and may read the files that it names.
        let as_file = |word: &OsString| Path::new(word).canonicalize().ok();
        let whole =
            |word: &OsString| as_file(word).map_or(word.clone(), Into::into);
        let path = std::path::absolute(&path).unwrap_or(path);
        let mut readable = sandbox::for_script(&path, runtimes);
        readable.extend(arguments.iter().filter_map(as_file));
        let arguments = arguments.iter().map(whole).collect();
        Program {
            arguments,
            readable: Some(readable),
            ..Program::submitted(&path, trust, runtimes)
        }
    }

    /// The same program, made to run in a folder of its own.
    pub fn moved_to_own_folder(&self) -> Program {
        if self.owner != Owner::User {
            return self.clone();
        }
        let whole = |word: &OsString| {
            let path = std::path::absolute(word).ok().filter(|it| it.exists());
            path.map_or(word.clone(), Into::into)
        };
        Program {
            path: whole(&self.path.clone().into()).into(),
            arguments: self.arguments.iter().map(whole).collect(),
            environment: self.environment.clone().finding_modules_here(),
            owner: Owner::UserElsewhere,
            ..self.clone()
        }
    }

    pub fn with_arguments(
        mut self,
        arguments: &[impl Into<OsString> + Clone],
    ) -> Program {
        self.arguments = arguments.iter().cloned().map(Into::into).collect();
        self
    }

    pub fn serving_with(self, arguments: Vec<OsString>) -> Program {
        Program { server_arguments: Some(arguments), ..self }
    }

    pub fn can_serve(&self) -> bool {
        self.server_arguments.is_some() || self.takes_stack_fill()
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Program {
        self.environment.set(name, value);
        self
    }

    /// Adds to a variable that is a list of paths.
    pub fn adding_to_variable(
        mut self,
        name: &str,
        value: impl AsRef<OsStr>,
    ) -> Program {
        self.environment.add_to(name, value.as_ref());
        self
    }

    /// Lets the teacher's own program find the teacher's libraries.
    pub fn with_teachers_libraries(mut self) -> Program {
        let folders = self.environment.add_teachers_libraries();
        self.also_reading(&folders)
    }

    pub fn also_reading(mut self, paths: &[PathBuf]) -> Program {
        if let Some(readable) = &mut self.readable {
            readable.extend_from_slice(paths);
        }
        self
    }

    /// Its file, if that is machine code that starts with nothing added.
    pub fn bare_executable(&self) -> Option<&Path> {
        let is_bare = self.owner == Owner::Harness
            && self.arguments.is_empty()
            && !crate::support::files::is_script(&self.path);
        is_bare.then_some(&self.path)
    }

    pub fn readable(&self) -> &[PathBuf] {
        self.readable.as_deref().unwrap_or_default()
    }

    pub fn is_sandboxed(&self) -> bool {
        self.readable.is_some()
    }

    pub fn prepare(
        &self,
        screen: Screen,
        time: Duration,
    ) -> Result<Run, ScratchError> {
        self.prepare_for(&Setup::default(), screen, time)
    }

    /// With a test's own arguments, files, clock and seed.
    pub fn prepare_for(
        &self,
        setup: &Setup,
        screen: Screen,
        time: Duration,
    ) -> Result<Run, ScratchError> {
        let driver = self.driver_for(setup);
        let (path, arguments) = driver
            .map_or((&self.path, &self.arguments), |it| {
                (&it.path, &it.arguments)
            });
        let mut own = (self.owner != Owner::User)
            .then(|| self.folders.take())
            .transpose()?;
        let mut given = self.folders.given();
        if let Some(own) = &mut own {
            for file in
                setup.files.iter().chain(driver.iter().flat_map(|it| &it.files))
            {
                own.add(file)?;
                given.bytes += file.text.len() as u64;
                given.files += 1;
            }
        }
        let folder = own.as_ref().map_or(Path::new("."), RunFolder::path);
        let mut environment = match self.owner {
            Owner::Harness => self.environment.clone().at_home_in(folder),
            Owner::User | Owner::UserElsewhere => self.environment.clone(),
        };
        let pin = |pinned| environment.pin(pinned, path, arguments);
        let hooks = setup.pinned.map(pin).unwrap_or_default();
        let added = setup.arguments.iter().map(Into::into);
        let confine = |readable: &Vec<_>| {
            let own = driver.map_or(&[][..], |it| &it.readable);
            sandbox::test(
                &[&readable[..], own, &hooks].concat(),
                given,
                self.address_space,
                time,
            )
        };
        // From there, it finds the files of this test beside itself.
        let copy = self.folders.copy_of(path);
        let launch = Launch {
            program: copy.unwrap_or_else(|| path.clone()),
            name: self.name.clone(),
            arguments: arguments.iter().cloned().chain(added).collect(),
            runtimes: environment.runtimes,
            environment: environment.into_variables(),
            folder: folder.to_owned(),
            screen,
            confinement: self.readable.as_ref().map(confine),
            is_users_own: self.owner != Owner::Harness,
        };
        Ok(Run { launch, folder: own })
    }
}
