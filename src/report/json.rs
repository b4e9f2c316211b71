//! The report for scripts. Fields are added, but never changed or removed.

use serde::Serialize;

use super::{Report, Verdict};
use crate::check::Finding;
use crate::grade::{Mark, Score};
use crate::process::Layers;

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    assignment: &'a str,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    seed: u64,
    effort: usize,
    cases: Cases,
    failed_cases: Vec<&'a str>,
    findings: Vec<Repeatable<'a>>,
    notes: &'a [String],
    sandbox: Option<Layers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    criteria: Option<&'a [Mark]>,
}

#[derive(Serialize)]
struct Cases {
    run: usize,
    failed: usize,
    complete: bool,
}

#[derive(Serialize)]
struct Repeatable<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    repeat: Option<String>,
}

pub fn render(report: &Report) -> String {
    let judgement = &report.judgement;
    let repeatable =
        |finding| Repeatable { finding, repeat: report.repeat(finding) };
    let json = Json {
        format: FORMAT,
        assignment: &report.assignment,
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
        findings: judgement.findings.iter().map(repeatable).collect(),
        notes: &judgement.notes,
        sandbox: report.sandbox,
        score: report.grade.as_ref().map(|it| it.score),
        criteria: report.grade.as_ref().map(|it| &it.marks[..]),
    };
    serde_json::to_string_pretty(&json)
        .expect("these types have only string keys")
        + "\n"
}
