//! The gradebook, marks and earlier classes that the teacher gives. They are
//! read first, so that a mistake shows at once.

use std::path::{Path, PathBuf};

use super::error::Result;
use super::gradebook::{Columns, Gradebook};
use super::marks::Marks;
use super::out::refuse_to_overwrite;
use super::works;
use crate::assignment::{Config, Rubric};
use crate::similarity::Work;

pub struct TeacherPaths<'a> {
    pub gradebook: Option<&'a PathBuf>,
    pub columns: Columns<'a>,
    pub marks: &'a [PathBuf],
    pub compare_with: &'a [PathBuf],
}

pub struct TeacherFiles<'a> {
    pub config: &'a Config,
    pub rubric: &'a Rubric,
    pub gradebook: Option<Gradebook>,
    pub marks: Marks,
    /// Earlier years and public solutions.
    pub outside: Vec<Work>,
}

impl TeacherPaths<'_> {
    pub fn read<'a>(
        &self,
        config: &'a Config,
        rubric: &'a Rubric,
        out: &Path,
    ) -> Result<TeacherFiles<'a>> {
        let mut paths = self.gradebook.into_iter().chain(self.marks);
        paths.try_for_each(|path| refuse_to_overwrite(out, path))?;
        let read =
            |path: &PathBuf| Gradebook::read(path, &config.name, &self.columns);
        Ok(TeacherFiles {
            config,
            rubric,
            gradebook: self.gradebook.map(read).transpose()?,
            marks: Marks::read(self.marks, rubric)?,
            outside: works::from_outside(
                self.compare_with,
                config,
                &|upload| upload.files,
            )?,
        })
    }
}
