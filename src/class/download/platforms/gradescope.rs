//! Gradescope: `submission_ID` folders, and `submission_metadata.yml`.

use std::collections::{BTreeMap, BTreeSet};

use yaml_rust2::parser::Parser;
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::{Event, ScanError};

use crate::class::cohort::{Attempt, Cohort};
use crate::class::download::format::{Format, Listing};
use crate::class::download::item::Item;
use crate::class::error::Result;
use crate::class::sheet::is_digits;

const METADATA: &str = "submission_metadata.yml";

pub const FORMAT: Format =
    Format { is_its, is_certain: |_| true, read, feedback_upload: None };

#[derive(Default)]
struct Submission {
    /// By their place in the list.
    submitters: BTreeMap<String, Submitter>,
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

/// Goes by events, since the results and the history that are of no use here
/// can be most of a large file, and since an id must stay text.
fn submissions(text: &str) -> Result<BTreeMap<String, Submission>, ScanError> {
    let mut all: BTreeMap<String, Submission> = BTreeMap::new();
    each_value(text, |path, value| match path {
        [folder, "created_at"] => {
            all.entry((*folder).into()).or_default().created_at = value
        }
        [folder, "submitters", place, key] => {
            let submission = all.entry((*folder).into()).or_default();
            let submitter =
                submission.submitters.entry((*place).into()).or_default();
            match *key {
                "sid" => submitter.sid = value,
                "name" => submitter.name = value,
                "email" => submitter.email = value,
                _ => {}
            }
        }
        _ => {}
    })?;
    Ok(all)
}

/// Where the reading is in one mapping or list.
enum Level {
    /// With the key whose value comes next, if one has been read.
    Mapping(Option<String>),
    List(usize),
}

/// Calls `visit` with each scalar value, and the keys and places above it.
fn each_value(
    text: &str,
    mut visit: impl FnMut(&[&str], String),
) -> Result<(), ScanError> {
    const DEEPEST: usize = 4;
    let (mut parser, mut levels) = (Parser::new_from_str(text), Vec::new());
    // Ruby writes a time that it has written before as an alias.
    let mut anchored: BTreeMap<usize, String> = BTreeMap::new();
    loop {
        let value = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::MappingStart(..) => {
                levels.push(Level::Mapping(None));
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
        if let Some(Level::Mapping(key @ None)) = levels.last_mut() {
            // The keys are Ruby's symbols.
            *key = Some(
                value.unwrap_or_default().trim_start_matches(':').to_owned(),
            );
            continue;
        }
        if let Some(value) = value.filter(|_| levels.len() <= DEEPEST) {
            let path: Vec<String> = levels.iter().map(Level::name).collect();
            visit(&path.iter().map(String::as_str).collect::<Vec<_>>(), value);
        }
        match levels.last_mut() {
            Some(Level::Mapping(key)) => *key = None,
            Some(Level::List(place)) => *place += 1,
            None => {}
        }
    }
}

impl Level {
    fn name(&self) -> String {
        match self {
            Level::Mapping(key) => key.clone().unwrap_or_default(),
            Level::List(place) => place.to_string(),
        }
    }
}
