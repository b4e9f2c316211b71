//! Turns assessments into deductions and a score.

use std::collections::BTreeMap;

use serde::Serialize;

use super::assessment::{Assessment, Evidence, Status};
use super::doubts::to_confirm;
use super::messages::{Doubt, Reason, Step};
use super::{Decision, LineComment};
use crate::assignment::{Criterion, ExerciseName, Points, Rubric};
use crate::support::message::Message;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Score {
    pub points: Points,
    pub max: Points,
    /// Whether anything awaits a person.
    pub provisional: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    pub id: String,
    #[serde(skip_serializing_if = "ExerciseName::is_alone")]
    pub exercise: ExerciseName,
    #[serde(skip)]
    pub is_lateness: bool,
    pub title: Message,
    pub status: Status,
    /// After every cap, so that the deductions add up to what was lost.
    pub deduction: Points,
    pub up_to: Points,
    pub gate: bool,
    pub evidence: Vec<Evidence>,
    /// How that comes to the deduction.
    pub explanation: Vec<Message>,
    /// Whether a person gave the deduction.
    pub by_person: bool,
    pub comment: Option<String>,
    pub line_comments: Vec<LineComment>,
    /// Whether it is what keeps the score provisional.
    #[serde(skip)]
    pub is_awaited: bool,
    #[serde(skip)]
    pub is_explained: bool,
    /// Whether a person gave only a part of the deduction.
    #[serde(skip)]
    pub has_remainder: bool,
}

/// What there still is to lose.
struct Left<'a> {
    rubric: &'a Rubric,
    in_all: Points,
    by_part: BTreeMap<&'a str, Points>,
}

/// What a criterion costs, and why.
struct Charge {
    deduction: Points,
    explanation: Vec<Message>,
}

/// `earned` is what there is to lose. For a sheet's own criteria, that is what
/// its exercises have left.
pub fn score(
    rubric: &Rubric,
    earned: Points,
    assessed: Vec<(Criterion, Assessment)>,
) -> (Score, Vec<Mark>) {
    let fails_gate = |(criterion, it): &(Criterion, Assessment)| {
        // A person may charge less than everything for a gate.
        let is_eased =
            it.decision.deduction.is_some_and(|it| it < rubric.points);
        criterion.is_gate && it.status == Status::Fail && !is_eased
    };
    let failed_gate = assessed.iter().position(fails_gate);
    let mut left = Left::of(rubric, earned);
    let (mut marks, mut unfinished) = (Vec::<Mark>::new(), Vec::new());
    for (index, (criterion, assessment)) in assessed.into_iter().enumerate() {
        if assessment.may_only_cost_more {
            unfinished.push(index);
        }
        marks.push(match failed_gate {
            None => {
                let charge = left.charge(&criterion, &assessment);
                Mark::new(rubric, criterion, assessment, charge)
            }
            Some(gate) if gate == index => {
                Mark::new(rubric, criterion, assessment, left.charge_all())
            }
            Some(_) => Mark::behind_a_gate(rubric, criterion, assessment),
        });
    }
    let points = left.in_all;
    for index in unfinished {
        let mark = &mut marks[index];
        mark.is_awaited &= points > Points::ZERO && mark.deduction < mark.up_to;
    }
    let why_not = match failed_gate {
        Some(_) => Reason::GateNotPassed,
        None => Reason::NothingLeftToLose,
    };
    let why_not = Evidence::says(why_not);
    for mark in marks.iter_mut().filter(|mark| !mark.is_awaited) {
        mark.stop_asking_for_a_person(&why_not);
    }
    let provisional = marks.iter().any(|it| it.is_awaited);
    (Score { points, max: rubric.points, provisional }, marks)
}

fn asks_for_a_person(message: &Message) -> bool {
    let requests = [
        Reason::PassesNoGame.into(),
        Reason::GivesOneAnswer.into(),
        to_confirm(Doubt::PassedAgain),
    ];
    requests.iter().any(|request: &Message| request.id() == message.id())
}

