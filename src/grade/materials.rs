//! What every submission is graded with, and whether it may be run here.

use std::path::Path;
use std::time::Duration;

use super::error::{GradeError, Result};
use super::{Assessor, Submission};
use crate::assignment::{Assignment, CONFIG, Exercise, Origin, Rubric, Sheet};
use crate::check::judge::Judge;
use crate::check::{Case, RunBudget, Selection};
use crate::language::runtimes;
use crate::process::program::Trust;
use crate::process::sandbox::{self, ClosedFolder};
use crate::process::{self, Layers};
use crate::solution::shares::share_out;
use crate::support::progress::Progress;
use crate::support::scratch;
use crate::upload::{SourceFile, Upload, UploadError};

pub struct SheetMaterials<'a> {
    pub sheet: &'a Sheet,
    pub rubric: &'a Rubric,
    pub exercises: Vec<Materials<'a>>,
}

/// One exercise's.
pub struct Materials<'a> {
    pub exercise: &'a Exercise,
    pub assignment: &'a Assignment,
    pub rubric: &'a Rubric,
    pub selection: Selection,
    pub cases: Vec<Case>,
    pub starters: Vec<Vec<SourceFile>>,
    pub timeout: Duration,
    /// Whether students' code may be run on this machine.
    pub may_run: bool,
}

/// What may stand in for Landlock, in a platform's container.
#[derive(Clone, Copy)]
pub struct Fallbacks {
    pub become_nobody: bool,
    pub close_assignment: bool,
}

impl<'a> SheetMaterials<'a> {
    pub fn new(
        sheet: &'a Sheet,
        selection: Selection,
        timeout: Duration,
        starter: Option<&Path>,
        allow_unconfined: bool,
    ) -> Result<SheetMaterials<'a>> {
        let exercises = sheet.for_each(|exercise| {
            Materials::new(
                exercise,
                selection,
                timeout,
                starter,
                allow_unconfined,
            )
        })?;
        let rubric = sheet.rubric.as_ref().ok_or(GradeError::NoRubric)?;
        Ok(SheetMaterials { sheet, rubric, exercises })
    }

    pub fn require_out_of_reach(&self, path: &Path) -> Result<()> {
        self.exercises.iter().try_for_each(|it| it.require_out_of_reach(path))
    }

    /// One for each exercise.
    pub fn submissions(
        &self,
        upload: Result<Upload, UploadError>,
    ) -> Result<Vec<Submission>, UploadError> {
        let all = self.exercises.iter();
        match upload {
            Err(UploadError::Unusable(why)) => {
                Ok(all.map(|_| Submission::unusable(why.clone())).collect())
            }
            upload => all
                .zip(share_out(upload?, self.sheet))
                .map(|(it, share)| {
                    Submission::of(share, it.exercise, it.rubric)
                })
                .collect(),
        }
    }

    /// Makes it safe to run a submission, or refuses. Call it after all has
    /// been read: the assignment may be unreadable afterwards.
    pub fn confine(&self, fallbacks: Fallbacks) -> Result<Vec<ClosedFolder>> {
        let all = self.exercises.iter();
        if all.clone().all(|it| it.may_run) {
            return Ok(Vec::new());
        }
        // What root has made would be in the way.
        scratch::remove_all();
        if fallbacks.become_nobody && process::become_nobody() {
            all.clone().try_for_each(Materials::require_hidden_unreadable)?;
            return Ok(Vec::new());
        }
        let close = |it: &Materials| {
            fallbacks
                .close_assignment
                .then(|| ClosedFolder::close(&it.assignment.folder))?
        };
        all.map(close).collect::<Option<_>>().ok_or(GradeError::Unconfined)
    }
}

impl<'a> Materials<'a> {
    fn new(
        exercise: &'a Exercise,
        selection: Selection,
        timeout: Duration,
        starter: Option<&Path>,
        allow_unconfined: bool,
    ) -> Result<Materials<'a>> {
        let assignment = &exercise.assignment;
        let cases = selection.all(assignment)?;
        let materials = Materials {
            exercise,
            assignment,
            rubric: assignment
                .config
                .rubric
                .as_ref()
                .ok_or(GradeError::NoRubric)?,
            selection,
            may_run: cases.is_empty()
                || allow_unconfined
                || Layers::available().files,
            cases,
            starters: starters(assignment, starter)?,
            timeout,
        };
        materials.require_out_of_reach(&scratch::place())?;
        if assignment.folder.join(CONFIG).exists() {
            materials.require_out_of_reach(&assignment.folder)?;
        }
        Ok(materials)
    }

    /// Refuses a place for tests or students' work that lies among the
    /// installed programs, all of which a submission may read.
    fn require_out_of_reach(&self, path: &Path) -> Result<()> {
        match sandbox::opening_to(path, runtimes())
            .filter(|_| !self.cases.is_empty())
        {
            Some(folder) => {
                Err(GradeError::InReach { path: path.into(), folder })
            }
            None => Ok(()),
        }
    }

    /// After `wall_time`, no generated test is started.
    pub fn assessor(
        &'a self,
        wall_time: Option<Duration>,
        progress: &'a dyn Progress,
    ) -> Assessor<'a> {
        let judge = Judge {
            assignment: self.assignment,
            cases: &self.cases,
            trust: Trust::Sandboxed,
            timeout: self.timeout,
            budget: RunBudget::for_grading(self.timeout, wall_time),
            probes_what_is_open: false,
            progress,
        };
        Assessor { judge, rubric: self.rubric, starters: &self.starters }
    }

    /// A submission can open all that this process now can.
    fn require_hidden_unreadable(&self) -> Result<()> {
        let Assignment { transcripts, copies_of_hidden, .. } = self.assignment;
        let hidden =
            transcripts.iter().filter(|it| it.origin == Origin::Hidden);
        let mut files = hidden.chain(copies_of_hidden).map(|test| &test.path);
        match files.any(|path| std::fs::File::open(path).is_ok()) {
            true => Err(GradeError::HiddenInReach),
            false => Ok(()),
        }
    }
}

/// The assignment's starter files, and those in `more`.
pub fn starters(
    assignment: &Assignment,
    more: Option<&Path>,
) -> Result<Vec<Vec<SourceFile>>, UploadError> {
    let more = more
        .map(|path| Upload::read(path, assignment.config.sources()))
        .transpose()?;
    Ok([assignment.starter.clone()]
        .into_iter()
        .chain(more.map(|upload| upload.files))
        .collect())
}
