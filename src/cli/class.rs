//! `gridjudge class`.

use std::path::{Path, PathBuf};

use super::Status;
use super::error::Result;
use super::grade_flags::GradeFlags;
use super::progress::Bar;
use super::publish_flags::PublishFlags;
use crate::class::{Request, Shard};

const EXAMPLES: &str = "\
Examples:
  gridjudge class gomoku submissions.zip --gradebook export.csv --out results
  gridjudge class binairo clones/ --roster roster.csv --out results
  gridjudge class binairo clones/ --roster roster.csv --out results \\
      --marks results/marks.csv
  gridjudge class binairo moodle.zip --gradebook worksheet.csv --out results \\
      --language fi --feedback

After an interrupt, the same command goes on where it stopped.

Exit status: 0 every submission has a grade, whatever it is; 2 some grade is
blank, or nothing could be graded.";

/// Grade a whole class, and fill in the gradebook
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `binairo`, `gomoku`, `gomoku-bonus`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// A bulk download from Canvas, Moodle, A+, Gradescope, Blackboard or
    /// Brightspace, zipped or not; or a folder with a folder, a clone or a zip
    /// for each student
    uploads: PathBuf,

    #[command(flatten)]
    publishing: PublishFlags,

    /// A CSV file with `id`, and any of name, path, commit, submitted_at,
    /// deadline, group and language
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// Grade only the Kth of N parts; `gridjudge merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    grading: GradeFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { publishing, grading, .. } = arguments;
    let sheet = grading.running.load(&arguments.assignment)?;
    let materials = grading.materials(&sheet)?;
    let mut given =
        publishing.get().read(&publishing.marks, &sheet, &publishing.out)?;
    // The gradebook also gives names and times. Publishing says if it is gone.
    given.recall_earlier(&publishing.out);
    let command =
        grading.running.repeatable(&arguments.assignment, Some(Path::new(".")));
    let request = Request {
        materials: &materials,
        given: &given,
        uploads: &arguments.uploads,
        roster: arguments.roster.as_deref(),
        out: &publishing.out,
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        exercise: publishing.platform.exercise_id,
        locale: grading.running.locale(&sheet)?,
        deadline: grading.deadline.as_ref(),
        zone: grading.time_zone.as_ref(),
        jobs: grading.running.jobs(),
        command: command.head,
    };
    let graded = request.grade(&Bar::new())?;
    publishing.publish(given, &graded.results, &graded.cache, &[])
}
