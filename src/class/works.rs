//! Reads solutions only to compare them: nothing is built or run.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::cohort::{Attempt, Cohort, Party, Student};
use super::download::Download;
use super::naming;
use crate::assignment::{Assignment, ExerciseName, Sheet};
use crate::class::error::{ClassError, Result};
use crate::language::Solution;
use crate::similarity::Work;
use crate::solution::shares::{Share, share_out};
use crate::upload::fits_name;
use crate::upload::{SourceFile, Upload, UploadError};

/// The files that `class` would grade, for each exercise that was handed in.
fn solutions_in(
    upload: Upload,
    sheet: &Sheet,
) -> Vec<(&ExerciseName, Result<Vec<SourceFile>>)> {
    let files = |upload: &Upload, assignment: &Assignment| {
        let mut solution = Solution::find(upload, assignment)?;
        solution.settle_units_by_calls();
        Ok(solution.own_files().into_iter().cloned().collect())
    };
    let shares = sheet.exercises.iter().zip(share_out(upload, sheet));
    let found = shares.filter_map(|(exercise, share)| match share {
        Share::Found(found) => {
            Some((&exercise.name, files(&found.upload, &exercise.assignment)))
        }
        Share::Absent(_) => None,
    });
    found.collect()
}

/// The latest attempt of each party. Also returns a notice of those that hold
/// nothing to compare.
pub fn of_class(
    download: &Download,
    cohort: &Cohort,
    sheet: &Sheet,
) -> (Vec<Work>, Option<String>) {
    let solutions = |attempt: &Attempt| {
        let upload = download.stage(attempt).and_then(|it| Ok(it.upload?));
        upload.map_or_else(
            |error| vec![(&sheet.exercises[0].name, Err(error))],
            |upload| solutions_in(upload, sheet),
        )
    };
    let works = |(number, party): (usize, Party)| {
        let latest = party.attempts.last()?;
        let Student { id, name, .. } =
            cohort.students.get(latest.by.first()?)?;
        let work = |(exercise, files): (&ExerciseName, Result<_>)| {
            let why = files
                .as_ref()
                .err()
                .map(|cause| exercise.blame(why_not(id, cause)));
            let work = Work {
                id: id.clone(),
                name: name.clone(),
                party: Some(number),
                exercise: exercise.clone(),
                files: files.unwrap_or_default(),
            };
            (work, why)
        };
        Some(Vec::from_iter(solutions(latest).into_iter().map(work)))
    };
    let parties = cohort.parties().into_par_iter().enumerate();
    let (works, left_out): (Vec<_>, Vec<_>) =
        parties.filter_map(works).flatten().unzip();
    (works, naming("Not compared", left_out.into_iter().flatten()))
}

fn why_not(id: &str, cause: &ClassError) -> String {
    match cause {
        ClassError::Upload(UploadError::Ambiguous(all)) => {
            format!("{id} has more than one solution: {}", all.join(", "))
        }
        _ => format!("{id} has no solution that could be read"),
    }
}

/// A public solution need not keep to the course's file names. One in which no
/// exercise is recognised is compared with each.
fn of_one_solution(path: &Path, sheet: &Sheet) -> Result<Vec<Work>> {
    let upload = Upload::read(path, sheet.sources())?;
    let all = upload.files.clone();
    let found = solutions_in(upload, sheet).into_iter();
    let mut found = Vec::from_iter(
        found.filter_map(|(exercise, files)| Some((exercise, files.ok()?))),
    );
    if found.is_empty() {
        found.extend(sheet.exercises.iter().map(|it| (&it.name, all.clone())));
    }
    let work = |(exercise, files): (&ExerciseName, _)| Work {
        id: String::new(),
        name: String::new(),
        party: None,
        exercise: exercise.clone(),
        files,
    };
    Ok(found.into_iter().map(work).collect())
}

/// Each path is an earlier class, or one solution. Their ids start with its
/// name.
pub fn from_outside(paths: &[PathBuf], sheet: &Sheet) -> Result<Vec<Work>> {
    let mut all = Vec::new();
    for path in paths {
        let name = path
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()))
            .unwrap_or_default();
        let works = match as_class(path, sheet)? {
            Some((download, cohort)) => of_class(&download, &cohort, sheet).0,
            None => of_one_solution(path, sheet)?,
        };
        if works.iter().all(|it| it.files.is_empty()) {
            return Err(ClassError::about(
                path,
                "there is no solution in it to compare with. Give an earlier \
                 class, or one solution",
            ));
        }
        all.extend(works.into_iter().map(|work| Work {
            id: format!("{name}/{}", work.id),
            party: None,
            ..work
        }));
    }
    Ok(all)
}

fn as_class(path: &Path, sheet: &Sheet) -> Result<Option<(Download, Cohort)>> {
    if path.is_file() && crate::upload::Format::of_file(path).is_none()
        || crate::upload::git_folder(path).is_some()
    {
        return Ok(None);
    }
    let wanted = &sheet.wanted_files();
    let download = Download::open(path, sheet, Path::new(""))?;
    let cohort = download.cohort(&|_| false, None)?;
    // The files of one solution would each pass for a student.
    let is_file = |id: &String| {
        wanted.iter().any(|name| {
            name.rsplit_once('.').is_some_and(|(_, ending)| {
                fits_name(&format!("{id}.{ending}"), name)
            }) || sheet.alone().is_none() && id == name
        })
    };
    Ok((!cohort.students.keys().any(is_file)).then_some((download, cohort)))
}
