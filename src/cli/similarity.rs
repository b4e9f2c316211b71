//! `gridjudge similarity`.

use std::path::PathBuf;

use super::platform_flags::SimilarityFlags;
use super::publish_flags::{list_files, warn_of};
use super::{Status, print};
use crate::assignment::{Exercise, Sheet};
use crate::class::publish::notices;
use crate::class::{Download, works};
use crate::cli::error::Result;
use crate::grade::starters;
use crate::report::save_similarity;
use crate::similarity::Comparison;
use crate::support::text::count;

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

    #[command(flatten)]
    similarity: SimilarityFlags,

    /// The files that students were given, which never count as alike
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// The exercise, in an A+ download that holds several
    #[arg(long, value_name = "N")]
    exercise_id: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { uploads, out, similarity, .. } = arguments;
    let SimilarityFlags { compare_with, templates } = similarity;
    let sheet = Sheet::load(&arguments.assignment)?;
    let mut given = Vec::new();
    for Exercise { assignment, .. } in &sheet.exercises {
        given.extend(
            starters(assignment, arguments.starter.as_deref())?.concat(),
        );
        given.extend(assignment.provided.clone());
    }
    let download = Download::open(uploads, &sheet, out)?;
    let cohort = download.cohort(&|_| false, arguments.exercise_id)?;
    download.check_size(&cohort)?;
    crate::support::save::check_folder(out, &[])?;
    let (mut all, notice) = works::of_class(&download, &cohort, &sheet);
    all.extend(works::from_outside(compare_with, &sheet)?);

    let comparison = Comparison::of(all, &given, templates);
    let files = save_similarity(out, &sheet, &comparison)?;
    let notices = notices::of_comparison(&comparison);
    warn_of(cohort.notices.iter().chain(&notice).chain(&notices));
    let compared = count(comparison.works.len(), "solution");
    print(&format!("{compared} compared.\n\n{}", list_files(out, &files)))?;
    Ok(Status::Passed)
}
