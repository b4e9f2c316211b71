//! Reads solutions only to compare them: nothing is built or run.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::cohort::{Attempt, Cohort};
use super::download::Download;
use super::naming;
use crate::assignment::{Assignment, Config};
use crate::class::error::Result;
use crate::similarity::Work;
use crate::solution::{Solution, fits_name};
use crate::upload::{SourceFile, Upload};

/// Picks the files to compare out of an upload.
pub type Pick<'a> = &'a (dyn Fn(Upload) -> Vec<SourceFile> + Sync);

/// The solutions of a class and of the `outside` paths, with a notice as for
/// [`of_class`].
pub fn to_compare(
    assignment: &Assignment,
    download: &Download,
    cohort: &Cohort,
    outside: &[PathBuf],
) -> Result<(Vec<Work>, Option<String>)> {
    let pick = |upload: Upload| match Solution::find(&upload, assignment) {
        Ok(solution) => solution.own_files().into_iter().cloned().collect(),
        Err(_) => upload.files,
    };
    let (mut all, notice) = of_class(download, cohort, &pick);
    all.extend(from_outside(outside, &assignment.config, &pick)?);
    Ok((all, notice))
}

/// The latest attempt of each party. Also returns a notice of those that hold
/// nothing to compare.
fn of_class(
    download: &Download,
    cohort: &Cohort,
    pick: Pick,
) -> (Vec<Work>, Option<String>) {
    let files = |attempt: &Attempt| {
        Some(pick(download.stage(attempt).ok()?.upload.ok()?))
    };
    let work = |(number, party): (usize, super::cohort::Party)| {
        let latest = party.attempts.last()?;
        let first = cohort.students.get(latest.by.first()?)?;
        Some(Work {
            id: first.id.clone(),
            name: first.name.clone(),
            party: Some(number),
            files: files(latest).unwrap_or_default(),
        })
    };
    let works: Vec<Work> =
        cohort.parties().into_par_iter().enumerate().filter_map(work).collect();
    let empty =
        works.iter().filter(|it| it.files.is_empty()).map(|it| it.id.clone());
    let notice = naming("Not compared, since no solution could be read", empty);
    (works, notice)
}

/// Each path is an earlier class, or one solution. Their ids start with its
/// name.
pub fn from_outside(
    paths: &[PathBuf],
    config: &Config,
    pick: Pick,
) -> Result<Vec<Work>> {
    let mut all = Vec::new();
    for path in paths {
        let name = path
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()))
            .unwrap_or_default();
        let works = match as_class(path, config)? {
            Some((download, cohort)) => of_class(&download, &cohort, pick).0,
            None => vec![Work {
                id: String::new(),
                name: String::new(),
                party: None,
                files: pick(Upload::read(path, config.sources())?),
            }],
        };
        if works.iter().all(|it| it.files.is_empty()) {
            return Err(super::ClassError::about(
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

fn as_class(
    path: &Path,
    config: &Config,
) -> Result<Option<(Download, Cohort)>> {
    if path.is_file() && crate::upload::Format::of_file(path).is_none()
        || crate::upload::git_folder(path).is_some()
    {
        return Ok(None);
    }
    let wanted = &config.submission.files;
    let download = Download::open(path, config, Path::new(""))?;
    let cohort = download.cohort(wanted, &|_| false, None)?;
    // The files of one solution would each pass for a student.
    let is_file = |id: &String| {
        wanted.iter().any(|name| {
            name.rsplit_once('.').is_some_and(|(_, ending)| {
                fits_name(&format!("{id}.{ending}"), name)
            })
        })
    };
    Ok((!cohort.students.keys().any(is_file)).then_some((download, cohort)))
}
