//! A+: files named `[exerciseE_]ID[+ID]_fileI_submissionN`, whose real names
//! and times are in `info.csv`.

mod entry;
mod info;

use std::collections::{BTreeMap, BTreeSet};

use crate::class::cohort::{Attempt, Cohort, Platform};
use crate::class::download::format::{Format, Listing};
use crate::class::download::item::Item;
use crate::class::error::Result;
use crate::class::naming;
use entry::{Entry, entry};
use info::{Info, infos};

const INFO: &str = "info.csv";
/// Stands for the id of a student who has none.
const NO_ID: &str = "None";

pub const FORMAT: Format =
    Format { is_its, is_certain: |_| true, read, feedback_upload: None };

pub fn is_its(item: &Item) -> bool {
    !item.is_folder && entry(&item.name).is_some()
}

pub fn exercises(items: &[Item]) -> BTreeSet<u64> {
    items.iter().filter_map(|item| entry(&item.name)?.exercise).collect()
}

fn read<'a>(
    listing: &Listing<'a>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let (exercise, wanted) = (listing.exercise, listing.wanted);
    let exercises = Vec::from_iter(exercises(listing.items));
    if exercise.map_or(exercises.len() > 1, |given| {
        !exercises.is_empty() && !exercises.contains(&given)
    }) {
        return Err(listing.error(format!(
            "it holds the exercises {exercises:?}. Name one with --exercise-id"
        )));
    }
    let text = listing.text_of(INFO, cohort)?;
    let infos = infos(&text);
    let known = names_by_id(&infos);
    let mut attempts = BTreeMap::new();
    for item in listing.items {
        let is_wanted = |entry: &Entry| {
            entry
                .exercise
                .zip(exercise)
                .is_none_or(|(own, wanted)| own == wanted)
        };
        let Some(entry) = entry(&item.name).filter(is_wanted) else { continue };
        let unlisted = [Info::default()];
        let rows =
            infos.get(&item.name[..]).map_or(&unlisted[..], Vec::as_slice);
        for info in rows {
            let by = enrol(&entry, info, &known, cohort);
            let attempt: &mut Attempt =
                attempts.entry((by.clone(), entry.number)).or_default();
            let name = Some(&info.file_name)
                .filter(|name| !name.is_empty())
                .or(wanted.first().filter(|_| wanted.len() == 1));
            attempt.parts.extend(name.map(|name| item.part(name)));
            (attempt.by, attempt.submitted) =
                (by, info.created_at.parse().ok());
            if rows.len() > 1 {
                attempt.obstacle = Some(format!(
                    "several students' files are all named {}. Download this \
                     one alone, and give its `path` in a roster",
                    item.name
                ));
            } else if name.is_none() {
                attempt.obstacle = Some(format!(
                    "{INFO} does not give the real name of {}. Download the \
                     zip again",
                    item.name
                ));
            }
        }
    }
    let absent = infos.keys().filter(|name| listing.named(name).is_none());
    cohort
        .notices
        .extend(naming("In info.csv, but not in the download", absent));
    cohort.attempts.extend(attempts.into_values());
    // Numbers start again when a student changes partner.
    cohort.put_attempts_in_order();
    Ok(listing.all_but(|item| is_its(item) || item.name == INFO))
}

/// The ids are sorted and the names are not, so a member of a group has a name
/// only if the others' are known from elsewhere.
fn enrol(
    entry: &Entry,
    info: &Info,
    known: &BTreeMap<&str, &str>,
    cohort: &mut Cohort,
) -> Vec<String> {
    let ids: Vec<&str> = entry.ids.split('+').collect();
    let mut names: Vec<&str> =
        info.submitters.split(';').map(str::trim).collect();
    for name in ids.iter().filter_map(|id| known.get(id)) {
        names.iter().position(|other| other == name).map(|at| names.remove(at));
    }
    let unknown: Vec<&&str> =
        ids.iter().filter(|id| !known.contains_key(*id)).collect();
    if names.len() != unknown.len()
        || unknown.iter().any(|id| *id != unknown[0])
    {
        names.clear();
    }
    let enrol = |id: &&str| {
        let name =
            known.get(id).copied().or_else(|| names.pop()).unwrap_or_default();
        if *id != NO_ID {
            return cohort.enrol(id, name).id.clone();
        }
        // Only the name, or else the partners, tell such students apart.
        let partners: Vec<&str> =
            ids.iter().copied().filter(|id| *id != NO_ID).collect();
        let id = match name.is_empty() && !partners.is_empty() {
            true => format!("{NO_ID} {}", &digest_of(&partners.join("+"))),
            false => format!("{NO_ID} {name}"),
        };
        let student = cohort.enrol(id.trim_end(), name);
        student.id_of = Platform::Plain;
        student.id.clone()
    };
    let mut by: Vec<String> = ids.iter().map(enrol).collect();
    by.sort();
    by.dedup();
    by
}

/// A student's page shows their id, and must not show a partner's.
fn digest_of(ids: &str) -> String {
    blake3::hash(ids.as_bytes()).to_hex()[..6].to_owned()
}

/// By id, the names of those who have also submitted alone.
fn names_by_id<'a>(
    infos: &'a BTreeMap<&str, Vec<Info>>,
) -> BTreeMap<&'a str, &'a str> {
    let alone = |(name, rows): (&'a &str, &'a Vec<Info>)| {
        let id = entry(name)?.ids;
        (!id.contains('+') && id != NO_ID)
            .then_some((id, rows.first()?.submitters.trim()))
    };
    infos.iter().filter_map(alone).collect()
}
