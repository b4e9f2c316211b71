//! Turns assessments into deductions and a score.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Decision;
use super::assessment::{Assessment, Cost, Evidence, Status};
use super::messages::Reason;
use crate::assignment::{Criterion, Points, Rubric};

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
    #[serde(skip)]
    pub is_lateness: bool,
    pub title: String,
    pub status: Status,
    /// After every cap, so that the deductions add up to what was lost.
    pub deduction: Points,
    pub up_to: Points,
    pub gate: bool,
    pub evidence: Vec<Evidence>,
    /// Whether a person gave the deduction.
    pub by_person: bool,
    pub comment: Option<String>,
    /// Whether it is what keeps the score provisional.
    #[serde(skip)]
    pub is_awaited: bool,
    #[serde(skip)]
    pub is_explained: bool,
}

pub fn score(
    rubric: &Rubric,
    assessed: Vec<(Criterion, Assessment)>,
) -> (Score, Vec<Mark>) {
    let fails_gate = |(criterion, it): &(Criterion, Assessment)| {
        // A person may charge less than everything for a gate.
        let is_eased =
            it.decision.deduction.is_some_and(|it| it < rubric.points);
        criterion.is_gate && it.status == Status::Fail && !is_eased
    };
    let failed_gate = assessed.iter().position(fails_gate);
    let mut left = rubric.points;
    let mut left_of_part: BTreeMap<&str, Points> = rubric
        .parts
        .iter()
        .map(|(name, it)| (&name[..], *it.get_ref()))
        .collect();
    let (mut marks, mut unfinished) = (Vec::<Mark>::new(), Vec::new());
    for (index, (criterion, mut assessment)) in assessed.into_iter().enumerate()
    {
        let up_to =
            if criterion.is_gate { rubric.points } else { criterion.up_to };
        let due = match (failed_gate, assessment.cost) {
            (Some(gate), _) if gate == index => rubric.points,
            (Some(_), _) => Points::ZERO,
            (None, Cost::Offences(number)) => {
                criterion.deduction.times(number).min(up_to)
            }
            (None, Cost::Points(points)) => points.min(up_to),
        };
        let part =
            criterion.part.as_deref().and_then(|it| left_of_part.get_mut(it));
        let part = part.filter(|_| failed_gate.is_none());
        let deduction =
            due.min(left).min(part.as_deref().copied().unwrap_or(left));
        left = left - deduction;
        if let Some(part) = part {
            *part = *part - deduction;
        }
        let Decision { deduction: decided, comment } =
            assessment.decision.clone();
        if failed_gate.is_some_and(|it| it != index)
            && criterion.rule.is_for_a_person()
        {
            assessment =
                Assessment::because(Status::Skipped, Reason::GateNotPassed);
        }
        // A criterion that cannot cost points does not keep the grade
        // provisional.
        let matters =
            up_to > Points::ZERO || assessment.status == Status::Review;
        let is_awaited = assessment.is_open
            && matters
            && failed_gate.is_none_or(|it| it == index);
        if assessment.may_only_cost_more {
            unfinished.push(index);
        }
        let is_lateness = criterion.is_lateness();
        let Criterion { id, title, is_gate: gate, .. } = criterion;
        let Assessment { status, evidence, is_explained, .. } = assessment;
        marks.push(Mark {
            id,
            is_lateness,
            title,
            status,
            deduction,
            up_to,
            gate,
            evidence,
            by_person: decided.is_some(),
            comment: Some(comment).filter(|it| !it.is_empty()),
            is_awaited,
            is_explained,
        });
    }
    for index in unfinished {
        let mark = &mut marks[index];
        mark.is_awaited &= left > Points::ZERO && mark.deduction < mark.up_to;
    }
    let provisional = marks.iter().any(|it| it.is_awaited);
    (Score { points: left, max: rubric.points, provisional }, marks)
}
