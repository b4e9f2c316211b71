//! The one list of the platforms, which chooses between them.

pub mod aplus;
mod blackboard;
pub mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use strum::VariantArray;

use super::format::Format;
use super::item::Item;
use crate::class::cohort::Platform;
use crate::upload;

pub fn format_of(platform: Platform) -> Option<Format> {
    match platform {
        Platform::Gradescope => Some(gradescope::FORMAT),
        Platform::Moodle => Some(moodle::FORMAT),
        Platform::Blackboard => Some(blackboard::FORMAT),
        Platform::Brightspace => Some(brightspace::FORMAT),
        Platform::Aplus => Some(aplus::FORMAT),
        Platform::Canvas => Some(canvas::FORMAT),
        Platform::Plain => None,
    }
}

/// Lists and notes that lie among the uploads.
const TEACHERS: [&str; 11] = [
    "", "csv", "tsv", "xlsx", "ods", "json", "yml", "yaml", "toml", "md", "log",
];

/// By what most of the entries look like.
pub fn recognise(items: &[Item]) -> Platform {
    let counts = |item: &&Item| !is_teachers(item) || gradescope::is_its(item);
    let items: Vec<&Item> = items.iter().filter(counts).collect();
    let fits = |format: Format| {
        let own = items.iter().filter(|item| (format.is_its)(item)).count();
        own > 0 && 2 * own >= items.len() && (format.is_certain)(&items)
    };
    let mut platforms = Platform::VARIANTS.iter().copied();
    let found = platforms.find(|&each| format_of(each).is_some_and(fits));
    found.unwrap_or(Platform::Plain)
}

/// A folder that is alone, and that no platform has named, may be a wrapper.
pub fn only_folder(items: &[Item]) -> Option<&Item> {
    let [only] = items else { return None };
    (only.is_folder && recognise(items) == Platform::Plain).then_some(only)
}

pub fn is_teachers(item: &Item) -> bool {
    // Files from A+ have no extension.
    !item.is_folder
        && TEACHERS.contains(&&upload::extension(&item.name)[..])
        && !aplus::is_its(item)
}
