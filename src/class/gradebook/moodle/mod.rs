//! Moodle's offline grading worksheet, which goes back whole.

mod layout;
mod places;
mod status;
mod uploads;

use encoding_rs::UTF_8;

pub use places::is_its;

use super::book::{self, Columns, Export, Gradebook, Grades};
use super::line::Line;
use crate::class::cohort::Cohort;
use crate::class::spreadsheet::{Row, Spreadsheet, as_text};
use crate::class::{ClassError, dates};
use crate::support::moment::Moment;
use crate::support::text::count;
use layout::Layout;
use places::{GRADED_AT, IMPORTED, participant};

const NO_COMMENTS: &str = "The worksheet has no column for feedback comments. \
    To send them too, turn that feedback type on, and download it again.";

pub fn read(
    sheet: &Spreadsheet,
    _assignment: &str,
    columns: &Columns,
) -> Result<Export, ClassError> {
    let layout = Layout::of(sheet, columns)?;
    let is_alias = |at: usize, row: &Row| {
        layout.ids.contains(&at) || row.at(at).contains('@')
    };
    let mut lines = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let identifier = row.at(layout.identifier);
        let Some(id) = participant(identifier) else { continue };
        check_time(row.at(layout.submitted))
            .map_err(|problem| sheet.error(row, problem))?;
        let aliases = layout.details.iter().filter(|&&at| is_alias(at, row));
        let aliases = aliases.chain([&layout.identifier]);
        lines.push(Line {
            row: index,
            id: id.to_owned(),
            name: row.at(layout.name).to_owned(),
            stand_in: identifier.replace(id, ""),
            aliases: aliases.map(|&at| row.at(at).to_owned()).collect(),
            most: row.at(layout.most).to_owned(),
        });
    }
    let grade = layout.grade;
    Ok((Box::new(layout), grade, lines))
}

/// Moodle spells its dates out, so one in figures is a spreadsheet's, such as
/// `3/4/2030 10:15`. To take it for unknown would lose a deduction.
fn check_time(cell: &str) -> Result<(), String> {
    let figures = cell.trim_end_matches(['A', 'P', 'M', 'a', 'p', 'm']);
    let is_in_figures = figures.contains(char::is_numeric)
        && !figures.contains(char::is_alphabetic);
    if is_in_figures { cell.parse::<Moment>().map(drop) } else { Ok(()) }
}

impl book::Layout for Layout {
    fn inform(&self, book: &Gradebook, cohort: &mut Cohort) {
        self.give_uploads_their_rows(book, cohort);
    }

    /// Every other cell stays, since a changed or blank comment is imported.
    fn write(&self, grades: &Grades, notices: &mut Vec<String>) -> Vec<u8> {
        let book = grades.book;
        let Spreadsheet { header, rows, dialect, .. } = &book.sheet;
        let mut may_be_skipped = 0;
        let graded_in_other_language =
            self.graded.filter(|_| book.sheet.column(GRADED_AT).is_none());
        if grades.with_feedback {
            notices.extend(grades.replaced_comments(self.comments));
            notices.extend(self.comments.is_none().then(|| NO_COMMENTS.into()));
        }
        let filled = book.lines.iter().map(|&Line { row: index, .. }| {
            let mut cells = rows[index].cells.clone();
            cells.resize(header.len(), String::new());
            cells[self.identifier] = rows[index].at(self.identifier).into();
            if let Some(graded) = grades.by_row.get(&index) {
                cells[book.grade].clone_from(&graded.grade);
                if let Some(at) = self.comments.filter(|_| grades.with_feedback)
                {
                    cells[at] = graded.comment();
                }
                if let Some(at) = graded_in_other_language
                    && dates::looks_like_one(&cells[at])
                {
                    match in_english(&cells[at]) {
                        Some(time) => cells[at] = time,
                        None => may_be_skipped += 1,
                    }
                }
            }
            // The name is not imported, so it can be made safe.
            if let Some(at) = self.name
                && as_text(&cells[at]).starts_with('\'')
            {
                cells[at] = as_text(&cells[at]);
            }
            cells
        });
        let headings =
            (0..header.len()).map(|at| book.sheet.spelt(at, &IMPORTED));
        let headings: Vec<String> = headings.collect();
        notices.extend(respelt(&headings[self.grade]));
        let bytes = dialect.write([headings].into_iter().chain(filled));
        if may_be_skipped > 0 {
            notices.push(format!(
                "Moodle skips the {} that replace earlier ones, since it \
                 reads their dates only in English. When you upload \
                 gradebook.csv, allow overwriting records that were modified \
                 more recently.",
                count(may_be_skipped, "grade")
            ));
        }
        if dialect.encoding != UTF_8 || dialect.separator != b',' {
            let separator = char::from(dialect.separator).escape_default();
            notices.push(format!(
                "When you upload gradebook.csv, choose the separator \
                 `{separator}` and the encoding {}, as in your export.",
                dialect.encoding.name()
            ));
        }
        bytes
    }
}

/// Moodle starts a heading with its only capital, in any language that has
/// them. Only the English spellings are known well enough to be put back.
fn respelt(heading: &str) -> Option<String> {
    let has_one_case = heading.contains(char::is_uppercase)
        != heading.contains(char::is_lowercase);
    has_one_case.then(|| {
        format!(
            "Moodle imports a heading only as it spells it, which `{heading}` \
             may not be. If it refuses gradebook.csv, copy the headings from a \
             fresh worksheet."
        )
    })
}

/// Moodle skips a row whose time of grading it cannot read, and it reads only
/// English.
fn in_english(time: &str) -> Option<String> {
    let time = dates::read(time)?.local()?;
    Some(time.strftime("%A, %-d %B %Y, %-I:%M %p").to_string())
}
