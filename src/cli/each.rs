//! Runs a command that works on one assignment's folder on each of a sheet's.

use std::path::Path;

use super::record::{load, settings_in};
use super::{Status, print};
use crate::assignment::{Assignment, AssignmentError, Exercise, Sheet};
use crate::cli::error::{Error, Result};
use crate::report::style::{STRONG, paint};

/// `work` gets the assignment, and its folder as a command would name it. A
/// sheet's exercises whose tests no reference makes are passed over.
pub fn with_a_reference(
    folder: &Path,
    mut work: impl FnMut(Assignment, &Path) -> Result<Status>,
) -> Result<Status> {
    let sheet = match Assignment::load(&settings_in(folder)) {
        Err(AssignmentError::IsSheet(_)) => Sheet::load(&settings_in(folder))?,
        alone => return work(alone?, folder),
    };
    sheet.require_tests()?;
    let mut gap = "";
    let statuses =
        sheet.for_each(|Exercise { name, assignment, .. }| {
            print(&format!(
                "{gap}{}\n",
                paint(STRONG, format!("== {name} =="))
            ))?;
            gap = "\n";
            let has_examples = !assignment.recorded_kinds().is_empty();
            if assignment.config.reference.is_none()
                || assignment.is_game()
                || !has_examples
            {
                print("Its tests are not made from a reference.\n")?;
                return Ok::<_, Error>(Status::Passed);
            }
            work(load(&assignment.folder)?, &assignment.folder)
        })?;
    Ok(statuses
        .into_iter()
        .max_by_key(|&status| status as u8)
        .unwrap_or(Status::Passed))
}
