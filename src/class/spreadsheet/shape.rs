//! Tells the table from the titles and totals around it, and refuses rows that
//! are out of place.

use std::collections::BTreeMap;

use super::{Row, Spreadsheet, is_digits, number};
use crate::class::error::Result;

/// Not `Sum` or `Mean`, which are also people's names.
const TOTALS: [&str; 5] =
    ["total", "totals", "average", "yhteensä", "keskiarvo"];
/// Excel pads each block of this many rows to a width of its own.
const BLOCK: usize = 16;

fn filled(cells: &[String]) -> impl Iterator<Item = &str> {
    cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

impl Spreadsheet {
    /// Whether most rows have at least twice as many values as these cells.
    pub(super) fn is_sparse(&self, cells: &[String]) -> bool {
        let twice = 2 * filled(cells).count();
        let is_fuller = |row: &&Row| filled(&row.cells).count() >= twice;
        2 * self.rows.iter().filter(is_fuller).count() > self.rows.len()
    }

    /// A sort can leave students' rows above the headings, and they must not be
    /// passed over as titles.
    pub(super) fn check_titles(&self, above: &[Row]) -> Result<()> {
        // A title that no spreadsheet has saved may have commas, as prose does.
        let is_title = |row: &Row| {
            let is_prose = row.cells.len() < self.header.len()
                && row.cells.iter().skip(1).all(|cell| cell.starts_with(' '));
            let is_sparse =
                filled(&row.cells).count() == 1 || self.is_sparse(&row.cells);
            is_prose || is_sparse && !row.may_be_a_student()
        };
        match above.iter().find(|row| !is_title(row)) {
            None => Ok(()),
            Some(row) => Err(self.error(
                row,
                "this row is above the headings, and may be a student's. \
                 Move it below them, or remove it",
            )),
        }
    }

    /// A separator that is typed in a cell moves each later value to the next
    /// column. If the last cell is empty, only the row's width shows that.
    pub(super) fn check_widths(&self) -> Result<()> {
        let width = self.header.len();
        let mut wider: BTreeMap<usize, Vec<&Row>> = BTreeMap::new();
        for row in self.rows.iter().filter(|row| row.cells.len() > width) {
            wider.entry(row.cells.len()).or_default().push(row);
        }
        // A program pads many rows alike, and not only those that look split.
        let are_padded = |rows: &[&Row]| {
            rows.len() >= self.rows.len().min(BLOCK)
                && rows.iter().any(|row| !row.may_be_split())
        };
        let shifted = wider.values().filter_map(|rows| {
            let spills = |row: &&Row| filled(&row.cells[width..]).count() > 0;
            let is_padding = are_padded(rows);
            rows.iter().copied().find(|row| !is_padding || spills(row))
        });
        match shifted.min_by_key(|row| row.line) {
            None => Ok(()),
            Some(row) => Err(self.error(
                row,
                "there are more cells than headings. Put quotes around a cell \
                 with a separator in it, such as \"1,5\"",
            )),
        }
    }
}

impl Row {
    /// A word such as `Total`, and then only numbers.
    pub(super) fn is_total(&self) -> bool {
        let mut values = filled(&self.cells);
        let label = values.next().unwrap_or_default().to_lowercase();
        TOTALS.contains(&label.trim_end_matches(':'))
            && values.all(|value| number(value).is_some())
    }

    /// An id is a number, or a login with some other value beside it.
    fn may_be_a_student(&self) -> bool {
        let mut values = filled(&self.cells);
        let first = values.next().unwrap_or_default();
        let is_login = !first.contains([' ', ':'])
            && (first.starts_with(char::is_lowercase)
                || first.ends_with(char::is_numeric));
        is_digits(first) || is_login && values.next().is_some()
    }

    /// As `1,5` and `Too long, split it` are, without their quotes.
    fn may_be_split(&self) -> bool {
        self.cells.windows(2).any(|pair| {
            pair[1].starts_with(' ')
                || is_digits(pair[0].trim()) && is_digits(&pair[1])
        })
    }
}
