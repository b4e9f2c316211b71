//! One student's attempts, on a platform where each holds only the files that
//! were added at that time.

use super::format::Listing;
use crate::class::cohort::Attempt;
use crate::class::messages::Remark;
use crate::upload;
use crate::upload::fits_name;

/// An attempt, and the names at its top. A folder's ends in `/`.
#[derive(Default)]
pub struct Handed {
    pub attempt: Attempt,
    pub names: Vec<String>,
}

/// They come oldest first. A student who adds a report or a forgotten file
/// does not mean that alone to be graded, so a person must look.
pub fn with_doubts(series: Vec<Handed>, listing: &Listing) -> Vec<Attempt> {
    let Listing { wanted, sources, .. } = listing;
    let is_packed =
        |name: &String| name.ends_with('/') || upload::has_archive_name(name);
    let has_code = |names: &[String]| {
        names.iter().any(|name| is_packed(name) || sources.has(name))
    };
    let has = |names: &[String], file: &String| {
        names.iter().any(|name| is_packed(name) || fits_name(name, file))
    };
    let (mut earlier, mut attempts) = (Vec::new(), Vec::new());
    for Handed { mut attempt, names } in series {
        let is_lost = |file| has(&earlier, file) && !has(&names, file);
        if has_code(&earlier) && !has_code(&names) || wanted.iter().any(is_lost)
        {
            attempt.doubts.push(Remark::IncompleteAttempt.into());
        }
        // Brightspace saves a text box as a page among the files.
        attempt.text_boxes.extend(attempt.parts.clone());
        earlier.extend(names);
        attempts.push(attempt);
    }
    attempts
}
