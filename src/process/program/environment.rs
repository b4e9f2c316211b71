//! The variables that a program starts with. They are the same for the
//! reference and for every submission, whoever runs gridjudge.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::process::Runtimes;

/// What a submission may see of the user's environment. The rest may hold
/// secrets, and would make its behaviour depend on who runs it.
const PASSED_ON: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"];
const FIXED: [(&str, &str); 2] = [("LANG", "C.UTF-8"), ("USER", "student")];

#[derive(Clone)]
pub struct Environment {
    variables: BTreeMap<OsString, OsString>,
    pub runtimes: Runtimes,
}

impl Environment {
    pub fn plain(runtimes: Runtimes) -> Environment {
        let mut plain = Environment::repeatable(runtimes);
        FIXED.iter().for_each(|(name, value)| plain.set(name, value));
        runtimes.iter().for_each(|runtime| runtime.make_unicode(&mut plain));
        for name in PASSED_ON {
            env::var_os(name).inspect(|value| plain.set(name, value));
        }
        plain
    }

    /// The user's own, for their own command.
    pub fn of_user(runtimes: Runtimes) -> Environment {
        let mut own = Environment::repeatable(runtimes);
        own.variables.extend(env::vars_os());
        own
    }

    fn repeatable(runtimes: Runtimes) -> Environment {
        let mut empty = Environment { variables: BTreeMap::new(), runtimes };
        runtimes.iter().for_each(|runtime| runtime.make_repeatable(&mut empty));
        empty
    }

    /// Returns the folders that those libraries are in.
    pub fn add_teachers_libraries(&mut self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for runtime in self.runtimes {
            folders.extend(runtime.add_teachers_libraries(self));
        }
        folders.retain(|folder| folder.is_absolute());
        folders
    }

    /// Adds the user's own list of paths to a variable, and returns it.
    pub fn pass_on_paths(&mut self, name: &str) -> Vec<PathBuf> {
        let Some(paths) = env::var_os(name) else { return Vec::new() };
        self.add_to(name, &paths);
        env::split_paths(&paths).collect()
    }

    /// Lets a program find the modules in the user's folder from another.
    pub fn finding_modules_here(mut self) -> Environment {
        let here = env::current_dir().unwrap_or_default();
        let runtimes = self.runtimes.iter();
        for name in runtimes.filter_map(|runtime| runtime.search_path()) {
            let theirs = env::var_os(name);
            let theirs = theirs.iter().flat_map(env::split_paths);
            let paths = env::join_paths(theirs.chain([here.clone()]));
            self.set(name, paths.unwrap_or_default());
        }
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.insert(name.into(), value.into());
    }

    pub fn add_to(&mut self, name: &str, value: &OsStr) {
        let list = self.variables.entry(name.into()).or_default();
        if !list.is_empty() {
            list.push(if cfg!(windows) { ";" } else { ":" });
        }
        list.push(value);
    }

    pub fn put_first(&mut self, name: &str, value: &OsStr) {
        let rest = self.variables.insert(name.into(), value.into());
        if let Some(rest) = rest.filter(|rest| !rest.is_empty()) {
            self.add_to(name, &rest);
        }
    }

    /// Adds to a variable that is a command line.
    pub fn add_option(&mut self, name: &str, option: &str) {
        let line = self.variables.entry(name.into()).or_default();
        line.push(format!(" {option}"));
    }

    pub fn has(&self, name: &str) -> bool {
        self.variables.contains_key(OsStr::new(name))
    }

    /// Makes the folder its home, and its place for temporary files.
    pub fn at_home_in(mut self, folder: &Path) -> Environment {
        self.set("HOME", folder);
        self.set("TMPDIR", folder);
        for runtime in self.runtimes {
            runtime.make_at_home(&mut self, folder);
        }
        self
    }

    pub fn into_variables(self) -> Vec<(OsString, OsString)> {
        self.variables.into_iter().collect()
    }
}
