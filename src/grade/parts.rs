//! One finding may hold several of the class's mistakes, each in some of its
//! tests. A mark for one of them must leave what the others cost.
//!
//! Say that a program's wrong answers cost 6: a mistake that the class shares
//! fails four tests, and one of its own fails two. A person prices the shared
//! one at 1. The program is then priced again as if it had passed those four,
//! which comes to 2, and the person's 1 is added.

use std::collections::BTreeSet;

use super::causes::MarkedMistake;
use super::{Assessed, Decision, Decisions, Mistake, Status};
use crate::assignment::{Criterion, Points, Rubric, Rule};
use crate::check::Finding;

/// What a person has said once for all who have a mistake.
pub struct CauseMark {
    pub decision: Decision,
    /// The names of the tests that it is about. `None` is all of the finding.
    pub tests: Option<BTreeSet<String>>,
}

/// The tests of a finding that a person has priced.
struct PricedPart<'a> {
    finding: &'a Finding,
    tests: BTreeSet<&'a str>,
    deduction: Points,
    reason: String,
    /// The id of the criterion that the tests cost points under, or empty.
    home: &'a str,
}

impl Assessed {
    /// Of a mistake's marks, at most one may be for all of it.
    pub fn add_marks_of_causes(
        &self,
        rubric: &Rubric,
        marks: &[(Mistake, Vec<CauseMark>)],
        decisions: &mut Decisions,
    ) {
        let joined =
            marks.iter().map(|(own, marks)| self.joined(*own, marks, rubric));
        let (wholes, parts): (Vec<_>, Vec<_>) = joined.unzip();
        let parts: Vec<PricedPart> = parts.into_iter().flatten().collect();
        if parts.is_empty() {
            return self
                .add_marks_of_whole_mistakes(rubric, &wholes, decisions);
        }
        let has_own_deduction = |criterion: &&Criterion| {
            let own = decisions.get(&criterion.id);
            own.is_some_and(|own| own.deduction.is_some())
        };
        let (_, open): (Vec<_>, Vec<_>) =
            rubric.criteria().partition(has_own_deduction);
        let rest = self.without(&parts, rubric);
        rest.add_marks_of_whole_mistakes(rubric, &wholes, decisions);
        for criterion in open {
            let more = add_reasons(&parts, &criterion.id, decisions);
            self.add_to_rest(&rest, criterion, more, decisions);
        }
        add_reasons(&parts, "", decisions);
    }