impl<'a> Left<'a> {
    fn of(rubric: &'a Rubric, in_all: Points) -> Left<'a> {
        let parts = rubric.parts.iter();
        let by_part = parts.map(|(name, it)| (&name[..], *it.get_ref()));
        Left { rubric, in_all, by_part: by_part.collect() }
    }

    fn charge_all(&mut self) -> Charge {
        let deduction = std::mem::take(&mut self.in_all);
        let step = match self.rubric.exercise.is_alone() {
            true => Step::GateCostsAll,
            false => Step::GateCostsExercise,
        };
        Charge { deduction, explanation: vec![step.into()] }
    }

    fn charge(&mut self, criterion: &Criterion, found: &Assessment) -> Charge {
        let (price, most) =
            (found.price(criterion), self.rubric.most_for(criterion));
        let (mut deduction, mut caps) = (price, Vec::new());
        let mut cap = |limit: Points, step| {
            if deduction > limit {
                deduction = limit;
                caps.push(Message::from(step));
            }
        };
        cap(most, Step::CapOfCriterion { most: most.to_string() });
        let part = criterion.part.as_deref().unwrap_or_default();
        if let Some(&left) = self.by_part.get(part) {
            let most = self.rubric.parts[part].get_ref().to_string();
            cap(left, Step::CapOfPart { part, most, left: left.to_string() });
        }
        cap(self.in_all, Step::NoPointsLeft { left: self.in_all.to_string() });
        self.in_all = self.in_all - deduction;
        if let Some(left) = self.by_part.get_mut(part) {
            *left = *left - deduction;
        }
        let is_free = most == Points::ZERO && found.status == Status::Fail;
        let explanation = match is_free {
            true => vec![Step::NeverCosts.into()],
            false => [found.sums(criterion, deduction < price), caps].concat(),
        };
        Charge { deduction, explanation }
    }
}

impl Mark {
    pub fn has_failed(&self) -> bool {
        self.status == Status::Fail || self.deduction > Points::ZERO
    }

    /// Whether it has a verdict, and awaits nobody.
    pub fn is_settled(&self) -> bool {
        matches!(self.status, Status::Pass | Status::Fail) && !self.is_awaited
    }

    /// What was found may call for a person who has since decided, or who could
    /// change nothing.
    fn stop_asking_for_a_person(&mut self, why_not: &Evidence) {
        self.evidence.retain(|evidence| !asks_for_a_person(&evidence.message));
        if self.status == Status::Review {
            self.evidence.push(why_not.clone());
        }
    }

    fn new(
        rubric: &Rubric,
        criterion: Criterion,
        assessment: Assessment,
        Charge { deduction, explanation }: Charge,
    ) -> Mark {
        let up_to = rubric.most_for(&criterion);
        let Assessment { status, evidence, is_explained, is_open, .. } =
            assessment;
        let has_remainder = assessment.decision.remainder > Points::ZERO;
        let Decision { deduction: decided, comment, line_comments, .. } =
            assessment.decision;
        Mark {
            is_lateness: criterion.is_lateness(),
            id: criterion.id,
            exercise: rubric.exercise.clone(),
            title: criterion.title,
            status,
            deduction,
            up_to,
            gate: criterion.is_gate,
            evidence,
            explanation,
            by_person: decided.is_some(),
            comment: Some(comment).filter(|it| !it.is_empty()),
            line_comments,
            // A criterion that cannot cost points does not keep the grade
            // provisional.
            is_awaited: is_open
                && (up_to > Points::ZERO || status == Status::Review),
            is_explained,
            has_remainder,
        }
    }

    /// Another criterion has taken every point, so nobody need look at this.
    fn behind_a_gate(
        rubric: &Rubric,
        criterion: Criterion,
        mut assessment: Assessment,
    ) -> Mark {
        if criterion.rule.is_for_a_person() {
            assessment.status = Status::Skipped;
            assessment.evidence = vec![Evidence::says(Reason::GateNotPassed)];
        }
        assessment.is_open = false;
        let is_spared =
            assessment.status == Status::Fail && !assessment.is_explained;
        let explanation = is_spared.then(|| Step::GateTookAll.into());
        let explanation = Vec::from_iter(explanation);
        let charge = Charge { deduction: Points::ZERO, explanation };
        Mark::new(rubric, criterion, assessment, charge)
    }
}
