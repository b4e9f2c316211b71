//! Reads the forms of results from before the journal was the only store. They
//! held marks themselves, some of which no longer counted.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::row::Typed;
use crate::class::marks::journal::Journal;
use crate::class::spreadsheet::{as_text, number, without_zeros};
use crate::support::digest::lasting_digest;

/// Lists the rows that were copied into `marks.csv` from other files.
const COPIES: &str = "data/marks-copied.json";

#[derive(Deserialize)]
struct Copies {
    /// Each with the file that it came from.
    rows: Vec<(StoredRow, String)>,
}

/// What a row says, as those results name it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredRow {
    id: String,
    criterion: String,
    deduction: Option<String>,
    comment: String,
}

impl StoredRow {
    fn of(row: &Typed) -> StoredRow {
        let [id, _, criterion, _, deduction, comment, ..] = &row.cells;
        let [id, criterion, comment] =
            [id, criterion, comment].map(|cell| as_text(cell));
        StoredRow {
            id: without_zeros(&id).to_owned(),
            criterion: criterion.to_lowercase(),
            deduction: number(deduction).map(|points| points.to_string()),
            comment,
        }
    }
}

/// A copy gave way to a row that a person had typed, and to a later copy.
pub(super) fn drop_overruled_copies(form: &Path, rows: &mut Vec<Typed>) {
    let bytes = fs::read(form.with_file_name(COPIES)).unwrap_or_default();
    let Ok(copies) = serde_json::from_slice::<Copies>(&bytes) else { return };
    let copies = BTreeSet::from_iter(copies.rows.into_iter().map(|row| row.0));
    let is_copy = |row: &Typed| copies.contains(&StoredRow::of(row));
    let priced = |row: &Typed| {
        let StoredRow { id, criterion, deduction, .. } = StoredRow::of(row);
        deduction.map(|_| (id, criterion))
    };
    let typed = rows.iter().filter(|row| !is_copy(row));
    let mut decided: BTreeSet<_> = typed.filter_map(priced).collect();
    rows.reverse();
    rows.retain(|row| {
        !is_copy(row) || priced(row).is_none_or(|key| decided.insert(key))
    });
    rows.reverse();
}

/// A mark from the browser named the row that it replaced by this digest.
pub(super) fn is_replaced(row: &Typed, journal: &Journal) -> bool {
    journal.has_replaced(&lasting_digest((StoredRow::of(row), &row.version)))
}
