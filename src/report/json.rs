//! The report for scripts. Fields are added, but never changed or removed.

use serde::Serialize;

use super::{Addressee, Report, Verdict, criteria};
use crate::check::{Finding, Location};
use crate::class::pretty_json;
use crate::dialogue::model::{Cause, Diagram};
use crate::dialogue::transcript::Setup;
use crate::grade::{LineComment, Mark, Score};
use crate::process::Layers;

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    assignment: &'a str,
    language: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a Addressee>,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    seed: u64,
    effort: usize,
    cases: Cases,
    failed_cases: Vec<&'a str>,
    findings: Vec<Repeatable<'a>>,
    notes: Vec<String>,
    sandbox: Option<Layers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    criteria: Option<Vec<Mark>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_comments: Option<&'a [LineComment]>,
}

#[derive(Serialize)]
struct Cases {
    run: usize,
    failed: usize,
    complete: bool,
}

#[derive(Serialize)]
struct Repeatable<'a> {
    cause: &'a Cause,
    summary: String,
    input: &'a [String],
    /// `arguments`, `files` and `feed`.
    #[serde(flatten)]
    setup: &'a Setup,
    expected: &'a str,
    actual: &'a str,
    stderr: &'a str,
    board: &'a Option<Diagram>,
    case: &'a Option<String>,
    #[serde(rename = "games")]
    tests: usize,
    location: &'a Option<Location>,
    repeat: Option<String>,
}

fn repeatable<'a>(it: &'a Finding, report: &Report) -> Repeatable<'a> {
    Repeatable {
        cause: &it.cause,
        summary: report.words.of(&it.summary),
        input: &it.input,
        setup: &it.setup,
        expected: &it.expected,
        actual: &it.actual,
        stderr: &it.stderr,
        board: &it.board,
        case: &it.case,
        tests: it.tests,
        location: &it.location,
        repeat: report.repeat(it),
    }
}

pub fn render(report: &Report) -> String {
    let judgement = &report.judgement;
    let grade = report.grade.as_ref();
    let worded = |mark| criteria::worded(mark, &report.words);
    let findings = judgement.findings.iter();
    pretty_json(Json {
        format: FORMAT,
        assignment: &report.assignment,
        language: report.words.locale().code(),
        student: report.student.as_ref(),
        verdict: report.verdict(),
        error: report.error.as_deref(),
        seed: report.search.seed,
        effort: report.search.effort,
        cases: Cases {
            run: judgement.cases.len(),
            failed: judgement.failed_cases().count(),
            complete: judgement.is_complete,
        },
        failed_cases: judgement.failed_cases().map(|it| &it.name[..]).collect(),
        findings: findings.map(|found| repeatable(found, report)).collect(),
        notes: report.words.all(&judgement.notes),
        sandbox: report.sandbox,
        score: grade.map(|it| it.score),
        criteria: grade.map(|it| it.marks.iter().map(worded).collect()),
        line_comments: grade.map(|grade| &grade.line_comments[..]),
    })
}
