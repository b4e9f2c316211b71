//! Takes back the failures in tests that the teacher has dropped.

use std::collections::{BTreeMap, BTreeSet};

use super::messages::Summary;
use super::{Finding, Judgement, TestResult};
use crate::assignment::HIDDEN_PREFIX;

impl Judgement {
    pub fn first_failed_among(&self, names: &BTreeSet<String>) -> Option<&str> {
        let mut failed = self.failed_cases().filter(|case| !case.is_recorded);
        failed.find(|case| names.contains(&case.name)).map(|it| &it.name[..])
    }

    /// They count as passed for everybody, so that dropping one lowers nobody's
    /// share of passed tests.
    pub fn drop_tests(&mut self, names: &BTreeSet<String>) {
        for case in &mut self.cases {
            if !case.is_recorded && names.contains(&case.name) {
                case.dropped_causes.append(&mut case.causes);
                case.awaits_person = false;
            }
        }
        let findings = std::mem::take(&mut self.findings).into_iter();
        self.findings =
            findings.filter_map(|it| self.left_of(it, names)).collect();
    }

    /// Shows a test itself where the example of its failure has been lost.
    pub fn show_tests(&mut self, texts: &BTreeMap<String, String>) {
        for finding in self.findings.iter_mut().filter(|it| it.has_lost_example)
        {
            let text = finding.case.as_ref().and_then(|name| texts.get(name));
            finding.expected = text.cloned().unwrap_or_default();
        }
    }

    /// `None` if the finding failed only dropped tests.
    fn left_of(
        &self,
        finding: Finding,
        dropped: &BTreeSet<String>,
    ) -> Option<Finding> {
        let Some(shown) = &finding.case else { return Some(finding) };
        let failed = self.failed_cases();
        let failed: Vec<&TestResult> = failed
            .filter(|case| case.causes.contains(&finding.cause))
            .collect();
        let is_hidden =
            |case: &TestResult| case.name.starts_with(HIDDEN_PREFIX);
        let (other, tests) =
            (failed.iter().min_by_key(|case| is_hidden(case))?, failed.len());
        if !dropped.contains(shown) {
            return Some(Finding { tests, ..finding });
        }
        // Nothing is run again, so what it prints in the others is not known.
        let summary = Summary::FailsWithoutExample { name: &other.name };
        Some(Finding {
            case: Some(other.name.clone()),
            is_hidden: is_hidden(other),
            tests,
            has_lost_example: true,
            ..Finding::without_example(finding.cause, summary.into())
        })
    }
}
