//! `gridjudge grade`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Status;
use super::grade_flags::GradeFlags;
use super::progress::Bar;
use super::run_flags::{exercise_report, present, seconds};
use crate::assignment::{Rubric, Sheet};
use crate::cli::error::Result;
use crate::export::Metadata;
use crate::grade::{
    self, AssessedSheet, Assessment, Decisions, Fallbacks, Punctuality, Times,
};
use crate::process::program::Trust;
use crate::report::{Format, Report};
use crate::support::moment::Moment;

const EXAMPLES: &str = "\
Examples:
  gridjudge grade nim/ course-repository/
  gridjudge grade nim/ upload.zip --format html > feedback.html
  gridjudge grade gomoku upload.zip --time-zone Asia/Hong_Kong \\
      --deadline '2019-05-11 23:59' --submitted-at '2019-05-12 01:00'

Exit status: 0 there is a grade, whatever it is; 2 there is none.";

/// Grade one submission by the whole rubric
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `binairo`, `gomoku`, `gomoku-bonus`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// A source folder, a source file, or a zip, tar, tar.gz or 7z
    path: PathBuf,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// When the submission came
    #[arg(long, value_name = "TIME")]
    submitted_at: Option<Moment>,

    /// Gradescope's submission_metadata.json, which gives both times
    #[arg(long, value_name = "FILE")]
    metadata: Option<PathBuf>,

    /// Take nothing off for lateness, where a platform does that itself
    #[arg(long, conflicts_with_all = ["submitted_at", "metadata"])]
    no_late_penalty: bool,

    /// Start no generated test after this long; a person then decides
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// For root: where there is no Landlock, run the submission as `nobody`
    /// instead of refusing
    #[arg(long)]
    else_as_nobody: bool,

    /// For a throwaway container: where there is neither Landlock nor root,
    /// close the assignment's folder to everybody while the submission runs,
    /// instead of refusing
    #[arg(long)]
    else_close_assignment: bool,

    #[command(flatten)]
    grading: GradeFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { assignment, path, grading, .. } = arguments;
    let grade =
        |it: &mut Sheet, report: &mut Report| arguments.grade(it, report);
    let mut report =
        grading.running.report(assignment, Some(path), Trust::Sandboxed, grade);
    present(&mut report, arguments.format)?;
    Ok(report.grade.map_or(Status::CouldNotJudge, |_| Status::Passed))
}

impl Arguments {
    fn grade(&self, sheet: &mut Sheet, report: &mut Report) -> Result<()> {
        let running = &self.grading.running;
        running.selection.get().start_references(
            sheet,
            running.timeout(),
            &Bar::new(),
        )?;
        let materials = self.grading.materials(sheet)?;
        let (rubric, bar) = (materials.rubric, Bar::new());
        let lateness = self.lateness(rubric)?;
        let submissions =
            materials.submissions(sheet.read_upload(&self.path))?;
        let _closed = materials.confine(Fallbacks {
            become_nobody: self.else_as_nobody,
            close_assignment: self.else_close_assignment,
        })?;
        let (started, mut all) = (Instant::now(), Vec::new());
        for (own, submission) in materials.exercises.iter().zip(submissions) {
            // What one exercise leaves of its share goes to the later ones.
            let to_come = (materials.exercises.len() - all.len()) as u32;
            let time = self
                .budget
                .map(|it| it.saturating_sub(started.elapsed()) / to_come);
            all.push(
                own.exercise
                    .blaming(own.assessor(time, &bar).assess(submission))?,
            );
        }
        let assessed = AssessedSheet::new(all);
        report.grade =
            Some(assessed.grade(rubric, lateness.as_ref(), &Decisions::new()));
        for (own, found) in materials.exercises.iter().zip(assessed.exercises) {
            report.exercises.push(exercise_report(
                own.exercise,
                &own.cases,
                found.presence,
                found.judgement,
            ));
        }
        Ok(())
    }

    fn lateness(&self, rubric: &Rubric) -> Result<Option<Assessment>> {
        if self.no_late_penalty {
            return Ok(grade::left_to_platform(rubric));
        }
        let metadata =
            self.metadata.as_deref().map(Metadata::read).transpose()?;
        let deadline = self
            .grading
            .deadline
            .as_ref()
            .or(metadata.as_ref().and_then(Metadata::deadline));
        let submitted = self
            .submitted_at
            .as_ref()
            .or(metadata.as_ref().map(|it| &it.created_at));
        let times = Times::resolve(
            &rubric.late,
            deadline,
            submitted,
            self.grading.time_zone.as_ref(),
        )?;
        Ok(times.assess(&rubric.late, Punctuality::Unknown))
    }
}
