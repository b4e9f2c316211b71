//! Finds a worksheet's columns. Its headings are in the teacher's language, so
//! one that is not known is told by what it holds and by Moodle's order.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::{DUE, DueColumn, Layout};
use super::status;
use crate::class::ClassError;
use crate::class::error::Result;
use crate::class::gradebook::book::Columns;
use crate::class::spreadsheet::{Spreadsheet, is_same_heading, number};
use crate::class::{dates, only};

const IDENTIFIER: &str = "Identifier";
const GRADE: &str = "Grade";
pub const GRADED_AT: &str = "Last modified (grade)";
const COMMENTS: &str = "Feedback comments";
/// The headings that an import looks for.
pub const IMPORTED: [&str; 4] = [IDENTIFIER, GRADE, GRADED_AT, COMMENTS];

const NAME: [&str; 10] = [
    "Full name",
    "Koko nimi",
    "Fullständigt namn",
    "Vollständiger Name",
    "Volledige naam",
    "Nom complet",
    "Nombre completo",
    "Nome completo",
    "全名",
    "姓名",
];
const STATUS: [&str; 7] =
    ["Status", "Tila", "Estado", "Statut", "Stato", "状态", "狀態"];

const IDS: [&str; 2] = ["ID number", "Username"];
const NOT_IDS: [&str; 2] = ["Group", "Marker"];
/// A student could type a group's name or a date here.
const TYPED: &str = "Online text";

const NO_GRADES: &str = "it has no column of grades with their maximum after \
    it. Set the assignment to points, not a scale, or name the column with \
    --grade-column";
const MOVED: &str = "its columns have been moved, and in this language only \
    their order tells them apart. Put them back, or download the worksheet \
    again";

/// `7301` of `Participant 7301`.
pub fn participant(identifier: &str) -> Option<&str> {
    let is_worded =
        identifier.contains(char::is_alphabetic) && !identifier.contains('@');
    match dates::numbers(identifier)[..] {
        [number] if is_worded => Some(number),
        _ => None,
    }
}

pub fn is_its(sheet: &Spreadsheet) -> bool {
    // The identifier, the grade, its maximum, and the time of grading.
    const FEWEST_COLUMNS: usize = 4;
    let headings = sheet.header.iter().filter(|heading| !heading.is_empty());
    // A participant's row has the maximum in it.
    let are_words = headings.clone().all(|heading| number(heading).is_none());
    (are_words || sheet.column(IDENTIFIER).is_some())
        && headings.count() >= FEWEST_COLUMNS
        && identifiers(sheet).is_some()
}

/// The column of participants. They start right below the headings, and a
/// teacher's notes may follow them.
fn identifiers(sheet: &Spreadsheet) -> Option<usize> {
    let holds_them = |at: &usize| {
        let mut cells =
            sheet.cells(*at).filter(|it| it.contains(char::is_alphanumeric));
        let numbers: Vec<_> = cells.clone().filter_map(participant).collect();
        cells.next().and_then(participant).is_some()
            && 2 * numbers.len() > sheet.rows.len()
            && BTreeSet::from_iter(&numbers).len() == numbers.len()
    };
    // A list of the teacher's own may have `Team 1` in some column.
    let is_headed = sheet.column(GRADED_AT).is_some()
        || grade_and_its_time(sheet).is_some();
    let searched = if is_headed { sheet.header.len() } else { 1 };
    (sheet.column(IDENTIFIER).filter(|_| is_headed))
        .or_else(|| (0..searched).find(holds_them))
}

/// `Last modified` and `grade` of `Last modified (grade)`.
fn bracketed(heading: &str) -> Option<(&str, &str)> {
    heading.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])
}

/// In most languages, the heading of the time of grading has that of the grade
/// in brackets.
fn grade_and_its_time(sheet: &Spreadsheet) -> Option<(usize, usize)> {
    (0..sheet.header.len()).find_map(|at| {
        let grade = sheet.column(bracketed(&sheet.header[at])?.1)?;
        beside(sheet, at).map(|_| (grade, at))
    })
}

/// The two times' headings differ only in their brackets.
fn beside(sheet: &Spreadsheet, graded: usize) -> Option<usize> {
    let start = |at: usize| Some(bracketed(&sheet.header[at])?.0);
    let own = start(graded)?;
    only((0..sheet.header.len()).filter(|&at| {
        at != graded && start(at).is_some_and(|it| is_same_heading(it, own))
    }))
}

/// The participants' rows of a worksheet.
struct Table<'a> {
    sheet: &'a Spreadsheet,
    identifier: usize,
}

