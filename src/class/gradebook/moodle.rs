//! Moodle's offline grading worksheet. Its headings are in the teacher's
//! language, so columns are told by their order and by what they hold.

use std::collections::BTreeMap;

use encoding_rs::UTF_8;

use super::{Columns, Gradebook, Line, dates, key};
use crate::class::ClassError;
use crate::class::cohort::{Attempt, Cohort};
use crate::class::sheet::{Row, Sheet, as_text, is_digits, number};
use crate::grade::Punctuality;
use crate::text::{RECOGNISABLE, likeness};

const NAME: usize = 1;
/// Words in a submission's status, in the languages that are known.
const DRAFT: [&str; 8] = [
    "draft",
    "luonnos",
    "utkast",
    "entwurf",
    "brouillon",
    "borrador",
    "bozza",
    "草稿",
];
const EXTENDED: [&str; 7] = [
    " early",
    "extension granted",
    "lisäaika",
    "verlänger",
    "prolongation",
    "prórroga",
    "延",
];
const LATE: [&str; 7] =
    [" late", "myöhässä", "zu spät", "en retard", "después", "遲", "迟"];

pub struct Layout {
    /// The column of the time of submission.
    time: Option<usize>,
    is_anonymous: bool,
}

/// `7301` of `Participant 7301`.
fn participant(identifier: &str) -> Option<&str> {
    let mut numbers = identifier
        .split(|it: char| !it.is_ascii_digit())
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
    // The time of submission comes before the time of grading.
    let times: Vec<usize> = (grade + 1..sheet.header.len())
        .filter(|&at| all(at).all(|it| it == "-" || dates::looks_like_one(it)))
        .collect();
    let time = columns.time.map(|it| sheet.required(it)).transpose()?;
    let time = time
        .or(sheet.column("Last modified (submission)"))
        .or(times.first().copied().filter(|_| times.len() == 2));
    // Without names the status comes second, and is the same for many.
    let is_anonymous = grade <= NAME + 1 && sheet.column("Full name").is_none();
    let line = |(index, row): (usize, &Row)| Line {
        row: index,
        id: participant(row.at(0)).unwrap_or_default().to_owned(),
        name: if is_anonymous {
            String::new()
        } else {
            row.at(NAME).to_owned()
        },
        aliases: (0..grade)
            .filter(|&at| at != NAME)
            .map(|at| row.at(at).to_owned())
            .collect(),
        most: row.at(most).to_owned(),
    };
    Ok((
        super::Layout::Moodle(Layout { time, is_anonymous }),
        grade,
        sheet.rows.iter().enumerate().map(line).collect(),
    ))
}

/// Whether an upload's name is this participant's. A group's id can be some
/// participant's number too, so the number alone proves nothing.
pub fn is_named(book: &Gradebook, line: usize, name: &str) -> bool {
    if book.named(name).is_some_and(|it| it != line)
        && key(&book.lines[line].name) != key(name)
    {
        return false;
    }
    let (line, name) = (&book.lines[line], name.replace('-', " "));
    let (own, given) = (key(&line.name.replace('-', " ")), key(&name));
    let is_anonymous = book.sheet.rows[line.row].at(0).starts_with(&name);
    // An encoding may have lost the name's letters.
    let is_lost = own.contains("??") || own.contains('\u{fffd}');
    is_anonymous
        || is_lost
        || likeness(&own, &given) >= RECOGNISABLE
        || !own.is_empty() && own.split(' ').all(|it| given.contains(it))
}

/// A group's name, less what a file's name loses of it.
fn group_key(name: &str) -> String {
    name.replace('_', " ")
        .replace(|it: char| !it.is_alphanumeric() && it != ' ', "")
        .to_lowercase()
}

