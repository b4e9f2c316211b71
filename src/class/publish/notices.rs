//! What the teacher should know about a run.

use std::collections::{BTreeMap, BTreeSet};

use crate::assignment::ExerciseName;
use crate::class::cohort::Student;
use crate::class::marks::entry::{Item, Value};
use crate::class::marks::form;
use crate::class::marks::journal::Journal;
use crate::class::naming;
use crate::class::results::{Outcome, Record, Results};
use crate::class::standing::{MarksStatus, Standing, State};
use crate::similarity::Comparison;
use crate::solution::shares::Presence;
use crate::support::message::Message;
use crate::support::text::{count, quote};

const UNSETTLED: [(MarksStatus, &str); 4] = [
    (
        MarksStatus::Stale,
        "Provisional again, since the upload has changed after it was marked, \
         or its exercise's points have",
    ),
    (
        MarksStatus::Disagreeing,
        "Not final, since two of their marks disagree. Choose one in \
         `gridjudge mark`",
    ),
    (
        MarksStatus::Incomplete,
        "Marked, but with no grade until every criterion has a mark",
    ),
    (
        MarksStatus::PassedOver,
        "Not final, since they may have marks that were not used, or that are \
         for another name and upload",
    ),
];

pub fn of_students(
    results: &Results,
    records: &[Record],
    standings: &[Standing],
) -> Vec<String> {
    let gaps = results.setting.sandbox.notes();
    let named = |what, is_it: &dyn Fn(&Standing) -> bool| {
        let rows = standings.iter().filter(|row| is_it(row));
        naming(what, rows.map(|row| &row.student))
    };
    let mut all = Vec::from_iter(
        results.notices.iter().chain(&gaps).map(ToString::to_string),
    );
    all.extend(blanks(records, standings));
    all.extend(records.iter().flat_map(doubts));
    all.extend(named(
        "Given 0, since the upload holds nothing to grade",
        &|row| row.state == State::Unusable,
    ));
    all.extend(unclear(standings));
    for (marking, what) in UNSETTLED {
        all.extend(named(what, &|row| row.marking == marking));
    }
    all
}

/// A notice for each exercise that some uploads may or may not have.
fn unclear(standings: &[Standing]) -> Vec<String> {
    let mut by_exercise: BTreeMap<&ExerciseName, Vec<&Student>> =
        BTreeMap::new();
    for row in standings {
        let waiting = row.exercises.iter().filter(|it| {
            it.presence == Presence::Unclear && it.score.provisional
        });
        waiting.for_each(|it| {
            by_exercise.entry(&it.name).or_default().push(&row.student)
        });
    }
    let notice = |(name, students)| {
        naming(
            &format!(
                "Not final, since a person must say which file, if any, is \
                 the exercise `{name}`"
            ),
            students,
        )
    };
    by_exercise.into_iter().filter_map(notice).collect()
}

pub fn of_other_form(name: &str) -> String {
    format!(
        "{} cannot be read or added to now, so it was left as it is, and the \
         rows are in {name}.",
        form::FILE
    )
}

/// What the teacher should know beside the pairs.
pub fn of_comparison(comparison: &Comparison) -> Vec<String> {
    let id = |&work: &usize| &comparison.works[work].id;
    let exercise = |work: usize| &comparison.works[work].exercise;
    // Most of a sheet's exercises are short, and nobody would read their lists.
    let listed = |works: &[usize]| -> Vec<String> {
        let chunks =
            works.chunk_by(|&one, &other| exercise(one) == exercise(other));
        let of_exercise = |own: &[usize]| match exercise(own[0]) {
            name if name.is_alone() => own.iter().map(id).cloned().collect(),
            name => vec![format!("{} of {name}", count(own.len(), "solution"))],
        };
        chunks.flat_map(of_exercise).collect()
    };
    let groups = comparison.groups.iter();
    let widespread = groups.flat_map(|group| &group.widespread).map(|copied| {
        let notice = format!(
            "{} solutions are nearly the same as that of {id}. If it is a \
             template that you handed out, add `--template {}`.",
            copied.copies.len() - 1,
            shlex::try_quote(id(&copied.typical)).unwrap_or_default(),
            id = id(&copied.typical)
        );
        exercise(copied.typical)
            .introduce(Message::Verbatim(notice))
            .to_string()
    });
    let unparsed = comparison.unparsed.iter();
    let unparsed =
        unparsed.map(|(work, path)| format!("{path} of {}", id(work)));
    let others = [
        naming(
            "These could not be parsed in full, and were compared as far as \
             they could be",
            unparsed,
        ),
        naming(
            "These are too short, or too like the usual solution, for a copy \
             to stand out",
            listed(&comparison.too_short),
        ),
        naming(
            "These are much alike, so a disguised copy among them does not \
             stand out",
            listed(&comparison.usual),
        ),
        naming(
            "--template needs the id of a solution whose code at least five \
             have, so these were not used",
            &comparison.unused_templates,
        ),
    ];
    widespread.chain(others.into_iter().flatten()).collect()
}

/// A wrong answer's cause is known by the tests that it fails, so its mark may
/// be left behind when they change.
pub fn of_lost_causes(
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
    let mut by_cause: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
    let blank = standings.iter().filter(|row| row.points.is_none());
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
        by_cause.entry(what).or_default().extend(&record.students);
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
