//! Brightspace: folders named `USER-ASSIGNMENT - NAME - TIME`, or flat files
//! with ` - FILE` after that. Some sites put a student number beside the name.

use std::collections::{BTreeMap, BTreeSet};

use crate::class::address::Address;
use crate::class::cohort::{Attempt, Cohort};
use crate::class::dates;
use crate::class::download::format::{Format, Listing, SEVERAL_ASSIGNMENTS};
use crate::class::download::item::Item;
use crate::class::download::series;
use crate::class::error::Result;
use crate::class::messages::Remark;
use crate::class::naming;
use crate::class::spreadsheet::is_digits;
use crate::support::moment::Moment;

/// Brightspace's own list of the uploads.
const INDEX: &str = "index.html";
/// The space before it is not always there.
const DASH: &str = "- ";

pub const FORMAT: Format = Format {
    is_its,
    is_certain: |_| true,
    read,
    feedback_upload: Some("Add Feedback Files"),
};

struct Entry<'a> {
    user: &'a str,
    assignment: &'a str,
    name: String,
    time: &'a str,
    /// Empty for a folder.
    file: String,
}

fn entry(name: &str, is_folder: bool) -> Option<Entry<'_>> {
    let (ids, rest) = name.split_once(" - ")?;
    let ids = ids.split_once('-');
    let (user, assignment) =
        ids.filter(|ids| is_digits(ids.0) && is_digits(ids.1))?;
    let pieces: Vec<&str> = rest.split(DASH).collect();
    // A file's own name is last, and may have a date in it.
    let before_file = pieces.len() - usize::from(!is_folder);
    let at = (1..before_file).find(|&at| looks_like_a_time(pieces[at]));
    let (name, time, file) = match at {
        Some(at) => (&pieces[..at], pieces[at].trim(), &pieces[at + 1..]),
        None if is_folder => (&pieces[..], "", &[][..]),
        None if pieces.len() > 1 => (&pieces[..1], "", &pieces[1..]),
        None => return None,
    };
    let name = name.join(DASH).trim().to_owned();
    Some(Entry { user, assignment, name, time, file: file.join(DASH) })
}

/// Takes a student number or a login off either end. `Team - 7` has neither.
fn name_and_number(whole: &str) -> (&str, Option<&str>) {
    let is_id = |word: &str| {
        let is_login =
            word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'.');
        word.len() > 3
            && !word.contains(char::is_whitespace)
            && (is_login
                || word.contains(|letter: char| {
                    letter.is_ascii_digit() || letter == '@'
                }))
    };
    match (whole.split_once(" - "), whole.rsplit_once(" - ")) {
        (Some((id, name)), _) if is_id(id) => (name, Some(id)),
        (_, Some((name, id))) if is_id(id) => (name, Some(id)),
        _ => (whole, None),
    }
}

/// A day, a year and a time of day at least.
fn looks_like_a_time(text: &str) -> bool {
    let numbers = dates::numbers(text);
    numbers.len() >= 3 && numbers.iter().any(|number| number.len() == 4)
}

/// A file's name cannot have a colon, so 9:26 is `926` or `9_26`.
fn time(text: &str) -> Option<Moment> {
    let mut text = text.replace('_', ":");
    if dates::numbers(&text).last()?.len() > 2 {
        let last_digit = text.rfind(|letter: char| letter.is_ascii_digit())?;
        text.insert(last_digit - 1, ':');
    }
    dates::read(&text)
}

fn is_its(item: &Item) -> bool {
    entry(&item.name, item.is_folder).is_some()
}

pub fn has_written(item: &Item) -> bool {
    is_its(item) || item.name == INDEX
}

fn read<'a>(
    listing: &Listing<'a>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let mut by_user: BTreeMap<&str, BTreeMap<&str, Attempt>> = BTreeMap::new();
    let mut assignments = BTreeSet::new();
    for item in listing.items {
        let Some(entry) = entry(&item.name, item.is_folder) else { continue };
        assignments.insert(entry.assignment);
        let (name, number) = name_and_number(&entry.name);
        let student = cohort.enrol(entry.user, name);
        student.number = number.map(String::from);
        student.address = Some(Address::Brightspace {
            name: entry.name.clone(),
            ids: format!("{}-{}", entry.user, entry.assignment),
        });
        let own = by_user.entry(entry.user).or_default();
        let attempt = own.entry(entry.time).or_default();
        attempt.by = vec![entry.user.to_owned()];
        attempt.submitted = time(entry.time);
        attempt.parts.push(item.part(&entry.file));
    }
    if assignments.len() > 1 {
        return Err(listing.error(SEVERAL_ASSIGNMENTS));
    }
    let undated = by_user.iter().filter(|(_, own)| {
        own.values().any(|attempt| attempt.submitted.is_none())
    });
    cohort.notices.extend(naming(
        "The time of submission cannot be read from the download; give \
         `submitted_at` in a roster for",
        undated.map(|(user, _)| &cohort.students[*user]),
    ));
    for own in by_user.into_values() {
        let own = in_order(own.into_values().collect());
        cohort.attempts.extend(series::with_doubts(own, listing));
    }
    Ok(listing.all_but(has_written))
}

fn in_order(mut own: Vec<Attempt>) -> Vec<Attempt> {
    let time = |attempt: &Attempt| attempt.submitted.as_ref()?.local();
    own.sort_by_key(time);
    if own.len() > 1 && time(&own[0]).is_none() {
        for attempt in &mut own {
            attempt.doubts.push(Remark::UndatedAttempts.into());
        }
    }
    own
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_and_a_file_may_have_dashes_and_dates() {
        let read = |rest: &str, is_folder| {
            let whole = format!("51-9 - {rest}");
            let entry = entry(&whole, is_folder)?;
            Some(format!("{}|{}|{}", entry.name, entry.time, entry.file))
        };
        for (rest, is_folder, parts) in [
            ("A-b C - Mar 4, 2030 926 PM", true, "A-b C|Mar 4, 2030 926 PM|"),
            ("Team - A- 4.3.2030 926", true, "Team - A|4.3.2030 926|"),
            ("A - 4.3.2030 926 - a - b.c", false, "A|4.3.2030 926|a - b.c"),
            ("A - 2030-03-04.c", false, "A||2030-03-04.c"),
        ] {
            assert_eq!(read(rest, is_folder).as_deref(), Some(parts));
        }
        assert_eq!(read("notes.c", false), None);
    }

    #[test]
    fn a_student_number_is_no_part_of_a_name() {
        for (whole, name, number) in [
            ("N0900001 - Example One", "Example One", Some("N0900001")),
            ("Example - One - 900001", "Example - One", Some("900001")),
            ("e.one - Example One", "Example One", Some("e.one")),
            ("Team - 7", "Team - 7", None),
            ("Team 2030", "Team 2030", None),
        ] {
            assert_eq!(name_and_number(whole), (name, number));
        }
    }

    #[test]
    fn a_time_without_its_colon_is_read_and_never_guessed() {
        for text in [
            "Mar 4, 2030 926 PM",
            "Mar 4, 2030 9_26 PM",
            "04 March, 2030 2126",
            "4 maart 2030 2126",
            "2030-03-04 2126",
        ] {
            assert_eq!(time(text), "2030-03-04 21:26".parse().ok(), "{text}");
        }
        assert_eq!(time("Mar 4, 2030 1205 AM"), "2030-03-04 0:05".parse().ok());
        for text in ["", "03-04-2030 926 PM", "4 marca", "926 PM Mar 4, 2030"] {
            assert_eq!(time(text), None, "{text}");
        }
    }
}