impl Layout {
    pub fn inform(&self, book: &Gradebook, cohort: &mut Cohort) {
        let uploaders = std::mem::take(&mut cohort.students);
        let (mut attempts, mut strangers) =
            (std::mem::take(&mut cohort.attempts), Vec::new());
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, line) in book.lines.iter().enumerate() {
            let cells = line.aliases.iter().filter(|it| !it.is_empty());
            cells.for_each(|it| {
                groups.entry(group_key(it)).or_default().push(index)
            });
        }
        for (index, attempt) in attempts.iter_mut().enumerate() {
            let Some(uploader) =
                attempt.by.first().and_then(|it| uploaders.get(it))
            else {
                continue;
            };
            let members = groups
                .get(&group_key(&uploader.name))
                .cloned()
                .unwrap_or_default();
            let lines = if members.is_empty() {
                book.line_of(uploader).into_iter().collect()
            } else {
                members
            };
            let lines: Vec<&Line> =
                lines.into_iter().map(|it| &book.lines[it]).collect();
            if lines.is_empty() {
                strangers.push((index, uploader.clone()));
                continue;
            }
            attempt.by = lines.iter().map(|it| it.id.clone()).collect();
            lines.iter().for_each(|it| {
                cohort.enrol(&it.id, &it.name).is_confirmed = true
            });
            let rows: Vec<&Row> =
                lines.iter().map(|it| &book.sheet.rows[it.row]).collect();
            self.describe(book, &rows, &uploader.name, attempt);
        }
        for (index, mut student) in strangers {
            if book.has(&student.id) {
                student.id =
                    cohort.free_id(&format!("{} {}", student.name, student.id));
            }
            attempts[index].by = vec![student.id.clone()];
            cohort.students.insert(student.id.clone(), student);
        }
        cohort.attempts = attempts;
    }

    fn describe(
        &self,
        book: &Gradebook,
        rows: &[&Row],
        uploader: &str,
        attempt: &mut Attempt,
    ) {
        let columns = NAME + usize::from(!self.is_anonymous)..book.grade;
        let cells =
            rows.iter().flat_map(|row| columns.clone().map(|at| row.at(at)));
        let status: Vec<String> = cells
            .filter(|it| {
                !it.contains('@') && group_key(it) != group_key(uploader)
            })
            .map(str::to_lowercase)
            .collect();
        let says = |words: &[&str]| {
            status.iter().any(|cell| words.iter().any(|it| cell.contains(it)))
        };
        attempt.submitted =
            rows.iter().find_map(|it| dates::read(it.at(self.time)));
        if says(&EXTENDED) {
            attempt.said = Punctuality::Extended;
        } else if says(&LATE) {
            attempt.said = Punctuality::Late;
        }
        attempt.remarks.extend(
            says(&DRAFT).then(|| {
                "It is a draft, which was never submitted.".to_owned()
            }),
        );
    }

    /// Every other cell stays, since a changed or blank comment is imported.
    pub fn write(
        &self,
        book: &Gradebook,
        grades: &BTreeMap<usize, String>,
        notices: &mut Vec<String>,
    ) -> Vec<u8> {
        let Sheet { header, rows, dialect, .. } = &book.sheet;
        let filled = rows.iter().enumerate().map(|(index, row)| {
            let mut cells = row.cells.clone();
            cells.resize(cells.len().max(header.len()), String::new());
            if let Some(grade) = grades.get(&index) {
                cells[book.grade].clone_from(grade);
            }
            // The name is not imported, so it can be made safe.
            if !self.is_anonymous && as_text(&cells[NAME]).starts_with('\'') {
                cells[NAME] = as_text(&cells[NAME]);
            }
            cells
        });
        if dialect.encoding != UTF_8 || dialect.separator != b',' {
            let separator = char::from(dialect.separator).escape_default();
            notices.push(format!(
                "When you upload gradebook.csv, choose the separator \
                 `{separator}` and the encoding {}, as in your export.",
                dialect.encoding.name()
            ));
        }
        dialect.write([header.clone()].into_iter().chain(filled))
    }
}
