//! What a worksheet says of when an upload came, and when it was due.

use super::layout::{DueColumn, Layout};
use crate::class::cohort::Attempt;
use crate::class::dates;
use crate::class::messages::Remark;
use crate::class::spreadsheet::Row;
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

pub(super) fn says_draft(cell: &str) -> bool {
    DRAFT.iter().any(|word| cell.to_lowercase().contains(word))
}

impl Layout {
    /// `group` is the column of a group's name, which may say anything.
    pub(super) fn describe(
        &self,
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
            let extensions = self.extensions(row, group);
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
        attempt.remarks.extend(says(&DRAFT).then(|| Remark::Draft.into()));
    }

    /// False if the row may have a due date that cannot be read.
    fn add_due_date(&self, row: &Row, attempt: &mut Attempt) -> bool {
        let (cell, counts) = match &self.due {
            DueColumn::At(at, counts) => (row.at(*at), counts),
            DueColumn::Absent => {
                attempt.deadlines.push(None);
                return true;
            }
            DueColumn::Among(columns) => {
                attempt.deadlines.push(None);
                return !columns
                    .iter()
                    .any(|&at| dates::looks_like_one(row.at(at)));
            }
        };
        let own = dates::read(cell);
        // The teacher may give a later deadline than the course's in Moodle.
        if own.is_none() || counts.len() == 1 {
            attempt.deadlines.push(None);
        } else {
            let as_common = counts
                .iter()
                .filter(|(_, count)| Some(*count) >= counts.get(cell));
            attempt.likely_course_dates = Some(
                as_common.filter_map(|(date, _)| dates::read(date)).collect(),
            );
        }
        // An override can also take the due date away.
        let is_known = own.is_some() || counts.is_empty();
        attempt.deadlines.extend(own.map(Some));
        is_known
    }

    /// In any language, an extension is the only part of a status with a date.
    fn extensions<'a>(
        &self,
        row: &'a Row,
        group: Option<usize>,
    ) -> Vec<&'a str> {
        let has_parts =
            |cell: &&str| cell.contains(" - ") || cell.contains('\n');
        let columns = self.status.iter().chain(&self.may_be_status).copied();
        let cells =
            columns.filter(|&at| Some(at) != group).map(|at| (at, row.at(at)));
        let cells = cells
            .filter(|(at, cell)| Some(*at) == self.status || has_parts(cell));
        let parts =
            cells.flat_map(|(_, cell)| cell.split(" - ")).flat_map(str::lines);
        parts.filter(|part| dates::looks_like_one(part)).collect()
    }
}
