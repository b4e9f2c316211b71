//! A report's exercises. That of a sheet is shown as one report after another.

use std::collections::BTreeMap;

use serde::Serialize;

use super::messages::Caption;
use super::{Report, Words};
use crate::assignment::{ExerciseName, Points};
use crate::check::{Finding, Judgement, TestResult};
use crate::grade::{Grade, Mark, Score, Status};
use crate::solution::shares::Presence;
use crate::support::message::Message;

#[derive(Clone, Default)]
pub struct ExerciseReport {
    pub name: ExerciseName,
    pub presence: Presence,
    /// Empty if there is an error.
    pub judgement: Judgement,
    pub has_error: bool,
    /// The text of each generated test that a finding names.
    pub generated: BTreeMap<String, String>,
}

/// The JSON report has these names.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseState {
    Pass,
    Fail,
    Missing,
    Unclear,
    Error,
}

impl ExerciseReport {
    /// `text_of` gives a generated test by its name.
    pub fn new(
        name: &ExerciseName,
        presence: Presence,
        judgement: Judgement,
        text_of: impl Fn(&str) -> Option<String>,
    ) -> ExerciseReport {
        let cases = judgement.findings.iter().flat_map(|finding| &finding.case);
        let generated =
            cases.filter_map(|case| Some((case.clone(), text_of(case)?)));
        ExerciseReport {
            name: name.clone(),
            presence,
            has_error: false,
            generated: generated.collect(),
            judgement,
        }
    }

    pub fn of_error(name: &ExerciseName) -> ExerciseReport {
        ExerciseReport {
            name: name.clone(),
            has_error: true,
            ..ExerciseReport::default()
        }
    }

    pub(super) fn state(&self) -> ExerciseState {
        match self.presence {
            _ if self.has_error => ExerciseState::Error,
            Presence::Missing => ExerciseState::Missing,
            Presence::Unclear => ExerciseState::Unclear,
            Presence::HandedIn if self.judgement.has_passed() => {
                ExerciseState::Pass
            }
            Presence::HandedIn => ExerciseState::Fail,
        }
    }
}

impl Report {
    pub(super) fn is_of_a_sheet(&self) -> bool {
        self.exercises.iter().any(|exercise| !exercise.name.is_alone())
    }

    pub(super) fn findings(
        &self,
    ) -> impl Iterator<Item = (&ExerciseReport, &Finding)> + Clone {
        self.exercises.iter().flat_map(|own| {
            own.judgement.findings.iter().map(move |finding| (own, finding))
        })
    }

    pub(super) fn cases(
        &self,
    ) -> impl Iterator<Item = (&ExerciseReport, &TestResult)> + Clone {
        self.exercises.iter().flat_map(|own| {
            own.judgement.cases.iter().map(move |case| (own, case))
        })
    }

    /// Whether every test was run, of every exercise that was handed in.
    pub(super) fn is_complete(&self) -> bool {
        let mut run = self
            .exercises
            .iter()
            .filter(|it| it.presence.is_handed_in())
            .peekable();
        run.peek().is_some() && run.all(|own| own.judgement.is_complete)
    }

    pub(super) fn all_notes(&self) -> Vec<Message> {
        let theirs = self.exercises.iter().flat_map(|own| {
            own.judgement
                .notes
                .iter()
                .map(|note| own.name.introduce(note.clone()))
        });
        theirs.chain(self.notes.clone()).collect()
    }

    /// A report for each exercise of a sheet, as if it stood alone.
    pub(super) fn of_each_exercise(&self) -> Vec<Report> {
        let each = self.exercises.iter().map(|exercise| {
            let mut exercise = exercise.clone();
            let grade =
                self.grade.as_ref().and_then(|it| grade_in(it, &exercise));
            // The criterion that it fails says the same.
            if grade.is_some() && !exercise.presence.is_handed_in() {
                exercise.judgement.findings.clear();
            }
            let notes = std::mem::take(&mut exercise.judgement.notes);
            Report {
                notes,
                ..self.part(exercise.name.to_string(), grade, vec![exercise])
            }
        });
        each.collect()
    }

    /// What a sheet's report says of no one exercise, such as lateness.
    pub(super) fn of_the_rest(&self) -> Report {
        let grade = self.grade.as_ref().map(|whole| Grade {
            score: Score { max: whole.earned(), ..whole.score },
            marks: marks_of(whole, &ExerciseName::ALONE).cloned().collect(),
            exercises: Vec::new(),
            line_comments: whole.line_comments.clone(),
        });
        let name = self.words.say(Caption::WholeSheet);
        Report {
            notes: self.notes.clone(),
            ..self.part(name, grade, Vec::new())
        }
    }

    /// Whether there is more to tell than that all is well.
    pub(super) fn has_news(&self) -> bool {
        let is_news =
            |mark: &Mark| mark.status != Status::Pass || has_remarks(mark);
        self.findings().next().is_some()
            || !self.notes.is_empty()
            || self.grade.as_ref().is_some_and(|it| {
                !it.line_comments.is_empty() || it.marks.iter().any(is_news)
            })
    }

    /// `8 of 10 points`, and why there are none if nothing was handed in.
    pub(super) fn outcome(&self, words: &Words) -> Option<String> {
        let score = super::criteria::score(self.grade.as_ref()?, words);
        Some(match self.exercises.first().map(|it| it.presence) {
            Some(Presence::Missing) => {
                words.say(Caption::ScoreOfMissing { score: &score })
            }
            _ => score,
        })
    }

    fn part(
        &self,
        assignment: String,
        grade: Option<Grade>,
        exercises: Vec<ExerciseReport>,
    ) -> Report {
        Report {
            assignment,
            grade,
            exercises,
            student: None,
            notes: Vec::new(),
            error: None,
            search: self.search,
            sandbox: self.sandbox,
            command: self.command.clone(),
            words: self.words.clone(),
        }
    }
}

fn marks_of<'a>(
    grade: &'a Grade,
    exercise: &'a ExerciseName,
) -> impl Iterator<Item = &'a Mark> {
    grade.marks.iter().filter(move |mark| mark.exercise == *exercise)
}

/// That an exercise is handed in goes without saying. If it is not, so does
/// that nothing else was checked.
fn grade_in(whole: &Grade, exercise: &ExerciseReport) -> Option<Grade> {
    let own = whole.exercises.iter().find(|it| it.name == exercise.name)?;
    let is_shown = |&(at, mark): &(usize, &Mark)| {
        let is_plain = exercise.presence.is_handed_in()
            && (at > 0 || mark.status != Status::Pass);
        is_plain
            || mark.status == Status::Fail
            || mark.is_awaited
            || has_remarks(mark)
    };
    let marks = marks_of(whole, &exercise.name).enumerate().filter(is_shown);
    Some(Grade {
        score: own.score,
        marks: marks.map(|(_, mark)| mark.clone()).collect(),
        exercises: vec![own.clone()],
        line_comments: Vec::new(),
    })
}

fn has_remarks(mark: &Mark) -> bool {
    mark.deduction > Points::ZERO
        || mark.comment.is_some()
        || !mark.line_comments.is_empty()
}
