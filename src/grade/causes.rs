//! Turns marks that were given once for a cause into one student's decisions.

use super::assessment::{Assessment, Cost, Evidence, Status};
use super::{Assessed, Decision, Decisions};
use crate::assignment::{Criterion, Function, Points, Rubric, Rule};
use crate::check::Finding;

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
        let criterion = rubric.criterion_for(Rule::Functions);
        let tested =
            criterion.and_then(|found| self.assessments.get(&found.id));
        // Evidence that is in doubt has the name only in an inner message.
        let function = |evidence: &'a Evidence| {
            let name = evidence.message.text_of("name")?;
            let mut functions = rubric.functions.iter();
            let function = functions.find(|function| function.name == name)?;
            Some(Mistake::Function(function, evidence))
        };
        // Programs that do not build have no mistake in common.
        let findings = self.judgement.findings.iter();
        let findings = findings.filter(|finding| finding.case.is_some());
        let evidence = tested.into_iter().flat_map(|found| &found.evidence);
        let functions = evidence.filter_map(function);
        findings.map(Mistake::Finding).chain(functions).collect()
    }

    /// The first criterion that takes points off for it.
    pub fn charged_under<'a>(
        &self,
        mistake: Mistake,
        rubric: &'a Rubric,
    ) -> Option<&'a Criterion> {
        rubric.criteria().find(|criterion| self.charges(criterion, mistake))
    }

    fn charges(&self, criterion: &Criterion, mistake: Mistake) -> bool {
        let Mistake::Finding(finding) = mistake else {
            return criterion.rule == Rule::Functions;
        };
        let tells_of_it = |Evidence { message, .. }: &Evidence| {
            *message == finding.summary
                || message.parts().any(|part| *part == finding.summary)
        };
        self.assessments.get(&criterion.id).is_some_and(|found| {
            found.status == Status::Fail
                && !found.is_explained
                && found.evidence.iter().any(tells_of_it)
        })
    }

    /// A deduction for this student alone wins over that of a cause.
    pub(super) fn add_marks_of_whole_mistakes(
        &self,
        rubric: &Rubric,
        all: &[MarkedMistake],
        decisions: &mut Decisions,
    ) {
        if all.iter().all(|(_, mark)| mark.is_none()) {
            return;
        }
        for criterion in rubric.criteria() {
            let charged = self.charged_by(criterion, all, rubric);
            let marks = charged.iter().flat_map(|(_, mark)| mark);
            if marks.clone().next().is_none() {
                continue;
            }
            let decision = decisions.entry(criterion.id.clone()).or_default();
            let has_own = decision.deduction.is_some();
            if !has_own {
                let found = &self.assessments[&criterion.id];
                decision.deduction = price(criterion, found, &charged);
                let given = marks.clone().filter_map(|mark| mark.deduction);
                let whole = decision.deduction.unwrap_or_default();
                decision.remainder = whole - given.sum();
                decision.is_for_many = true;
            }
            // The reason for a deduction goes only with that deduction.
            let marks =
                marks.filter(|mark| !has_own || mark.deduction.is_none());
            marks.for_each(|mark| decision.add_comment(&mark.comment));
        }
        for (mistake, mark) in all {
            if let (Some(mark), None) =
                (mark, self.charged_under(*mistake, rubric))
            {
                let whole = decisions.entry(String::new()).or_default();
                whole.add_comment(&mark.comment);
            }
        }
    }

    /// A mistake's cost may be split between two criteria. A person's deduction
    /// for it is the whole cost, so it is free under the second.
    fn charged_by<'a>(
        &self,
        criterion: &Criterion,
        all: &[MarkedMistake<'a>],
        rubric: &Rubric,
    ) -> Vec<MarkedMistake<'a>> {
        let here = |(mistake, mark): &MarkedMistake<'a>| {
            let mark = match self.charged_under(*mistake, rubric) {
                Some(first) if first.id == criterion.id => mark.clone(),
                _ => mark
                    .as_ref()
                    .and_then(|mark| mark.deduction)
                    .map(|_| Decision::free()),
            };
            (*mistake, mark)
        };
        let all = all.iter();
        all.filter(|(mistake, _)| self.charges(criterion, *mistake))
            .map(here)
            .collect()
    }
}

/// A cause that has no deduction of its own keeps its part of what was found.
fn price(
    criterion: &Criterion,
    found: &Assessment,
    charged: &[MarkedMistake],
) -> Option<Points> {
    let deduction = |(_, mark): &MarkedMistake| mark.as_ref()?.deduction;
    let (priced, rest): (Vec<_>, Vec<_>) =
        charged.iter().partition(|marked| deduction(marked).is_some());
    if priced.is_empty() || criterion.is_gate && !rest.is_empty() {
        return None;
    }
    let weight = |(mistake, _): &MarkedMistake| match mistake {
        Mistake::Finding(finding) => finding.tests,
        Mistake::Function(function, _) => {
            (function.points.as_f64() * 100.0).round() as usize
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
