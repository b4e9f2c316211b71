//! The variables that a program starts with. They are the same for the
//! reference and for every submission, whoever runs gridjudge.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// What a submission may see of the user's environment. The rest may hold
/// secrets, and would make its behaviour depend on who runs it.
const PASSED_ON: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"];
/// Otherwise the order of a Python set would change from run to run.
const HASH_SEED: (&str, &str) = ("PYTHONHASHSEED", "0");
const FIXED: [(&str, &str); 4] =
    [("LANG", "C.UTF-8"), ("PYTHONUTF8", "1"), ("USER", "student"), HASH_SEED];
/// Where a teacher's own tools find their libraries.
const LIBRARIES: [&str; 4] =
    ["PYTHONPATH", "CLASSPATH", "JAVA_HOME", "NODE_PATH"];
const USER_BASE: &str = "PYTHONUSERBASE";

#[derive(Clone)]
pub struct Environment(BTreeMap<OsString, OsString>);

impl Environment {
    pub fn plain() -> Environment {
        let fixed = FIXED.map(|(name, value)| (name.into(), value.into()));
        Environment(fixed.into()).passing_on(&PASSED_ON)
    }

    /// The user's own, for their own command.
    pub fn of_user() -> Environment {
        let seed = (HASH_SEED.0.into(), HASH_SEED.1.into());
        Environment([seed].into_iter().chain(env::vars_os()).collect())
    }

    /// Returns the folders that those libraries are in.
    pub fn add_teachers_libraries(&mut self) -> Vec<PathBuf> {
        let in_home = env::home_dir().map(|home| home.join(".local"));
        let user_base = env::var_os(USER_BASE).map(PathBuf::from).or(in_home);
        let mut folders = Vec::new();
        if let Some(base) = user_base {
            folders.push(base.join("lib"));
            self.set(USER_BASE, base);
        }
        // A script in a subfolder may import the provided modules.
        self.add_to("PYTHONPATH", ".".as_ref());
        for name in LIBRARIES {
            let Some(paths) = env::var_os(name) else { continue };
            folders.extend(env::split_paths(&paths));
            self.add_to(name, &paths);
        }
        folders.retain(|folder| folder.is_absolute());
        folders
    }

    /// Lets Python and Java find what is in the user's folder from another.
    pub fn finding_modules_here(mut self) -> Environment {
        let here = env::current_dir().unwrap_or_default();
        for name in ["PYTHONPATH", "CLASSPATH"] {
            let theirs = env::var_os(name);
            let theirs = theirs.iter().flat_map(env::split_paths);
            let paths = env::join_paths(theirs.chain([here.clone()]));
            self.set(name, paths.unwrap_or_default());
        }
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.0.insert(name.into(), value.into());
    }

    pub fn add_to(&mut self, name: &str, value: &OsStr) {
        let list = self.0.entry(name.into()).or_default();
        if !list.is_empty() {
            list.push(if cfg!(windows) { ";" } else { ":" });
        }
        list.push(value);
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(OsStr::new(name))
    }

    /// Makes the folder its home, and its place for temporary files.
    pub fn at_home_in(mut self, folder: &Path) -> Environment {
        self.set("HOME", folder);
        self.set("TMPDIR", folder);
        // Java reads neither.
        let folder = folder.display();
        self.set(
            "JAVA_TOOL_OPTIONS",
            format!("-Duser.home=\"{folder}\" -Djava.io.tmpdir=\"{folder}\""),
        );
        self
    }

    pub fn into_variables(self) -> Vec<(OsString, OsString)> {
        self.0.into_iter().collect()
    }

    fn passing_on(mut self, names: &[&str]) -> Environment {
        for name in names {
            self.0.extend(env::var_os(name).map(|value| (name.into(), value)));
        }
        self
    }
}
