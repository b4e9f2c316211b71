//! A+'s `info.csv`, and the name under which A+ saves each file.

use std::collections::BTreeMap;

use super::entry::entry;
use crate::upload::extension;
use crate::upload::fits_name;

/// A row.
#[derive(Clone, Default)]
pub struct Info {
    pub created_at: String,
    pub file_name: String,
    pub submitters: String,
    /// The names of the files that the form asks for.
    form: Vec<String>,
}

/// By entry. Nothing in the file is quoted, so no CSV reader would do.
pub fn infos(text: &str) -> BTreeMap<&str, Vec<Info>> {
    let mut lines =
        text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let width = lines.next().map_or(0, |header| header.len());
    let mut infos: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for fields in lines {
        if let [name, _label, created_at, rest @ ..] = &fields[..] {
            let exercise = entry(name).and_then(|entry| entry.exercise);
            let (file_name, submitters) =
                names(rest, exercise, fields.len() <= width);
            let form = if let [_, .., form, _] = rest { form } else { "" };
            infos.entry(*name).or_default().push(Info {
                created_at: (*created_at).into(),
                file_name,
                submitters,
                form: form
                    .split(';')
                    .map(|name| name.trim().to_owned())
                    .collect(),
            });
        }
    }
    use_form_names(&mut infos);
    infos
}

/// The file's name and the submitters', either of which may hold commas.
/// Between them stand the points and the submission's id.
fn names(
    fields: &[&str],
    exercise: Option<u64>,
    is_in_place: bool,
) -> (String, String) {
    let is_number = |field: &&str| field.parse::<f64>().is_ok();
    let numbers = (1..fields.len().saturating_sub(1))
        .find(|&at| is_in_place || fields[at..at + 2].iter().all(is_number));
    let (file_name, rest) =
        fields.split_at(numbers.unwrap_or(fields.len().min(1)));
    let rest = rest.get(2..).unwrap_or_default();
    // Then come the exercise, if it is named, the form's field, and the index.
    let end = rest
        .iter()
        .position(|field| exercise.is_some() && field.parse().ok() == exercise);
    (
        file_name.join(","),
        rest[..end.unwrap_or(rest.len().saturating_sub(2))].join(","),
    )
}

/// A+ saves each file under the form's name for it, whatever the student
/// called it.
fn use_form_names(infos: &mut BTreeMap<&str, Vec<Info>>) {
    let mut submissions: BTreeMap<_, BTreeMap<u64, &mut Info>> =
        BTreeMap::new();
    for (name, rows) in infos {
        if let (Some(entry), [info]) = (entry(name), &mut rows[..]) {
            let submission = (entry.exercise, entry.ids, entry.number);
            submissions.entry(submission).or_default().insert(entry.file, info);
        }
    }
    for files in submissions.into_values() {
        let mut files: Vec<&mut Info> = files.into_values().collect();
        let given: Vec<&str> =
            files.iter().map(|file| &file.file_name[..]).collect();
        let saved = saved_names(&given, &files[0].form);
        for (file, name) in files.iter_mut().zip(saved) {
            file.file_name = name;
        }
    }
}

fn saved_names(given: &[&str], form: &[String]) -> Vec<String> {
    // A form may have other fields, and may give its files only titles.
    let form: Vec<&String> =
        form.iter().filter(|field| field.contains('.')).collect();
    let is_given = |name: &&String| given.contains(&&name[..]);
    if form.len() == given.len() && !form.iter().all(is_given) {
        return form.into_iter().cloned().collect();
    }
    // A field was left empty, so a file's place does not say which it is.
    let is_alone = |name: &str, all: &mut dyn Iterator<Item = &str>| {
        all.filter(|other| extension(other) == extension(name)).count() == 1
    };
    let saved = |name: &&str| {
        let free = || {
            form.iter().filter(|field| !is_given(field)).map(|field| &field[..])
        };
        let is_placed = |name: &&str| form.iter().any(|field| field == name);
        let mut unplaced =
            given.iter().copied().filter(|name| !is_placed(name));
        let is_only_one =
            is_alone(name, &mut unplaced) && is_alone(name, &mut free());
        let mut fitting = free().filter(|field| {
            fits_name(name, field)
                || is_only_one && extension(field) == extension(name)
        });
        fitting.next().filter(|_| !is_placed(name)).unwrap_or(name).to_owned()
    };
    given.iter().map(saved).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_gets_the_name_of_its_field() {
        for (given, form, saved) in [
            ("b.cpp c.txt", "main.cpp a.h", "main.cpp a.h"),
            ("a.h main.cpp", "main.cpp a.h", "a.h main.cpp"),
            ("mine.cpp", "main.cpp notes.md", "main.cpp"),
            ("mine.cpp", "main.cpp extra.cpp", "mine.cpp"),
            ("extra-1.cpp", "main.cpp extra.cpp", "extra.cpp"),
            ("mine.cpp", "Solution", "mine.cpp"),
        ] {
            let form: Vec<String> = form.split(' ').map(String::from).collect();
            assert_eq!(
                saved_names(&Vec::from_iter(given.split(' ')), &form).join(" "),
                saved
            );
        }
    }
}
