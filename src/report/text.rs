//! The report for people.

use anstyle::Style;

use super::messages::Caption;
use super::style::{BAD, GOOD, NOTE, STRONG, paint, paragraph};
use super::{Report, Verdict, criteria, finding, grade};
use crate::support::text::escape_line;

/// Later findings get a sentence and their command, to keep the report short.
const SHOWN_IN_FULL: usize = 3;

pub fn render(report: &Report) -> String {
    let grade = report.grade.as_ref().map(|it| {
        format!("{}\n{}", verdict(report), grade::render(it, &report.words))
    });
    [
        grade.unwrap_or_default(),
        findings(report),
        notes(report),
        verdict(report),
    ]
    .concat()
}

pub fn findings(report: &Report) -> String {
    let render = |(index, it)| match index < SHOWN_IN_FULL {
        true => finding::render(it, report) + "\n",
        false => finding::render_briefly(it, report) + "\n",
    };
    report.judgement.findings.iter().enumerate().map(render).collect()
}

pub fn notes(Report { judgement, words, .. }: &Report) -> String {
    let label = words.say(Caption::NoteWord) + " ";
    let note = |it| paragraph(&label, NOTE, &words.of(it), Style::new());
    judgement.notes.iter().map(note).collect()
}

fn verdict(report: &Report) -> String {
    let Report { judgement, words, .. } = report;
    let name = escape_line(&report.assignment);
    if let Some(grade) = &report.grade {
        let score = criteria::score(grade, words);
        return paint(STRONG, format!("{name}: {score}")) + "\n";
    }
    let cases = judgement.cases.len();
    let is_complete = judgement.is_complete;
    let failed = paint(BAD, words.say(Caption::FailWord));
    let (word, rest) = match report.verdict() {
        // Its message is on standard error.
        Verdict::Error => return String::new(),
        Verdict::Pass => (
            paint(GOOD, words.say(Caption::PassWord)),
            Caption::NoneFailed { cases, is_complete },
        ),
        Verdict::Fail if cases == 0 => (failed, Caption::NotBuilt),
        Verdict::Fail => (
            failed,
            Caption::ToMend {
                things: judgement.findings.len(),
                failed: judgement.failed_cases().count(),
                cases,
                is_complete,
            },
        ),
    };
    format!("{word} {name}: {}\n", words.say(rest))
}
