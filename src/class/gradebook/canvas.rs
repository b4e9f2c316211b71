//! Canvas's gradebook export. An import sends every cell that it holds, blank
//! or stale, so only this assignment's column and the graded rows go back.

use super::book::{self, Columns, Export, Gradebook, Grades};
use super::column::{self, Heading};
use super::line::lines_in;
use crate::class::error::{ClassError, Result};
use crate::class::only;
use crate::class::spreadsheet::{
    Dialect, Row, Spreadsheet, ambiguity, as_text, is_digits, is_same_heading,
    number, without_decimals,
};

/// The columns that say who a student is. An import needs them in this order.
const NAMES: [&str; 3] = ["Student", "LastName", "FirstName"];
const ID: &str = "ID";
const ALIASES: [&str; 4] =
    ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"];
const SECTION: &str = "Section";

const POINTS_POSSIBLE: &str = "    Points Possible";

struct Layout {
    identity: Identity,
    /// The rows that an import expects before the students.
    posting: Option<usize>,
    maximums: Option<usize>,
}

/// The columns that say who a student is.
struct Identity {
    names: Vec<usize>,
    id: usize,
    aliases: Vec<usize>,
    section: Option<usize>,
}

pub fn is_its(sheet: &Spreadsheet) -> bool {
    // A title may end in a number in brackets too.
    let is_table = (0..3).all(|at| {
        sheet.header.get(at).is_some_and(|heading| !heading.is_empty())
    });
    let has_assignment = sheet.header.iter().any(|it| heading(it).is_some());
    Identity::by_headings(sheet).is_some()
        || is_table && has_assignment && !super::moodle::is_its(sheet)
}

/// `Maze (3307)`.
fn heading(text: &str) -> Option<Heading<'_>> {
    let (title, id) = text.trim().strip_suffix(')')?.rsplit_once('(')?;
    is_digits(id).then_some(Heading { title: title.trim(), id })
}

pub fn read(
    sheet: &Spreadsheet,
    assignment: &str,
    columns: &Columns,
) -> Result<Export> {
    let grade = column::find(sheet, heading, assignment, columns.grade)?;
    let identity = Identity::by_headings(sheet)
        .or_else(|| Identity::by_places(sheet))
        .ok_or_else(|| {
            let problem = "cannot tell which columns say who a student is. Put \
                the name, the ID and the section back before the assignments, \
                in the order in which Canvas exports them";
            ClassError::about(&sheet.path, problem)
        })?;
    sheet.refuse_two_columns(ID)?;
    let maximums = identity.row_of_maximums(sheet, grade);
    let most = maximums.map_or("", |at| sheet.rows[at].at(grade));
    let Identity { names, id, aliases, .. } = &identity;
    let lines = lines_in(sheet, &[*id], names, aliases, most)?;
    let posting = sheet.rows.iter().position(|row| {
        identity.columns().all(|at| row.at(at).is_empty())
            && row.at(grade).contains(char::is_alphabetic)
    });
    Ok((Box::new(Layout { identity, posting, maximums }), grade, lines))
}

impl Identity {
    /// In English, wherever the columns are.
    fn by_headings(sheet: &Spreadsheet) -> Option<Identity> {
        Some(Identity {
            names: Some(sheet.columns(&NAMES))
                .filter(|names| !names.is_empty())?,
            id: sheet.column(ID)?,
            aliases: sheet.columns(&ALIASES),
            section: Some(sheet.column(SECTION)?),
        })
    }

    /// In any language, while they are still before the assignments.
    fn by_places(sheet: &Spreadsheet) -> Option<Identity> {
        let is_id = |cell| is_digits(without_decimals(cell));
        let numbered = || (1..=2).find(|&at| sheet.cells(at).any(is_id));
        let id = sheet.column(ID).or_else(numbered)?;
        let first_assignment =
            sheet.header.iter().position(|it| heading(it).is_some())?;
        let end = (sheet.column(SECTION).map(|at| at + 1))
            .or(sheet.column("Notes"))
            .map_or(first_assignment, |at| at.min(first_assignment));
        let mut aliases: Vec<usize> = (id + 1..end).collect();
        let section =
            aliases.pop_if(|last| !sheet.columns(&ALIASES).contains(last));
        let identity =
            Identity { names: (0..id).collect(), id, aliases, section };
        ((1..=2).contains(&id) && id < end).then_some(identity)
    }

