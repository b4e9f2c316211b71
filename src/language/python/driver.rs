//! A provided Python program that runs the student's modules.

use std::path::Path;

use super::modules::{imported_files, is_program};
use crate::language::Task;
use crate::upload::SourceFile;
use crate::upload::fits_name;
use crate::upload::names::is_test;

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
        let file = named.or(of_reference(task)).or_else(|| provided(MAIN))?;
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
            own.iter().any(stands_alone) && of_reference(task).is_none();
        if named.is_none() && (modules.is_empty() || is_only_a_sample) {
            return None;
        }
        let students = wanted.iter().filter(|path| provided(path).is_none());
        modules.extend(students.cloned());
        Some(Driver { file, modules })
    }
}

/// The provided file that starts the reference: the `main.py` that it names,
/// or a program that imports it, if it does nothing by itself.
pub fn of_reference<'a>(task: &Task<'a>) -> Option<&'a SourceFile> {
    let own = Path::new(task.reference_file?);
    let starts_it = |file: &&SourceFile| {
        file.path == MAIN && own.ends_with(MAIN)
            || task.is_reference_a_library
                && file.path.ends_with(".py")
                && !is_test(&file.path)
                && is_program(file)
                && imported_files(file).iter().any(|path| own.ends_with(path))
    };
    task.provided.iter().filter(starts_it).min_by_key(|file| file.path != MAIN)
}
