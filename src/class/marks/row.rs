//! Reads the rows of a marks file.

use std::path::Path;

use super::{COLUMNS, Cells, FORMAT, Source, Typed, mirror};
use crate::assignment::{Criterion, Points, Rubric};
use crate::class::error::Result;
use crate::class::sheet::{Row, Sheet, as_text, number};
use crate::grade::Decision;
use crate::support::text::quote;

pub(super) fn typed_rows(sheet: &Sheet) -> impl Iterator<Item = &Row> {
    sheet.rows.iter().filter(|row| is_typed(&cells_of(sheet, row)))
}

/// An emptied row that has a version takes back a mark from the browser.
pub(super) fn is_typed(
    [_, _, _, _, deduction, comment, .., version]: &Cells,
) -> bool {
    !deduction.is_empty() || !comment.is_empty() || !version.is_empty()
}

pub(super) fn read_sheet(path: &Path, rubric: &Rubric) -> Result<Sheet> {
    let sheet = Sheet::read(path)?;
    ["id", "criterion", "deduction"]
        .iter()
        .try_for_each(|it| sheet.required(it).map(drop))?;
    let (criterion, deduction) =
        (sheet.required("criterion")?, sheet.required("deduction")?);
    sheet.refuse_rows_in_cells(|cells| {
        match (cells.get(criterion), cells.get(deduction)) {
            (Some(id), Some(deduction)) => {
                looks_like_a_mark(id, deduction.trim(), rubric)
            }
            _ => false,
        }
    })?;
    Ok(sheet)
}

/// Tells a row from a line of a comment that happens to have commas in it.
fn looks_like_a_mark(id: &str, deduction: &str, rubric: &Rubric) -> bool {
    let is_it = |it: &Criterion| it.id.eq_ignore_ascii_case(id.trim());
    let is_known = rubric.markable().iter().any(is_it);
    match deduction {
        "" => is_known || id.is_empty(),
        // A criterion may be misspelt; a sentence has a space after a comma.
        _ => {
            number(deduction).is_some()
                && (is_known || id.starts_with(char::is_alphabetic))
        }
    }
}

/// Warnings about how a file was read.
pub(super) fn notices_of(sheet: &Sheet) -> impl Iterator<Item = String> {
    let known: Vec<usize> =
        COLUMNS.iter().filter_map(|name| sheet.column(name)).collect();
    let is_unread = |at: &usize| {
        !known.contains(at)
            && sheet.rows.iter().any(|row| !row.at(*at).is_empty())
    };
    let unread = (0..sheet.header.len())
        .find(is_unread)
        .filter(|_| sheet.column("comment").is_none());
    let notice = |at: usize| {
        format!(
            "The column {} of {} was not read. If it holds comments, call it \
             `comment`.",
            quote(&sheet.header[at]),
            sheet.path.display()
        )
    };
    sheet.encoding_notice().into_iter().chain(unread.map(notice))
}

pub(super) fn cells_of(sheet: &Sheet, row: &Row) -> Cells {
    COLUMNS.map(|it| as_text(row.at(sheet.column(it))))
}

impl Typed {
    /// A row, with as yet nothing decided.
    pub(super) fn at(sheet: &Sheet, row: &Row, source: Source) -> Typed {
        let cell = |name| row.at(sheet.column(name)).to_owned();
        Typed {
            file: sheet.path.clone(),
            line: row.line,
            source,
            id: cell("id"),
            name: cell("name"),
            criterion: String::new(),
            decision: Decision::default(),
            upload: cell("upload"),
            cells: cells_of(sheet, row),
        }
    }

    pub(super) fn key(&self) -> String {
        mirror::key_of(&self.cells)
    }

    /// The id of the entry that the row showed before a person edited it.
    pub(super) fn shown_entry(&self) -> &str {
        let [.., version] = &self.cells;
        version.strip_prefix(mirror::VERSION_PREFIX).unwrap_or_default()
    }

    pub(super) fn read(
        &mut self,
        sheet: &Sheet,
        row: &Row,
        rubric: &Rubric,
    ) -> Result<(), String> {
        let cell = |name| row.at(sheet.column(name));
        if number(cell("format")).is_some_and(|it| Some(it) > number(FORMAT)) {
            return Err(
                "these marks are of a later format. Use a newer gridjudge"
                    .into(),
            );
        }
        let all = rubric.markable();
        let criterion =
            all.iter().find(|it| it.id.eq_ignore_ascii_case(cell("criterion")));
        let deduction = match (criterion, cell("deduction")) {
            (Some(_), "") => None,
            (None, "") if cell("criterion").is_empty() => None,
            (Some(criterion), typed) => {
                Some(deduction(typed, rubric.most_for(criterion))?)
            }
            (None, _) => {
                let ids: Vec<&str> = all.iter().map(|it| &it.id[..]).collect();
                return Err(format!(
                    "`{}` is not a criterion. Write one of {}",
                    cell("criterion"),
                    ids.join(", ")
                ));
            }
        };
        self.criterion = criterion.map_or(String::new(), |it| it.id.clone());
        let comment = crate::support::text::printable(
            &cell("comment").replace("\r\n", "\n"),
        );
        self.decision = Decision { deduction, comment, ..Decision::default() };
        Ok(())
    }
}

pub fn deduction(typed: &str, most: Points) -> Result<Points, String> {
    let points = number(typed)
        .and_then(|it| Points::try_from(it).ok())
        .filter(|it| *it <= most);
    points.ok_or_else(|| {
        format!(
            "{} is not a deduction from 0 to {most}. Write the points to take \
             off, with no sign; 0 takes none",
            quote(typed)
        )
    })
}
