//! The report for people.

use anstyle::Style;

use super::style::{BAD, GOOD, NOTE, STRONG, paint, paragraph};
use super::{Report, Verdict, finding, grade};
use crate::support::text::{count, escape_line};

/// Later findings get a sentence and their command, to keep the report short.
const SHOWN_IN_FULL: usize = 3;

pub fn render(report: &Report) -> String {
    let judgement = &report.judgement;
    let mut text = String::new();
    if let Some(it) = &report.grade {
        text = format!("{}\n{}", verdict(report), grade::render(it));
    }
    for (index, it) in judgement.findings.iter().enumerate() {
        text += &match index < SHOWN_IN_FULL {
            true => finding::render(it, report.repeat(it)),
            false => finding::render_briefly(it, report.repeat(it)),
        };
        text.push('\n');
    }
    for note in &judgement.notes {
        text += &paragraph("note: ", NOTE, &note.to_string(), Style::new());
    }
    text + &verdict(report)
}

fn verdict(report: &Report) -> String {
    let judgement = &report.judgement;
    let name = escape_line(&report.assignment);
    let games = count(judgement.cases.len(), "game");
    let rest = if judgement.is_complete { "" } else { " (stopped early)" };
    if let Some(it) = &report.grade {
        return paint(STRONG, format!("{name}: {}", grade::score(it))) + "\n";
    }
    match report.verdict() {
        // Its message is on standard error.
        Verdict::Error => String::new(),
        Verdict::Pass => format!(
            "{} {name}: {games} played, none failed{rest}.\n",
            paint(GOOD, "PASS")
        ),
        Verdict::Fail if judgement.cases.is_empty() => {
            format!("{} {name}: it does not build.\n", paint(BAD, "FAIL"))
        }
        Verdict::Fail => format!(
            "{} {name}: {} to mend; {} of {games} failed{rest}.\n",
            paint(BAD, "FAIL"),
            count(judgement.findings.len(), "thing"),
            judgement.failed_cases().count(),
        ),
    }
}
