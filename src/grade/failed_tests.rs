//! What failed tests cost. This needs only what is stored, so that it can be
//! worked out again when a test is dropped.

use super::assessment::{Assessment, Cost, Evidence, Status};
use super::messages::Reason;
use crate::assignment::{Criterion, HIDDEN_PREFIX, Points, Rubric, Rule};
use crate::check::{Finding, Judgement, TestResult};
use crate::dialogue::transcript::TestKind;

#[derive(Clone, Copy)]
pub struct FailedTests<'a> {
    pub rubric: &'a Rubric,
    pub judgement: &'a Judgement,
    /// With those that there was no time to run.
    pub recorded: usize,
    pub generated: usize,
}

impl<'a> FailedTests<'a> {
    pub fn of(rubric: &'a Rubric, judgement: &'a Judgement) -> FailedTests<'a> {
        let cases = judgement
            .cases
            .iter()
            .filter(|case| !has_own_criterion(case.kind, rubric));
        let recorded = cases.clone().filter(|case| case.is_recorded).count();
        let generated = cases.count() - recorded;
        FailedTests { rubric, judgement, recorded, generated }
    }

    /// The mistakes that fail a recorded test.
    pub fn in_recorded(&self) -> Vec<&'a Finding> {
        self.unclaimed()
            .filter(|it| self.first_failed_by(it, true).is_some())
            .collect()
    }

    /// The mistakes that `behaviour` is about. One that fails only recorded
    /// tests is not, unless nothing else would charge it.
    pub fn in_generated(&self) -> Vec<&'a Finding> {
        let is_its = |finding: &&Finding| {
            self.first_failed_by(finding, false).is_some()
                || !self.is_charged_in_transcripts(finding)
        };
        self.unclaimed().filter(is_its).collect()
    }

    /// The mistakes that neither `unit-tests` nor `functions` charges for.
    fn unclaimed(&self) -> impl Iterator<Item = &'a Finding> {
        self.judgement.findings.iter().filter(|it| {
            !has_own_criterion(it.setup.kind(), self.rubric)
                && self.function_of(it).is_none()
        })
    }

    fn unit_tests(&self) -> Assessment {
        let findings = self
            .judgement
            .findings
            .iter()
            .filter(|it| it.setup.kind() == TestKind::UnitTest);
        let mut assessment = listed(&Vec::from_iter(findings));
        let all = self
            .judgement
            .cases
            .iter()
            .filter(|case| case.kind == TestKind::UnitTest);
        let (failed, games) = (
            all.clone().filter(|case| !case.causes.is_empty()).count(),
            all.count(),
        );
        if let Some(criterion) = self.by_share(Rule::UnitTests)
            && failed > 0
        {
            assessment.cost = Cost::Points(share(criterion, failed, games));
            assessment
                .evidence
                .push(Evidence::says(Reason::FailsShare { failed, games }));
        }
        assessment
    }

    pub fn is_charged_in_transcripts(&self, finding: &Finding) -> bool {
        self.rubric.charges_for(Rule::Transcripts)
            && self.first_failed_by(finding, true).is_some()
    }

    /// `None` for a rule that is not about tests.
    pub fn under(&self, rule: Rule) -> Option<Assessment> {
        match rule {
            Rule::Transcripts => Some(self.transcripts()),
            Rule::Behaviour => Some(self.behaviour()),
            Rule::UnitTests => Some(self.unit_tests()),
            Rule::Functions if self.has_calls() => {
                Some(self.functions(&|_, _| false))
            }
            _ => None,
        }
    }

    pub fn transcripts(&self) -> Assessment {
        self.with_chance(self.failed_transcripts(), |case| case.is_recorded)
    }

    pub fn behaviour(&self) -> Assessment {
        let is_charged_elsewhere = self.rubric.charges_for(Rule::Transcripts);
        self.with_chance(self.failed_behaviour(), |case| {
            !(case.is_recorded && is_charged_elsewhere)
        })
    }

    /// Leaves to a person the criterion's tests that chance may have decided.
    pub(super) fn with_chance(
        &self,
        assessment: Assessment,
        is_its: impl Fn(&TestResult) -> bool,
    ) -> Assessment {
        let open = self.judgement.cases.iter().filter(|it| it.awaits_person);
        match open.filter(|case| is_its(case)).count() {
            0 => assessment,
            games => assessment.unfinished(Reason::LeftToChance { games }),
        }
    }

    fn failed_transcripts(&self) -> Assessment {
        let findings = self.in_recorded();
        if findings.is_empty()
            && let Some(elsewhere) = self.left_to_functions(true)
        {
            return elsewhere;
        }
        let evidence = findings.iter().filter_map(|finding| {
            let name = &self.first_failed_by(finding, true)?.name;
            let mut evidence = evidence_of(finding);
            evidence.message =
                Reason::FailsTranscript { finding: evidence.message, name }
                    .into();
            evidence.is_hidden |= name.starts_with(HIDDEN_PREFIX);
            Some(evidence)
        });
        let mut assessment = Assessment::of_offences(evidence.collect());
        let is_failed = |case: &&TestResult| {
            case.is_recorded
                && findings.iter().any(|it| case.causes.contains(&it.cause))
        };
        let failed = self.judgement.cases.iter().filter(is_failed).count();
        if let Some(criterion) = self.by_share(Rule::Transcripts)
            && failed > 0
        {
            assessment.cost =
                Cost::Points(share(criterion, failed, self.recorded));
            let how_many = Reason::FailsShare { failed, games: self.recorded };
            assessment.evidence.push(Evidence::says(how_many));
        }
        assessment
    }

    fn failed_behaviour(&self) -> Assessment {
        let all = self.in_generated();
        if all.is_empty()
            && let Some(elsewhere) = self.left_to_functions(false)
        {
            return elsewhere;
        }
        let (elsewhere, own): (Vec<_>, Vec<_>) =
            all.iter().partition(|it| self.is_charged_in_transcripts(it));
        let mut assessment = match own.is_empty() {
            true => listed(&elsewhere).charged_under("transcripts"),
            false => listed(&own),
        };
        if !own.is_empty() && !elsewhere.is_empty() {
            let mistakes = elsewhere.len();
            let reason = Reason::ChargedUnderTranscripts { mistakes };
            assessment.evidence.push(Evidence::says(reason));
        }
        let Some(criterion) = self.by_share(Rule::Behaviour) else {
            return assessment;
        };
        let (mut cost, reason) = self.share_of(criterion, &own);
        // Failing an example too must not make a mistake cheaper.
        let (whole, of_all) = self.share_of(criterion, &all);
        let charged = self.cost_of_transcripts();
        let rest = whole - charged.min(whole);
        if rest > cost {
            assessment = listed(&all);
            assessment.evidence.push(Evidence::says(of_all));
            let reason = Reason::RestOfShare { points: &charged.to_string() };
            assessment.evidence.push(Evidence::says(reason));
            cost = rest;
        } else if !own.is_empty() {
            assessment.evidence.push(Evidence::says(reason));
        }
        Assessment { cost: Cost::Points(cost), ..assessment }
    }

    /// What the tests that these mistakes fail would cost, and their number.
    fn share_of(
        &self,
        criterion: &Criterion,
        findings: &[&Finding],
    ) -> (Points, Reason<'static>) {
        let is_failed = |case: &&TestResult| {
            findings.iter().any(|it| case.causes.contains(&it.cause))
        };
        let failed = self.judgement.cases.iter().filter(is_failed).count();
        let all = self.recorded + self.generated;
        let cost = if failed > 0 {
            share(criterion, failed, all)
        } else {
            Points::ZERO
        };
        (cost, Reason::FailsShare { failed, games: all })
    }

    fn cost_of_transcripts(&self) -> Points {
        let found = self.transcripts();
        match self.rubric.criterion_for(Rule::Transcripts) {
            Some(it) if it.is_gate && found.status == Status::Fail => {
                self.rubric.points
            }
            Some(it) => found.price(it).min(it.up_to),
            None => Points::ZERO,
        }
    }

    fn by_share(&self, rule: Rule) -> Option<&Criterion> {
        self.rubric.criterion_for(rule).filter(|criterion| criterion.by_share)
    }

    pub(super) fn first_failed_by(
        &self,
        finding: &Finding,
        is_recorded: bool,
    ) -> Option<&'a TestResult> {
        self.judgement.cases.iter().find(|case| {
            case.is_recorded == is_recorded
                && case.causes.contains(&finding.cause)
        })
    }
}

