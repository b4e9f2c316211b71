//! The report for people.

mod sheet;

use anstyle::Style;

use super::messages::Caption;
use super::style::{BAD, GOOD, NOTE, STRONG, paint, paragraph};
use super::{Report, Verdict, criteria, finding, grade};
use crate::support::text::escape_line;

/// Later findings get a sentence and their command, to keep the report short.
const SHOWN_IN_FULL: usize = 3;

pub fn render(report: &Report) -> String {
    if report.is_of_a_sheet() {
        return sheet::render(report);
    }
    let grade = report.grade.as_ref().map(|it| {
        let words = &report.words;
        format!(
            "{}\n{}{}",
            verdict(report),
            grade::mend_first(it, words),
            grade::marks(it, words)
        )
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
    let render = |(index, (exercise, it))| match index < SHOWN_IN_FULL {
        true => finding::render(exercise, it, report) + "\n",
        false => finding::render_briefly(exercise, it, report) + "\n",
    };
    report.findings().enumerate().map(render).collect()
}

pub fn notes(report: &Report) -> String {
    let label = report.words.say(Caption::NoteWord) + " ";
    let note = |it| paragraph(&label, NOTE, &report.words.of(it), Style::new());
    report.all_notes().iter().map(note).collect()
}

fn verdict(report: &Report) -> String {
    let words = &report.words;
    let name = escape_line(&report.assignment);
    if let Some(grade) = &report.grade {
        let score = criteria::score(grade, words);
        return paint(STRONG, format!("{name}: {score}")) + "\n";
    }
    let word = match report.verdict() {
        // Its message is on standard error.
        Verdict::Error => return String::new(),
        Verdict::Pass => paint(GOOD, words.say(Caption::PassWord)),
        Verdict::Fail => paint(BAD, words.say(Caption::FailWord)),
    };
    let rest = summary(report);
    format!("{word} {name}: {}\n", words.say(rest))
}

fn summary(report: &Report) -> Caption<'static> {
    let (cases, is_complete) = (report.cases().count(), report.is_complete());
    let failed = report.cases().filter(|(_, case)| !case.causes.is_empty());
    match report.findings().count() {
        0 => Caption::NoneFailed { cases, is_complete },
        _ if cases == 0 => Caption::NotBuilt,
        things => Caption::ToMend {
            things,
            failed: failed.count(),
            cases,
            is_complete,
        },
    }
}
