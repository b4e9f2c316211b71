//! Gradescope: `submission_ID` folders, and `submission_metadata.yml`.

use std::collections::{BTreeMap, BTreeSet};

use yaml_rust2::parser::Parser;
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::{Event, ScanError};

use crate::class::cohort::{Attempt, Cohort};
use crate::class::download::format::{Format, Listing};
use crate::class::download::item::Item;
use crate::class::error::Result;
use crate::class::spreadsheet::is_digits;

const METADATA: &str = "submission_metadata.yml";

pub const FORMAT: Format =
    Format { is_its, is_certain: |_| true, read, feedback_upload: None };

#[derive(Default)]
struct Submission {
    /// By their place in the list.
    submitters: BTreeMap<usize, Submitter>,
    created_at: String,
}

#[derive(Default)]
struct Submitter {
    sid: String,
    name: String,
    email: String,
}

pub fn is_its(item: &Item) -> bool {
    item.name == METADATA
        || item.is_folder
            && item.name.strip_prefix("submission_").is_some_and(is_digits)
}

fn read<'a>(
    listing: &Listing<'a>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let text = listing.text_of(METADATA, cohort)?;
    let mut all = submissions(&text).map_err(|cause| {
        listing
            .error(format!("{METADATA} is not YAML: {cause}. Export it again"))
    })?;
    all.retain(|_, submission| !submission.submitters.is_empty());
    // Some students are given `N/A` for an id.
    let mut emails: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    let submitters = all.values().flat_map(|each| each.submitters.values());
    for Submitter { sid, email, .. } in submitters {
        emails.entry(sid).or_default().insert(email.to_lowercase());
    }
    for (folder, submission) in &all {
        let enrol = |Submitter { sid, name, email }: &Submitter| {
            let sid = if emails[&sid[..]].len() > 1 { "" } else { sid };
            let id = [sid, email, name].into_iter().find(|id| !id.is_empty());
            let student = cohort.enrol(id.unwrap_or(folder), name);
            student.email.clone_from(email);
            student.id.clone()
        };
        let by = submission.submitters.values().map(enrol).collect();
        let item = listing.named(folder);
        cohort.attempts.push(Attempt {
            by,
            parts: Vec::from_iter(item.map(|item| item.part(folder))),
            submitted: submission.created_at.parse().ok(),
            obstacle: item.is_none().then(|| {
                format!("the export has no folder {folder}. Export it again")
            }),
            ..Attempt::default()
        });
    }
    cohort.put_attempts_in_order();
    Ok(listing
        .all_but(|item| item.name == METADATA || all.contains_key(&item.name)))
}

/// Where the reading is in one mapping or list.
enum Level {
    /// In a mapping, before a key.
    Key,
    /// In a mapping, before the value of this key.
    Value(String),
    /// In a list, at this place.
    List(usize),
}

/// Goes by events, since the results and the history that are of no use here
/// can be most of a large file, and since an id must stay text.
fn submissions(text: &str) -> Result<BTreeMap<String, Submission>, ScanError> {
    let mut all = BTreeMap::new();
    let (mut parser, mut levels) = (Parser::new_from_str(text), Vec::new());
    // Ruby writes a time that it has written before as an alias.
    let mut anchored: BTreeMap<usize, String> = BTreeMap::new();
    loop {
        let value = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(all),
            Event::MappingStart(..) => {
                levels.push(Level::Key);
                continue;
            }
            Event::SequenceStart(..) => {
                levels.push(Level::List(0));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => levels.pop().and(None),
            Event::Scalar(text, TScalarStyle::Plain, ..)
                if text == "~" || text == "null" =>
            {
                None
            }
            Event::Scalar(text, _, anchor, _) => {
                anchored.extend((anchor > 0).then(|| (anchor, text.clone())));
                Some(text)
            }
            Event::Alias(anchor) => anchored.get(&anchor).cloned(),
            _ => continue,
        };
        if let Some(value) = &value {
            note(&mut all, &levels, value);
        }
        let Some(level) = levels.last_mut() else { continue };
        *level = match level {
            // The keys are Ruby's symbols.
            Level::Key => Level::Value(
                value.unwrap_or_default().trim_start_matches(':').to_owned(),
            ),
            Level::Value(_) => Level::Key,
            Level::List(place) => Level::List(*place + 1),
        };
    }
}

/// Keeps a value, if the levels above it show that it is of use.
fn note(all: &mut BTreeMap<String, Submission>, levels: &[Level], value: &str) {
    use Level::{List, Value};
    let [Value(folder), Value(field), rest @ ..] = levels else { return };
    match (&field[..], rest) {
        ("created_at", []) => {
            all.entry(folder.clone()).or_default().created_at = value.into();
        }
        ("submitters", [List(place), Value(key)]) => {
            let submission = all.entry(folder.clone()).or_default();
            let submitter = submission.submitters.entry(*place).or_default();
            match &key[..] {
                "sid" => submitter.sid = value.into(),
                "name" => submitter.name = value.into(),
                "email" => submitter.email = value.into(),
                _ => {}
            }
        }
        _ => {}
    }
}