/// Such tests count neither as recorded nor as generated.
pub fn has_own_criterion(kind: TestKind, rubric: &Rubric) -> bool {
    kind == TestKind::UnitTest && rubric.has(Rule::UnitTests)
}

pub fn listed(findings: &[&Finding]) -> Assessment {
    Assessment::of_offences(findings.iter().map(|it| evidence_of(it)).collect())
}

pub fn evidence_of(finding: &Finding) -> Evidence {
    let place = finding.location.as_ref().map(|it| (&it.file, it.line));
    Evidence {
        is_hidden: finding.is_hidden,
        source: finding.location.as_ref().map(|it| it.source.clone()),
        ..Evidence::at(place, finding.summary.clone())
    }
}

fn share(criterion: &Criterion, failed: usize, all: usize) -> Points {
    criterion.up_to.share(failed, all).max(criterion.deduction)
}

#[test]
fn a_share_is_rounded_down_but_costs_at_least_one_deduction() {
    let points = |number: f64| Points::try_from(number).unwrap();
    let criterion = Criterion {
        id: String::new(),
        rule: Rule::Transcripts,
        title: Rule::Transcripts.title(),
        part: None,
        is_gate: false,
        deduction: points(0.5),
        up_to: points(10.0),
        by_share: true,
        demands: Default::default(),
    };
    let costs = [(1, 3), (2, 3), (3, 3), (1, 1000)]
        .map(|(failed, all)| share(&criterion, failed, all).as_f64());
    assert_eq!(costs, [3.33, 6.66, 10.0, 0.5]);
}
