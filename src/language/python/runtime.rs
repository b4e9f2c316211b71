//! What Python needs of its surroundings, and what it says when it fails.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::interpreter::PYTHON;
use super::{Python, pinning};
use crate::language::Uncaught;
use crate::process::program::Environment;
use crate::process::{Runtime, sandbox};

pub const SEARCH_PATH: &str = "PYTHONPATH";
const USER_BASE: &str = "PYTHONUSERBASE";
const VIRTUAL_ENVIRONMENT: &str = "pyvenv.cfg";
const TRACEBACK: &str = "Traceback (most recent call last):";

impl Runtime for Python {
    /// Otherwise the order of a set would change from run to run.
    fn make_repeatable(&self, environment: &mut Environment) {
        environment.set("PYTHONHASHSEED", "0");
    }

    fn make_unicode(&self, environment: &mut Environment) {
        environment.set("PYTHONUTF8", "1");
    }

    fn make_unbuffered(&self, environment: &mut Environment) {
        environment.set("PYTHONUNBUFFERED", "1");
        environment.set("PYTHONDONTWRITEBYTECODE", "1");
    }

    fn command(&self) -> Option<&'static str> {
        Some("python")
    }

    fn pin(&self, environment: &mut Environment, _: &Path) -> Option<PathBuf> {
        pinning::pin(environment)
    }

    fn search_path(&self) -> Option<&'static str> {
        Some(SEARCH_PATH)
    }

    fn add_teachers_libraries(
        &self,
        environment: &mut Environment,
    ) -> Vec<PathBuf> {
        // A script in a subfolder may import the provided modules.
        environment.add_to(SEARCH_PATH, ".".as_ref());
        let mut folders = environment.pass_on_paths(SEARCH_PATH);
        let in_home = env::home_dir().map(|home| home.join(".local"));
        if let Some(base) =
            env::var_os(USER_BASE).map(PathBuf::from).or(in_home)
        {
            folders.push(base.join("lib"));
            environment.set(USER_BASE, base);
        }
        folders
    }

    fn system_settings(&self) -> Option<&'static str> {
        Some("python")
    }

    /// A virtual environment has only some parts, and says where the rest are.
    fn installed_parts(&self, programs: &Path) -> Vec<PathBuf> {
        let [hooks, settings] = ["pyenv.d", VIRTUAL_ENVIRONMENT]
            .map(|name| programs.with_file_name(name));
        let text = fs::read_to_string(&settings).unwrap_or_default();
        let home = text.lines().find_map(|line| {
            let (key, value) = line.split_once('=')?;
            (key.trim() == "home").then(|| Path::new(value.trim()))
        });
        let real = home.and_then(|home| home.join(PYTHON).canonicalize().ok());
        let bases =
            home.into_iter().chain(real.as_deref().and_then(Path::parent));
        bases.flat_map(sandbox::parts_beside).chain([hooks, settings]).collect()
    }

    fn out_of_threads(&self) -> Option<&'static str> {
        Some("can't start new thread")
    }
}

pub fn uncaught_error(stderr: &str) -> Option<Uncaught> {
    let (_, traceback) = stderr.rsplit_once(TRACEBACK)?;
    let mut lines = traceback.lines().skip(1);
    let frames = lines.clone().take_while(|line| line.starts_with(' '));
    let own = frames.filter_map(|line| {
        let frame = line.trim_start().strip_prefix("File \"")?;
        let (file, rest) = frame.split_once("\", line ")?;
        let is_library = file.starts_with('<') || file.contains("/lib/python");
        let number = rest.split(',').next()?.parse().ok()?;
        (!is_library).then_some((file.trim_start_matches("./"), number))
    });
    let place = own.last();
    Uncaught::new(lines.find(|line| !line.starts_with(' '))?, place)
}
