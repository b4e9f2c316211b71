//! Finds the solution among the files of an upload.

use std::collections::BTreeSet;

use super::renamed::with_original_names;
use crate::assignment::{Assignment, Language};
use crate::solution::{Data, Solution, fits_name};
use crate::upload::{SourceFile, Upload, UploadError, extension};

/// Its `units` are the files that are graded, the main one first.
pub fn find(
    upload: &Upload,
    assignment: &Assignment,
    language: Language,
) -> Result<Solution, UploadError> {
    let wanted = &assignment.config.submission.files;
    let is_own = |file: &&SourceFile| {
        !assignment.provided.iter().any(|it| it.path == file.name())
    };
    let is_code = |file: &&SourceFile| {
        language == Language::Other || extension(&file.path) == "py"
    };
    let all = with_original_names(&upload.files, assignment);
    let own: Vec<&SourceFile> =
        all.iter().filter(is_own).filter(is_code).collect();
    let chosen = (upload.files.iter().zip(&all))
        .find(|(given, _)| Some(&given.path) == upload.chosen.as_ref())
        .map(|(_, named)| named)
        .filter(|named| own.contains(named));
    let main = match (chosen, wanted.first()) {
        (None, None) if language == Language::Other => None,
        (None, name) => Some(
            main_among(&own, name, language)?
                .ok_or_else(|| upload.no_sources())?,
        ),
        (chosen, _) => chosen,
    };
    let folder = match main {
        Some(main) => wanted
            .first()
            .and_then(|it| main.path.strip_suffix(it))
            .filter(|it| it.ends_with('/') || it.is_empty())
            .unwrap_or(main.folder()),
        None => common_folder(&own).ok_or_else(|| upload.no_sources())?,
    };
    let mut files: Vec<SourceFile> = Vec::new();
    for file in main
        .into_iter()
        .chain(own.iter().copied().filter(|it| Some(*it) != main))
    {
        let Some(path) = file.path.strip_prefix(folder) else { continue };
        // Commands and imports need the name that was asked for.
        let name = if Some(file) == main {
            wanted.first()
        } else {
            wanted.iter().find(|it| fits_name(path, it))
        };
        let is_exact = |name: &&String| {
            Some(file) != main
                && own
                    .iter()
                    .any(|it| it.path.strip_prefix(folder) == Some(name))
        };
        let path =
            name.filter(|it| !is_exact(it)).map_or(path, |it| it).to_owned();
        if files.iter().all(|it| it.path != path) {
            files.push(file.moved_to(&path));
        }
    }
    let units = match language {
        Language::Other => files.iter().map(|it| it.path.clone()).collect(),
        _ => imported(&files),
    };
    Ok(Solution {
        language,
        folder: folder.to_owned(),
        data: Data::beside(upload, folder, &files),
        files,
        units,
        spares: Vec::new(),
    })
}

/// The file with the name that was asked for, else the only one that can be a
/// program, else the only one that no other imports.
fn main_among<'a>(
    files: &[&'a SourceFile],
    wanted: Option<&String>,
    language: Language,
) -> Result<Option<&'a SourceFile>, UploadError> {
    let name =
        wanted.map_or("main.py", |it| it.rsplit('/').next().unwrap_or(it));
    let mut alike: Vec<_> = files
        .iter()
        .copied()
        .filter(|it| extension(&it.path) == extension(name))
        .collect();
    // A test imports the program, and so would pass for the main file.
    let is_test = |file: &SourceFile| {
        file.path
            .to_lowercase()
            .split(['/', '_', '.'])
            .any(|it| it == "test" || it == "tests")
            && file.name() != name
    };
    if !alike.iter().all(|it| is_test(it)) {
        alike.retain(|it| !is_test(it));
    }
    let is_top = |file: &SourceFile| {
        language == Language::Python
            && !alike.iter().any(|it| imports(it, file))
    };
    let tests: [&dyn Fn(&SourceFile) -> bool; 5] = [
        &|it| it.name() == name,
        &|it| fits_name(it.name(), name),
        &|it| is_top(it) && !it.text.trim().is_empty(),
        &is_top,
        &|_| true,
    ];
    let mut found = tests
        .iter()
        .map(|fits| {
            alike.iter().copied().filter(|it| fits(it)).collect::<Vec<_>>()
        })
        .find(|it| !it.is_empty())
        .unwrap_or_default();
    found.dedup_by(|one, other| one.text == other.text);
    match found[..] {
        [] | [_] => Ok(found.pop()),
        _ => Err(UploadError::Ambiguous(
            found.iter().map(|it| it.path.clone()).collect(),
        )),
    }
}

fn common_folder<'a>(files: &[&'a SourceFile]) -> Option<&'a str> {
    let first = files.first()?.folder();
    let ends = first.match_indices('/').map(|it| it.0 + 1);
    // `src` is a part of a project, not a wrapper around it.
    let shared = ends.map(|end| &first[..end]).take_while(|folder| {
        !folder.ends_with("src/")
            && files.iter().all(|file| file.path.starts_with(folder))
    });
    Some(shared.last().unwrap_or_default())
}

fn imports(file: &SourceFile, module: &SourceFile) -> bool {
    let name = module.name().rsplit_once('.').map_or("", |it| it.0);
    let mut lines = file
        .text
        .lines()
        .map(str::trim_start)
        .filter(|it| it.starts_with("import ") || it.starts_with("from "));
    file != module
        && lines
            .any(|line| line.split([' ', ',', '.']).any(|word| word == name))
}

/// The first file and all that it imports: an old attempt beside it may be
/// broken at no cost.
fn imported(files: &[SourceFile]) -> Vec<String> {
    let (mut used, mut seen, mut next) =
        (Vec::from_iter(files.first()), BTreeSet::from([0]), 0);
    while let Some(&file) = used.get(next) {
        used.extend(
            (0..files.len())
                .filter(|&at| imports(file, &files[at]) && seen.insert(at))
                .map(|at| &files[at]),
        );
        next += 1;
    }
    used.into_iter().map(|it| it.path.clone()).collect()
}
