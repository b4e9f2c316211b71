//! A provided Python program that runs the student's modules.

use std::path::Path;

use super::modules::{imported_files, is_program};
use crate::language::Task;
use crate::upload::SourceFile;
use crate::upload::fits_name;

pub const MAIN: &str = "main.py";

pub struct Driver<'a> {
    pub file: &'a SourceFile,
    /// The paths of the student's files that it needs.
    pub modules: Vec<String>,
}

impl<'a> Driver<'a> {
    /// The main file that the assignment names, if that is provided. Or else a
    /// provided `main.py` that imports a module of the student's, where the
    /// reference starts there too or that module does nothing by itself.
    pub fn among(task: &Task<'a>, own: &[&SourceFile]) -> Option<Driver<'a>> {
        let provided =
            |name: &str| task.provided.iter().find(|file| file.path == name);
        let wanted = task.wanted;
        let named = wanted.first().and_then(|name| provided(name));
        let file = named.or_else(|| provided(MAIN))?;
        let is_handed_in = |path: &String| {
            let name = path.rsplit('/').next().unwrap_or(path);
            wanted.contains(path)
                || own.iter().any(|file| fits_name(file.name(), name))
        };
        let mut modules = imported_files(file);
        modules.retain(|path| provided(path).is_none() && is_handed_in(path));
        let stands_alone = |file: &&SourceFile| {
            modules.iter().any(|path| fits_name(file.name(), path))
                && is_program(file)
        };
        let is_only_a_sample =
            own.iter().any(stands_alone) && !reference_starts_in_main(task);
        if named.is_none() && (modules.is_empty() || is_only_a_sample) {
            return None;
        }
        let students = wanted.iter().filter(|path| provided(path).is_none());
        modules.extend(students.cloned());
        Some(Driver { file, modules })
    }
}

/// Whether the reference is started by the `main.py` that students get.
pub fn reference_starts_in_main(task: &Task) -> bool {
    task.reference_file.is_some_and(|file| Path::new(file).ends_with(MAIN))
        && task.provided.iter().any(|file| file.path == MAIN)
}
