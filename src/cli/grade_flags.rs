//! The flags that `grade` and `class` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::run_flags::RunFlags;
use crate::assignment::{Assignment, Rubric};
use crate::check::judge::{Judge, Progress};
use crate::check::{Case, Clock, RunBudget};
use crate::cli::error::{Error, Result};
use crate::grade::Assessor;
use crate::process::Layers;
use crate::process::program::Trust;
use crate::support::moment::{Moment, Zone};
use crate::upload::{SourceFile, Upload};

/// Grading plays every game. Past about this much of the program's own time, a
/// person decides.
const MOST_TIME: Duration = Duration::from_secs(600);
/// Or past this much time spent on games that hang, if those are not too few.
const MOST_TIME_ON_HANGS: Duration = Duration::from_secs(60);
const FEWEST_HANGS: usize = 10;

#[derive(clap::Args)]
pub struct GradeFlags {
    /// The deadline, in place of the assignment's
    #[arg(long, value_name = "TIME")]
    pub deadline: Option<Moment>,

    /// The zone of a time that names none [default: the assignment's, or else
    /// this machine's]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    pub time_zone: Option<Zone>,

    /// The files that students were given; their lines never cost points
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// Grade even if the sandbox cannot confine a submission's file access
    #[arg(long)]
    allow_unconfined: bool,

    #[command(flatten)]
    pub running: RunFlags,
}

/// What every submission is graded with.
pub struct Materials<'a> {
    assignment: &'a Assignment,
    pub rubric: &'a Rubric,
    pub cases: Vec<Case>,
    pub starters: Vec<Vec<SourceFile>>,
    timeout: Duration,
    /// Whether students' code may be run on this machine.
    pub may_run: bool,
}

impl GradeFlags {
    pub fn materials<'a>(
        &self,
        assignment: &'a Assignment,
    ) -> Result<Materials<'a>> {
        let cases = self.running.selection.all(assignment)?;
        Ok(Materials {
            assignment,
            rubric: assignment.config.rubric.as_ref().ok_or(Error::NoRubric)?,
            may_run: cases.is_empty()
                || self.allow_unconfined
                || Layers::available().files,
            cases,
            starters: starters(assignment, self.starter.as_deref())?,
            timeout: self.running.timeout(),
        })
    }
}

/// The assignment's starter files, and those of `--starter`.
pub fn starters(
    assignment: &Assignment,
    more: Option<&Path>,
) -> Result<Vec<Vec<SourceFile>>> {
    let more = more
        .map(|it| Upload::read(it, assignment.config.sources()))
        .transpose()?
        .map(|it| it.files);
    Ok([assignment.starter.clone()].into_iter().chain(more).collect())
}

impl Materials<'_> {
    pub fn assessor<'a>(&'a self, progress: &'a dyn Progress) -> Assessor<'a> {
        let judge = Judge {
            assignment: self.assignment,
            cases: &self.cases,
            trust: Trust::Sandboxed,
            timeout: self.timeout,
            budget: RunBudget {
                time: Some(MOST_TIME),
                clock: Clock::Program,
                costly_games: FEWEST_HANGS
                    .max(MOST_TIME_ON_HANGS.div_duration_f64(self.timeout)
                        as usize),
            },
            probes_what_is_open: false,
            progress,
        };
        Assessor { judge, rubric: self.rubric, starters: &self.starters }
    }
}
