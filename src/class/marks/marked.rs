//! All the marks of one submission, and the decisions that they come to.

use std::collections::BTreeSet;

use super::entry::{Entry, Item, Value, Verdict};
use super::journal::Journal;
use super::stamps::Stamps;
use super::versions::Versions;
use crate::assignment::Rubric;
use crate::class::causes;
use crate::class::cohort::Student;
use crate::class::standing::MarksStatus;
use crate::grade::{AssessedSheet, Decision, Decisions};

/// A mark for any member of a group is the group's.
#[derive(Clone, Copy)]
pub struct Marked<'a> {
    pub journal: &'a Journal,
    pub students: &'a [Student],
}

impl<'a> Marked<'a> {
    /// All that has had a value for this submission.
    pub fn items(&self) -> BTreeSet<Item> {
        let ids = self.students.iter().map(|student| &student.id);
        ids.flat_map(|id| self.journal.items(id)).cloned().collect()
    }

    pub fn history(&self, item: &Item) -> Vec<&'a Entry> {
        if item.is_for_the_class() {
            return self.journal.history("", item);
        }
        let ids = self.students.iter().map(|student| &student.id);
        ids.flat_map(|id| self.journal.history(id, item)).collect()
    }

    /// The entries for one thing that nothing has replaced.
    pub fn latest(&self, item: &Item) -> Vec<&'a Entry> {
        let mut all = self.history(item);
        all.retain(|entry| !self.journal.has_replaced(&entry.id));
        all
    }

    pub fn versions(&self, item: &Item) -> Versions<'a> {
        Versions::of(self.latest(item))
    }

    pub fn decisions(
        &self,
        assessed: &AssessedSheet,
        stamps: &Stamps,
        rubric: &Rubric,
    ) -> (Decisions, MarksStatus) {
        let (mut decisions, mut dismissed) = (Decisions::new(), Vec::new());
        let (mut disagree, mut is_stale) = (false, false);
        for item in self.items() {
            let versions = self.versions(&item);
            disagree |= versions.disagree();
            is_stale |= versions.all.iter().any(|own| own.is_stale(stamps));
            match (item, versions.value()) {
                (Item::Criterion(id), Value::Verdict(verdict)) => {
                    decisions.insert(id, decision(verdict));
                }
                (Item::Hint(key), Value::Ticked) => dismissed.push(key),
                _ => {}
            }
        }
        for comment in self.comments(assessed.sources()) {
            disagree |= comment.has_disagreement();
            if !comment.counts {
                continue;
            }
            let own = decisions.entry(comment.words.criterion.clone());
            let comment = comment.on(assessed.sources());
            own.or_default().line_comments.push(comment);
        }
        for criterion in rubric.criteria().filter(|_| !dismissed.is_empty()) {
            let own = decisions.entry(criterion.id.clone()).or_default();
            own.dismissed.extend(dismissed.iter().cloned());
        }
        for (assessed, rubric) in assessed.by(rubric) {
            let marks =
                causes::marks(self.journal, (assessed, rubric), |key| {
                    let versions = self.versions(&Item::Cause(key.to_owned()));
                    disagree |= versions.disagree();
                    versions.verdict().map(decision)
                });
            assessed.add_marks_of_causes(rubric, &marks, &mut decisions);
        }
        let status = match (disagree, is_stale) {
            (true, _) => MarksStatus::Disagreeing,
            (false, true) => MarksStatus::Stale,
            (false, false) => MarksStatus::Sound,
        };
        (decisions, status)
    }
}

fn decision(verdict: &Verdict) -> Decision {
    let Verdict { deduction, comment } = verdict.clone();
    Decision { deduction, comment, ..Decision::default() }
}
