//! `gridjudge grade`.

use std::path::PathBuf;

use super::grading::Grading;
use super::progress::Bar;
use super::{Status, print};
use crate::assignment::Assignment;
use crate::error::{Error, Result};
use crate::grade::{Decisions, Punctuality, Submission, Times};
use crate::moment::Moment;
use crate::program::Trust;
use crate::report::{Format, Report};
use crate::upload::Upload;

const EXAMPLES: &str = "\
Examples:
  gridjudge grade binairo course-repository/
  gridjudge grade gomoku upload.zip --format html > feedback.html
  gridjudge grade gomoku gomoku_to_submit.cpp --time-zone Asia/Hong_Kong \\
      --deadline '2019-05-11 23:59' --submitted-at '2019-05-12 01:00'

Exit status: 0 there is a grade, whatever it is; 2 there is none.";

/// Grade one submission by the whole rubric
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `binairo`, `gomoku`, `gomoku-bonus`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// A source folder, a source file or a zip
    path: PathBuf,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// When the submission came
    #[arg(long, value_name = "TIME")]
    submitted_at: Option<Moment>,

    #[command(flatten)]
    grading: Grading,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { assignment, path, grading, .. } = arguments;
    let grade =
        |it: &Assignment, report: &mut Report| arguments.grade(it, report);
    let report =
        grading.running.report(assignment, Some(path), Trust::Sandboxed, grade);
    print(&report.render(arguments.format))?;
    Ok(report.grade.map_or(Status::CouldNotJudge, |_| Status::Passed))
}

impl Arguments {
    fn grade(
        &self,
        assignment: &Assignment,
        report: &mut Report,
    ) -> Result<()> {
        let grading = &self.grading;
        let materials = grading.materials(assignment)?;
        let (rubric, bar) = (materials.rubric, Bar::new());
        let times = Times::resolve(
            &rubric.late,
            grading.deadline.as_ref(),
            self.submitted_at.as_ref(),
            grading.time_zone.as_ref(),
        )
        .map_err(Error::Time)?;
        if !materials.may_run {
            return Err(Error::Unconfined);
        }
        let submission =
            Submission::of(Upload::read(&self.path), assignment, rubric)?;
        let examined = materials.examiner(&bar).examine(submission)?;
        let lateness = times.assess(&rubric.late, Punctuality::Unknown);
        report.grade =
            Some(examined.grade(rubric, lateness.as_ref(), &Decisions::new()));
        report.judgement = examined.judgement;
        Ok(())
    }
}
