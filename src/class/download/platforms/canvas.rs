//! Canvas: flat files named `NAME[_LATE]_USER_ATTACHMENT_FILE`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::class::address::Address;
use crate::class::cohort::{Attempt, Cohort};
use crate::class::download::{Download, Item, Part};
use crate::class::naming;
use crate::class::sheet::is_digits;
use crate::grade::Punctuality;
use crate::support::digest::digest;
use crate::upload::{Sources, extension};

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

pub fn is_its(item: &Item) -> bool {
    !item.is_folder && !readings(&item.name).is_empty()
}

/// Names such as `ada_2030_12_04.zip` read like Canvas's, but give everybody
/// one id.
pub fn has_one_name_for_each_id(items: &[&Item]) -> bool {
    let mut names = BTreeMap::new();
    let mut plain = items
        .iter()
        .map(|it| readings(&it.name))
        .filter(|it| it.len() == 1)
        .flatten();
    plain.all(|reading| {
        *names.entry(reading.id).or_insert_with(|| reading.name.clone())
            == reading.name
    })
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

/// Returns the entries that are not Canvas's.
pub fn read<'a>(
    download: &'a Download,
    is_known: &dyn Fn(&str) -> bool,
    cohort: &mut Cohort,
) -> Vec<&'a Item> {
    let (own, others): (Vec<&Item>, _) =
        download.items.iter().partition(|it| is_its(it));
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
    let mut holders: BTreeMap<&str, usize> = BTreeMap::new();
    by_id
        .values()
        .flatten()
        .for_each(|it| *holders.entry(it.1.attachment).or_default() += 1);
    for (id, files) in &by_id {
        cohort.enrol(id, &files[0].1.name).address = address(files);
        let key = files.iter().map(|(item, it)| {
            let is_repeated =
                !it.attachment.is_empty() && holders[it.attachment] > 1;
            let content =
                is_repeated.then(|| download.bytes_of(item).ok()?).flatten();
            (it.attachment, content.map_or(item.name.clone(), digest))
        });
        attempts
            .entry(key.collect())
            .or_insert_with(|| attempt(files))
            .by
            .push(id.clone());
    }
    cohort.attempts.extend(attempts.into_values());
    others
}

/// Feedback is shown under an attachment's name, so a text file's is best.
fn address(files: &[(&Item, Reading)]) -> Option<Address> {
    let is_text = |it: &Reading| {
        Sources::Known.has(&it.file) || extension(&it.file) == "txt"
    };
    let readings = files.iter().map(|(_, reading)| reading);
    let attached = readings.filter(|it| !it.attachment.is_empty());
    let best = attached.min_by_key(|it| !is_text(it))?;
    Some(Address::Canvas {
        name: best.name.clone(),
        user: best.id.clone(),
        attachment: best.attachment.to_owned(),
        is_text: is_text(best),
    })
}

fn attempt(files: &[(&Item, Reading)]) -> Attempt {
    let is_late = files.iter().any(|it| it.1.is_late);
    Attempt {
        parts: files
            .iter()
            .map(|(item, it)| Part::of(item, &it.file))
            .collect(),
        text_boxes: (files.iter())
            .filter(|(_, reading)| reading.attachment.is_empty())
            .map(|(item, reading)| Part::of(item, &reading.file))
            .collect(),
        said: if is_late { Punctuality::Late } else { Punctuality::InTime },
        ..Attempt::default()
    }
}

/// The digits in a user's and an attachment's id, going by the plain names.
fn usual_lengths(items: &[&Item]) -> (usize, usize) {
    const WITH_NOTHING_TO_GO_BY: (usize, usize) = (5, 6);
    let plain = |item: &&Item| match &readings(&item.name)[..] {
        [only] if !only.attachment.is_empty() => {
            Some((only.id.len(), only.attachment.len()))
        }
        _ => None,
    };
    let mut lengths: Vec<_> = items.iter().filter_map(plain).collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied().unwrap_or(WITH_NOTHING_TO_GO_BY)
}
