//! The criteria that go by failed tests.

use std::collections::BTreeSet;

use super::RunEvidence;
use crate::assignment::{Criterion, MemoryRole, Rule, RunRule};
use crate::check::{Case, Finding, JudgedBy};
use crate::dialogue::transcript::TestKind;
use crate::grade::assessment::{Assessment, Status};
use crate::grade::failed_tests::{FailedTests, has_own_criterion, listed};
use crate::grade::messages::Reason;
use crate::support::message::Message;

/// Fewer failures than this do not show that a program is guessing.
const FEWEST_OTHER_ANSWERS: usize = 3;

impl RunEvidence<'_> {
    pub(super) fn failed_tests(&self) -> FailedTests<'_> {
        let tried = FailedTests::of(self.rubric, self.judgement());
        let cases = self
            .cases
            .iter()
            .filter(|case| !has_own_criterion(case.kind(), self.rubric));
        let recorded = cases.clone().filter(|case| case.is_recorded()).count();
        let generated = cases.count() - recorded;
        match self.judgement().is_complete {
            true => tried,
            false => FailedTests { recorded, generated, ..tried },
        }
    }

    pub(super) fn unit_tests(&self) -> Assessment {
        let has_any =
            self.cases.iter().any(|case| case.kind() == TestKind::UnitTest);
        let found =
            self.failed_tests().under(Rule::UnitTests).filter(|_| has_any);
        found.map_or_else(not_run, |it| {
            it.questioned(self.doubt_about(TestKind::UnitTest))
        })
    }

    pub(super) fn called_functions(&self) -> Assessment {
        let found = self
            .failed_tests()
            .functions(&|one, other| self.code.calls(one, other));
        found.questioned(self.doubt_about(TestKind::Calls))
    }

    fn doubt_about(&self, kind: TestKind) -> Option<Message> {
        let mut own = self
            .judgement()
            .findings
            .iter()
            .filter(|it| it.setup.kind() == kind);
        own.find_map(|finding| self.doubts.about(finding))
    }

    pub(super) fn transcripts(&self) -> Assessment {
        let tests = self.failed_tests();
        if tests.recorded == 0 {
            return not_run();
        }
        let (findings, assessment) = (tests.in_recorded(), tests.transcripts());
        let is_gate = (self.rubric.criterion_for(Rule::Transcripts))
            .is_some_and(|criterion| criterion.is_gate);
        match self.functions_that_explain(&findings).filter(|_| !is_gate) {
            Some(functions) => assessment.charged_under(&functions),
            None => self.with_doubts(Rule::Transcripts, assessment, &findings),
        }
    }

    pub(super) fn behaviour(&self) -> Assessment {
        let tests = self.failed_tests();
        let all = tests.in_generated();
        if tests.generated == 0 && self.rubric.charges_for(Rule::Transcripts) {
            return not_run();
        } else if let Some(functions) = self.functions_that_explain(&all) {
            return listed(&all).charged_under(&functions);
        }
        let mut own = all.clone();
        own.retain(|finding| !tests.is_charged_in_transcripts(finding));
        let assessment = match !own.is_empty() && self.is_memory_to_blame(&own)
        {
            true => listed(&own).charged_under("memory-safe"),
            false => tests.behaviour(),
        };
        let charged = if own.is_empty() { &all } else { &own };
        let assessment = self.with_doubts(Rule::Behaviour, assessment, charged);
        if own.is_empty() && self.would_earn_points_for_nothing() {
            assessment.unfinished(Reason::PassesNoGame)
        } else if self.earns_half_by_guessing(&assessment) {
            assessment.unfinished(Reason::GivesOneAnswer)
        } else {
            assessment
        }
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
        let suspects: Vec<&str> =
            suspects.map(|function| &function.name[..]).collect();
        let explains = |name: &str, finding: &Finding| {
            self.is_named_after(finding, name)
                || !suspects
                    .iter()
                    .any(|suspect| self.is_named_after(finding, suspect))
        };
        let mut names = suspects.clone();
        names.retain(|name| {
            findings.iter().any(|finding| explains(name, finding))
        });
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// As `misses-diagonal-win` is after `checkDiagonal`. A word that several
    /// functions have in their names tells nothing.
    fn is_named_after(&self, finding: &Finding, function: &str) -> bool {
        let is_only_its = |word: &str| {
            let all = self.rubric.functions.iter();
            let holders =
                all.filter(|other| other.name.to_lowercase().contains(word));
            holders.map(|holder| &holder.name[..]).eq([function])
        };
        let cause = finding.cause.to_string();
        !are_only_stops(&[finding])
            && cause.split('-').filter(|word| word.len() > 3).any(is_only_its)
    }

    fn is_memory_to_blame(&self, findings: &[&Finding]) -> bool {
        are_only_stops(findings)
            && self.rubric.charges_for(Rule::MemorySafe)
            && {
                let memory = self.assess(RunRule::MemorySafe);
                memory.status == Status::Fail && !memory.is_explained
            }
    }

    /// With points by the share of tests, failing all should leave none.
    fn would_earn_points_for_nothing(&self) -> bool {
        let is = |rule, test: fn(&Criterion) -> bool| {
            self.rubric.criterion_for(rule).is_some_and(test)
        };
        is(Rule::Behaviour, |criterion| criterion.by_share)
            && is(Rule::Transcripts, |criterion| !criterion.is_gate)
            && self.judgement().cases.iter().all(|case| !case.causes.is_empty())
    }

    /// A program that knows the examples by heart, and says `no` to all else,
    /// passes every test whose answer is `no`.
    fn earns_half_by_guessing(&self, assessment: &Assessment) -> bool {
        if self.judgement().judged_by == JudgedBy::Rules {
            return false;
        }
        let criterion = self.rubric.criterion_for(Rule::Behaviour);
        let keeps_half = |criterion: &Criterion| {
            let cost = assessment.price(criterion).min(criterion.up_to);
            criterion.by_share && cost + cost <= self.rubric.points
        };
        let (mut passed, mut failed) = (BTreeSet::new(), Vec::new());
        for tried in &self.judgement().cases {
            match (tried.is_recorded, tried.causes.is_empty()) {
                (true, true) => {}
                (true, false) => return false,
                (false, true) => passed.extend(self.answer_of(&tried.name)),
                (false, false) => failed.extend(self.answer_of(&tried.name)),
            }
        }
        failed.retain(|answer| !passed.contains(answer));
        criterion.is_some_and(keeps_half)
            && passed.len() <= 1
            && failed.len() >= FEWEST_OTHER_ANSWERS
    }

    fn answer_of(&self, name: &str) -> Option<String> {
        self.cases.iter().find_map(|case| match case {
            Case::Recorded(it) if it.name == name => {
                Some(it.transcript.texts_written().collect())
            }
            _ => None,
        })
    }

    /// Says what is left for a person.
    fn with_doubts(
        &self,
        rule: Rule,
        assessment: Assessment,
        findings: &[&Finding],
    ) -> Assessment {
        let counted = |tests: FailedTests| match rule {
            Rule::Behaviour => tests.recorded + tests.generated,
            _ => tests.recorded,
        };
        let tried = FailedTests::of(self.rubric, self.judgement());
        let doubt =
            findings.iter().find_map(|finding| self.doubts.about(finding));
        let assessment = assessment.questioned(doubt);
        match counted(self.failed_tests()) - counted(tried) {
            0 => assessment,
            games => assessment.unfinished(Reason::Unplayed { games }),
        }
    }
}

/// Tests that did not run did not pass, but nobody can do more about that.
fn not_run() -> Assessment {
    let skipped = Assessment::because(Status::Skipped, Reason::NoSuchTestRun);
    Assessment { is_open: false, ..skipped }
}

fn are_only_stops(findings: &[&Finding]) -> bool {
    findings.iter().all(|finding| finding.is_crash() || finding.is_stuck())
}
