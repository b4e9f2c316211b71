//! Moodle: folders or flat files named `NAME_ID_assignsubmission_TYPE[_FILE]`.

use std::collections::BTreeMap;

use crate::class::address::Address;
use crate::class::cohort::{Attempt, Cohort};
use crate::class::download::format::{Format, Listing};
use crate::class::download::item::Item;
use crate::class::error::Result;
use crate::class::spreadsheet::is_digits;

const MARK: &str = "_assignsubmission_";

pub const FORMAT: Format = Format {
    is_its,
    is_certain: |_| true,
    read,
    feedback_upload: Some("Upload multiple feedback files in a zip"),
};

fn is_its(item: &Item) -> bool {
    item.name.contains(MARK)
}

fn read<'a>(
    listing: &Listing<'a>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let mut by_owner: BTreeMap<&str, Attempt> = BTreeMap::new();
    for item in listing.items {
        let Some((owner, rest)) = item.name.split_once(MARK) else { continue };
        let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
        let attempt = by_owner.entry(owner).or_default();
        match kind {
            "file" => attempt.parts.push(item.part(file)),
            _ => attempt.text_boxes.push(item.as_text_box()),
        }
    }
    for (owner, attempt) in by_owner {
        let (name, id) = match owner.rsplit_once('_') {
            Some((name, id)) if is_digits(id) => (name, id),
            // The default group has no id.
            _ => (owner.trim_end_matches('_'), owner.trim_end_matches('_')),
        };
        let address = is_digits(id)
            .then(|| Address::Moodle { name: name.into(), id: id.into() });
        let id = cohort.free_id(id);
        cohort.enrol(&id, name).address = address;
        cohort.attempts.push(Attempt { by: vec![id], ..attempt });
    }
    Ok(listing.all_but(is_its))
}
