//! Turns marks that were given once for a cause into one student's decisions.

use super::assessment::{Assessment, Cost, Evidence, Status};
use super::{Assessed, Decision, Decisions};
use crate::assignment::{Criterion, Function, Points, Rubric, Rule};
use crate::check::Finding;
use crate::support::message::{Field, Message};

/// Something that a person can mark once for all who have it.
#[derive(Clone, Copy)]
pub enum Mistake<'a> {
    Finding(&'a Finding),
    /// One that fails its own test, and is charged for that.
    Function(&'a Function, &'a Evidence),
}

/// With what a person has said of its cause.
pub(super) type MarkedMistake<'a> = (Mistake<'a>, Option<Decision>);

impl Assessed {
    /// The findings come first, in their order.
    pub fn mistakes<'a>(&'a self, rubric: &'a Rubric) -> Vec<Mistake<'a>> {
        let tests = rubric.criteria().filter(|it| it.rule == Rule::Functions);
        let tests = tests.filter_map(|it| self.assessments.get(&it.id));
        // Evidence that is in doubt has the name only in an inner message.
        let function = |evidence: &'a Evidence| {
            let Message::Named { fields, .. } = &evidence.message else {
                return None;
            };
            let Field::Part(Message::Verbatim(name)) = fields.get("name")?
            else {
                return None;
            };
            let function =
                rubric.functions.iter().find(|it| it.name == *name)?;
            Some(Mistake::Function(function, evidence))
        };
        // Programs that do not build have no mistake in common.
        let findings = self.judgement.findings.iter();
        let findings = findings.filter(|finding| finding.case.is_some());
        let functions = tests.flat_map(|it| &it.evidence).filter_map(function);
        findings.map(Mistake::Finding).chain(functions).collect()
    }

    /// The criterion that takes points off for it.
    pub fn charged_under<'a>(
        &self,
        mistake: Mistake,
        rubric: &'a Rubric,
    ) -> Option<&'a Criterion> {
        rubric.criteria().find(|criterion| match mistake {
            Mistake::Function(..) => criterion.rule == Rule::Functions,
            Mistake::Finding(finding) => (self.assessments.get(&criterion.id))
                .is_some_and(|found| charges(found, finding)),
        })
    }

    /// A deduction for this student alone wins over that of a cause.
    pub(super) fn add_marks_of_whole_mistakes(
        &self,
        rubric: &Rubric,
        mut left: Vec<MarkedMistake>,
        decisions: &mut Decisions,
    ) {
        let mut earlier: Vec<MarkedMistake> = Vec::new();
        if left.iter().all(|(_, mark)| mark.is_none()) {
            return;
        }
        for criterion in rubric.criteria() {
            let is_its = |(mistake, _): &mut MarkedMistake| {
                let charging = self.charged_under(*mistake, rubric);
                charging.is_some_and(|it| it.id == criterion.id)
            };
            let mut charged: Vec<_> = left.extract_if(.., is_its).collect();
            let again = self.charged_again(criterion, &earlier);
            earlier.extend(charged.iter().cloned());
            charged.extend(again);
            if charged.iter().all(|(_, mark)| mark.is_none()) {
                continue;
            }
            let decision = decisions.entry(criterion.id.clone()).or_default();
            let has_own = decision.deduction.is_some();
            if !has_own {
                let found = &self.assessments[&criterion.id];
                decision.deduction = price(criterion, found, &charged);
                let given =
                    charged.iter().filter_map(|it| it.1.as_ref()?.deduction);
                let all = decision.deduction.unwrap_or_default();
                decision.remainder = all - all.min(given.sum());
                decision.is_for_many = true;
            }
            // The reason for a deduction goes only with that deduction.
            let marks = charged.iter().flat_map(|it| &it.1);
            let marks = marks.filter(|it| !has_own || it.deduction.is_none());
            marks.for_each(|mark| decision.add_comment(&mark.comment));
        }
        for mark in left.into_iter().filter_map(|it| it.1) {
            let whole = decisions.entry(String::new()).or_default();
            whole.add_comment(&mark.comment);
        }
    }

    /// A mistake's cost may be split between two criteria. A person's deduction
    /// for it is the whole cost, and has been taken under the first.
    fn charged_again<'a>(
        &self,
        criterion: &Criterion,
        earlier: &[MarkedMistake<'a>],
    ) -> Vec<MarkedMistake<'a>> {
        let found = self.assessments.get(&criterion.id);
        let again = |(mistake, mark): &MarkedMistake<'a>| {
            let Mistake::Finding(finding) = mistake else { return None };
            let deduction = mark.as_ref().and_then(|mark| mark.deduction);
            let free = deduction.map(|_| Decision {
                deduction: Some(Points::ZERO),
                ..Decision::default()
            });
            charges(found?, finding).then_some((*mistake, free))
        };
        earlier.iter().filter_map(again).collect()
    }
}

fn charges(found: &Assessment, finding: &Finding) -> bool {
    let tells_of_it = |Evidence { message, .. }: &Evidence| match message {
        _ if *message == finding.summary => true,
        Message::Named { fields, .. } => fields.values().any(
            |it| matches!(it, Field::Part(part) if *part == finding.summary),
        ),
        Message::Verbatim(_) => false,
    };
    found.status == Status::Fail
        && !found.is_explained
        && found.evidence.iter().any(tells_of_it)
}

/// A cause that has no deduction of its own keeps its part of what was found.
fn price(
    criterion: &Criterion,
    found: &Assessment,
    charged: &[MarkedMistake],
) -> Option<Points> {
    let deduction = |(_, mark): &MarkedMistake| mark.as_ref()?.deduction;
    let (priced, rest): (Vec<_>, Vec<_>) =
        charged.iter().partition(|it| deduction(it).is_some());
    if priced.is_empty() || criterion.is_gate && !rest.is_empty() {
        return None;
    }
    let weight = |(mistake, _): &MarkedMistake| match mistake {
        Mistake::Finding(finding) => finding.games,
        Mistake::Function(it, _) => {
            (it.points.as_f64() * 100.0).round() as usize
        }
    };
    let rest = match found.cost {
        Cost::Offences(_) => criterion.deduction.times(rest.len()),
        Cost::Points(points) => points.share(
            rest.into_iter().map(weight).sum(),
            charged.iter().map(weight).sum(),
        ),
    };
    Some(rest + priced.into_iter().filter_map(deduction).sum())
}
