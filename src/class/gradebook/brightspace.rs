//! Brightspace's export of grades. Only the ids, this assignment's column and
//! the graded rows go back.

use super::book::{self, Columns, Export, Grades};
use super::column::{self, Heading};
use super::line::{NAMES, lines_in};
use crate::class::error::{ClassError, Result};
use crate::class::spreadsheet::{
    Dialect, Spreadsheet, is_same_heading, without_decimals,
};

const IDS: [&str; 2] = ["OrgDefinedId", "Username"];
const POINTS: &str = " Points Grade";
const LINE_END: &str = "End-of-Line Indicator";

struct Layout {
    /// The columns of those of `IDS` that it has.
    ids: Vec<usize>,
}

/// `Maze` of `Maze Points Grade <Numeric MaxPoints:10>`.
fn heading(text: &str) -> Option<Heading<'_>> {
    let name = without_details(text);
    let is_kind = |at: &usize| is_same_heading(&name[*at..], POINTS);
    let end = name.char_indices().map(|(at, _)| at).find(is_kind)?;
    (end > 0).then(|| Heading { title: &name[..end], id: "" })
}

fn without_details(heading: &str) -> &str {
    let parts = heading.rsplit_once('<').filter(|_| heading.ends_with('>'));
    parts.map_or(heading, |(name, _)| name)
}

fn maximum(heading: &str) -> Option<String> {
    let details = heading[without_details(heading).len()..].to_lowercase();
    let rest = details.split_once("points:")?.1.trim_start();
    rest.split([' ', '>']).next().map(String::from)
}

/// An import goes by the words after the title, and does not need the details.
fn as_imported(text: &str) -> String {
    match heading(text) {
        Some(Heading { title, .. }) if !text.contains(POINTS) => {
            format!("{title}{POINTS}")
        }
        _ => text.to_owned(),
    }
}

pub fn is_its(sheet: &Spreadsheet) -> bool {
    let has_points = || sheet.header.iter().any(|it| heading(it).is_some());
    sheet.column(LINE_END).or(sheet.column(IDS[0])).is_some()
        || sheet.column(IDS[1]).is_some() && has_points()
}

pub fn read(
    sheet: &Spreadsheet,
    assignment: &str,
    columns: &Columns,
) -> Result<Export> {
    let ids = sheet.columns(&IDS);
    if ids.is_empty() || !sheet.header.iter().any(|it| heading(it).is_some()) {
        let problem = "it needs `OrgDefinedId` or `Username`, and a column \
            that ends in `Points Grade`. Export it again with a key field and \
            the points grade";
        return Err(ClassError::about(&sheet.path, problem));
    }
    let grade = column::find(sheet, heading, assignment, columns.grade)?;
    let most = maximum(&sheet.header[grade]).unwrap_or_default();
    let aliases = [&ids[..], &sheet.columns(&["Email"])].concat();
    let lines = lines_in(sheet, &ids, &sheet.columns(&NAMES), &aliases, &most)?;
    Ok((Box::new(Layout { ids }), grade, lines))
}

impl book::Layout for Layout {
    fn write(&self, grades: &Grades, notices: &mut Vec<String>) -> Vec<u8> {
        let book = grades.book;
        let Spreadsheet { header, rows, dialect, .. } = &book.sheet;
        let ids = self.ids.iter().map(|&at| book.sheet.spelt(at, &IDS));
        let last = [as_imported(&header[book.grade]), LINE_END.to_owned()];
        let headings = ids.chain(last).collect();
        let students = grades.by_row.iter().map(|(&row, graded)| {
            let ids =
                self.ids.iter().map(|&at| without_decimals(rows[row].at(at)));
            ids.chain([&graded.grade[..], "#"]).map(String::from).collect()
        });
        notices.push(
            "Brightspace shows imported grades to the students at once.".into(),
        );
        Dialect { has_crlf: dialect.has_crlf, ..Dialect::PLAIN }
            .write([headings].into_iter().chain(students))
    }
}
