//! A folder with a folder, a clone, a zip or a file for each student.

use std::collections::BTreeMap;

use super::item::{Item, Part};
use super::platforms::is_teachers;
use crate::class::cohort::{Attempt, Cohort, Platform};
use crate::class::naming;
use crate::upload;

pub fn read(items: &[&Item], cohort: &mut Cohort) {
    // `ada.pdf` beside the folder `ada` is no second solution.
    let is_report = |file: &Item| {
        ["pdf", "docx"].contains(&&upload::extension(&file.name)[..])
            && items
                .iter()
                .any(|item| item.is_folder && item.name == stem(file))
    };
    let (others, uploads): (Vec<&Item>, Vec<&Item>) =
        items.iter().partition(|item| is_teachers(item) || is_report(item));
    cohort.notices.extend(naming(
        "Not taken as uploads",
        others.iter().map(|item| &item.name),
    ));
    // `ada.cpp` and `ada.h` are one upload, and the folder `ada` another.
    let mut by_name: BTreeMap<(&str, bool), Vec<Part>> = BTreeMap::new();
    for item in uploads {
        by_name
            .entry((stem(item), !item.is_folder))
            .or_default()
            .push(item.part(&item.name));
    }
    for ((name, _), parts) in by_name {
        let mut by = Vec::new();
        for wanted in members(name) {
            let id = cohort.free_id(wanted);
            if id != wanted {
                cohort.notices.push(format!(
                    "There is another upload for {wanted}, which is graded as \
                     {id}."
                ));
            }
            cohort.enrol(&id, wanted).id_of = Platform::Plain;
            by.push(id);
        }
        cohort.attempts.push(Attempt { by, parts, ..Attempt::default() });
    }
}

fn stem(item: &Item) -> &str {
    let name = &item.name[..];
    if item.is_folder {
        return name.strip_suffix(".git").unwrap_or(name);
    }
    let name = name.strip_suffix(".txt").unwrap_or(name);
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    name.strip_suffix(".tar").unwrap_or(name)
}

/// A pair's upload is named `900001+900002`.
fn members(name: &str) -> Vec<&str> {
    let is_id = |word: &str| {
        word.starts_with(char::is_alphanumeric)
            && word.chars().all(|letter| {
                letter.is_alphanumeric() || "._-@".contains(letter)
            })
    };
    // An e-mail address may have a `+` in it.
    if name.split('+').all(is_id) && name.matches('@').count() != 1 {
        name.split('+').collect()
    } else {
        vec![name]
    }
}
