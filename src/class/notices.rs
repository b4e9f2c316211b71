//! What the teacher should know about a run, student by student.

use std::collections::BTreeMap;

use super::cohort::Student;
use super::naming;
use super::results::{Outcome, Record, Results};
use super::standing::{Marking, Standing, State};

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
        named("Given 0, since the upload holds nothing to grade", |it| {
            it.state == State::Unusable
        }),
        named(
            "Provisional again, since the upload has changed after it was \
             marked",
            |it| it.marking == Marking::Stale,
        ),
        named(
            "Marks were not used, since there is no grade to change; enter \
             these by hand",
            |it| it.marking == Marking::Unused,
        ),
    ];
    results
        .notices
        .iter()
        .cloned()
        .chain(gaps)
        .chain(blanks(records))
        .chain(named.into_iter().flatten())
        .collect()
}

/// A notice for each cause of a blank grade.
fn blanks(records: &[Record]) -> Vec<String> {
    let mut by_cause: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for record in records {
        let what = match &record.outcome {
            Outcome::Examined { .. } => continue,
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
