//! Canvas: flat files named `NAME[_LATE]_USER_ATTACHMENT_FILE`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::class::address::Address;
use crate::class::cohort::{Attempt, Cohort};
use crate::class::download::format::{Format, Listing};
use crate::class::download::item::Item;
use crate::class::error::Result;
use crate::class::spreadsheet::is_digits;
use crate::class::{naming, only};
use crate::grade::Punctuality;
use crate::support::digest::digest;
use crate::upload::extension;

pub const FORMAT: Format = Format {
    is_its,
    is_certain: has_one_name_for_each_id,
    read,
    feedback_upload: Some("Re-Upload Submissions"),
};

/// One way to read a file's name. Both the student's name and the file's own
/// may hold numbers, so there can be several.
struct Reading<'a> {
    name: String,
    is_late: bool,
    id: String,
    /// Empty for a text or a link.
    attachment: &'a str,
    file: String,
}

fn is_its(item: &Item) -> bool {
    !item.is_folder && !readings(&item.name).is_empty()
}

/// Names such as `ada_2030_12_04.zip` read like Canvas's, but give everybody
/// one id.
fn has_one_name_for_each_id(items: &[&Item]) -> bool {
    let mut names = BTreeMap::new();
    unambiguous(items).all(|Reading { id, name, .. }| {
        *names.entry(id).or_insert_with(|| name.clone()) == name
    })
}

/// Those of the names that can be read in only one way.
fn unambiguous<'a>(items: &[&'a Item]) -> impl Iterator<Item = Reading<'a>> {
    items.iter().filter_map(|item| only(readings(&item.name).into_iter()))
}

fn readings(entry: &str) -> Vec<Reading<'_>> {
    let words: Vec<&str> = entry.split('_').collect();
    let reading = |at: usize| {
        let (is_late, name) = match &words[..at] {
            [name @ .., "LATE"] => (true, name),
            ["LATE", name @ ..] => (true, name),
            name => (false, name),
        };
        let (attachment, file) = match &words[at + 1..] {
            file @ ["text.html" | "link.html"] => ("", file),
            [attachment, file @ ..]
                if is_digits(attachment)
                    && !attachment.starts_with('0')
                    && !file.is_empty() =>
            {
                (*attachment, file)
            }
            _ => return None,
        };
        let (id, name) = match name {
            ["anon"] => (format!("anon_{}", words[at]), String::new()),
            _ if is_digits(words[at]) => (words[at].to_owned(), name.join("_")),
            _ => return None,
        };
        // Canvas writes the name in lower case, without spaces.
        let is_name = !name
            .contains(|letter: char| letter.is_uppercase() || letter == ' ');
        is_name.then(|| Reading {
            name,
            is_late,
            id,
            attachment,
            file: file.join("_"),
        })
    };
    (1..words.len()).filter_map(reading).collect()
}

fn read<'a>(
    listing: &Listing<'a>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let is_known = listing.is_known;
    let (own, others): (Vec<&Item>, _) =
        listing.items.iter().partition(|item| is_its(item));
    let usual = usual_lengths(&own);
    let mut by_id: BTreeMap<String, Vec<(&Item, Reading)>> = BTreeMap::new();
    let mut guessed = Vec::new();
    for item in own {
        let all = readings(&item.name);
        let is_plain = all.len() == 1;
        let likelihood = |reading: &Reading| {
            let oddness = reading.id.len().abs_diff(usual.0)
                + reading.attachment.len().abs_diff(usual.1);
            Reverse((
                is_known(&reading.id),
                reading.is_late || reading.name.is_empty(),
                Reverse(oddness),
            ))
        };
        let Some(best) = all.into_iter().min_by_key(likelihood) else {
            continue;
        };
        guessed.extend(
            (!is_plain && !is_known(&best.id))
                .then(|| format!("{} as {}", item.name, best.id)),
        );
        by_id.entry(best.id.clone()).or_default().push((item, best));
    }
    cohort.notices.extend(naming(
        "Only a gradebook can confirm the ids that were read from",
        guessed,
    ));
    // A concluded course repeats a group's files for each member.
    let mut attempts: BTreeMap<Vec<(&str, String)>, Attempt> = BTreeMap::new();
    let all = by_id.values().flatten();
    let holders = all.counts_by(|(_, reading)| reading.attachment);
    for (id, files) in &by_id {
        cohort.enrol(id, &files[0].1.name).address = address(files);
        let key = files.iter().map(|(item, name)| {
            let is_repeated =
                !name.attachment.is_empty() && holders[name.attachment] > 1;
            let content = is_repeated.then(|| listing.bytes_of(item)).flatten();
            (name.attachment, content.map_or(item.name.clone(), digest))
        });
        let shared = attempts.entry(key.collect());
        shared.or_insert_with(|| attempt(files)).by.push(id.clone());
    }
    cohort.attempts.extend(attempts.into_values());
    Ok(others)
}

/// Feedback is shown under an attachment's name, so a text file's is best.
fn address(files: &[(&Item, Reading)]) -> Option<Address> {
    let is_text = |name: &Reading| {
        crate::language::known_sources().has(&name.file)
            || extension(&name.file) == "txt"
    };
    let readings = files.iter().map(|(_, reading)| reading);
    let attached = readings.filter(|name| !name.attachment.is_empty());
    let best = attached.min_by_key(|name| !is_text(name))?;
    Some(Address::Canvas {
        name: best.name.clone(),
        user: best.id.clone(),
        attachment: best.attachment.to_owned(),
        is_text: is_text(best),
    })
}

fn attempt(files: &[(&Item, Reading)]) -> Attempt {
    let mut attempt =
        Attempt { said: Punctuality::InTime, ..Attempt::default() };
    for (item, reading) in files {
        attempt.parts.push(item.part(&reading.file));
        if reading.attachment.is_empty() {
            attempt.text_boxes.push(item.part(&reading.file));
        }
        if reading.is_late {
            attempt.said = Punctuality::Late;
        }
    }
    attempt
}

/// The digits in a user's and an attachment's id, going by the plain names.
fn usual_lengths(items: &[&Item]) -> (usize, usize) {
    const WITH_NOTHING_TO_GO_BY: (usize, usize) = (5, 6);
    let lengths =
        unambiguous(items).map(|name| (name.id.len(), name.attachment.len()));
    let mut lengths = Vec::from_iter(lengths.filter(|&(_, digits)| digits > 0));
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied().unwrap_or(WITH_NOTHING_TO_GO_BY)
}
