//! `gridjudge grade`.

use std::path::PathBuf;
use std::time::Duration;

use super::progress::Bar;
use super::running::Running;
use super::{Status, print};
use crate::assignment::Assignment;
use crate::check::Patience;
use crate::error::{Error, Result};
use crate::grade::{Grader, Times};
use crate::judge::Judge;
use crate::moment::{Moment, Zone};
use crate::process::Layers;
use crate::program::Trust;
use crate::report::{Format, Report};
use crate::upload::Upload;

/// Grading plays every game. Past this, a person decides.
const PATIENCE: Patience =
    Patience { time: Some(Duration::from_secs(600)), costly_games: usize::MAX };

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

    /// The deadline, in place of the assignment's
    #[arg(long, value_name = "TIME")]
    deadline: Option<Moment>,

    /// When the submission came
    #[arg(long, value_name = "TIME")]
    submitted_at: Option<Moment>,

    /// The zone of a time that names none [default: the assignment's, or else
    /// this machine's]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    time_zone: Option<Zone>,

    /// The files that students were given; their lines never cost points
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// Grade even if the sandbox cannot confine a submission's file access
    #[arg(long)]
    allow_unconfined: bool,

    #[command(flatten)]
    running: Running,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { assignment, path, running, .. } = arguments;
    let grade =
        |it: &Assignment, report: &mut Report| arguments.grade(it, report);
    let report =
        running.report(assignment, Some(path), Trust::Sandboxed, grade);
    print(&report.render(arguments.format))?;
    Ok(report.grade.map_or(Status::CouldNotJudge, |_| Status::Passed))
}

impl Arguments {
    fn grade(
        &self,
        assignment: &Assignment,
        report: &mut Report,
    ) -> Result<()> {
        let rubric =
            assignment.config.rubric.as_ref().ok_or(Error::NoRubric)?;
        let (deadline, submitted) =
            (self.deadline.as_ref(), self.submitted_at.as_ref());
        let times = Times::resolve(
            &rubric.late,
            deadline,
            submitted,
            self.time_zone.as_ref(),
        );
        let cases = self.running.selection.all(assignment);
        if !cases.is_empty()
            && !Layers::available().files
            && !self.allow_unconfined
        {
            return Err(Error::Unconfined);
        }
        let mut starter = assignment.starter.clone();
        if let Some(folder) = &self.starter {
            starter.extend(Upload::read(folder)?.files);
        }
        let judge = Judge {
            assignment,
            cases: &cases,
            trust: Trust::Sandboxed,
            timeout: self.running.timeout(),
            patience: PATIENCE,
            probes_what_is_open: false,
            progress: &Bar::new(),
        };
        let times = &times.map_err(Error::Time)?;
        let (grade, judgement) =
            Grader { judge, rubric, starter: &starter, times }
                .grade(&self.path)?;
        (report.grade, report.judgement) = (Some(grade), judgement);
        Ok(())
    }
}
