//! Brightspace's export of grades. Only the ids, this assignment's column and
//! the graded rows go back.

use super::column::{self, Heading};
use super::{Cells, Columns, Gradebook, Line};
use crate::class::ClassError;
use crate::class::sheet::{Dialect, Row, Sheet};

const IDS: [&str; 2] = ["OrgDefinedId", "Username"];
const POINTS: &str = " Points Grade";
const LINE_END: &str = "End-of-Line Indicator";

pub struct Layout {
    /// The columns of those of `IDS` that it has.
    ids: Vec<usize>,
}

/// `Maze` of `Maze Points Grade <Numeric MaxPoints:10>`.
fn heading(text: &str) -> Option<Heading<'_>> {
    let (title, rest) = text.trim().rsplit_once(POINTS)?;
    (rest.is_empty() || rest.starts_with(" <"))
        .then_some(Heading { title, id: "" })
}

fn maximum(heading: &str) -> Option<&str> {
    heading.rsplit_once(" MaxPoints:")?.1.split([' ', '>']).next()
}

pub fn is_its(sheet: &Sheet) -> bool {
    sheet.column(LINE_END).or(sheet.column(IDS[0])).is_some()
}

pub fn read(
    sheet: &Sheet,
    assignment: &str,
    columns: &Columns,
) -> Result<(super::Layout, usize, Vec<Line>), ClassError> {
    let ids: Vec<usize> =
        IDS.iter().filter_map(|it| sheet.column(it)).collect();
    if ids.is_empty() || !sheet.header.iter().any(|it| heading(it).is_some()) {
        let problem = "it needs `OrgDefinedId` or `Username`, and a column \
            that ends in `Points Grade`. Export it again with a key field and \
            the points grade";
        return Err(ClassError::about(&sheet.path, problem));
    }
    let grade = column::find(sheet, heading, assignment, columns.grade)?;
    let names = super::name_columns(sheet);
    let line = |(index, row): (usize, &Row)| {
        // The `#` keeps a spreadsheet from dropping zeros.
        let own = ids.iter().map(|&at| row.at(at).trim_start_matches('#'));
        let email = row.at(sheet.column("Email"));
        Some(Line {
            row: index,
            id: own.clone().find(|it| !it.is_empty())?.to_owned(),
            name: super::name_in(row, &names),
            aliases: own.chain([email]).map(String::from).collect(),
            most: maximum(&sheet.header[grade]).unwrap_or_default().to_owned(),
        })
    };
    let lines = sheet.rows.iter().enumerate().filter_map(line).collect();
    Ok((super::Layout::Brightspace(Layout { ids }), grade, lines))
}

impl Layout {
    pub fn write(
        &self,
        book: &Gradebook,
        cells: &Cells,
        notices: &mut Vec<String>,
    ) -> Vec<u8> {
        let Sheet { header, rows, dialect, .. } = &book.sheet;
        let kept = self.ids.iter().chain([&book.grade]);
        let headings = kept.map(|&at| &header[at][..]).chain([LINE_END]);
        let students = cells.grades.iter().map(|(&row, grade)| {
            let ids = self.ids.iter().map(|&at| rows[row].at(at));
            ids.chain([grade, "#"]).map(String::from).collect()
        });
        notices.push(
            "Brightspace shows imported grades to the students at once.".into(),
        );
        let headings = headings.map(String::from).collect();
        Dialect { has_crlf: dialect.has_crlf, ..Dialect::PLAIN }
            .write([headings].into_iter().chain(students))
    }
}
