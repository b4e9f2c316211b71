//! Moodle's offline grading worksheet. Its headings are in the teacher's
//! language, so columns are told by their order and by what they hold.

mod status;
mod uploads;

use std::collections::BTreeSet;

use encoding_rs::UTF_8;

pub use uploads::is_named;

use super::{Cells, Columns, Gradebook, Line, dates};
use crate::class::ClassError;
use crate::class::sheet::{Row, Sheet, as_text, is_digits, number};
use crate::support::text::count;
use status::DueColumn;

const NAME: usize = 1;
const STATUS: [&str; 7] =
    ["Status", "Tila", "Estado", "Statut", "Stato", "状态", "狀態"];
const GRADED_AT: &str = "Last modified (grade)";
const NO_COMMENTS: &str = "The worksheet has no column for feedback comments. \
    To send them too, turn that feedback type on, and download it again.";

/// Which column holds what.
pub struct Layout {
    /// The times of submission and of grading.
    submitted: Option<usize>,
    graded: Option<usize>,
    comments: Option<usize>,
    status: Option<usize>,
    due: DueColumn,
    is_anonymous: bool,
}

/// `7301` of `Participant 7301`.
fn participant(identifier: &str) -> Option<&str> {
    let mut numbers = identifier
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|it| !it.is_empty());
    numbers
        .next()
        .filter(|_| numbers.next().is_none() && !is_digits(identifier))
}

pub fn is_its(sheet: &Sheet) -> bool {
    // The identifier, the grade, its maximum, and the time of grading.
    const FEWEST_COLUMNS: usize = 4;
    sheet.header.len() >= FEWEST_COLUMNS
        && !sheet.rows.is_empty()
        && sheet.rows.iter().all(|it| participant(it.at(0)).is_some())
}

pub fn read(
    sheet: &Sheet,
    columns: &Columns,
) -> Result<(super::Layout, usize, Vec<Line>), ClassError> {
    let all = |at: usize| sheet.rows.iter().map(move |it| it.at(at));
    let is_maximum = |at: usize| {
        all(at).all(|it| number(it).is_some() && it == sheet.rows[0].at(at))
    };
    let is_grade = |at: &usize| {
        is_maximum(at + 1)
            && all(*at).all(|it| it.is_empty() || number(it).is_some())
    };
    let grade = columns.grade.map(|it| sheet.required(it)).transpose()?;
    let grade = grade
        .or(sheet.column("Grade"))
        .or_else(|| (NAME..sheet.header.len()).rfind(is_grade));
    let Some(grade) = grade.filter(|_| sheet.column("Scale").is_none()) else {
        let problem = "it has no column of grades with their maximum after it. \
            Set the assignment to points, not a scale, or name the column with \
            --grade-column";
        return Err(ClassError::about(&sheet.path, problem));
    };
    let most = sheet
        .column("Maximum grade")
        .or(Some(grade + 1).filter(|&it| is_maximum(it)));
    let layout = Layout::of(sheet, grade, columns)?;
    // A group's name and a marker's come after the status, and are nobody's id.
    let is_alias = |at: usize, row: &Row| {
        at != NAME
            && (layout.status.is_none_or(|it| at < it)
                || row.at(at).contains('@'))
    };
    let line = |(index, row): (usize, &Row)| Line {
        row: index,
        id: participant(row.at(0)).unwrap_or_default().to_owned(),
        name: if layout.is_anonymous {
            String::new()
        } else {
            row.at(NAME).to_owned()
        },
        aliases: (0..grade)
            .filter(|&at| is_alias(at, row))
            .map(|at| row.at(at).to_owned())
            .collect(),
        most: row.at(most).to_owned(),
    };
    let lines = sheet.rows.iter().enumerate().map(line).collect();
    Ok((super::Layout::Moodle(layout), grade, lines))
}

