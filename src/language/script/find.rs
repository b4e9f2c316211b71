//! The files of an upload that a solution may be made of, and where they go.

use super::renamed::with_original_names;
use crate::language::Task;
use crate::language::solution::folder_above;
use crate::upload::{SourceFile, Upload, fits_name};

/// The student's files in one language, under the names that they were given.
pub struct Candidates {
    pub all: Vec<SourceFile>,
    /// The one that was named, if one was.
    pub chosen: Option<SourceFile>,
    /// The files to hand in, the main one first.
    pub wanted: Vec<String>,
}

impl Candidates {
    pub fn of(
        upload: &Upload,
        task: &Task,
        is_in_language: impl Fn(&str) -> bool,
    ) -> Candidates {
        let mut wanted = task.wanted.to_vec();
        // A teacher's reference need not be in the students' language.
        if !wanted.first().is_some_and(|name| is_in_language(name)) {
            wanted.clear();
        }
        let is_own = |file: &SourceFile| {
            is_in_language(&file.path)
                && !task.provided.iter().any(|given| given.path == file.name())
        };
        let mut all = with_original_names(&upload.files, task);
        let chosen = (upload.files.iter().zip(&all))
            .find(|(given, _)| Some(&given.path) == upload.chosen.as_ref())
            .map(|(_, named)| named.clone())
            .filter(is_own);
        all.retain(is_own);
        Candidates { all, chosen, wanted }
    }
}

pub fn main_name(wanted: &[String]) -> Option<&str> {
    wanted.first()?.rsplit('/').next()
}

/// The folder from which the wanted paths start.
pub fn folder_of<'a>(main: &'a SourceFile, wanted: &[String]) -> &'a str {
    let above = wanted.first().and_then(|name| folder_above(&main.path, name));
    above.unwrap_or(main.folder())
}

/// The files under `root`, with paths from there and the main one first. The
/// wanted paths start from `folder`, which is `root` or is inside it.
pub fn laid_out(
    own: &[&SourceFile],
    main: Option<&SourceFile>,
    root: &str,
    folder: &str,
    wanted: &[String],
) -> Vec<SourceFile> {
    let is_taken = |name: &&String| {
        own.iter().any(|file| file.path.strip_prefix(folder) == Some(name))
    };
    let others = own.iter().copied().filter(|file| Some(*file) != main);
    let mut files: Vec<SourceFile> = Vec::new();
    for file in main.into_iter().chain(others) {
        // Commands and imports need the name that was asked for.
        let name = if Some(file) == main {
            wanted.first()
        } else {
            let path = file.path.strip_prefix(folder).unwrap_or_default();
            let fitting = wanted.iter().find(|name| fits_name(path, name));
            fitting.filter(|name| !is_taken(name))
        };
        let path =
            name.map_or(file.path.clone(), |name| format!("{folder}{name}"));
        if let Some(path) = path.strip_prefix(root)
            && files.iter().all(|placed| placed.path != path)
        {
            files.push(file.moved_to(path));
        }
    }
    files
}
