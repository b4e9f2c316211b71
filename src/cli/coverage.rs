//! `gridjudge coverage`.

use std::path::{Path, PathBuf};

use super::progress::Bar;
use super::run_flags::{TimeoutFlag, word};
use super::selection_flags::SelectionFlags;
use super::{Status, print};
use crate::assignment::Assignment;
use crate::cli::error::{Error, Result};
use crate::reference::{self, Suite};
use crate::report::coverage;

const EXAMPLES: &str = "\
Example:
  gridjudge coverage my-assignment";

/// Show what the generated tests cover, and what more could be graded
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub fn run(
    Arguments { folder, timeout, selection }: &Arguments,
) -> Result<Status> {
    let mut assignment = super::record::load(folder)?;
    let is_frozen = assignment.config.reference.iter().any(|it| it.frozen);
    let suite = suite_of(&mut assignment, selection, timeout)?;
    // The frozen tests are not those that were just made.
    assignment.may_lack_skipped = is_frozen;
    let cases = selection.get().all(&assignment)?;
    let folder = for_shell(folder);
    print(&coverage::render(&suite, &assignment, &cases, &folder))?;
    Ok(Status::Passed)
}

pub fn for_shell(folder: &Path) -> String {
    let folder = word(folder);
    shlex::try_quote(&folder).map_or(folder.clone(), Into::into)
}

fn suite_of(
    assignment: &mut Assignment,
    selection: &SelectionFlags,
    timeout: &TimeoutFlag,
) -> Result<Suite> {
    assignment.require_games()?;
    let Some(reference) = assignment.config.reference.as_mut() else {
        return Err(Error::usage(
            "the assignment has no [reference] to make tests from. Name your \
             solution there",
        ));
    };
    if std::mem::take(&mut reference.frozen) {
        super::warn(
            "the tests are frozen; these are those that would be made now",
        );
        assignment
            .transcripts
            .retain(|it| it.origin != crate::assignment::Origin::Generated);
    }
    let progress = &Bar::new();
    let request = reference::Request {
        search: selection.get().search,
        timeout: timeout.get(),
        progress,
    };
    reference::attach(assignment, request)?.ok_or_else(|| {
        Error::usage(
            "a built-in game's rules make its tests, and no [reference] does. \
             `gridjudge cases` lists them",
        )
    })
}
