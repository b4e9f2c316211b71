//! Gives source files back the names that they had before a platform made
//! them unique, since imports and classes go by those.

use std::collections::BTreeSet;

use crate::language::{Task, is_code};
use crate::upload::fits_name;
use crate::upload::names::has_download_mark;
use crate::upload::{SourceFile, extension};

/// The same files in the same order. `calc-1.py` becomes `calc.py` if the code
/// or the assignment speaks of `calc`, and nothing else has that name.
pub fn with_original_names(
    files: &[SourceFile],
    task: &Task,
) -> Vec<SourceFile> {
    let commands = task.settings.words();
    let code =
        files.iter().chain(task.provided).filter(|file| is_code(file.name()));
    let texts: Vec<&String> =
        code.map(|file| &file.text).chain(commands).collect();
    let words: BTreeSet<&str> = texts
        .iter()
        .flat_map(|text| {
            text.split(|letter: char| {
                !letter.is_alphanumeric() && letter != '_'
            })
        })
        .collect();
    let original = |file: &SourceFile| {
        let name = file.name();
        let stem = name.split(['-', ' ', '(']).next()?;
        let original = format!("{stem}.{}", extension(name));
        let is_renamed = is_code(name)
            && has_download_mark(name)
            && fits_name(name, &original)
            && words.contains(stem)
            && !texts.iter().any(|text| text.contains(name));
        is_renamed.then(|| format!("{}{original}", file.folder()))
    };
    let paths: Vec<_> = files.iter().map(original).collect();
    // With two claims to one name, nothing says which is meant.
    let is_free = |path: &&String| {
        files.iter().all(|file| file.path != **path)
            && paths.iter().flatten().filter(|other| other == path).count() == 1
    };
    let named = |(file, path): (&SourceFile, &Option<String>)| {
        file.moved_to(path.as_ref().filter(is_free).unwrap_or(&file.path))
    };
    files.iter().zip(&paths).map(named).collect()
}
