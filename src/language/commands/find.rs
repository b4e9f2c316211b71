//! Finds the solution among the files of an upload.

use super::renamed::with_original_names;
use crate::assignment::{Assignment, Language};
use crate::language::choice::{Preference, narrowed, only};
use crate::language::python::{Driver, Modules};
use crate::language::{Data, Solution, top_of};
use crate::upload::fits_name;
use crate::upload::names::is_test;
use crate::upload::{SourceFile, Upload, UploadError, extension};

/// Its `units` are the files that are graded, the main one first.
pub fn find(
    upload: &Upload,
    assignment: &Assignment,
    language: Language,
) -> Result<Solution, UploadError> {
    let is_in_language = |name: &str| {
        language == Language::Other || Language::of_name(name) == language
    };
    let mut wanted = assignment.config.submission.files.clone();
    // A teacher's reference need not be in the students' language.
    if !wanted.first().is_some_and(|name| is_in_language(name)) {
        wanted.clear();
    }
    let is_own = |file: &&SourceFile| {
        is_in_language(&file.path)
            && !assignment.provided.iter().any(|it| it.path == file.name())
    };
    let all = with_original_names(&upload.files, assignment);
    let own: Vec<&SourceFile> = all.iter().filter(is_own).collect();
    let chosen = (upload.files.iter().zip(&all))
        .find(|(given, _)| Some(&given.path) == upload.chosen.as_ref())
        .map(|(_, named)| named)
        .filter(|named| own.contains(named));
    let solution = match language {
        Language::Python => match Driver::among(assignment, &own) {
            Some(driver) => driven(upload, &own, chosen, &driver)?,
            None => python(upload, &own, chosen, &wanted)?,
        },
        _ => other(upload, &own, chosen, &wanted)?,
    };
    solution.ok_or_else(|| language.not_found(upload))
}

fn python(
    upload: &Upload,
    own: &[&SourceFile],
    chosen: Option<&SourceFile>,
    wanted: &[String],
) -> Result<Option<Solution>, UploadError> {
    let modules = Modules::new(own);
    let main = match chosen {
        None => modules.main(main_name(wanted).unwrap_or("main.py"))?,
        chosen => chosen,
    };
    let Some(main) = main else { return Ok(None) };
    let folder = folder_of(main, wanted);
    let root = modules.reached_from(main).root;
    let root = if root.len() < folder.len() { root } else { folder };
    let files = laid_out(own, Some(main), root, folder, wanted);
    // Only now has every file the name by which it is imported.
    let modules = Modules::new(&Vec::from_iter(&files));
    let units = modules.reached_from(&files[0]).files;
    Ok(Some(Solution {
        data: Data::in_folders(upload, &[folder, top_of(folder), root], &files),
        units: units.iter().map(|file| file.path.clone()).collect(),
        files,
        ..Solution::empty(Language::Python, root)
    }))
}

/// The modules that a provided program imports, and all that those do.
fn driven(
    upload: &Upload,
    own: &[&SourceFile],
    chosen: Option<&SourceFile>,
    driver: &Driver,
) -> Result<Option<Solution>, UploadError> {
    let Some(mut solution) = python(upload, own, chosen, &driver.modules)?
    else {
        return Ok(None);
    };
    let modules = Modules::new(&Vec::from_iter(&solution.files));
    let imported =
        solution.files.iter().filter(|it| driver.modules.contains(&it.path));
    for file in imported.flat_map(|it| modules.reached_from(it).files) {
        if !solution.units.contains(&file.path) {
            solution.units.push(file.path.clone());
        }
    }
    Ok(Some(solution))
}

fn other(
    upload: &Upload,
    own: &[&SourceFile],
    chosen: Option<&SourceFile>,
    wanted: &[String],
) -> Result<Option<Solution>, UploadError> {
    let main = match (chosen, main_name(wanted)) {
        (None, Some(name)) => main_among(own, name)?,
        _ => chosen,
    };
    let folder = match main {
        Some(main) => Some(folder_of(main, wanted)),
        None => common_folder(own).filter(|_| wanted.is_empty()),
    };
    Ok(folder.map(|folder| {
        let files = laid_out(own, main, folder, folder, wanted);
        Solution {
            data: Data::beside(upload, folder, &files),
            units: files.iter().map(|file| file.path.clone()).collect(),
            files,
            ..Solution::empty(Language::Other, folder)
        }
    }))
}

fn main_name(wanted: &[String]) -> Option<&str> {
    wanted.first()?.rsplit('/').next()
}

/// The folder from which the wanted paths start.
fn folder_of<'a>(main: &'a SourceFile, wanted: &[String]) -> &'a str {
    wanted
        .first()
        .and_then(|it| main.path.strip_suffix(it))
        .filter(|it| it.ends_with('/') || it.is_empty())
        .unwrap_or(main.folder())
}

/// The files under `root`, with paths from there and the main one first. The
/// wanted paths start from `folder`, which is `root` or is inside it.
fn laid_out(
    own: &[&SourceFile],
    main: Option<&SourceFile>,
    root: &str,
    folder: &str,
    wanted: &[String],
) -> Vec<SourceFile> {
    let is_taken = |name: &&String| {
        own.iter().any(|it| it.path.strip_prefix(folder) == Some(name))
    };
    let others = own.iter().copied().filter(|it| Some(*it) != main);
    let mut files: Vec<SourceFile> = Vec::new();
    for file in main.into_iter().chain(others) {
        // Commands and imports need the name that was asked for.
        let name = if Some(file) == main {
            wanted.first()
        } else {
            let path = file.path.strip_prefix(folder).unwrap_or_default();
            let fitting = wanted.iter().find(|it| fits_name(path, it));
            fitting.filter(|it| !is_taken(it))
        };
        let path = name.map_or(file.path.clone(), |it| format!("{folder}{it}"));
        if let Some(path) = path.strip_prefix(root)
            && files.iter().all(|it| it.path != path)
        {
            files.push(file.moved_to(path));
        }
    }
    files
}

/// The file with the name that was asked for, else the only one of its kind.
fn main_among<'a>(
    files: &[&'a SourceFile],
    name: &str,
) -> Result<Option<&'a SourceFile>, UploadError> {
    let mut alike = files.to_vec();
    alike.retain(|it| extension(&it.path) == extension(name));
    let preferences: [Preference<SourceFile>; 3] = [
        &|it| !is_test(&it.path) || it.name() == name,
        &|it| it.name() == name,
        &|it| fits_name(it.name(), name),
    ];
    only(narrowed(alike, &preferences), |file| file)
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
