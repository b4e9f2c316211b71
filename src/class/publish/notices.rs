//! What the teacher should know about a run, student by student.

use std::collections::{BTreeMap, BTreeSet};

use crate::class::cohort::Student;
use crate::class::marks::entry::{Item, Value};
use crate::class::marks::journal::Journal;
use crate::class::naming;
use crate::class::results::{Outcome, Record, Results};
use crate::class::standing::{Marking, Standing, State};
use crate::support::text::quote;

pub fn of(
    results: &Results,
    records: &[Record],
    standings: &[Standing],
) -> Vec<String> {
    let gaps = results.setting.sandbox.notes();
    let named = |what, is_it: fn(&Standing) -> bool| {
        naming(
            what,
            standings
                .iter()
                .filter(|it| is_it(it))
                .map(|it| it.student.to_string()),
        )
    };
    let named = [
        named("Given 0, since the upload holds nothing to grade", |standing| {
            standing.state == State::Unusable
        }),
        named(
            "Provisional again, since the upload has changed after it was \
             marked",
            |it| it.marking == Marking::Stale,
        ),
        named(
            "Not final, since two of their marks disagree. Choose one in \
             `gridjudge mark`",
            |it| it.marking == Marking::Disputed,
        ),
        named(
            "Marked, but with no grade until every criterion has a mark",
            |it| it.marking == Marking::Incomplete,
        ),
        named(
            "Not final, since they may have marks that were not used, or that \
             are for another name and upload",
            |it| it.marking == Marking::PassedOver,
        ),
    ];
    results
        .notices
        .iter()
        .chain(&gaps)
        .map(ToString::to_string)
        .chain(blanks(records, standings))
        .chain(records.iter().flat_map(doubts))
        .chain(named.into_iter().flatten())
        .collect()
}

/// A wrong answer's cause is known by the tests that it fails, so its mark may
/// be left behind when they change.
pub fn lost_causes(
    journal: &Journal,
    found: &BTreeSet<String>,
) -> Option<String> {
    let lost = journal.all_latest().filter_map(|entry| {
        match (&entry.item, &entry.value) {
            (Item::Cause(key), Value::Verdict(mark))
                if !found.contains(key) =>
            {
                Some(quote(&mark.comment))
            }
            _ => None,
        }
    });
    naming(
        "These marks are for causes that nobody has now, and are not used. If \
         the tests have changed, give them again under Causes in `gridjudge \
         mark`",
        lost,
    )
}

/// A notice for each cause of a blank grade.
fn blanks(records: &[Record], standings: &[Standing]) -> Vec<String> {
    let mut by_cause: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let blank = standings.iter().filter(|it| it.points.is_none());
    let blank: BTreeSet<usize> =
        blank.map(|standing| standing.record).collect();
    for record in blank.into_iter().map(|at| &records[at]) {
        let what = match &record.outcome {
            Outcome::Assessed { .. } => continue,
            Outcome::Missing => {
                "Listed, but with nothing in the download".to_owned()
            }
            Outcome::NotGraded(cause) => {
                format!("Not graded: {cause}. It concerns")
            }
        };
        by_cause
            .entry(what)
            .or_default()
            .extend(record.students.iter().map(Student::to_string));
    }
    by_cause
        .into_iter()
        .filter_map(|(what, students)| naming(&what, students))
        .collect()
}

fn doubts(record: &Record) -> impl Iterator<Item = String> {
    let students: Vec<_> =
        record.students.iter().map(Student::to_string).collect();
    record
        .doubts
        .iter()
        .map(move |doubt| format!("{}: {doubt}", students.join(", ")))
}
