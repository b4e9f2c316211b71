//! One student's attempts, on a platform where each holds only the files that
//! were added at that time.

use super::format::Listing;
use super::item::{Item, Part};
use crate::class::cohort::Attempt;
use crate::class::messages::Remark;
use crate::upload::{self, fits_name};

/// They come oldest first. A student who adds a report or a forgotten file
/// does not mean that alone to be graded, so a person must look.
pub fn with_doubts(
    mut series: Vec<Attempt>,
    listing: &Listing,
) -> Vec<Attempt> {
    let Listing { wanted, sources, .. } = listing;
    let is_packed =
        |name: &String| name.ends_with('/') || upload::has_archive_name(name);
    let has_code = |names: &[String]| {
        names.iter().any(|name| is_packed(name) || sources.has(name))
    };
    let has = |names: &[String], file: &String| {
        names.iter().any(|name| is_packed(name) || fits_name(name, file))
    };
    let mut earlier = Vec::new();
    for attempt in &mut series {
        let parts = attempt.parts.iter();
        let names = Vec::from_iter(parts.flat_map(|part| names(part, listing)));
        let is_lost = |file| has(&earlier, file) && !has(&names, file);
        if has_code(&earlier) && !has_code(&names) || wanted.iter().any(is_lost)
        {
            attempt.doubts.push(Remark::IncompleteAttempt.into());
        }
        // Brightspace saves a text box as a page among the files.
        attempt.text_boxes.extend(attempt.parts.clone());
        earlier.extend(names);
    }
    series
}

/// A file's name, or those at the top of a folder, where a folder's ends in
/// `/`. A folder that cannot be read is reported when it is graded.
fn names(part: &Part, listing: &Listing) -> Vec<String> {
    if let Some(name) = &part.file_name {
        return vec![name.clone()];
    }
    let items = listing.tree.items(&part.place).unwrap_or_default();
    let name =
        |item: Item| if item.is_folder { item.name + "/" } else { item.name };
    items.into_iter().map(name).collect()
}
