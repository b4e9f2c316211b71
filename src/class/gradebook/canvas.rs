//! Canvas's gradebook export. An import sends every cell that it holds, blank
//! or stale, so only this assignment's column and the graded rows go back.

use std::collections::BTreeMap;

use super::column::{self, Heading};
use super::{Columns, Gradebook, Line};
use crate::class::ClassError;
use crate::class::sheet::{Dialect, Row, Sheet, as_text, is_digits, number};

pub struct Layout {
    /// The column of Canvas's own id. The name is before it.
    id: usize,
    /// How many columns say who the student is.
    identity: usize,
    /// The rows that an import expects before the students.
    preamble: Vec<usize>,
}

pub fn is_its(sheet: &Sheet) -> bool {
    matches!(sheet.column("ID"), Some(1 | 2))
        || sheet.header.iter().any(|it| heading(it).is_some())
            && !super::moodle::is_its(sheet)
}

pub fn is_test_student(line: &Line) -> bool {
    super::key(&line.name) == "student test"
}

/// `Maze (3307)`.
fn heading(text: &str) -> Option<Heading<'_>> {
    let (title, id) = text.trim().strip_suffix(')')?.rsplit_once('(')?;
    is_digits(id).then_some(Heading { title: title.trim(), id })
}

pub fn read(
    sheet: &Sheet,
    assignment: &str,
    columns: &Columns,
) -> Result<(super::Layout, usize, Vec<Line>), ClassError> {
    let grade = column::find(sheet, heading, assignment, columns.grade)?;
    let numbered =
        || (1..=2).find(|&at| sheet.rows.iter().any(|it| is_digits(it.at(at))));
    let id = sheet.column("ID").or_else(numbered).unwrap_or(1);
    let first_assignment = sheet
        .header
        .iter()
        .position(|it| heading(it).is_some())
        .unwrap_or(grade);
    let identity = sheet
        .column("Section")
        .map(|it| it + 1)
        .or(sheet.column("Notes"))
        .unwrap_or(grade)
        .min(first_assignment);
    let preamble = preamble(sheet, id, grade);
    let cells = preamble.iter().map(|&at| sheet.rows[at].at(grade));
    let mut numbers: Vec<&str> =
        cells.filter(|it| number(it).is_some()).collect();
    numbers.dedup();
    let most = numbers.first().copied().filter(|_| numbers.len() == 1);
    let line = |(index, row): (usize, &Row)| Line {
        row: index,
        id: row.at(id).to_owned(),
        name: (0..id).map(|at| row.at(at)).collect::<Vec<_>>().join(", "),
        // The last of these columns is the section.
        aliases: (id + 1..identity.saturating_sub(1))
            .map(|at| row.at(at).to_owned())
            .collect(),
        most: most.unwrap_or_default().to_owned(),
    };
    let lines = sheet
        .rows
        .iter()
        .enumerate()
        .filter(|it| !it.1.at(id).is_empty())
        .map(line)
        .collect();
    Ok((super::Layout::Canvas(Layout { id, identity, preamble }), grade, lines))
}

/// The row of posting policies and the row of maximums, in that order, wherever
/// a sort has left them. Canvas indents the name of the second.
fn preamble(sheet: &Sheet, id: usize, grade: usize) -> Vec<usize> {
    let on_top =
        sheet.rows.iter().take_while(|it| it.at(id).is_empty()).count();
    let is_of_canvas = |row: &Row| {
        row.at(0).is_empty()
            || row.cells[0].starts_with("  ")
            || row.at(0).eq_ignore_ascii_case("Points Possible")
    };
    let mut rows: Vec<usize> = (0..sheet.rows.len())
        .filter(|&at| {
            sheet.rows[at].at(id).is_empty() && is_of_canvas(&sheet.rows[at])
        })
        .collect();
    let has_number = |at: &usize| number(sheet.rows[*at].at(grade)).is_some();
    if !rows.iter().any(has_number) {
        // In another language, with the indent lost.
        rows = (0..on_top).collect();
    }
    rows.sort_by_key(has_number);
    rows
}

impl Layout {
    /// `grades` are by row.
    pub fn write(
        &self,
        book: &Gradebook,
        grades: &BTreeMap<usize, String>,
    ) -> Vec<u8> {
        let Sheet { header, rows, dialect, .. } = &book.sheet;
        let narrowed =
            |cells: &[String], last: Option<&String>| -> Vec<String> {
                let kept = (0..self.identity)
                    .map(|at| cells.get(at))
                    .chain([last.or(cells.get(book.grade))]);
                kept.map(|it| it.cloned().unwrap_or_default()).collect()
            };
        let above = [header]
            .into_iter()
            .chain(self.preamble.iter().map(|&at| &rows[at].cells));
        let students = grades.iter().map(|(&row, grade)| {
            let mut cells = narrowed(&rows[row].cells, Some(grade));
            // Rows are matched by id, so a name can be made safe.
            cells
                .iter_mut()
                .take(self.id)
                .for_each(|name| *name = as_text(name));
            cells
        });
        // An import takes only UTF-8 without a BOM, and only these separators.
        let separator = if dialect.separator == b';' { b';' } else { b',' };
        let dialect =
            Dialect { separator, has_crlf: dialect.has_crlf, ..Dialect::PLAIN };
        dialect.write(above.map(|it| narrowed(it, None)).chain(students))
    }
}
