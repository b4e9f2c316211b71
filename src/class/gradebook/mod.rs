//! The teacher's own export from a platform: who is in it, and the same file
//! with this assignment's grades.

mod aplus;
mod blackboard;
mod book;
mod brightspace;
mod canvas;
mod column;
mod fill;
mod line;
mod moodle;

use std::path::Path;

pub use aplus::Exercise;
pub use book::{Columns, Gradebook};
pub use fill::Filled;

use super::cohort::Platform;
use super::error::{ClassError, Result};
use super::spreadsheet::Spreadsheet;
use book::Export;

type Reader = fn(&Spreadsheet, &str, &Columns) -> Result<Export>;

impl Gradebook {
    pub fn read(
        path: &Path,
        assignment: &str,
        columns: &Columns,
    ) -> Result<Gradebook> {
        let sheet =
            Spreadsheet::read_where(path, |sheet| reader(sheet).is_some())?;
        let Some((platform, read)) = reader(&sheet) else {
            let problem = "this is neither Moodle's grading worksheet nor a \
                gradebook export from Canvas, Blackboard or Brightspace. Give \
                one of those as it was downloaded; a list of your own goes \
                with --roster";
            return Err(ClassError::about(path, problem));
        };
        let (layout, grade, mut lines) = read(&sheet, assignment, columns)?;
        if lines.is_empty() {
            let problem = "there is no student in it. Export it again";
            return Err(ClassError::about(path, problem));
        }
        for line in &mut lines {
            match columns.points {
                Some(points) => line.most = points.to_string(),
                None => line.check_maximum(&sheet, grade)?,
            }
        }
        if lines.iter().any(|line| line.most().is_none()) {
            let problem = "the grades cannot be scaled to a maximum of 0";
            return Err(ClassError::about(path, problem));
        }
        Ok(Gradebook::new(sheet, platform, (layout, grade, lines)))
    }
}

fn reader(sheet: &Spreadsheet) -> Option<(Platform, Reader)> {
    if brightspace::is_its(sheet) {
        Some((Platform::Brightspace, brightspace::read))
    } else if blackboard::is_its(sheet) {
        Some((Platform::Blackboard, blackboard::read))
    } else if canvas::is_its(sheet) {
        Some((Platform::Canvas, canvas::read))
    } else if moodle::is_its(sheet) {
        Some((Platform::Moodle, moodle::read))
    } else {
        None
    }
}
