//! `gridjudge freeze`.

use std::path::PathBuf;

use super::progress::Bar;
use super::run_flags::TimeoutFlag;
use super::selection_flags::SelectionFlags;
use super::settings::set_in_reference;
use super::{Status, each, inform, warn};
use crate::assignment::{Assignment, Origin};
use crate::cli::error::{Error, Result};
use crate::support::save::{self, SaveError};
use crate::support::text::{count, printable};

const EXAMPLES: &str = "\
Example:
  gridjudge freeze my-assignment

The tests become files in DIR/generated, and no others are made.";

/// Save the generated tests, so that an upgrade of gridjudge changes none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Replace the tests that are frozen with new ones
    #[arg(long)]
    force: bool,

    /// Remove the frozen tests, and generate tests again
    #[arg(long, conflicts_with = "force")]
    undo: bool,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    each::with_a_reference(&arguments.folder, |assignment, folder| {
        let is_of_a_sheet = folder != arguments.folder;
        // An exercise may be on several sheets, or be frozen before the others.
        if is_of_a_sheet
            && assignment.is_frozen()
            && !arguments.force
            && !arguments.undo
        {
            inform("Its tests are frozen already. --force would replace them.");
            return Ok(Status::Passed);
        }
        freeze(assignment, arguments)
    })
}

fn freeze(mut assignment: Assignment, arguments: &Arguments) -> Result<Status> {
    if assignment.config.reference.is_none() || assignment.is_game() {
        return Err(Error::usage(
            "only tests that are made from a [reference] can be frozen",
        ));
    }
    let (was_frozen, old) = (assignment.is_frozen(), assignment.thaw());
    if arguments.undo {
        set_in_reference(&mut assignment, "frozen", false)?;
        remove(&old)?;
        inform("The tests are no longer frozen.");
        return Ok(Status::Passed);
    } else if (was_frozen || !old.is_empty()) && !arguments.force {
        return Err(Error::usage(
            "the tests are frozen already. Add --force to replace them, which \
             may change grades",
        ));
    }
    assignment.require_tests()?;
    let (selection, timeout) =
        (arguments.selection.get(), arguments.timeout.get());
    selection.start_reference(&mut assignment, timeout, &Bar::new())?;
    selection.all(&assignment)?;
    // Those that are skipped are saved too, so that their names still match.
    let cases = selection.with_skipped(&assignment)?;
    assignment.warnings().iter().for_each(|it| warn(&it.to_string()));
    let folder = assignment.folder.join(Origin::Generated.folder());
    let mut new = Vec::new();
    for case in cases.iter().filter(|it| !it.is_recorded()) {
        let Some(test) = case.transcript(assignment.model()) else { continue };
        new.push(folder.join(format!("{}.txt", case.name())));
        save::file(&new[new.len() - 1], test.to_file(""))?;
    }
    set_in_reference(&mut assignment, "frozen", true)?;
    remove(&Vec::from_iter(old.into_iter().filter(|it| !new.contains(it))))?;
    inform(&format!(
        "Froze {} in {}.",
        count(new.len(), "generated test"),
        printable(&folder.to_string_lossy())
    ));
    Ok(Status::Passed)
}

fn remove(paths: &[PathBuf]) -> Result<(), SaveError> {
    paths.iter().try_for_each(|path| {
        std::fs::remove_file(path)
            .map_err(|cause| SaveError { path: path.clone(), cause })
    })
}
