//! Finds the solution among the files of an upload.

use itertools::Itertools;

use super::syntax::included;
use super::{C, Main, is_unit};
use crate::language::calls::likeliest;
use crate::language::choice::only;
use crate::language::{Data, Solution, Task, top_of};
use crate::upload::names;
use crate::upload::{SourceFile, SourceKind, Upload, UploadError};

pub fn find(upload: &Upload, task: &Task) -> Result<Solution, UploadError> {
    let wanted = task.wanted;
    let is_provided = |file: &SourceFile| {
        let mut given = task.provided.iter().map(SourceFile::name);
        given.any(|name| names::fits_name(file.name(), name))
    };
    let is_own =
        |file: &&SourceFile| C.has_file(&file.path) && !is_provided(file);
    let own: Vec<&SourceFile> = upload.files.iter().filter(is_own).collect();
    let chosen =
        own.iter().find(|file| Some(&file.path) == upload.chosen.as_ref());
    let (units, headers): (Vec<_>, Vec<_>) =
        own.iter().partition(|file| file.is_unit());
    let defining = || {
        likeliest(&units, task)?
            .map_or_else(|| likeliest(&headers, task), |it| Ok(Some(it)))
    };
    let chosen = chosen.map_or_else(defining, |it| Ok(Some(*it)))?;
    let folder = match chosen {
        Some(file) => file.folder(),
        None => best_folder(&own, task)?.ok_or_else(|| upload.no_sources())?,
    };
    let here = directly_in(folder, &own);
    let mut units = self::units(&here, wanted, chosen)?;
    // A file that another includes is compiled as part of that.
    let included: Vec<&str> =
        units.iter().flat_map(|unit| included(&unit.text)).collect();
    units.retain(|unit| !included.contains(&unit.name()));

    let top = top_of(folder);
    let relative =
        |file: &&SourceFile| Some(file.path.strip_prefix(top)?.to_owned());
    let takes_spares =
        wanted.len() != 1 || !task.provided.iter().any(SourceFile::is_unit);
    let spares = own.iter().filter(|file| {
        takes_spares
            && file.is_unit()
            && !units.contains(file)
            && file.path.starts_with(top)
            && Main::in_file(file) != Main::Yes
    });
    let moved = |file: &&SourceFile| Some(file.moved_to(&relative(file)?));
    let files: Vec<_> = own.iter().filter_map(moved).collect();
    Ok(Solution {
        data: Data::beside(upload, folder, &files),
        units: units.iter().filter_map(relative).collect(),
        spares: spares.filter_map(relative).collect(),
        ..Solution::of(&C, top, files)
    })
}

fn directly_in<'a>(
    folder: &str,
    files: &[&'a SourceFile],
) -> Vec<&'a SourceFile> {
    files.iter().copied().filter(|file| file.folder() == folder).collect()
}

fn best_folder<'a>(
    files: &[&'a SourceFile],
    task: &Task,
) -> Result<Option<&'a str>, UploadError> {
    let units = files.iter().filter(|file| file.is_unit());
    let folders = units.map(|unit| unit.folder()).sorted().dedup();
    let mut tied = folders.max_set_by_key(|folder| {
        rank(folder, &directly_in(folder, files), task)
    });
    // Copies of one solution are no choice to make.
    let texts = |folder: &str| -> Vec<&str> {
        directly_in(folder, files).iter().map(|file| &file.text[..]).collect()
    };
    tied.dedup_by(|one, other| texts(one) == texts(other));
    match tied[..] {
        [] | [_] => Ok(tied.pop()),
        _ => Err(UploadError::Ambiguous(
            tied.iter().map(|folder| format!("./{folder}")).collect(),
        )),
    }
}

/// Greater for a folder that is likelier to be the solution.
fn rank(
    folder: &str,
    files: &[&SourceFile],
    task: &Task,
) -> (bool, bool, bool, usize) {
    let wanted = task.wanted;
    let has = |name: &&String| {
        files.iter().any(|file| names::fit(file.name(), name).is_some())
    };
    let matched = wanted.iter().filter(has).count();
    let folder = folder.to_lowercase();
    // In a course's repository, every exercise has a `main.cpp`.
    let is_relevant = matched >= wanted.len().min(2)
        || folder.contains(&task.name.to_lowercase());
    let uses_qt = files.iter().any(|file| file.text.contains("#include <Q"));
    (is_relevant, !uses_qt, !names::is_aside(&folder), matched)
}

fn units<'a>(
    files: &[&'a SourceFile],
    wanted: &[String],
    chosen: Option<&'a SourceFile>,
) -> Result<Vec<&'a SourceFile>, UploadError> {
    let wanted: Vec<&String> =
        wanted.iter().filter(|name| is_unit(name)).collect();
    let stands_for = |name: &str| {
        chosen.filter(|file| names::fit(file.name(), name).is_some())
    };
    if let Some(chosen) =
        chosen.filter(|_| wanted.iter().all(|name| stands_for(name).is_none()))
    {
        return Ok(vec![chosen]);
    }
    let mut units = Vec::new();
    for name in &wanted {
        let fit = |file: &&SourceFile| names::fit(file.name(), name);
        let fitting = files.iter().copied().filter(|file| fit(file).is_some());
        units.extend(match stands_for(name) {
            Some(chosen) => Some(chosen),
            None => only(fitting.min_set_by_key(fit), |file| file)?,
        });
    }
    let mut others = files.to_vec();
    others.retain(|file| file.is_unit() && !units.contains(file));
    let has_main = |file: &&SourceFile| Main::in_file(file);
    let surest = |files: &[&SourceFile]| {
        files.iter().map(has_main).max().unwrap_or(Main::No)
    };
    let lacks_main = wanted.len() != 1 && surest(&others) > surest(&units);
    let last_resort = match lacks_main {
        true => others.into_iter().max_set_by_key(has_main),
        false if units.is_empty() => others,
        false => return Ok(units),
    };
    units.extend(only(last_resort, |file| file)?);
    Ok(units)
}