impl Layout {
    fn of(
        sheet: &Sheet,
        grade: usize,
        columns: &Columns,
    ) -> Result<Layout, ClassError> {
        let cells = |at: usize| sheet.rows.iter().map(move |row| row.at(at));
        // The time of submission comes before the time of grading.
        let times: Vec<usize> = (grade + 1..sheet.header.len())
            .filter(|&at| {
                cells(at).all(|it| it == "-" || dates::looks_like_one(it))
            })
            .collect();
        let submitted =
            columns.time.map(|it| sheet.required(it)).transpose()?;
        let headed = STATUS.iter().find_map(|heading| sheet.column(heading));
        // Without names the status comes second, and is the same for many.
        let distinct = cells(NAME).collect::<BTreeSet<_>>().len();
        let is_anonymous = sheet.column("Full name").is_none()
            && headed.map_or(
                grade <= NAME + 1 || 2 * distinct <= sheet.rows.len(),
                |at| at == NAME,
            );
        let is_words = |at: &usize| {
            cells(*at)
                .all(|it| it.contains(char::is_alphabetic) && !it.contains('@'))
        };
        let mut worded =
            (NAME + usize::from(!is_anonymous)..grade).filter(is_words);
        let with_drafts =
            worded.clone().find(|&at| cells(at).any(status::says_draft));
        let status = headed.or(with_drafts).or(worded.next());
        let graded = sheet.column(GRADED_AT).or(times.last().copied());
        // In any language, the comments follow the time of grading.
        let after = graded.map(|at| at + 1);
        let is_translated = sheet.column(GRADED_AT).is_none();
        Ok(Layout {
            comments: (sheet.column("Feedback comments")).or(after
                .filter(|at| is_translated && at + 1 == sheet.header.len())),
            submitted: submitted
                .or(sheet.column("Last modified (submission)"))
                .or(times.first().copied().filter(|_| times.len() == 2)),
            graded,
            due: DueColumn::among(sheet, status.unwrap_or(NAME) + 1..grade),
            status,
            is_anonymous,
        })
    }

    /// Every other cell stays, since a changed or blank comment is imported.
    pub fn write(
        &self,
        book: &Gradebook,
        Cells { grades, comments }: &Cells,
        notices: &mut Vec<String>,
    ) -> Vec<u8> {
        let Sheet { header, rows, dialect, .. } = &book.sheet;
        let mut may_be_skipped = 0;
        if let Some(comments) = comments {
            notices.extend(book.replaced_comments(self.comments, comments));
            notices.extend(self.comments.is_none().then(|| NO_COMMENTS.into()));
        }
        let filled = rows.iter().enumerate().map(|(index, row)| {
            let mut cells = row.cells.clone();
            cells.resize(cells.len().max(header.len()), String::new());
            if let Some(grade) = grades.get(&index) {
                cells[book.grade].clone_from(grade);
                let comment = comments.as_ref().and_then(|it| it.get(&index));
                if let Some((at, comment)) = self.comments.zip(comment) {
                    cells[at].clone_from(comment);
                }
                if let Some(at) = self
                    .graded
                    .filter(|_| book.sheet.column(GRADED_AT).is_none())
                    && dates::looks_like_one(&cells[at])
                {
                    match in_english(&cells[at]) {
                        Some(time) => cells[at] = time,
                        None => may_be_skipped += 1,
                    }
                }
            }
            // The name is not imported, so it can be made safe.
            if !self.is_anonymous && as_text(&cells[NAME]).starts_with('\'') {
                cells[NAME] = as_text(&cells[NAME]);
            }
            cells
        });
        let bytes = dialect.write([header.clone()].into_iter().chain(filled));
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

/// Moodle skips a row whose time of grading it cannot read, and it reads only
/// English.
fn in_english(time: &str) -> Option<String> {
    let time = dates::read(time)?.local()?;
    Some(time.strftime("%A, %-d %B %Y, %-I:%M %p").to_string())
}
