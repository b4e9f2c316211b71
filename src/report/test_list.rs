//! A report as the list of tests that JUnit, TAP and Gradescope show.

use super::messages::Caption;
use super::style::without_colours;
use super::{ExerciseReport, Report, Words, criteria, finding};
use crate::check::Finding;
use crate::grade::{Mark, Status};
use crate::support::text::escape_line;

pub struct Test {
    pub name: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    Passed,
    Undecided,
    Failed { summary: String, details: String },
}

/// A grade's criteria, or else the tests that were run.
pub fn tests_of(report: &Report) -> Vec<Test> {
    let Some(grade) = &report.grade else {
        return report
            .exercises
            .iter()
            .flat_map(|own| cases(own, report))
            .collect();
    };
    grade.marks.iter().map(|mark| criterion(mark, &report.words)).collect()
}

fn criterion(mark: &Mark, words: &Words) -> Test {
    let evidence = mark.evidence.iter().map(|piece| words.evidence(piece));
    let details = evidence.chain(words.all(&mark.explanation));
    let outcome = match mark.status {
        Status::Pass => Outcome::Passed,
        Status::Review | Status::Skipped => Outcome::Undecided,
        Status::Fail => {
            let label = criteria::label(mark, words);
            Outcome::Failed {
                summary: escape_line(format!("{label}: -{}", mark.deduction)),
                details: details.map(|line| line + "\n").collect(),
            }
        }
    };
    Test { name: escape_line(&mark.id), outcome }
}

fn cases(exercise: &ExerciseReport, report: &Report) -> Vec<Test> {
    let findings = exercise.judgement.findings.iter();
    let first =
        if exercise.presence.is_handed_in() { "build" } else { "handed-in" };
    let unbuilt = (findings.clone())
        .filter(|finding| finding.case.is_none() && !finding.is_hidden)
        .map(|finding| case(first, &[finding], exercise, report));
    let run = exercise.judgement.cases.iter().map(|run| {
        let own =
            findings.clone().filter(|found| run.causes.contains(&found.cause));
        case(&run.name, &Vec::from_iter(own), exercise, report)
    });
    unbuilt.chain(run).collect()
}

/// Only a finding's own case carries its details.
fn case(
    name: &str,
    findings: &[&Finding],
    exercise: &ExerciseReport,
    report: &Report,
) -> Test {
    let describe = |found: &&Finding| match found.case.as_deref() {
        Some(case) if case != name => {
            let cause = &found.cause.to_string();
            report.words.say(Caption::SameCause { case, cause }) + "\n"
        }
        _ => without_colours(&finding::render(exercise, found, report)),
    };
    let outcome =
        findings.first().map_or(Outcome::Passed, |first| Outcome::Failed {
            summary: report.words.of(&first.summary),
            details: findings.iter().map(describe).collect(),
        });
    Test { name: escape_line(exercise.name.qualify(name)), outcome }
}
