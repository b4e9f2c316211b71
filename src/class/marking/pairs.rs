//! The similar pairs that the last run found.

use std::collections::HashMap;
use std::path::Path;

use super::Marking;
use crate::assignment::{ExerciseName, Rubric};
use crate::class::marks::entry::{Item, Value};
use crate::class::out::SIMILARITY;
use crate::class::results::Record;
use crate::class::spreadsheet::{Row, Spreadsheet};
use crate::similarity::CLOSE;

pub struct SimilarPair {
    pub ids: [String; 2],
    /// `None` for a solution from outside the class.
    pub records: [Option<usize>; 2],
    pub score: f32,
    pub exercise: ExerciseName,
}

/// Those that are worth reading, highest first. To compare a large class again
/// would take longer than all the rest of opening it.
pub(super) fn read(
    out: &Path,
    records: &[Record],
    rubric: &Rubric,
) -> Vec<SimilarPair> {
    let by_id: HashMap<&str, usize> = (records.iter().enumerate())
        .filter_map(|(at, it)| Some((&it.students.first()?.id[..], at)))
        .collect();
    let pair = |row: &Row| {
        let ids = [row.at(0), row.at(1)];
        let mut exercises = rubric.exercises().iter().map(|own| &own.exercise);
        Some(SimilarPair {
            exercise: exercises.find(|name| name.is_called(row.at(3)))?.clone(),
            ids: ids.map(String::from),
            records: ids.map(|id| by_id.get(id).copied()),
            score: row.at(2).parse().ok().filter(|&score| score >= CLOSE)?,
        })
    };
    let rows = Spreadsheet::read(&out.join(SIMILARITY)).map(|sheet| sheet.rows);
    rows.unwrap_or_default().iter().filter_map(pair).collect()
}

impl SimilarPair {
    pub(super) fn item(&self) -> Item {
        let mut ids = self.ids.clone();
        ids.sort();
        let [one, other] = ids;
        Item::Pair(self.exercise.qualify(&one), other)
    }
}

impl Marking {
    pub fn is_read(&self, pair: &SimilarPair) -> bool {
        *self.versions(&pair.item()).value() == Value::Ticked
    }
}
