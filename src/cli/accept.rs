//! `gridjudge accept`.

use std::path::PathBuf;

use super::coverage::for_shell;
use super::{Status, inform};
use crate::assignment::Beyond;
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
    let assignment = super::record::load(folder)?;
    let reference = assignment.config.reference.as_ref();
    let mut all = reference.map(|it| it.accept.clone()).unwrap_or_default();
    all.extend(kinds);
    all.sort();
    all.dedup();
    let names: Vec<String> = all.into_iter().map(Beyond::name).collect();
    super::settings::set_in_reference(
        &assignment,
        "accept",
        toml_edit::Array::from_iter(&names),
    )?;
    inform(&format!("Accepted, in all: {}.", names.join(", ")));
    if reference.is_some_and(|it| it.frozen) {
        inform(&format!(
            "The tests are frozen. To add these: gridjudge freeze {} --force",
            for_shell(folder)
        ));
    }
    Ok(Status::Passed)
}
