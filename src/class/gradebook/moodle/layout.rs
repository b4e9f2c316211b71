//! Which column of a worksheet holds what.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::class::spreadsheet::Spreadsheet;
use crate::class::{dates, only};

pub const DUE: &str = "Due date";

#[derive(Default)]
pub struct Layout {
    pub identifier: usize,
    /// `None` with anonymous marking.
    pub name: Option<usize>,
    pub status: Option<usize>,
    /// Those that may hold another id, a group, a marker or a due date.
    pub details: Vec<usize>,
    /// Those of them that hold ids.
    pub ids: Vec<usize>,
    /// Those of them that may be the status, if that has no known heading.
    pub may_be_status: Vec<usize>,
    pub due: DueColumn,
    pub grade: usize,
    pub most: Option<usize>,
    /// The times of submission and of grading.
    pub submitted: Option<usize>,
    pub graded: Option<usize>,
    pub comments: Option<usize>,
}

/// With overrides, a worksheet has three columns of dates: from when, by when,
/// and until when a student may submit.
#[derive(Default)]
pub enum DueColumn {
    #[default]
    Absent,
    /// With how many students have each date.
    At(usize, BTreeMap<String, usize>),
    /// One of these, but empty columns beside them hide which.
    Among(Vec<usize>),
}

impl DueColumn {
    pub fn among(sheet: &Spreadsheet, columns: &[usize]) -> DueColumn {
        let cells =
            |at| sheet.cells(at).filter(|cell| !["", "-"].contains(cell));
        let holds_dates = |at: usize| cells(at).all(dates::looks_like_one);
        let filled: Vec<usize> = (columns.iter().copied())
            .filter(|&at| holds_dates(at) && cells(at).next().is_some())
            .collect();
        let is_middle = |at: &usize| {
            let three = at.saturating_sub(1)..at + 2;
            three
                .clone()
                .all(|column| columns.contains(&column) && holds_dates(column))
                && filled.iter().all(|column| three.contains(column))
        };
        match sheet
            .column(DUE)
            .or(only(columns.iter().copied().filter(is_middle)))
        {
            _ if filled.is_empty() => DueColumn::Absent,
            Some(at) => {
                let counts = cells(at).map(String::from).counts();
                DueColumn::At(at, BTreeMap::from_iter(counts))
            }
            None => DueColumn::Among(filled),
        }
    }
}
