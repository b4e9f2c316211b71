//! CSV as spreadsheets and platforms save it, and CSV that is safe to open.

mod cells;
mod dialect;
mod shape;
mod syntax;

use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

pub use cells::{
    ambiguity, as_text, is_digits, number, without_decimals, without_zeros,
};
pub use dialect::Dialect;

use super::ClassError;
use crate::class::error::Result;
use crate::support::text;
use crate::upload;
use cells::FORMULA;

const LARGEST: u64 = 32 << 20;
/// The headings are looked for in this many lines.
const MOST_TITLES: usize = 20;

const STRAY_QUOTE: &str = "a quote is not closed, so the rows after it would \
    become a part of this cell. Close or remove it";

pub struct Spreadsheet {
    pub path: PathBuf,
    pub dialect: Dialect,
    /// Trimmed.
    pub header: Vec<String>,
    /// Without the blank ones, any titles above the headings, and any totals.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    has_open_quote: bool,
}

impl Spreadsheet {
    /// A list of students, whose headings are the row with `id` in it.
    pub fn read(path: &Path) -> Result<Spreadsheet> {
        Spreadsheet::read_where(path, has_ids)
    }

    /// The headings are the first row from which the rest `is_wanted`. If there
    /// is none they are the first row, for the caller to say what it lacks.
    pub fn read_where(
        path: &Path,
        is_wanted: fn(&Spreadsheet) -> bool,
    ) -> Result<Spreadsheet> {
        let bytes = upload::read_at_most(path, LARGEST)?;
        let too_large = format!(
            "it is over the limit of {} MB. Export only this class",
            LARGEST >> 20
        );
        let bytes = bytes.ok_or_else(|| ClassError::about(path, too_large))?;
        Spreadsheet::parse(path, &bytes, is_wanted)
    }

    fn parse(
        path: &Path,
        bytes: &[u8],
        is_wanted: fn(&Spreadsheet) -> bool,
    ) -> Result<Spreadsheet> {
        let refuse = |problem| Err(ClassError::about(path, problem));
        let (encoding, mark) = text::encoding_of(bytes);
        let (whole, ..) = encoding.decode(bytes);
        let whole = whole.trim_end_matches('\x1a');
        if whole.contains('\0') {
            return refuse(
                "this is not CSV. Save the sheet as CSV, and give that",
            );
        }
        let (declared, text) = syntax::declared_separator(whole).unzip();
        let text = text.unwrap_or(whole);
        let line_of = |rest: &str| {
            1 + syntax::line_ends(&whole[..whole.len() - rest.len()])
        };
        let starts = || syntax::from_each_line(text).take(MOST_TITLES);
        let read = |table| {
            let dialect = Dialect {
                encoding,
                has_bom: mark > 0,
                separator: declared.unwrap_or_else(|| syntax::separator(table)),
                has_crlf: text.contains("\r\n"),
            };
            let rows = syntax::rows(table, dialect.separator, line_of(table));
            let open = rows.iter().find(|row| row.has_open_quote);
            let open = open.map(|row| row.line);
            Some((Spreadsheet::of(path, dialect, rows)?, table, open))
        };
        let found = starts().filter_map(read).find(|(sheet, ..)| {
            is_wanted(sheet) && !sheet.is_sparse(&sheet.header)
        });
        let Some((sheet, table, open)) =
            found.or_else(|| starts().find_map(read))
        else {
            return refuse(
                "it is empty. Give a CSV file with a row of headings",
            );
        };
        let (above, separator) =
            (&text[..text.len() - table.len()], sheet.dialect.separator);
        sheet.check_titles(&syntax::rows(above, separator, line_of(text)))?;
        sheet.check_widths()?;
        match open {
            Some(line) => Err(sheet.error_on(line, STRAY_QUOTE)),
            None => Ok(sheet),
        }
    }

    /// The first row has the headings.
    fn of(
        path: &Path,
        dialect: Dialect,
        rows: Vec<Row>,
    ) -> Option<Spreadsheet> {
        let mut rows = rows.into_iter();
        let headings = rows.next()?.cells;
        let header = headings.iter().map(|cell| cell.trim().into()).collect();
        let mut rows: Vec<Row> = rows.collect();
        while rows.pop_if(|row| row.is_total()).is_some() {}
        Some(Spreadsheet { path: path.to_owned(), dialect, header, rows })
    }

