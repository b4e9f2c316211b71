//! The report for scripts. Fields are added, but never changed or removed.

use serde::Serialize;

use super::exercises::ExerciseState;
use super::{Addressee, ExerciseReport, Report, Verdict, criteria};
use crate::assignment::ExerciseName;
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
    failed_cases: Vec<String>,
    findings: Vec<Repeatable<'a>>,
    notes: Vec<String>,
    sandbox: Option<Layers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    criteria: Option<Vec<Mark>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_comments: Option<&'a [LineComment]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exercises: Vec<Exercise<'a>>,
}

/// One of a sheet's.
#[derive(Serialize)]
struct Exercise<'a> {
    name: &'a ExerciseName,
    state: ExerciseState,
    cases: Cases,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
}

#[derive(Serialize)]
struct Cases {
    run: usize,
    failed: usize,
    complete: bool,
}

#[derive(Serialize)]
struct Repeatable<'a> {
    #[serde(skip_serializing_if = "ExerciseName::is_alone")]
    exercise: &'a ExerciseName,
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
    case: Option<String>,
    #[serde(rename = "games")]
    tests: usize,
    location: &'a Option<Location>,
    repeat: Option<String>,
}

fn repeatable<'a>(
    (exercise, it): (&'a ExerciseReport, &'a Finding),
    report: &Report,
) -> Repeatable<'a> {
    Repeatable {
        exercise: &exercise.name,
        cause: &it.cause,
        summary: report.words.of(&it.summary),
        input: &it.input,
        setup: &it.setup,
        expected: &it.expected,
        actual: &it.actual,
        stderr: &it.stderr,
        board: &it.board,
        case: it.case.as_ref().map(|case| exercise.name.qualify(case)),
        tests: it.tests,
        location: &it.location,
        repeat: report.repeat(exercise, it),
    }
}

fn exercise<'a>(own: &'a ExerciseReport, report: &Report) -> Exercise<'a> {
    let mut scores = report.grade.iter().flat_map(|grade| &grade.exercises);
    Exercise {
        name: &own.name,
        state: own.state(),
        cases: Cases {
            run: own.judgement.cases.len(),
            failed: own.judgement.failed_cases().count(),
            complete: own.judgement.is_complete,
        },
        score: scores.find(|it| it.name == own.name).map(|it| it.score),
    }
}

pub fn render(report: &Report) -> String {
    let failed = report.cases().filter(|(_, case)| !case.causes.is_empty());
    let exercises = report.exercises.iter().filter(|it| !it.name.is_alone());
    let grade = report.grade.as_ref();
    let worded = |mark| criteria::worded(mark, &report.words);
    let findings = report.findings();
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
            run: report.cases().count(),
            failed: failed.clone().count(),
            complete: report.is_complete(),
        },
        failed_cases: failed
            .map(|(own, case)| own.name.qualify(&case.name))
            .collect(),
        findings: findings.map(|found| repeatable(found, report)).collect(),
        notes: report.words.all(&report.all_notes()),
        sandbox: report.sandbox,
        score: grade.map(|it| it.score),
        criteria: grade.map(|it| it.marks.iter().map(worded).collect()),
        line_comments: grade.map(|grade| &grade.line_comments[..]),
        exercises: exercises.map(|own| exercise(own, report)).collect(),
    })
}
