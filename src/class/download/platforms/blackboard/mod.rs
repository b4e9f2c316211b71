//! Blackboard: flat files named `TITLE_USERNAME_attempt_TIME_FILE`, and a
//! receipt `TITLE_USERNAME_attempt_TIME.txt` for each attempt.

mod receipt;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::class::cohort::{Attempt, Cohort};
use crate::class::download::format::{Format, Listing, SEVERAL_ASSIGNMENTS};
use crate::class::download::item::{Item, Part};
use crate::class::download::series;
use crate::class::error::Result;
use crate::support::text;
use receipt::Receipt;

pub const FORMAT: Format = Format {
    is_its: |item| entry(item).is_some(),
    is_certain: |items| items.iter().any(|item| is_telling(item)),
    read,
    feedback_upload: None,
};

/// The word before the time is in the teacher's language.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let time = "([0-9]{4}(?:-[0-9]{2}){2})-([0-9]{2}(?:-[0-9]{2}){2})";
    Regex::new(&format!(r"^(.+?_.+?)_(\pL+)_{time}(?:\.txt|_(.+))$"))
        .expect("the pattern is fixed")
});

struct Entry<'a> {
    /// The title and the username, either of which may have a `_` in it.
    head: &'a str,
    word: &'a str,
    time: String,
    /// `None` for a receipt.
    file: Option<&'a str>,
}

/// The entries of one attempt.
#[derive(Default)]
struct Bundle<'a> {
    receipt: Receipt,
    /// The receipt's file, which also has what the student typed.
    text_box: Option<Part>,
    files: Vec<(&'a Item, &'a str)>,
}

/// By head, and then by time.
type Bundles<'a> = BTreeMap<&'a str, BTreeMap<String, Bundle<'a>>>;

fn entry(item: &Item) -> Option<Entry<'_>> {
    let found = NAME.captures(&item.name).filter(|_| !item.is_folder)?;
    Some(Entry {
        head: found.get(1)?.as_str(),
        word: found.get(2)?.as_str(),
        time: format!("{} {}", &found[3], found[4].replace('-', ":")),
        file: found.get(5).map(|file| file.as_str()),
    })
}

/// Anybody may put a time in a file's name.
fn is_telling(item: &Item) -> bool {
    entry(item)
        .is_some_and(|entry| entry.word == "attempt" || entry.file.is_none())
}

fn read<'a>(
    listing: &Listing<'a>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let bundles = bundles(listing);
    let title = title(&bundles, listing.is_known);
    let title = title.ok_or_else(|| listing.error(SEVERAL_ASSIGNMENTS))?;
    for (head, bundles) in &bundles {
        let id = &head[title.len()..];
        for bundle in bundles.values() {
            cohort.enrol(id, &bundle.receipt.name);
        }
        let all = bundles.iter().map(|(time, bundle)| bundle.attempt(id, time));
        cohort.attempts.extend(series::with_doubts(all.collect(), listing));
    }
    Ok(listing.all_but(FORMAT.is_its))
}

fn bundles<'a>(listing: &Listing<'a>) -> Bundles<'a> {
    let mut bundles = Bundles::new();
    for item in listing.items {
        let Some(Entry { head, time, file, .. }) = entry(item) else {
            continue;
        };
        let bundle = bundles.entry(head).or_default().entry(time).or_default();
        if let Some(file) = file {
            bundle.files.push((item, file));
        } else if let Some(bytes) = listing.bytes_of(item) {
            bundle.receipt = Receipt::read(&text::decode(&bytes));
            bundle.text_box = Some(item.as_text_box());
        }
    }
    bundles
}

/// What every name starts with, up to the username. The receipts say where
/// that is, or else the known usernames; or else it is all that they share.
fn title<'a>(
    bundles: &Bundles<'a>,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    let by_receipt = |head: &'a str, bundle: &Bundle| {
        let title = head.strip_suffix(bundle.receipt.username.as_ref()?)?;
        title.ends_with('_').then_some(title)
    };
    let stated: BTreeSet<&str> = bundles
        .iter()
        .flat_map(|(head, all)| {
            all.values().map(|bundle| by_receipt(head, bundle))
        })
        .flatten()
        .collect();
    let first = *bundles.keys().next()?;
    let known = |title: &&str| {
        bundles.keys().filter(|head| is_known(&head[title.len()..])).count()
    };
    first
        .match_indices('_')
        .map(|(at, _)| &first[..=at])
        .filter(|title| stated.iter().all(|other| other == title))
        .filter(|title| {
            let mut rests = bundles.keys().map(|head| head.strip_prefix(title));
            rests.all(|rest| rest.is_some_and(|id| !id.is_empty()))
        })
        .max_by_key(known)
}

impl Bundle<'_> {
    fn attempt(&self, id: &str, time: &str) -> Attempt {
        let Receipt { files: listed, submitted, .. } = &self.receipt;
        // Blackboard rewrites some letters of a file's name.
        let part = |&(item, file): &(&Item, &str)| {
            let listed = listed.iter().find(|own| own.in_download == item.name);
            item.part(listed.map_or(file, |own| &own.original))
        };
        Attempt {
            by: vec![id.to_owned()],
            parts: self.files.iter().map(part).collect(),
            submitted: submitted.clone().or_else(|| time.parse().ok()),
            text_boxes: Vec::from_iter(self.text_box.clone()),
            obstacle: (listed.len() > self.files.len()).then(|| {
                "the download lacks a file that Blackboard's receipt lists. \
                 Download it again"
                    .to_owned()
            }),
            ..Attempt::default()
        }
    }
}