    /// The finding's other tests may be charged under an earlier criterion.
    fn home_of<'a>(
        &self,
        mistake: Mistake,
        tests: &BTreeSet<&str>,
        rubric: &'a Rubric,
    ) -> &'a str {
        let Some(first) = self.charged_under(mistake, rubric) else {
            return "";
        };
        let mut recorded =
            self.judgement.cases.iter().filter(|case| case.is_recorded);
        let is_only_generated = first.rule == Rule::Transcripts
            && !recorded.any(|case| tests.contains(&*case.name));
        let behaviour = rubric.criterion_for(Rule::Behaviour);
        let behaviour =
            behaviour.filter(|own| is_only_generated && !own.is_gate);
        &behaviour.unwrap_or(first).id
    }

    /// The marks of one mistake as one. A deduction for some of its tests is
    /// set apart.
    fn joined<'a>(
        &self,
        mistake: Mistake<'a>,
        marks: &'a [CauseMark],
        rubric: &'a Rubric,
    ) -> (MarkedMistake<'a>, Option<PricedPart<'a>>) {
        let priced =
            marks.iter().filter(|mark| mark.decision.deduction.is_some());
        let tests = priced.clone().flat_map(|mark| mark.tests.iter().flatten());
        let tests: BTreeSet<&str> = tests.map(String::as_str).collect();
        let finding = match mistake {
            Mistake::Finding(finding) if !tests.is_empty() => finding,
            _ => return ((mistake, together(marks.iter())), None),
        };
        let (of_tests, of_all): (Vec<_>, Vec<_>) =
            priced.partition(|mark| mark.tests.is_some());
        // A mark on all of it is about whatever the others leave.
        if !of_all.is_empty() && self.fails_more_than(finding, &tests) {
            return ((mistake, together(marks.iter())), None);
        }
        let part = together(of_tests.into_iter()).map(|mark| PricedPart {
            finding,
            home: self.home_of(mistake, &tests, rubric),
            tests,
            deduction: mark.deduction.unwrap_or_default(),
            reason: mark.comment,
        });
        let comments =
            marks.iter().filter(|mark| mark.decision.deduction.is_none());
        ((mistake, together(comments)), part)
    }

    fn fails_more_than(
        &self,
        finding: &Finding,
        tests: &BTreeSet<&str>,
    ) -> bool {
        self.judgement.failed_cases().any(|case| {
            case.causes.contains(&finding.cause) && !tests.contains(&*case.name)
        })
    }

    /// As much as pricing needs of what would be found with those parts mended.
    fn without(&self, parts: &[PricedPart], rubric: &Rubric) -> Assessed {
        let mut judgement = self.judgement.clone();
        for case in &mut judgement.cases {
            let own =
                parts.iter().filter(|part| part.tests.contains(&*case.name));
            for part in own {
                case.causes.retain(|cause| *cause != part.finding.cause);
            }
        }
        judgement.findings.retain(|finding| {
            let is_priced =
                |part: &PricedPart| part.finding.cause == finding.cause;
            let mut cases = judgement.cases.iter();
            !parts.iter().any(is_priced)
                || cases.any(|case| case.causes.contains(&finding.cause))
        });
        let assessments = self.assessments.clone();
        let mut rest =
            Assessed { assessments, judgement, ..Assessed::default() };
        rest.price_again(&self.judgement, rubric, |found, then, now| {
            // What a failed function or a memory error explains stays free.
            if found.status == Status::Fail
                && found.is_explained == then.is_explained
            {
                *found = now;
            }
        });
        rest
    }

    /// Makes a criterion cost what the `rest` does there, and so much `more`.
    fn add_to_rest(
        &self,
        rest: &Assessed,
        criterion: &Criterion,
        more: Points,
        decisions: &mut Decisions,
    ) {
        let id = &criterion.id;
        let (Some(then), Some(now)) =
            (self.assessments.get(id), rest.assessments.get(id))
        else {
            return;
        };
        let decided = decisions.get(id).and_then(|decision| decision.deduction);
        let is_unchanged = more == Points::ZERO
            && then.price(criterion) == now.price(criterion)
            && then.status == now.status;
        let is_gate_shut = criterion.is_gate && now.status == Status::Fail;
        if decided.is_none() && (is_unchanged || is_gate_shut) {
            return;
        }
        let price = now.price(criterion).min(criterion.up_to);
        let decision = decisions.entry(id.clone()).or_default();
        decision.deduction = Some(decided.unwrap_or(price) + more);
        decision.is_for_many = true;
        if decided.is_none() {
            decision.remainder = price;
            decision.remaining_evidence = Some(now.evidence.clone());
        }
    }
}

/// Gives the reasons of the parts under one criterion, and returns their cost.
fn add_reasons(parts: &[PricedPart], id: &str, all: &mut Decisions) -> Points {
    let mut cost = Points::ZERO;
    for part in parts.iter().filter(|part| part.home == id) {
        all.entry(id.into()).or_default().add_comment(&part.reason);
        cost = cost + part.deduction;
    }
    cost
}

/// Their comments, and the sum of their deductions.
fn together<'a>(
    marks: impl Iterator<Item = &'a CauseMark>,
) -> Option<Decision> {
    marks.map(|mark| mark.decision.clone()).reduce(|mut all, next| {
        all.add_comment(&next.comment);
        let deductions = all.deduction.into_iter().chain(next.deduction);
        all.deduction = deductions.reduce(|sum, more| sum + more);
        all
    })
}
