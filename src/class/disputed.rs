//! Generated tests that most of a class's better programs fail. The reference
//! is then as likely to be wrong as they are, and only the teacher can say.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::marks::Versions;
use super::marks::entry::{Item, Ruling, Value};
use super::marks::journal::Journal;
use super::results::{Setting, Shard};
use crate::assignment::{ExerciseName, Rubric};
use crate::check::{JudgedBy, Judgement};
use crate::grade::{AssessedSheet, Rulings};
use crate::support::digest::lasting_digest;
use crate::support::text::{count, escape_line};

const FEWEST_PROGRAMS: usize = 3;

/// Which generated tests a class fails.
pub struct Tally {
    /// Whether it has seen only a shard, so that any test may be disputed.
    is_partial: bool,
    exercises: Vec<ExerciseTally>,
}

#[derive(Default)]
struct ExerciseTally {
    name: ExerciseName,
    /// How many programs pass every recorded test.
    otherwise_right: usize,
    /// For each test that anybody fails, the numbers of those of them that do.
    failing: BTreeMap<String, BTreeSet<usize>>,
}

/// Tests that the same programs fail, which most likely have one question in
/// common.
pub struct Dispute {
    pub tests: Vec<String>,
    pub failing: usize,
    /// How many programs for their exercise pass every recorded test.
    pub otherwise_right: usize,
    pub ruling: Option<Ruling>,
}

impl ExerciseTally {
    fn add(&mut self, judgement: &Judgement) {
        if judgement.judged_by == JudgedBy::Rules || judgement.cases.is_empty()
        {
            return;
        }
        let is_right = !judgement.failed_cases().any(|case| case.is_recorded);
        let number = is_right.then_some(self.otherwise_right);
        for case in judgement.failed_cases().filter(|case| !case.is_recorded) {
            self.failing
                .entry(self.name.qualify(&case.name))
                .or_default()
                .extend(number);
        }
        self.otherwise_right += usize::from(is_right);
    }

    fn disputes(
        &self,
        is_partial: bool,
        ruling_on: impl Fn(&str) -> Option<Ruling>,
    ) -> Vec<Dispute> {
        let mut alike: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for (test, programs) in &self.failing {
            let ruling = ruling_on(test);
            let is_disputed = match is_partial {
                true => !programs.is_empty(),
                false => {
                    programs.len() >= FEWEST_PROGRAMS
                        && programs.len() * 2 > self.otherwise_right
                }
            };
            if is_disputed || ruling.is_some() {
                alike.entry((ruling, programs)).or_default().push(test.clone());
            }
        }
        let dispute =
            |((ruling, programs), tests): ((_, &BTreeSet<_>), _)| Dispute {
                tests,
                failing: programs.len(),
                otherwise_right: self.otherwise_right,
                ruling,
            };
        alike.into_iter().map(dispute).collect()
    }
}

impl Tally {
    pub fn of(shard: Shard, rubric: &Rubric) -> Tally {
        let exercises = rubric.exercises().iter().map(|own| ExerciseTally {
            name: own.exercise.clone(),
            ..ExerciseTally::default()
        });
        Tally {
            is_partial: shard != Shard::WHOLE,
            exercises: exercises.collect(),
        }
    }

    pub fn add(&mut self, assessed: &AssessedSheet) {
        for (tally, own) in self.exercises.iter_mut().zip(&assessed.exercises) {
            tally.add(&own.judgement);
        }
    }

    pub fn is_failed(&self, test: &str) -> bool {
        self.exercises.iter().any(|own| own.failing.contains_key(test))
    }

    /// Those that wait come first. A test that has been ruled on is among them
    /// however few fail it, so that the ruling can be changed.
    pub fn disputes(
        &self,
        journal: &Journal,
        setting: &Setting,
    ) -> Vec<Dispute> {
        let ruling_on =
            |test: &str| ruling_on(test, journal, &self.stamp(test, setting));
        let all = self
            .exercises
            .iter()
            .flat_map(|own| own.disputes(self.is_partial, ruling_on));
        all.sorted_by_key(|dispute| dispute.ruling).collect()
    }

    /// A generated test's transcript. Results of the first releases have none.
    pub fn text<'a>(
        &self,
        test: &str,
        setting: &'a Setting,
    ) -> Option<&'a str> {
        let mut all = self.exercises.iter().zip(&setting.exercises);
        let text = all.find_map(|(own, stored)| {
            stored.generated.get(own.name.own(test)?)
        });
        text.map(|text| text.trim_end())
    }

    /// Names what a test expects. Once the reference gives another answer, a
    /// ruling on the old one no longer holds.
    pub fn stamp(&self, test: &str, setting: &Setting) -> String {
        lasting_digest(self.text(test, setting))
    }

    pub fn notices(&self, disputes: &[Dispute]) -> Vec<String> {
        let Rulings { dropped, undecided } = rulings(disputes);
        let first = disputes.first().filter(|it| it.ruling.is_none());
        let waiting = first.map(|dispute| {
            let Dispute { tests, failing, otherwise_right, .. } = dispute;
            if self.is_partial {
                return "Grades that depend on generated tests are provisional \
                        until `gridjudge merge` has seen whether most of the \
                        class fails them."
                    .to_owned();
            }
            format!(
                "Most programs that pass every recorded test fail {}: \
                 {failing} of {} fail {}. The reference may be the one that is \
                 wrong, or the handout may leave this open. Their grades wait \
                 until you keep or drop the tests, with `gridjudge decide` or \
                 under Causes in `gridjudge mark`.",
                count(undecided.len(), "generated test"),
                otherwise_right,
                escape_line(&tests[0])
            )
        });
        let dropped = (!dropped.is_empty()).then(|| {
            format!(
                "You have dropped {}, for which nobody loses points. \
                 `gridjudge decide` lists them.",
                count(dropped.len(), "generated test")
            )
        });
        waiting.into_iter().chain(dropped).collect()
    }
}

pub fn rulings(disputes: &[Dispute]) -> Rulings {
    let tests = |ruling: Option<Ruling>| {
        let ruled = disputes.iter().filter(|dispute| dispute.ruling == ruling);
        ruled.flat_map(|dispute| dispute.tests.clone()).collect()
    };
    Rulings { dropped: tests(Some(Ruling::Drop)), undecided: tests(None) }
}

/// Brings what was found in line with the rulings.
pub fn apply(
    rulings: &Rulings,
    assessed: &mut AssessedSheet,
    setting: &Setting,
    rubric: &Rubric,
) {
    let exercises = assessed.exercises.iter_mut().zip(&setting.exercises);
    for ((own, stored), rubric) in exercises.zip(rubric.exercises()) {
        own.apply(
            &rulings.of_exercise(&rubric.exercise),
            &stored.generated,
            rubric,
        );
    }
}

/// `None` too where two people have ruled differently.
fn ruling_on(test: &str, journal: &Journal, stamp: &str) -> Option<Ruling> {
    let mut entries = journal.latest("", &Item::Test(test.to_owned()));
    entries.retain(|entry| entry.upload == stamp);
    let versions = Versions::of(entries);
    match versions.value() {
        Value::Ruling(ruling) if !versions.disagree() => Some(*ruling),
        _ => None,
    }
}
