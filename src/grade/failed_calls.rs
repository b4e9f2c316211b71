//! What failed calls cost, in a rubric that gives points for each function.

use itertools::Itertools;

use super::assessment::{Assessment, Cost, Evidence};
use super::failed_tests::{FailedTests, evidence_of, listed};
use super::messages::Reason;
use crate::assignment::{Function, Points, Rule};
use crate::check::Finding;
use crate::dialogue::calls::callee;
use crate::dialogue::transcript::TestKind;

/// Whether the solution's first function calls its second.
type Calls<'a> = &'a dyn Fn(&str, &str) -> bool;

impl<'a> FailedTests<'a> {
    pub fn has_calls(&self) -> bool {
        self.judgement.cases.iter().any(|case| case.kind == TestKind::Calls)
    }

    /// The one with points of its own, in a call of which the mistake shows.
    pub fn function_of(&self, finding: &Finding) -> Option<&'a Function> {
        let is_priced = finding.setup.kind() == TestKind::Calls
            && self.rubric.has(Rule::Functions);
        self.function_in(finding.input.last().filter(|_| is_priced)?)
    }

    fn function_in(&self, statement: &str) -> Option<&'a Function> {
        self.rubric.functions.iter().find(|it| it.name == callee(statement))
    }

    fn failed_functions(&self) -> Vec<(&'a Function, &'a Finding)> {
        let findings = self.judgement.findings.iter();
        findings.filter_map(|it| Some((self.function_of(it)?, it))).collect()
    }

    /// The others, if the program has stopped in a call and passed no test.
    fn unreached(
        &self,
        failed: &[(&Function, &Finding)],
    ) -> impl Iterator<Item = &'a Function> {
        let mut tests =
            self.judgement.cases.iter().filter(|it| it.kind == TestKind::Calls);
        let is_in_doubt = failed.iter().any(|it| it.1.stop.is_some())
            && tests.all(|it| !it.causes.is_empty());
        self.rubric.functions.iter().filter(move |own| {
            is_in_doubt && failed.iter().all(|it| it.0.name != own.name)
        })
    }

    /// A function loses its points once, unless another may be to blame.
    pub fn functions(&self, calls: Calls) -> Assessment {
        let failed = self.failed_functions();
        let (mut evidence, mut charged) = (Vec::new(), Vec::<&Function>::new());
        for &(function, finding) in &failed {
            let (name, found) = (&function.name, evidence_of(finding));
            let points = &function.points.to_string();
            let mut message = Reason::FailsCall {
                function: name,
                points,
                finding: found.message.clone(),
            };
            let is_other = |other: &&Function| other.name != *name;
            let called = failed
                .iter()
                .map(|it| it.0)
                .filter(is_other)
                .find(|it| calls(name, &it.name));
            // A method shows what an earlier one has done to the object.
            let earlier = finding
                .input
                .iter()
                .filter_map(|it| self.function_in(it))
                .rfind(is_other);
            let earlier = earlier.filter(|_| !finding.is_missing_function());
            match (called, earlier) {
                (Some(other), _) => {
                    message = Reason::CallsFailedFunction {
                        evidence: message.into(),
                        other: &other.name,
                    }
                }
                (_, Some(other)) => {
                    message = Reason::FollowsCall {
                        evidence: message.into(),
                        other: &other.name,
                    }
                }
                _ => charged.push(function),
            }
            evidence.push(
                Evidence { message: message.into(), ..found }
                    .doubted_if(called.or(earlier).is_some()),
            );
        }
        evidence.extend(self.unreached(&failed).map(|it| {
            Evidence::says(Reason::MayBeUnreached { function: &it.name })
                .doubted()
        }));
        let points: Points =
            charged.iter().unique_by(|it| &it.name).map(|it| it.points).sum();
        let assessment = Assessment {
            cost: Cost::Points(points),
            is_open: evidence.iter().any(|found| !found.is_certain),
            ..Assessment::of_offences(evidence)
        };
        self.with_chance(assessment, |case| case.kind == TestKind::Calls)
    }

    /// `None` unless a mistake that `functions` charges for fails such a test.
    pub(super) fn left_to_functions(
        &self,
        is_recorded: bool,
    ) -> Option<Assessment> {
        let mut failed = self.failed_functions();
        failed.retain(|it| self.first_failed_by(it.1, is_recorded).is_some());
        let names = failed.iter().map(|it| &it.0.name).unique().join(", ");
        let findings = failed.iter().map(|it| it.1).collect_vec();
        (!failed.is_empty()).then(|| listed(&findings).charged_under(&names))
    }
}