    /// A warning, if its encoding had to be assumed.
    pub fn encoding_notice(&self) -> Option<String> {
        let name = self.path.file_name().unwrap_or_default().display();
        (self.dialect.encoding == WINDOWS_1252)
            .then(|| text::assumed_encoding(name).to_string())
    }

    /// Refuses a cell of several lines, one of which `is_row` takes for a row.
    /// Two stray quotes can make good CSV of the rows between them.
    pub fn refuse_rows_in_cells(
        &self,
        is_row: impl Fn(&[&str]) -> bool,
    ) -> Result<(), ClassError> {
        let separator = char::from(self.dialect.separator);
        let holds_a_row = |cell: &String| {
            let mut lines = cell.split(['\r', '\n']).skip(1);
            lines.any(|line| is_row(&Vec::from_iter(line.split(separator))))
        };
        let row =
            self.rows.iter().find(|row| row.cells.iter().any(holds_a_row));
        row.map_or(Ok(()), |row| Err(self.error(row, STRAY_QUOTE)))
    }

    /// The first whose heading [`is_same_heading`].
    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|heading| is_same_heading(heading, name))
    }

    /// Those of them that it has, in the order of the names.
    pub fn columns(&self, names: &[&str]) -> Vec<usize> {
        names.iter().filter_map(|name| self.column(name)).collect()
    }

    pub fn required(&self, name: &str) -> Result<usize, ClassError> {
        self.refuse_two_columns(name)?;
        let headings = text::quote(&self.header.join(", "));
        let problem = format!(
            "there is no column `{name}` among {headings}. Put the headings in \
             the first row"
        );
        self.column(name).ok_or_else(|| ClassError::about(&self.path, problem))
    }

    /// Moving the columns would change which of the two is read.
    pub fn refuse_two_columns(&self, name: &str) -> Result<(), ClassError> {
        let is_it = |heading: &&String| is_same_heading(heading, name);
        match self.header.iter().filter(is_it).nth(1) {
            None => Ok(()),
            Some(_) => Err(ClassError::about(
                &self.path,
                format!("there are two columns `{name}`. Remove or rename one"),
            )),
        }
    }

    /// A heading for a platform to import: spelt as in `known`, if it is there.
    pub fn spelt(&self, column: usize, known: &[&str]) -> String {
        let own = &self.header[column][..];
        let same = known.iter().find(|name| is_same_heading(own, name));
        same.map_or(own, |name| name).to_owned()
    }

    /// Every row's cell in a column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.at(column))
    }

    /// The id in a cell, unless a spreadsheet has left it unreadable.
    pub fn id_at<'a>(&self, row: &'a Row, column: usize) -> Result<&'a str> {
        cells::id(row.at(column)).map_err(|problem| self.error(row, problem))
    }

    pub fn error(&self, row: &Row, problem: impl ToString) -> ClassError {
        self.error_on(row.line, problem)
    }

    fn error_on(&self, line: u64, problem: impl ToString) -> ClassError {
        let (path, problem) = (self.path.clone(), problem.to_string());
        ClassError::Line { path, line, problem }
    }
}

impl Row {
    /// Trimmed; empty if there is no such column.
    pub fn at(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column.into().and_then(|at| self.cells.get(at));
        let cell = cell.map_or("", |cell| cell.trim());
        let unmarked = cell.strip_prefix('\'');
        unmarked.filter(|rest| rest.starts_with(FORMULA)).unwrap_or(cell)
    }
}

/// Letter case and width, blank space, `_` and `-` do not matter.
pub fn is_same_heading(one: &str, other: &str) -> bool {
    fn plain(heading: &str) -> impl Iterator<Item = char> {
        let is_gap = |it: char| it.is_whitespace() || "_-".contains(it);
        let letters = heading.nfkc().filter(move |&it| !is_gap(it));
        letters.flat_map(char::to_lowercase)
    }
    plain(one).eq(plain(other))
}

fn has_ids(sheet: &Spreadsheet) -> bool {
    sheet.column("id").is_some()
}

#[cfg(test)]
mod tests;
