//! Gradescope: `submission_ID` folders, and `submission_metadata.yml`.

use std::collections::{BTreeMap, BTreeSet};

use yaml_rust2::parser::Parser;
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::{Event, ScanError};

use crate::class::cohort::{Attempt, Cohort, Platform};
use crate::class::download::{Download, Item, Part};
use crate::class::error::Result;
use crate::class::sheet::is_digits;

const METADATA: &str = "submission_metadata.yml";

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

/// Returns the entries that the metadata does not cover.
pub fn read<'a>(
    download: &'a Download,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let text = download.text_of(METADATA, cohort)?.unwrap_or_default();
    let mut all = submissions(&text).map_err(|cause| {
        download
            .error(format!("{METADATA} is not YAML: {cause}. Export it again"))
    })?;
    all.retain(|_, it| !it.submitters.is_empty());
    // Some students are given `N/A` for an id.
    let mut emails: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for it in all.values().flat_map(|it| it.submitters.values()) {
        emails
            .entry(it.sid.clone())
            .or_default()
            .insert(it.email.to_lowercase());
    }
    let submitters = all.values_mut().flat_map(|it| it.submitters.values_mut());
    submitters
        .filter(|it| emails[&it.sid].len() > 1)
        .for_each(|it| it.sid.clear());
    for (folder, submission) in &all {
        let item = download.items.iter().find(|it| it.name == *folder);
        let by = submission
            .submitters
            .values()
            .map(|it| enrol(it, folder, cohort))
            .collect();
        cohort.attempts.push(Attempt {
            by,
            parts: item.map(|it| Part::of(it, folder)).into_iter().collect(),
            submitted: submission.created_at.parse().ok(),
            obstacle: item.is_none().then(|| {
                format!("the export has no folder {folder}. Export it again")
            }),
            ..Attempt::default()
        });
    }
    cohort.put_attempts_in_order();
    Ok(download
        .items
        .iter()
        .filter(|it| it.name != METADATA && !all.contains_key(&it.name))
        .collect())
}

fn enrol(
    Submitter { sid, name, email }: &Submitter,
    folder: &str,
    cohort: &mut Cohort,
) -> String {
    let id = [sid, email, name]
        .into_iter()
        .find(|it| !it.is_empty())
        .map_or(folder, |it| it);
    let student = cohort.enrol(id, name);
    (student.email, student.id_of) = (email.clone(), Platform::Gradescope);
    id.to_owned()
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
            let submitter = all
                .entry((*folder).into())
                .or_default()
                .submitters
                .entry((*place).into())
                .or_default();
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
