//! The gradebook, marks and earlier classes that the teacher gives. They are
//! read first, so that a mistake shows at once.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::{ClassError, Result};
use super::gradebook::{Columns, Gradebook};
use super::marks::Forms;
use super::out::{BATCH, FEEDBACK, GRADEBOOK, refuse_to_overwrite};
use super::results::stored;
use super::{outdated, works};
use crate::assignment::{Points, Rubric, Sheet};
use crate::grade::GradeError;
use crate::similarity::Work;
use crate::support::save;

const REMEMBERED: &str = "data/publishing.json";

/// What the teacher says about publishing. The results remember it, so that
/// `gridjudge mark` can publish them again in the same way.
#[derive(Clone, Default)]
pub struct Publishing {
    pub gradebook: Option<GradebookFile>,
    /// The exercise's id and maximum in A+.
    pub exercise_id: Option<u64>,
    pub exercise_points: Option<u32>,
    pub compare_with: Vec<PathBuf>,
    /// The ids of solutions whose widely shared code was handed out.
    pub templates: Vec<String>,
    /// Whether to write the feedback as the platform takes it back.
    pub with_feedback: bool,
}

#[derive(Clone)]
pub struct GradebookFile {
    pub path: PathBuf,
    pub grade_column: Option<String>,
    pub time_column: Option<String>,
    pub points: Option<Points>,
}

pub struct TeacherFiles<'a> {
    pub sheet: &'a Sheet,
    pub rubric: &'a Rubric,
    pub publishing: Publishing,
    pub gradebook: Option<Gradebook>,
    pub forms: Forms,
    /// Earlier years and public solutions.
    pub outside: Vec<Work>,
}

impl Publishing {
    pub fn read<'a>(
        self,
        marks: &[PathBuf],
        sheet: &'a Sheet,
        out: &Path,
    ) -> Result<TeacherFiles<'a>> {
        let rubric = sheet.rubric.as_ref().ok_or(GradeError::NoRubric)?;
        let mut paths = self.gradebook.iter().map(|it| &it.path).chain(marks);
        paths.try_for_each(|path| refuse_to_overwrite(out, path))?;
        let gradebook = self.gradebook.as_ref().map(|it| it.read(&sheet.name));
        Ok(TeacherFiles {
            sheet,
            rubric,
            gradebook: gradebook.transpose()?,
            forms: Forms::named(marks, rubric)?,
            outside: works::from_outside(&self.compare_with, sheet)?,
            publishing: self,
        })
    }

    /// Takes what was not said now from the last time that it was.
    pub fn or_as_before(self, out: &Path) -> Publishing {
        let bytes = fs::read(out.join(REMEMBERED)).unwrap_or_default();
        let before = stored::read_publishing(&bytes).unwrap_or_default();
        Publishing {
            with_feedback: self.with_feedback
                || self.gradebook.is_none() && before.with_feedback,
            gradebook: self.gradebook.or(before.gradebook),
            exercise_id: self.exercise_id.or(before.exercise_id),
            exercise_points: self.exercise_points.or(before.exercise_points),
            compare_with: match self.compare_with.is_empty() {
                true => before.compare_with,
                false => self.compare_with,
            },
            templates: match self.templates.is_empty() {
                true => before.templates,
                false => self.templates,
            },
        }
    }

    /// Results that are published again are compared with the same solutions.
    /// Also returns a notice of each of those that is gone.
    pub fn or_compared_as_before(
        mut self,
        out: &Path,
    ) -> (Publishing, Vec<String>) {
        let mut before = self.clone().or_as_before(out);
        before.gradebook = None;
        let is_recalled = self.compare_with.is_empty();
        let missing = is_recalled.then(|| before.forget_missing_files());
        (self.compare_with, self.templates) =
            (before.compare_with, before.templates);
        (self, missing.unwrap_or_default())
    }

    /// Results may have been copied to another machine. Returns a notice of
    /// each file that is not on this one.
    pub fn forget_missing_files(&mut self) -> Vec<String> {
        let gradebook = self.gradebook.take_if(|it| !it.path.exists());
        let gradebook = gradebook.map(|it| (it.path, "--gradebook"));
        let others = self.compare_with.extract_if(.., |path| !path.exists());
        let others = others.map(|path| (path, "--compare-with"));
        let notice = |(path, flag): (PathBuf, &str)| {
            format!(
                "{} is no longer there, and was not used. Give it again with \
                 {flag}.",
                path.display()
            )
        };
        gradebook.into_iter().chain(others).map(notice).collect()
    }

    pub fn remember_in(&self, out: &Path) -> Result<()> {
        let mut publishing = self.clone().or_as_before(out);
        let gradebook = publishing.gradebook.iter_mut().map(|it| &mut it.path);
        for path in gradebook.chain(&mut publishing.compare_with) {
            *path = std::path::absolute(&path).unwrap_or(path.clone());
        }
        // A path that is not Unicode cannot be stored, and must be given again.
        match stored::write_publishing(publishing) {
            Some(bytes) => Ok(save::file(&out.join(REMEMBERED), bytes)?),
            None => Ok(()),
        }
    }
}

impl TeacherFiles<'_> {
    /// The files that an earlier run wrote for the platform must be written
    /// again, even if this run does not ask for them. Returns why the gradebook
    /// cannot be.
    pub fn recall_earlier(&mut self, out: &Path) -> Option<ClassError> {
        let had = |name| outdated::last_published(out, name).is_some();
        let before = self.publishing.clone().or_as_before(out);
        if had(BATCH) {
            self.publishing.exercise_id = before.exercise_id;
            self.publishing.exercise_points = before.exercise_points;
        }
        self.publishing.with_feedback |= had(FEEDBACK);
        let file = before.gradebook;
        let file =
            file.filter(|_| self.gradebook.is_none() && had(GRADEBOOK))?;
        self.publishing.with_feedback |= before.with_feedback;
        match file.read(&self.sheet.name) {
            Ok(gradebook) => self.gradebook = Some(gradebook),
            Err(error) => return Some(error),
        }
        None
    }
}

impl GradebookFile {
    fn read(&self, assignment: &str) -> Result<Gradebook> {
        let columns = Columns {
            grade: self.grade_column.as_deref(),
            time: self.time_column.as_deref(),
            points: self.points,
        };
        Gradebook::read(&self.path, assignment, &columns)
    }
}
