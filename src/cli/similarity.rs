//! `gridjudge similarity`.

use crate::report::save_similarity;
use std::path::PathBuf;

use super::grade_flags::starters;
use super::publish_flags::list_files;
use super::{Status, print, warn};
use crate::assignment::Assignment;
use crate::class::{Download, works};
use crate::cli::error::Result;
use crate::similarity::Comparison;
use crate::solution::build::find_solution;
use crate::support::text::{count, printable};
use crate::upload::Upload;

const EXAMPLES: &str = "\
Example:
  gridjudge similarity gomoku 2030.zip --compare-with 2029.zip --out alike

`gridjudge class` does this too. Here, nothing is built or run.";

/// Find solutions that are alike, for a person to judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `binairo`, `gomoku`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// A bulk download, or a folder of submissions, as for `class`
    uploads: PathBuf,

    /// The folder for similarity.csv and similarity.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// An earlier class or a public solution to compare with; may be repeated
    #[arg(long, value_name = "PATH")]
    compare_with: Vec<PathBuf>,

    /// The files that students were given, which never count as alike
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// The exercise, in an A+ download that holds several
    #[arg(long, value_name = "N")]
    exercise_id: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { uploads, out, compare_with, .. } = arguments;
    let assignment = Assignment::load(&arguments.assignment)?;
    let wanted = &assignment.config.submission.files;
    let given = [
        starters(&assignment, arguments.starter.as_deref())?.concat(),
        assignment.provided.clone(),
    ]
    .concat();
    let download = Download::open(uploads, &assignment.config, out)?;
    let cohort = download.cohort(wanted, &|_| false, arguments.exercise_id)?;
    download.check_size(&cohort)?;
    crate::support::save::check_folder(out, &[])?;
    let pick = |upload: Upload| match find_solution(&upload, &assignment) {
        Ok(solution) => solution.own_files().into_iter().cloned().collect(),
        Err(_) => upload.files,
    };
    let (mut all, notice) = works::of_class(&download, &cohort, &pick);
    all.extend(works::from_outside(compare_with, &assignment.config, &pick)?);
    let comparison = Comparison::of(all, &given);
    let files = save_similarity(out, &assignment.config.name, &comparison)?;
    cohort.notices.iter().chain(&notice).for_each(|it| warn(&printable(it)));
    let compared = count(comparison.works.len(), "solution");
    print(&format!(
        "{compared} compared.\n\n{}",
        list_files(out, files.iter().map(|it| (&it.0, &it.1)))
    ))?;
    Ok(Status::Passed)
}
