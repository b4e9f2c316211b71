//! What people have decided. The journal is the only store of that. A marks
//! file is a form, whose rows count once they have been recorded there.

mod comments;
pub mod entry;
mod foreign;
pub mod form;
pub mod journal;
mod marked;
mod stamps;
mod versions;

use std::collections::BTreeSet;

pub use comments::{Comment, LONGEST_QUOTED};
pub use form::{Forms, Intake, deduction};
pub use marked::Marked;
pub use stamps::Stamps;
pub use versions::Versions;

use crate::assignment::Rubric;
use crate::class::naming;
use crate::class::results::Record;

use entry::{Item, Value};
use journal::{JOURNAL, Journal};

/// So few may all have handed in again since they were marked. If more have
/// marks, and none on their own code, the marks are for something else.
pub const MOST_RESUBMITTED: usize = 2;

/// The marks of a class, once its forms have been read.
#[derive(Default)]
pub struct Marks {
    pub journal: Journal,
    /// The ids of those who have rows in a form that were not recorded.
    passed_over: BTreeSet<String>,
    /// The ids under which somebody else has been marked.
    with_foreign: BTreeSet<String>,
    /// On how the forms were read.
    notices: Vec<String>,
    /// The rows of forms that are for nobody in the class.
    unclaimed: Vec<String>,
}

impl From<Journal> for Marks {
    fn from(journal: Journal) -> Marks {
        Marks { journal, ..Marks::default() }
    }
}

impl Marks {
    pub fn of<'a>(&'a self, record: &'a Record) -> Marked<'a> {
        Marked { journal: &self.journal, students: &record.students }
    }

    /// Marks that were set aside matter until a person has looked again.
    pub fn has_passed_over(&self, record: &Record) -> bool {
        let is_unmarked = || {
            let marked = self.of(record);
            marked.items().iter().all(|item| marked.history(item).is_empty())
        };
        record.students.iter().any(|student| {
            self.passed_over.contains(&student.id)
                || self.with_foreign.contains(&student.id) && is_unmarked()
        })
    }

    /// Those that hold for a shard as for the whole class.
    pub fn notices(&self, rubric: &Rubric) -> Vec<String> {
        let mut all = self.notices.clone();
        all.extend(self.notice_of_foreign());
        all.extend(self.notice_of_lost_criteria(rubric));
        all
    }

    /// `records` must be the whole class, and not a shard of it.
    pub fn notice_of_strangers(&self, records: &[Record]) -> Option<String> {
        let students = records.iter().flat_map(|record| &record.students);
        let known: BTreeSet<&str> =
            students.map(|student| &student.id[..]).chain([""]).collect();
        let entries = self.journal.all_latest().filter(|entry| {
            entry.value != Value::Nothing && !known.contains(&entry.student[..])
        });
        let recorded: BTreeSet<String> = entries
            .map(|entry| format!("{} in {JOURNAL}", entry.student))
            .collect();
        naming(
            "These marks are for nobody in the class, and were not used",
            self.unclaimed.iter().cloned().chain(recorded),
        )
    }

    /// Names the criteria that were marked, and are now gone.
    fn notice_of_lost_criteria(&self, rubric: &Rubric) -> Option<String> {
        let marked = self.journal.all_latest().filter_map(|entry| {
            match (&entry.item, &entry.value) {
                (Item::Criterion(id), Value::Verdict(_)) => Some(id),
                (_, Value::Words(words)) => Some(&words.criterion),
                _ => None,
            }
        });
        let mut lost: BTreeSet<String> = marked.cloned().collect();
        lost.remove("");
        rubric.markable().iter().for_each(|it| _ = lost.remove(&it.id));
        let what = format!(
            "The marks in {JOURNAL} for these criteria are kept but not used, \
             since the rubric lacks them"
        );
        naming(&what, lost)
    }
}
