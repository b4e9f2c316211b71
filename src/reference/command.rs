//! A command of the teacher's, made to run as a submission does: from a copy,
//! in the sandbox, and under a submission's name.

use std::path::{Path, PathBuf};

use super::error::{ReferenceError, Result};
use super::neighbours::Copies;
use crate::assignment::{Assignment, is_installed, is_path};
use crate::language::{find_tool, interpreter_of, is_code, runtimes};
use crate::process::program::{Program, RunFolders, Trust};
use crate::support::files::{DataFile, is_script, write_file};
use crate::support::save::made_executable;
use crate::support::scratch::{self, ScratchError};
use crate::upload::{extension, is_program};

pub struct TeachersCommand<'a> {
    pub assignment: &'a Assignment,
    /// The paths among them are absolute, or are those of `own_files`.
    pub words: Vec<String>,
    pub own_files: Vec<DataFile>,
    /// From the assignment's folder. What is in them is used where it lies.
    pub allow_read: &'a [PathBuf],
    /// What its program is told that it is called.
    pub name: Option<String>,
}

impl TeachersCommand<'_> {
    /// Also returns the data that was copied from beside it.
    pub fn program(mut self) -> Result<(Program, Vec<DataFile>)> {
        let allowed = allowed_paths(self.assignment, self.allow_read)?;
        let mut copies = Copies::new(self.assignment);
        let mut main = None;
        for at in 0..self.words.len() {
            if self.is_copied(at, &allowed) {
                self.words[at] = copies.add_named(self.words[at].as_ref())?;
                main = main.or(Some(at));
            }
        }
        if let Some(at) = main {
            self.take_name(at, &mut copies);
        }
        let is_own_data = |file: &&DataFile| {
            is_data(&file.path) && !self.assignment.is_provided(&file.path)
        };
        let data =
            copies.neighbours.iter().filter(is_own_data).cloned().collect();
        let files = (copies.neighbours.into_iter())
            .chain(self.assignment.provided_files())
            .chain(copies.named)
            .chain(self.own_files);
        let mut program = in_folder_with(files, &self.words)?;
        if let (Some(name), Some(0)) = (&self.name, main) {
            program = program.named(name);
        }
        let program = program.with_teachers_libraries();
        let in_variables = paths_in_variables(&self.words);
        Ok((program.also_reading(&[allowed, in_variables].concat()), data))
    }

    fn is_copied(&self, at: usize, allowed: &[PathBuf]) -> bool {
        let path = Path::new(&self.words[at]);
        let has_later_path = self.words[1..].iter().any(|word| is_path(word));
        let is_interpreter = at == 0
            && is_installed(&self.words[0])
            && (has_later_path || is_installed_tool(path));
        let real = path.canonicalize().unwrap_or_default();
        path.is_absolute()
            && (real.is_file() || real.is_dir())
            && !path.starts_with("/dev")
            && !is_interpreter
            && !allowed.iter().any(|folder| real.starts_with(folder))
    }

    /// A script goes by the name of its file, so the copy gets the name.
    fn take_name(&mut self, at: usize, copies: &mut Copies) {
        let Some(name) = &self.name else { return };
        let is_found = at > 0 || name.contains('/');
        if is_found
            && extension(name.trim_start_matches("./"))
                == extension(&self.words[at][2..])
            && copies
                .rename(&self.words[at][2..], name.trim_start_matches("./"))
        {
            self.words[at].clone_from(name);
        }
    }
}

fn is_data(path: &str) -> bool {
    const BUILT: [&str; 4] = ["class", "jar", "pyc", "so"];
    !is_code(path) && !BUILT.contains(&&extension(path)[..])
}

/// Those that the command names as in `env LIBRARIES=/course/lib …`.
fn paths_in_variables(words: &[String]) -> Vec<PathBuf> {
    let values = words.iter().filter_map(|word| Some(word.split_once('=')?.1));
    let paths = values.flat_map(std::env::split_paths);
    paths.filter(|path| path.is_absolute() && path.exists()).collect()
}

/// Whether any sandboxed script could run it where it lies.
fn is_installed_tool(path: &Path) -> bool {
    crate::process::sandbox::opening_to(path, runtimes()).is_some()
}

pub fn allowed_paths(
    assignment: &Assignment,
    paths: &[PathBuf],
) -> Result<Vec<PathBuf>> {
    let real = |path: &PathBuf| {
        let found = assignment.folder.join(path).canonicalize();
        found.map_err(|_| ReferenceError::NothingToAllow(path.clone()))
    };
    paths.iter().map(real).collect()
}

/// Of two files with one path, the later is kept.
fn in_folder_with(
    files: impl Iterator<Item = DataFile>,
    words: &[String],
) -> Result<Program> {
    let folder = scratch::folder()?;
    for file in files {
        write_file(folder.path(), &file.path, &file.bytes)
            .map_err(ScratchError)?;
        made_executable(&folder.path().join(&file.path))?;
    }
    let own = words[0].strip_prefix("./");
    let mut words = words.to_vec();
    if let Some(own) = own {
        let path = folder.path().join(own);
        match interpreter_of(&path) {
            Some(interpreter) => words.insert(0, interpreter.into()),
            None => words[0] = path.to_string_lossy().into(),
        }
    }
    crate::process::wait_for_starts();
    let program = found(&words, Trust::Sandboxed)?;
    // A submission does not find its own executable in its folder either.
    let executable = own.filter(|_| {
        is_program(words[0].as_ref()) && !is_script(words[0].as_ref())
    });
    let program = program.running_in(RunFolders::copying(folder));
    Ok(executable.map_or(program.clone(), |it| program.without_files(&[it])))
}

/// Looks the first word up as a shell would.
pub fn found(words: &[String], trust: Trust) -> Result<Program> {
    let first = words.first().map_or("", String::as_str);
    let (name, arguments) = match interpreter_of(first.as_ref()) {
        Some(interpreter) => (interpreter, words),
        None => (first, &words[1..]),
    };
    let missing = || ReferenceError::NoSuchCommand(name.into());
    let path = find_tool(name)?.ok_or_else(missing)?;
    Ok(Program::interpreted(&path, trust, runtimes()).with_arguments(arguments))
}
