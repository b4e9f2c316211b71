//! A provided Python program that runs the student's modules.

use super::modules::{imported_files, is_program};
use crate::assignment::{Assignment, MAIN};
use crate::upload::SourceFile;
use crate::upload::fits_name;

pub struct Driver<'a> {
    pub file: &'a SourceFile,
    /// The paths of the student's files that it needs.
    pub modules: Vec<String>,
}

impl<'a> Driver<'a> {
    /// The main file that the assignment names, if that is provided. Or else a
    /// provided `main.py` that imports a module of the student's, where the
    /// reference starts there too or that module does nothing by itself.
    pub fn among(
        assignment: &'a Assignment,
        own: &[&SourceFile],
    ) -> Option<Driver<'a>> {
        let provided =
            |name: &str| assignment.provided.iter().find(|it| it.path == name);
        let wanted = &assignment.config.submission.files;
        let named = wanted.first().and_then(|name| provided(name));
        let file = named.or_else(|| provided(MAIN))?;
        let is_handed_in = |path: &String| {
            let name = path.rsplit('/').next().unwrap_or(path);
            wanted.contains(path)
                || own.iter().any(|it| fits_name(it.name(), name))
        };
        let mut modules = imported_files(file);
        modules.retain(|path| provided(path).is_none() && is_handed_in(path));
        let stands_alone = |file: &&SourceFile| {
            modules.iter().any(|path| fits_name(file.name(), path))
                && is_program(file)
        };
        let is_only_a_sample = own.iter().any(stands_alone)
            && !assignment.starts_in_provided_main();
        if named.is_none() && (modules.is_empty() || is_only_a_sample) {
            return None;
        }
        modules
            .extend(wanted.iter().filter(|it| provided(it).is_none()).cloned());
        Some(Driver { file, modules })
    }
}
