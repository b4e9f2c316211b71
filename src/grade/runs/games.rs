//! `transcripts` and `behaviour`.

use super::{RunEvidence, evidence_of};
use crate::assignment::{
    Criterion, HIDDEN_PREFIX, MemoryRole, Points, Rule, RunRule,
};
use crate::check::{Finding, Played};
use crate::grade::assessment::{Assessment, Cost, Evidence, Status};
use crate::grade::messages::Reason;

impl RunEvidence<'_> {
    pub(super) fn transcripts(&self) -> Assessment {
        let findings: Vec<_> =
            self.findings(|it| self.transcript_failed_by(it).is_some());
        let evidence = findings.iter().filter_map(|finding| {
            let case = self.transcript_failed_by(finding)?;
            let mut evidence = evidence_of(finding);
            evidence.message = Reason::FailsTranscript {
                finding: evidence.message,
                name: &case.name,
            }
            .into();
            evidence.is_hidden |= case.name.starts_with(HIDDEN_PREFIX);
            Some(evidence)
        });
        let assessment = Assessment::of_offences(evidence.collect());
        let is_gate =
            self.criterion(Rule::Transcripts).is_some_and(|it| it.is_gate);
        match self.functions_that_explain(&findings).filter(|_| !is_gate) {
            Some(functions) => assessment.charged_under(&functions),
            None => self.charged(Rule::Transcripts, assessment, &findings),
        }
    }

    pub(super) fn behaviour(&self) -> Assessment {
        let listed = |findings: &[&Finding]| {
            Assessment::of_offences(
                findings.iter().map(|it| evidence_of(it)).collect(),
            )
        };
        let all = self.findings(|_| true);
        if let Some(functions) = self.functions_that_explain(&all) {
            return listed(&all).charged_under(&functions);
        }
        let (elsewhere, own): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| self.is_charged_in_transcripts(it));
        let mut assessment = if own.is_empty() {
            listed(&elsewhere).charged_under("transcripts")
        } else if self.is_memory_to_blame(&own) {
            listed(&own).charged_under("memory-safe")
        } else {
            listed(&own)
        };
        if !own.is_empty() && !elsewhere.is_empty() {
            assessment.evidence.push(Evidence::says(
                Reason::ChargedUnderTranscripts { mistakes: elsewhere.len() },
            ));
        }
        let assessment = self.charged(Rule::Behaviour, assessment, &own);
        match own.is_empty() && self.would_earn_points_for_nothing() {
            true => assessment.unfinished(Reason::PassesNoGame),
            false => assessment,
        }
    }

    pub(super) fn is_charged_in_transcripts(&self, finding: &Finding) -> bool {
        self.costs_points(Rule::Transcripts)
            && self.transcript_failed_by(finding).is_some()
    }

    fn findings(&self, is_wanted: impl Fn(&Finding) -> bool) -> Vec<&Finding> {
        self.judgement().findings.iter().filter(|it| is_wanted(it)).collect()
    }

    fn transcript_failed_by(&self, finding: &Finding) -> Option<&Played> {
        let mut cases = self.judgement().cases.iter();
        cases.find(|case| {
            case.is_recorded && case.causes.contains(&finding.cause)
        })
    }

    /// Their names. A mistake that is named after a failed function is put down
    /// to that alone, and any other to all that may have caused it.
    fn functions_that_explain(&self, findings: &[&Finding]) -> Option<String> {
        // A function that frees memory at the end can explain a crash or a
        // hang, but not a wrong answer.
        let suspects = self.failed_functions().filter(|function| {
            function.memory != Some(MemoryRole::Frees)
                || are_only_stops(findings)
        });
        let suspects: Vec<&str> = suspects.map(|it| &it.name[..]).collect();
        let explains = |name: &str, finding: &Finding| {
            self.is_named_after(finding, name)
                || !suspects.iter().any(|it| self.is_named_after(finding, it))
        };
        let mut names = suspects.clone();
        names.retain(|name| findings.iter().any(|it| explains(name, it)));
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// As `misses-diagonal-win` is after `checkDiagonal`. A word that several
    /// functions have in their names tells nothing.
    fn is_named_after(&self, finding: &Finding, function: &str) -> bool {
        let is_only_its = |word: &str| {
            let all = self.rubric.functions.iter();
            let holders =
                all.filter(|it| it.name.to_lowercase().contains(word));
            holders.map(|it| &it.name[..]).eq([function])
        };
        let cause = finding.cause.to_string();
        !are_only_stops(&[finding])
            && cause.split('-').filter(|it| it.len() > 3).any(is_only_its)
    }

    fn is_memory_to_blame(&self, findings: &[&Finding]) -> bool {
        are_only_stops(findings) && self.costs_points(Rule::MemorySafe) && {
            let memory = self.assess(RunRule::MemorySafe);
            memory.status == Status::Fail && !memory.is_explained
        }
    }

    /// With points by the share of games, failing all should leave none.
    fn would_earn_points_for_nothing(&self) -> bool {
        let is = |rule, test: fn(&Criterion) -> bool| {
            self.criterion(rule).is_some_and(test)
        };
        is(Rule::Behaviour, |it| it.by_share)
            && is(Rule::Transcripts, |it| !it.is_gate)
            && self.judgement().cases.iter().all(|case| !case.causes.is_empty())
    }

    /// Prices the findings, and says what is left for a person.
    fn charged(
        &self,
        rule: Rule,
        mut assessment: Assessment,
        findings: &[&Finding],
    ) -> Assessment {
        let counts = |is_recorded: bool| is_recorded || rule == Rule::Behaviour;
        let played =
            self.judgement().cases.iter().filter(|it| counts(it.is_recorded));
        let all = match self.judgement().is_complete {
            true => played.clone().count(),
            false => {
                self.cases.iter().filter(|it| counts(it.is_recorded())).count()
            }
        };
        // One cause may fail one game or all, and the rubric may mind which.
        if let Some(criterion) = self.criterion(rule).filter(|it| it.by_share)
            && assessment.status == Status::Fail
            && !assessment.is_explained
        {
            let is_failed = |case: &&Played| {
                findings.iter().any(|it| case.causes.contains(&it.cause))
            };
            let failed = played.clone().filter(is_failed).count();
            assessment.cost = Cost::Points(share(criterion, failed, all));
            let how_many = Reason::FailsShare { failed, games: all };
            assessment.evidence.push(Evidence::says(how_many));
        }
        let doubt =
            findings.iter().find_map(|finding| self.doubts.about(finding));
        let assessment = assessment.questioned(doubt);
        match all - played.count() {
            0 => assessment,
            unplayed => {
                assessment.unfinished(Reason::Unplayed { games: unplayed })
            }
        }
    }
}

fn share(criterion: &Criterion, failed: usize, all: usize) -> Points {
    criterion.up_to.share(failed, all).max(criterion.deduction)
}

fn are_only_stops(findings: &[&Finding]) -> bool {
    findings.iter().all(|finding| finding.is_crash() || finding.is_stuck())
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
