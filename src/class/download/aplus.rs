//! A+: files named `[exerciseE_]ID[+ID]_fileI_submissionN`, whose real names
//! and times are in `info.csv`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Download, Item, Part};
use crate::class::cohort::{Attempt, Cohort, Platform};
use crate::class::naming;
use crate::class::sheet::is_digits;
use crate::error::Result;

const INFO: &str = "info.csv";
/// Stands for the id of a student who has none.
const NO_ID: &str = "None";

struct Entry<'a> {
    exercise: Option<u64>,
    ids: &'a str,
    number: u64,
}

/// A row of `info.csv`.
#[derive(Clone, Default)]
struct Info {
    created_at: String,
    file_name: String,
    submitters: String,
}

fn entry(name: &str) -> Option<Entry<'_>> {
    let (rest, number) = name.rsplit_once("_submission")?;
    let (ids, file) = rest.rsplit_once("_file")?;
    let of_course = || {
        let (exercise, ids) = ids.strip_prefix("exercise")?.split_once('_')?;
        Some((Some(exercise.parse().ok()?), ids))
    };
    let (exercise, ids) = of_course().unwrap_or((None, ids));
    is_digits(file).then_some(Entry {
        exercise,
        ids,
        number: number.parse().ok()?,
    })
}

pub fn is_its(item: &Item) -> bool {
    !item.is_folder && entry(&item.name).is_some()
}

pub fn exercises(items: &[Item]) -> Vec<u64> {
    let all: BTreeSet<u64> =
        items.iter().filter_map(|it| entry(&it.name)?.exercise).collect();
    all.into_iter().collect()
}

/// Returns the entries that are not A+'s.
pub fn read<'a>(
    download: &'a Download,
    wanted: &[String],
    exercise: Option<u64>,
    cohort: &mut Cohort,
) -> Result<Vec<&'a Item>> {
    let exercises = exercises(&download.items);
    if exercise.map_or(exercises.len() > 1, |it| {
        !exercises.is_empty() && !exercises.contains(&it)
    }) {
        return Err(download.error(format!(
            "it holds the exercises {exercises:?}. Name one with --exercise-id"
        )));
    }
    let text = download.text_of(INFO)?.unwrap_or_default();
    let infos = infos(&text);
    let mut attempts = BTreeMap::new();
    for item in &download.items {
        let is_wanted = |it: &Entry| {
            it.exercise.zip(exercise).is_none_or(|(own, wanted)| own == wanted)
        };
        let Some(entry) = entry(&item.name).filter(is_wanted) else { continue };
        let unlisted = [Info::default()];
        let rows =
            infos.get(&item.name[..]).map_or(&unlisted[..], Vec::as_slice);
        for info in rows {
            let by = enrol(&entry, info, cohort);
            let attempt: &mut Attempt =
                attempts.entry((by.clone(), entry.number)).or_default();
            let name = Some(&info.file_name)
                .filter(|it| !it.is_empty())
                .or(wanted.first().filter(|_| wanted.len() == 1));
            attempt.parts.extend(name.map(|it| Part::of(item, it)));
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
    let is_absent =
        |name: &&&str| download.items.iter().all(|it| it.name != **name);
    let absent = infos.keys().filter(is_absent).map(|it| (*it).to_owned());
    cohort
        .notices
        .extend(naming("In info.csv, but not in the download", absent));
    cohort.attempts.extend(attempts.into_values());
    // Numbers start again when a student changes partner.
    cohort.put_attempts_in_order();
    Ok(download
        .items
        .iter()
        .filter(|it| !is_its(it) && it.name != INFO)
        .collect())
}

fn enrol(entry: &Entry, info: &Info, cohort: &mut Cohort) -> Vec<String> {
    let ids: Vec<&str> = entry.ids.split('+').collect();
    let names: Vec<&str> = info.submitters.split(';').map(str::trim).collect();
    let enrol = |(at, id): (usize, &&str)| {
        let name = if names.len() == ids.len() { names[at] } else { "" };
        if *id != NO_ID {
            return cohort.enrol(id, name).id.clone();
        }
        // Only the name tells such students apart.
        let student = cohort.enrol(format!("{NO_ID} {name}").trim_end(), name);
        student.id_of = Platform::Plain;
        student.id.clone()
    };
    let mut by: Vec<String> = ids.iter().enumerate().map(enrol).collect();
    by.sort();
    by.dedup();
    by
}

/// By entry. Nothing in the file is quoted, so no CSV reader would do.
fn infos(text: &str) -> BTreeMap<&str, Vec<Info>> {
    let mut lines = text.lines().map(|it| it.split(',').collect::<Vec<_>>());
    let width = lines.next().map_or(0, |header| header.len());
    let mut infos: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for fields in lines {
        if let [name, _label, created_at, rest @ ..] = &fields[..] {
            let (file_name, submitters) = names(
                rest,
                entry(name).and_then(|it| it.exercise),
                fields.len() <= width,
            );
            infos.entry(*name).or_default().push(Info {
                created_at: (*created_at).into(),
                file_name,
                submitters,
            });
        }
    }
    infos
}

/// The file's name and the submitters', either of which may hold commas.
/// Between them stand the points and the submission's id.
fn names(
    fields: &[&str],
    exercise: Option<u64>,
    is_in_place: bool,
) -> (String, String) {
    let is_number = |it: &&str| it.parse::<f64>().is_ok();
    let numbers = (1..fields.len().saturating_sub(1))
        .find(|&at| is_in_place || fields[at..at + 2].iter().all(is_number));
    let (file_name, rest) =
        fields.split_at(numbers.unwrap_or(fields.len().min(1)));
    let rest = rest.get(2..).unwrap_or_default();
    // Then come the exercise, if it is named, the form's field, and the index.
    let end = rest
        .iter()
        .position(|it| exercise.is_some() && it.parse().ok() == exercise);
    (
        file_name.join(","),
        rest[..end.unwrap_or(rest.len().saturating_sub(2))].join(","),
    )
}
