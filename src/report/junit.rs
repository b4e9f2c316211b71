//! JUnit XML, with an entry for each test or criterion.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use super::test_list::{Outcome, Test, tests_of};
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
    for Test { name, outcome } in tests_of(report) {
        let status = match outcome {
            Outcome::Passed => TestCaseStatus::success(),
            Outcome::Undecided => TestCaseStatus::skipped(),
            Outcome::Failed { summary, details } => {
                problem(NonSuccessKind::Failure, &summary, &details)
            }
        };
        add(&name, status);
    }
    let notes = report.words.all(&report.all_notes());
    if !notes.is_empty() {
        suite.set_system_out(notes.join("\n"));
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
