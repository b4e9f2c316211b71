//! A grade as text: the score, what to mend first, then each criterion.

use anstyle::Style;

use super::style::{BAD, FAINT, GOOD, NOTE, STRONG, WIDTH, paint, paragraph};
use crate::grade::{Evidence, Grade, Mark, Status};
use crate::support::text::{escape_line, shorten};

/// For each criterion; the other formats have all of it.
const EVIDENCE_SHOWN: usize = 4;

pub fn score(grade: &Grade) -> String {
    let score = grade.score;
    let rest =
        if score.provisional { ", until a person has looked" } else { "" };
    format!("{} of {} points{rest}", score.points, score.max)
}

/// The failures, the dearest first.
pub fn to_mend(grade: &Grade) -> Vec<&Mark> {
    let mut failed: Vec<_> =
        grade.marks.iter().filter(|it| it.status == Status::Fail).collect();
    // A failure that another explains is mended with that.
    failed.retain(|it| !it.is_explained);
    failed.sort_by_key(|it| std::cmp::Reverse((it.gate, it.deduction)));
    failed
}

pub fn render(grade: &Grade) -> String {
    let mut text = String::new();
    if let Some(first) = to_mend(grade).first() {
        let reason =
            first.evidence.first().map(ToString::to_string).unwrap_or_default();
        let what = format!("{reason} ({})", escape_line(&first.id));
        text += &paragraph("Mend first: ", BAD, &what, Style::new());
        text.push('\n');
    }
    grade.marks.iter().fold(text, |text, it| text + &mark(it)) + "\n"
}

fn mark(mark: &Mark) -> String {
    let (label, style) = match mark.status {
        Status::Pass => ("pass", GOOD),
        Status::Fail => ("FAIL", BAD),
        Status::Review => ("review", NOTE),
        Status::Skipped => ("skipped", FAINT),
    };
    let cost = match mark.status {
        Status::Fail => paint(STRONG, format!("  -{}", mark.deduction)),
        Status::Review => paint(FAINT, format!("  up to -{}", mark.up_to)),
        _ => String::new(),
    };
    let (id, title) = (escape_line(&mark.id), escape_line(&mark.title));
    let mut text = format!(
        "{} {id:18} {title}{cost}\n",
        paint(style, format!("{label:7}"))
    );
    text.extend(mark.evidence.iter().take(EVIDENCE_SHOWN).map(evidence));
    if let more @ 1.. = mark.evidence.len().saturating_sub(EVIDENCE_SHOWN) {
        text += &format!(
            "        {}\n",
            paint(FAINT, format!("({more} more in --format html)"))
        );
    }
    text
}

fn evidence(evidence: &Evidence) -> String {
    const INDENT: &str = "        ";
    let mut text =
        paragraph(INDENT, Style::new(), &evidence.to_string(), Style::new());
    if let Some(source) = &evidence.source {
        let source = shorten(source.trim(), WIDTH - INDENT.len() - 4);
        text += &format!("{INDENT}  {}\n", paint(FAINT, format!("| {source}")));
    }
    text
}