    /// In the order of an import, but for the section.
    fn columns(&self) -> impl Iterator<Item = usize> {
        self.names.iter().chain([&self.id]).chain(&self.aliases).copied()
    }

    /// Wherever a sort has left it. In another language it is known by the
    /// indent of its name, or else by being above the students.
    fn row_of_maximums(
        &self,
        sheet: &Spreadsheet,
        grade: usize,
    ) -> Option<usize> {
        let (name, rows) = (self.names[0], &sheet.rows);
        let is_nobody = |at: &usize| rows[*at].at(self.id).is_empty();
        let has_number = |at: &usize| number(rows[*at].at(grade)).is_some();
        let is_named =
            |at: &usize| is_same_heading(rows[*at].at(name), POINTS_POSSIBLE);
        let is_indented = |at: &usize| {
            rows[*at].cells.get(name).is_some_and(|it| it.starts_with("  "))
        };
        let others = (0..rows.len()).filter(is_nobody);
        let on_top = (0..rows.len()).take_while(is_nobody);
        only(others.clone().filter(is_named))
            .or_else(|| only(others.filter(is_indented).filter(has_number)))
            .or_else(|| only(on_top.filter(has_number)))
    }

    /// An import takes the column after the ids for the section, whatever its
    /// heading, so there must be one.
    fn headings(&self, sheet: &Spreadsheet) -> Vec<String> {
        let known = [&NAMES[..], &[ID], &ALIASES, &[SECTION]].concat();
        let spelt = |at| sheet.spelt(at, &known);
        let section = self.section.map_or(SECTION.to_owned(), spelt);
        self.columns().map(spelt).chain([section]).collect()
    }

    fn cells(&self, row: &Row) -> Vec<String> {
        // Rows are matched by id, so a name can be made safe.
        let cell = |at| match self.names.contains(&at) {
            true => as_text(row.at(at)),
            false => without_decimals(row.at(at)).to_owned(),
        };
        self.columns().map(cell).chain([row.at(self.section).into()]).collect()
    }
}

impl book::Layout for Layout {
    fn write(&self, grades: &Grades, _: &mut Vec<String>) -> Vec<u8> {
        let book = grades.book;
        let Spreadsheet { header, rows, dialect, .. } = &book.sheet;
        let mut headings = self.identity.headings(&book.sheet);
        headings.push(header[book.grade].clone());
        let narrowed = |at: usize, last: &str| {
            [self.identity.cells(&rows[at]), vec![last.to_owned()]].concat()
        };
        let posting =
            self.posting.map(|at| narrowed(at, rows[at].at(book.grade)));
        let maximums = self.maximums.map(|at| {
            let mut cells =
                narrowed(at, &maximum(book, rows[at].at(book.grade)));
            cells[0] = match is_same_heading(&cells[0], POINTS_POSSIBLE) {
                true => POINTS_POSSIBLE.to_owned(),
                false => format!("    {}", cells[0]),
            };
            cells
        });
        let above = [headings].into_iter().chain(posting).chain(maximums);
        let students =
            grades.by_row.iter().map(|(&at, own)| narrowed(at, &own.grade));
        // An import takes only UTF-8 without a BOM, and only these separators.
        let separator = if dialect.separator == b';' { b';' } else { b',' };
        let dialect =
            Dialect { separator, has_crlf: dialect.has_crlf, ..Dialect::PLAIN };
        dialect.write(above.chain(students))
    }
}

/// The export's own cell, unless an import would misread it, as `1,000`.
fn maximum(book: &Gradebook, cell: &str) -> String {
    let is_unfit = ambiguity(cell).is_some() || cell.contains(['E', 'e']);
    let line = book.lines.first().filter(|_| is_unfit);
    let plain = line.and_then(|line| Some(line.spelt(line.most()?)));
    plain.unwrap_or_else(|| cell.to_owned())
}
