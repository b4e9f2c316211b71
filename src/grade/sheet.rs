//! One grade for all the exercises of a sheet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::assessment::{Assessment, Status};
use super::{Assessed, Decisions, Grade, Score, score};
use crate::assignment::{ExerciseName, Points, Rubric, Rule};
use crate::solution::shares::Presence;
use crate::support::text::escape_line;
use crate::upload::SourceFile;

/// What was found of one upload.
#[derive(Clone)]
pub struct AssessedSheet {
    /// In the sheet's order.
    pub exercises: Vec<Assessed>,
    /// The files of several exercises, each once.
    joined_sources: Vec<SourceFile>,
}

#[derive(Clone)]
pub struct ExerciseScore {
    pub name: ExerciseName,
    pub presence: Presence,
    pub score: Score,
}

impl AssessedSheet {
    pub fn new(exercises: Vec<Assessed>) -> AssessedSheet {
        let all = exercises.iter().filter(|_| exercises.len() > 1);
        let files = all.flat_map(|exercise| &exercise.sources);
        let joined_sources =
            files.unique_by(|file| &file.path).cloned().collect();
        AssessedSheet { exercises, joined_sources }
    }

    /// For an upload that a person has to grade by hand.
    pub fn nothing(rubric: &Rubric) -> AssessedSheet {
        AssessedSheet::new(vec![Assessed::default(); rubric.exercises().len()])
    }

    /// The files that were graded.
    pub fn sources(&self) -> &[SourceFile] {
        match &self.exercises[..] {
            [only] => &only.sources,
            _ => &self.joined_sources,
        }
    }

    /// Each exercise with its own part of the sheet's rubric.
    pub fn by<'a>(
        &'a self,
        rubric: &'a Rubric,
    ) -> impl Iterator<Item = (&'a Assessed, &'a Rubric)> + Clone {
        self.exercises.iter().zip(rubric.exercises())
    }

    pub fn assessment(&self, criterion: &str) -> Option<&Assessment> {
        self.exercises.iter().find_map(|it| it.assessments.get(criterion))
    }

    /// Whether there was nothing to grade in any exercise.
    pub fn is_unusable(&self) -> bool {
        self.exercises.iter().all(|exercise| exercise.unusable.is_some())
    }

    /// `lateness` is `None` where there is nothing to say about it.
    pub fn grade(
        &self,
        rubric: &Rubric,
        lateness: Option<&Assessment>,
        decisions: &Decisions,
    ) -> Grade {
        let grades = self
            .by(rubric)
            .map(|(it, rubric)| it.grade(rubric, lateness, decisions));
        let mut grade =
            grades.reduce(Grade::and).expect("a sheet has an exercise");
        if let Some(own) = rubric.own() {
            let assessed =
                awaiting_a_person(own).decided(own, lateness, decisions);
            let (score, marks) =
                score::score(own, grade.score.points, assessed);
            grade.score.points = score.points;
            grade.score.provisional |= score.provisional;
            grade.marks.extend(marks);
        }
        grade
    }
}

/// All of a sheet's own criteria do, but for lateness.
fn awaiting_a_person(own: &Rubric) -> Assessed {
    let asked = own.criteria().filter(|criterion| criterion.rule == Rule::Own);
    let open = asked
        .map(|it| (it.id.clone(), Assessment::new(Status::Review, Vec::new())));
    Assessed { assessments: BTreeMap::from_iter(open), ..Assessed::default() }
}

impl Grade {
    /// Both have the same comments on lines, which belong to no criterion.
    fn and(mut self, other: Grade) -> Grade {
        let Score { points, max, provisional } = other.score;
        self.score = Score {
            points: self.score.points + points,
            max: self.score.max + max,
            provisional: self.score.provisional || provisional,
        };
        self.marks.extend(other.marks);
        self.exercises.extend(other.exercises);
        self
    }

    /// What the exercises come to.
    pub fn earned(&self) -> Points {
        self.exercises.iter().map(|exercise| exercise.score.points).sum()
    }
}

impl Assessed {
    /// Two exercises may each have a `main.py`, and a comment must find its
    /// own.
    pub(super) fn name_files_from_the_top(&mut self) {
        let folder = std::mem::take(&mut self.judgement.folder);
        for file in &mut self.sources {
            file.path.insert_str(0, &folder);
        }
        let evidence =
            self.assessments.values_mut().flat_map(|it| &mut it.evidence);
        let findings = self.judgement.findings.iter_mut();
        let places =
            findings.flat_map(|it| &mut it.location).map(|at| &mut at.file);
        for shown in evidence.flat_map(|it| &mut it.file).chain(places) {
            shown.insert_str(0, &escape_line(&folder));
        }
    }
}
