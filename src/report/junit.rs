//! JUnit XML, with a test for each game or criterion.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use crate::support::text::escape_line;

pub fn render(report: &Report) -> String {
    let name = escape_line(&report.assignment);
    let mut suite = TestSuite::new(&name);
    let mut add = |test: &str, status| {
        let mut case = TestCase::new(test, status);
        case.set_classname(&name);
        suite.add_test_case(case);
    };
    if let Some(error) = &report.error {
        add("gridjudge", problem(NonSuccessKind::Error, error, error));
    }
    for test in report.tests() {
        let otherwise = if test.is_undecided {
            TestCaseStatus::skipped
        } else {
            TestCaseStatus::success
        };
        let failed = |failure: super::Failure| {
            problem(NonSuccessKind::Failure, &failure.summary, &failure.details)
        };
        add(&test.name, test.failure.map_or_else(otherwise, failed));
    }
    if !report.judgement.notes.is_empty() {
        suite.set_system_out(
            report.words.all(&report.judgement.notes).join("\n"),
        );
    }
    let mut xml = quick_junit::Report::new("gridjudge");
    xml.add_test_suite(suite);
    xml.to_string().expect("writing to memory cannot fail")
}

fn problem(
    kind: NonSuccessKind,
    summary: &str,
    details: &str,
) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(summary).set_description(details);
    status
}
