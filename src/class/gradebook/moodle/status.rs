//! What a worksheet says of when an upload came, and when it was due.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Layout, NAME};
use crate::class::cohort::Attempt;
use crate::class::gradebook::{Gradebook, dates};
use crate::class::sheet::{Row, Sheet};
use crate::grade::Punctuality;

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

/// With overrides, a worksheet has three columns of dates: from when, by when,
/// and until when a student may submit.
pub enum DueColumn {
    Absent,
    /// With the date that most students have, which is the course's.
    At(usize, Option<String>),
    /// One of these, but empty columns beside them hide which.
    Among(Vec<usize>),
}

impl DueColumn {
    pub fn among(sheet: &Sheet, columns: Range<usize>) -> DueColumn {
        let cells = |at: usize| {
            let cells = sheet.rows.iter().map(move |row| row.at(at));
            cells.filter(|cell| !["", "-"].contains(cell))
        };
        let holds_dates = |at: usize| cells(at).all(dates::looks_like_one);
        let filled: Vec<usize> = columns
            .clone()
            .filter(|&at| holds_dates(at) && cells(at).next().is_some())
            .collect();
        let is_middle = |at: &usize| {
            let three = at - 1..at + 2;
            three.clone().all(|it| columns.contains(&it) && holds_dates(it))
                && filled.iter().all(|it| three.contains(it))
        };
        let middles: Vec<usize> = columns.clone().filter(is_middle).collect();
        let only = middles.first().copied().filter(|_| middles.len() == 1);
        match sheet.column("Due date").or(only) {
            _ if filled.is_empty() => DueColumn::Absent,
            Some(at) => DueColumn::At(at, commonest(cells(at))),
            None => DueColumn::Among(filled),
        }
    }
}

/// `None` unless one value is there several times, and more often than any
/// other.
fn commonest<'a>(cells: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    cells.for_each(|cell| *counts.entry(cell).or_default() += 1);
    let most = counts.values().copied().max().filter(|&most| most > 1)?;
    counts.retain(|_, count| *count == most);
    counts
        .keys()
        .next()
        .filter(|_| counts.len() == 1)
        .map(|it| (*it).to_owned())
}

impl Layout {
    /// `group` is the column of a group's name, which may say anything.
    pub(super) fn describe(
        &self,
        book: &Gradebook,
        rows: &[&Row],
        group: Option<usize>,
        attempt: &mut Attempt,
    ) {
        let status = self.status.filter(|&at| Some(at) != group);
        let says = |words: &[&str]| {
            let mut cells =
                rows.iter().map(|row| row.at(status).to_lowercase());
            cells.any(|cell| words.iter().any(|word| cell.contains(word)))
        };
        attempt.submitted =
            rows.iter().find_map(|it| dates::read(it.at(self.submitted)));
        let mut is_unclear = false;
        for row in rows {
            is_unclear |= !self.add_due_date(row, attempt);
            let extensions = self.extensions(row, NAME..book.grade, group);
            is_unclear |= extensions.is_empty() && says(&EXTENDED);
            for extension in extensions.into_iter().map(dates::read) {
                is_unclear |= extension.is_none();
                attempt.deadlines.extend(extension.map(Some));
            }
        }
        if is_unclear {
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

    /// False if the row may have a due date that cannot be read.
    fn add_due_date(&self, row: &Row, attempt: &mut Attempt) -> bool {
        let (cell, usual) = match &self.due {
            DueColumn::At(at, usual) => (row.at(*at), usual.as_deref()),
            DueColumn::Absent | DueColumn::Among(_) => ("", None),
        };
        let own = dates::read(cell);
        // The teacher may give a later deadline than the course's in Moodle.
        if own.is_none() || Some(cell) == usual {
            attempt.deadlines.push(None);
        }
        let is_read = own.is_some() || !dates::looks_like_one(cell);
        attempt.deadlines.extend(own.map(Some));
        match &self.due {
            DueColumn::Among(columns) => {
                !columns.iter().any(|&at| dates::looks_like_one(row.at(at)))
            }
            DueColumn::Absent | DueColumn::At(..) => is_read,
        }
    }

    /// In any language, an extension is the only part of a status with a date.
    fn extensions<'a>(
        &self,
        row: &'a Row,
        columns: Range<usize>,
        group: Option<usize>,
    ) -> Vec<&'a str> {
        let has_parts =
            |cell: &&str| cell.contains(" - ") || cell.contains('\n');
        let cells =
            columns.filter(|&at| Some(at) != group).map(|at| (at, row.at(at)));
        let cells = cells
            .filter(|(at, cell)| Some(*at) == self.status || has_parts(cell));
        let parts =
            cells.flat_map(|(_, cell)| cell.split(" - ")).flat_map(str::lines);
        parts.filter(|part| dates::looks_like_one(part)).collect()
    }
}
