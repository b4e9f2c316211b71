//! Finds the solution among the files of an upload.

use std::collections::BTreeSet;

use super::syntax::included;
use super::{C, Main, is_unit};
use crate::language::Task;
use crate::language::choice::only;
use crate::language::{Data, Solution, top_of};
use crate::upload::names::{self, Fit};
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
    let folder = match chosen {
        Some(file) => file.folder(),
        None => best_folder(&own, task)?.ok_or_else(|| upload.no_sources())?,
    };
    let here: Vec<&SourceFile> =
        own.iter().copied().filter(|file| file.folder() == folder).collect();
    let mut units = units(&here, wanted, chosen.copied())?;
    // A file that another includes is compiled as part of that.
    let included: Vec<&str> =
        units.iter().flat_map(|unit| included(&unit.text)).collect();
    units.retain(|unit| !included.contains(&unit.name()));

    let top = top_of(folder);
    let relative =
        |file: &SourceFile| Some(file.path.strip_prefix(top)?.to_owned());
    let is_spare = |file: &&&SourceFile| {
        file.is_unit()
            && (wanted.len() != 1
                || !task.provided.iter().any(SourceFile::is_unit))
            && !units.contains(file)
            && relative(file).is_some()
            && Main::in_file(file) != Main::Yes
    };
    let moved = |file: &&SourceFile| Some(file.moved_to(&relative(file)?));
    let files: Vec<_> = own.iter().filter_map(moved).collect();
    Ok(Solution {
        data: Data::beside(upload, folder, &files),
        files,
        units: units.iter().filter_map(|unit| relative(unit)).collect(),
        spares: own
            .iter()
            .filter(is_spare)
            .filter_map(|spare| relative(spare))
            .collect(),
        ..Solution::empty(&C, top)
    })
}

fn best_folder<'a>(
    files: &[&'a SourceFile],
    task: &Task,
) -> Result<Option<&'a str>, UploadError> {
    let folders: BTreeSet<&str> = files
        .iter()
        .filter(|file| file.is_unit())
        .map(|file| file.folder())
        .collect();
    let contents = |folder: &str| -> Vec<&SourceFile> {
        files.iter().copied().filter(|file| file.folder() == folder).collect()
    };
    let ranked: Vec<_> = folders
        .into_iter()
        .map(|folder| (rank(folder, &contents(folder), task), folder))
        .collect();
    let best = ranked.iter().map(|&(rank, _)| rank).max();
    let mut tied: Vec<&str> = ranked
        .iter()
        .filter(|&&(rank, _)| Some(rank) == best)
        .map(|&(_, folder)| folder)
        .collect();
    // Copies of one solution are no choice to make.
    let texts = |folder: &str| -> Vec<&str> {
        contents(folder).iter().map(|file| &file.text[..]).collect()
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
        let best: Option<Fit> = files.iter().filter_map(fit).min();
        let fitting = files
            .iter()
            .copied()
            .filter(|file| best.is_some() && fit(file) == best);
        units.extend(match stands_for(name) {
            Some(chosen) => Some(chosen),
            None => only(fitting.collect(), |file| file)?,
        });
    }
    let others = || {
        files
            .iter()
            .copied()
            .filter(|file| file.is_unit() && !units.contains(file))
    };
    let surest = |files: &mut dyn Iterator<Item = &SourceFile>| {
        files.map(Main::in_file).max().unwrap_or(Main::No)
    };
    let mut last_resort = Vec::new();
    if wanted.len() != 1 {
        let best = surest(&mut others());
        if best > surest(&mut units.iter().copied()) {
            last_resort
                .extend(others().filter(|file| Main::in_file(file) == best));
        }
    }
    if units.is_empty() && last_resort.is_empty() {
        last_resort = others().collect();
    }
    units.extend(only(last_resort, |file| file)?);
    Ok(units)
}
