//! `gridjudge accept`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use toml_edit::Array;

use super::coverage::for_shell;
use super::settings::set_in_reference;
use super::{Status, each, inform};
use crate::assignment::{Assignment, Beyond};
use crate::cli::error::Result;

const EXAMPLES: &str = "\
Example:
  gridjudge accept my-assignment zero negative-numbers

`gridjudge coverage` shows the reference's answer to each kind.";

/// Also grade kinds of input that the examples do not show
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The kinds that your handout settles
    #[arg(value_name = "KIND", required = true)]
    kinds: Vec<Beyond>,
}

pub fn run(Arguments { folder, kinds }: &Arguments) -> Result<Status> {
    each::with_a_reference(folder, |assignment, folder| {
        accept(assignment, folder, kinds)
    })
}

fn accept(
    mut assignment: Assignment,
    folder: &Path,
    kinds: &[Beyond],
) -> Result<Status> {
    let all = assignment.reference().accept.iter().chain(kinds);
    let names = Vec::from_iter(all.sorted().dedup().map(|kind| kind.name()));
    set_in_reference(&mut assignment, "accept", Array::from_iter(&names))?;
    inform(&format!("Accepted, in all: {}.", names.join(", ")));
    if assignment.is_frozen() {
        inform(&format!(
            "The tests are frozen. To add these: gridjudge freeze {} --force",
            for_shell(folder)
        ));
    }
    Ok(Status::Passed)
}
