//! Reads solutions only to compare them: nothing is built or run.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::cohort::{Attempt, Cohort, Student};
use super::download::Download;
use super::naming;
use crate::assignment::{Assignment, Config};
use crate::class::error::{ClassError, Result};
use crate::language::Solution;
use crate::similarity::Work;
use crate::upload::fits_name;
use crate::upload::{SourceFile, Upload, UploadError};

/// The files that `class` would grade.
fn solution_in(
    upload: &Upload,
    assignment: &Assignment,
) -> Result<Vec<SourceFile>> {
    let mut solution = Solution::find(upload, assignment)?;
    solution.settle_units_by_calls();
    Ok(solution.own_files().into_iter().cloned().collect())
}

/// The latest attempt of each party. Also returns a notice of those that hold
/// nothing to compare.
pub fn of_class(
    download: &Download,
    cohort: &Cohort,
    assignment: &Assignment,
) -> (Vec<Work>, Option<String>) {
    let files =
        |it: &Attempt| solution_in(&download.stage(it)?.upload?, assignment);
    let work = |(number, party): (usize, super::cohort::Party)| {
        let latest = party.attempts.last()?;
        let Student { id, name, .. } =
            cohort.students.get(latest.by.first()?)?;
        let files = files(latest);
        let why = files.as_ref().err().map(|cause| match cause {
            ClassError::Upload(UploadError::Ambiguous(all)) => {
                format!("{id} has more than one solution: {}", all.join(", "))
            }
            _ => format!("{id} has no solution that could be read"),
        });
        let (id, name, files) =
            (id.clone(), name.clone(), files.unwrap_or_default());
        Some((Work { id, name, party: Some(number), files }, why))
    };
    let (works, left_out): (Vec<_>, Vec<_>) =
        cohort.parties().into_par_iter().enumerate().filter_map(work).unzip();
    (works, naming("Not compared", left_out.into_iter().flatten()))
}

/// Each path is an earlier class, or one solution. Their ids start with its
/// name.
pub fn from_outside(
    paths: &[PathBuf],
    assignment: &Assignment,
) -> Result<Vec<Work>> {
    let config = &assignment.config;
    let mut all = Vec::new();
    for path in paths {
        let name = path
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()))
            .unwrap_or_default();
        let works = match as_class(path, config)? {
            Some((download, cohort)) => {
                of_class(&download, &cohort, assignment).0
            }
            None => {
                // A public solution need not keep to the course's file names.
                let upload = Upload::read(path, config.sources())?;
                let files =
                    solution_in(&upload, assignment).unwrap_or(upload.files);
                let (id, name) = Default::default();
                vec![Work { id, name, party: None, files }]
            }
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
    let cohort = download.cohort(&|_| false, None)?;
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
