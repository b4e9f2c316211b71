//! What the name of a file in A+'s download says.

use crate::class::spreadsheet::is_digits;

pub struct Entry<'a> {
    pub exercise: Option<u64>,
    pub ids: &'a str,
    /// Its place among the submission's files.
    pub file: u64,
    pub number: u64,
}

pub fn entry(name: &str) -> Option<Entry<'_>> {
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
        file: file.parse().ok()?,
        number: number.parse().ok()?,
    })
}
