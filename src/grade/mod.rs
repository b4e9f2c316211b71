//! Grades one submission by its assignment's rubric. What cannot be decided
//! for sure is left to a person, with the evidence; it is never a deduction.

mod assess;
mod assessment;
mod causes;
mod commits;
mod decision;
mod doubts;
mod error;
mod failed_calls;
mod failed_tests;
mod functions;
mod given;
mod lateness;
mod materials;
pub mod messages;
mod parts;
mod rules;
mod rulings;
mod runs;
mod score;
mod sheet;

pub use assess::{Assessed, Assessor, Submission};
pub use assessment::{Assessment, Cost, Evidence, Status};
pub use causes::Mistake;
pub use commits::LoggedCommit;
pub use decision::{Decision, Decisions, LineComment};
pub use error::GradeError;
pub use lateness::{Punctuality, Times, left_to_platform};
pub use materials::{Fallbacks, Materials, SheetMaterials, starters};
pub use parts::CauseMark;
pub use rulings::Rulings;
pub use score::{Mark, Score};
pub use sheet::{AssessedSheet, ExerciseScore};

use crate::assignment::{Basis, Criterion, Rubric, Rule};
use crate::check::messages::Summary;
use crate::solution::shares::Presence;
use messages::Reason;

#[derive(Clone)]
pub struct Grade {
    pub score: Score,
    pub marks: Vec<Mark>,
    /// Before what a sheet takes off for lateness and the like.
    pub exercises: Vec<ExerciseScore>,
    /// Those that belong to no criterion, and so cost nothing.
    pub line_comments: Vec<LineComment>,
}

impl Assessed {
    /// `lateness` is `None` where there is nothing to say about it.
    pub fn grade(
        &self,
        rubric: &Rubric,
        lateness: Option<&Assessment>,
        decisions: &Decisions,
    ) -> Grade {
        let assessed = self.decided(rubric, lateness, decisions);
        let (score, marks) = score::score(rubric, rubric.points, assessed);
        let exercise = ExerciseScore {
            name: rubric.exercise.clone(),
            presence: self.presence,
            score,
        };
        let whole = decisions.get("").map(|it| it.line_comments.clone());
        Grade {
            score,
            marks,
            exercises: vec![exercise],
            line_comments: whole.unwrap_or_default(),
        }
    }

    /// Each criterion, with what was found and what a person has decided.
    fn decided(
        &self,
        rubric: &Rubric,
        lateness: Option<&Assessment>,
        decisions: &Decisions,
    ) -> Vec<(Criterion, Assessment)> {
        let assess = |criterion: &Criterion| match (criterion.rule, lateness) {
            (Rule::Late, Some(lateness)) => lateness.clone(),
            (Rule::Late, None) => {
                Assessment::because(Status::Pass, Reason::NoDeadline)
            }
            _ => (self.assessments.get(&criterion.id).cloned()).unwrap_or_else(
                || Assessment::because(Status::Skipped, Reason::NothingToCheck),
            ),
        };
        let mut assessed: Vec<_> =
            rubric.criteria().map(|it| (it.clone(), assess(it))).collect();
        let unpriced = Criterion::unpriced_lateness(rubric);
        if let Some(criterion) = unpriced
            .filter(|it| lateness.is_some() || decisions.contains_key(&it.id))
        {
            // A deadline that the rubric has no price for is left to a person.
            let Assessment { status, evidence, .. } = assess(&criterion);
            let status =
                if status == Status::Fail { Status::Review } else { status };
            assessed.push((criterion, Assessment::new(status, evidence)));
        }
        if let (Some(why), Some((first, assessment))) =
            (&self.unusable, assessed.first_mut())
        {
            // An upload that holds nothing to grade scores 0, with its cause.
            first.is_gate = true;
            *assessment = Assessment::because(Status::Fail, why.clone());
            assessment.is_open = self.presence == Presence::Unclear;
        }
        for (criterion, assessment) in &mut assessed {
            // What a rule on the source only suspects is a hint too.
            let has_hints = assessment.status == Status::Review
                && (criterion.rule.is_for_a_person()
                    || criterion.rule.basis() == Basis::Source);
            if let Some(decision) = decisions.get(&criterion.id) {
                assessment.decide(criterion, decision);
            }
            if has_hints {
                assessment.keep_free_hints_for_marker();
            }
        }
        assessed
    }
}

impl Grade {
    /// Takes out all that would tell a student about a hidden test, and the
    /// hints that are only for the marker.
    pub fn conceal(&mut self) {
        for mark in &mut self.marks {
            mark.evidence.retain(|evidence| !evidence.is_only_for_marker);
        }
        let evidence =
            self.marks.iter_mut().flat_map(|mark| &mut mark.evidence);
        for hidden in evidence.filter(|evidence| evidence.is_hidden) {
            *hidden = Evidence::says(Summary::FailsHiddenGame);
        }
    }

    pub fn has_failed_a_gate(&self) -> bool {
        self.marks.iter().any(|it| it.gate && it.status == Status::Fail)
    }
}

#[cfg(test)]
mod tests;