impl Table<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        let rows = self.sheet.rows.iter();
        rows.filter(|row| participant(row.at(self.identifier)).is_some())
            .map(move |row| row.at(column))
    }

    /// Whether it has the same number for everybody.
    fn is_maximum(&self, column: usize) -> bool {
        let first = self.cells(column).next().and_then(number);
        first.is_some() && self.cells(column).all(|cell| number(cell) == first)
    }

    fn grade(&self, asked: Option<&str>) -> Result<usize> {
        let sheet = self.sheet;
        let is_grade = |at: &usize| {
            self.is_maximum(at + 1)
                && self
                    .cells(*at)
                    .all(|it| it.is_empty() || number(it).is_some())
        };
        (asked.map(|heading| sheet.required(heading)).transpose()?)
            .or(sheet.column(GRADE))
            .or(grade_and_its_time(sheet).map(|(grade, _)| grade))
            .or_else(|| (1..sheet.header.len()).rfind(is_grade))
            .filter(|_| sheet.column("Scale").is_none())
            .ok_or_else(|| ClassError::about(&sheet.path, NO_GRADES))
    }

    /// In another language, its heading often has the grade's in it.
    fn maximum(&self, grade: usize) -> Option<usize> {
        let lower = |at: usize| self.sheet.header[at].to_lowercase();
        let is_maximum = |at: &usize| *at != grade && self.is_maximum(*at);
        let all = (0..self.sheet.header.len()).filter(is_maximum);
        (self.sheet.column("Maximum grade"))
            .or_else(|| {
                only(all.filter(|&at| lower(at).contains(&lower(grade))))
            })
            .or(Some(grade + 1).filter(is_maximum))
    }

    /// Of submission, and of grading. Moodle has them in that order.
    fn times(&self, grade: usize) -> (Option<usize>, Option<usize>) {
        let sheet = self.sheet;
        let holds_times = |at: &usize| {
            self.cells(*at).all(|it| it == "-" || dates::looks_like_one(it))
        };
        let times: Vec<usize> =
            (grade + 1..sheet.header.len()).filter(holds_times).collect();
        let graded = (sheet.column(GRADED_AT))
            .or(grade_and_its_time(sheet).map(|(_, graded)| graded))
            .or(times.last().copied());
        let submitted = (sheet.column("Last modified (submission)"))
            .or_else(|| beside(sheet, graded?))
            .or(times.first().copied().filter(|_| times.len() == 2));
        (submitted, graded)
    }

    /// It is second. Without names the status is, and is the same for many.
    fn name_by_place(&self, grade: usize) -> Option<usize> {
        let distinct = self.cells(1).collect::<BTreeSet<_>>().len();
        let is_anonymous = self.sheet.columns(&STATUS).first().map_or(
            grade <= 2 || 2 * distinct <= self.cells(1).count(),
            |&status| status == 1,
        );
        (!is_anonymous).then_some(1)
    }

    fn status_among(&self, columns: Range<usize>) -> Option<usize> {
        let is_words = |at: &usize| {
            self.cells(*at)
                .all(|it| it.contains(char::is_alphabetic) && !it.contains('@'))
        };
        let mut worded = columns.filter(is_words);
        let with_drafts =
            worded.clone().find(|&at| self.cells(at).any(status::says_draft));
        with_drafts.or(worded.next())
    }
}

impl Layout {
    pub(super) fn of(sheet: &Spreadsheet, columns: &Columns) -> Result<Layout> {
        IMPORTED.iter().try_for_each(|name| sheet.refuse_two_columns(name))?;
        let identifier = identifiers(sheet).unwrap_or_default();
        let table = Table { sheet, identifier };
        let grade = table.grade(columns.grade)?;
        let (submitted, graded) = table.times(grade);
        let mut layout = Layout {
            identifier,
            name: sheet.columns(&NAME).first().copied(),
            status: sheet.columns(&STATUS).first().copied(),
            grade,
            most: table.maximum(grade),
            submitted,
            graded,
            comments: sheet.column(COMMENTS),
            ..Layout::default()
        };
        let is_english = sheet.column(GRADED_AT).is_some();
        if !is_english && layout.is_in_order() {
            layout.add_by_place(&table);
        } else if !is_english
            && [layout.name, layout.status, graded].contains(&None)
        {
            return Err(ClassError::about(&sheet.path, MOVED));
        }
        layout.add_details(sheet);
        if !is_english || sheet.column(DUE).is_some() {
            layout.due = DueColumn::among(sheet, &layout.details);
        }
        if let Some(heading) = columns.time {
            layout.submitted = Some(sheet.required(heading)?);
        }
        Ok(layout)
    }

    /// Those that have been found, in Moodle's order.
    fn found(&self) -> impl Iterator<Item = usize> {
        let Layout { name, status, most, submitted, graded, comments, .. } =
            *self;
        let (identifier, grade) = (Some(self.identifier), Some(self.grade));
        [identifier, name, status, grade, most, submitted, graded, comments]
            .into_iter()
            .flatten()
    }

    fn is_in_order(&self) -> bool {
        self.identifier == 0 && self.found().is_sorted()
    }

    fn add_by_place(&mut self, table: &Table) {
        self.name = self.name.or_else(|| table.name_by_place(self.grade));
        if self.status.is_none() {
            let between = self.name.unwrap_or(self.identifier) + 1..self.grade;
            self.status = table.status_among(between.clone());
            self.may_be_status =
                between.filter(|&at| Some(at) != self.status).collect();
        }
        // In any language, the comments follow the time of grading.
        let last = table.sheet.header.iter().rposition(|it| !it.is_empty());
        let after = self.graded.map(|at| at + 1);
        self.comments = self.comments.or(after.filter(|_| after == last));
    }

    fn add_details(&mut self, sheet: &Spreadsheet) {
        let taken: Vec<usize> =
            self.found().chain(sheet.column(TYPED)).collect();
        self.details =
            (0..sheet.header.len()).filter(|at| !taken.contains(at)).collect();
        let (ids, not_ids) = (sheet.columns(&IDS), sheet.columns(&NOT_IDS));
        // A group's name and a marker's come after the status.
        let is_placed_as_id = |at: usize| {
            self.is_in_order() && at < self.status.unwrap_or(self.grade)
        };
        let is_id = |at: &usize| {
            ids.contains(at) || is_placed_as_id(*at) && !not_ids.contains(at)
        };
        self.ids = self.details.iter().copied().filter(is_id).collect();
    }
}
