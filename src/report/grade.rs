//! A grade as text: the score, what to mend first, then each criterion.

use anstyle::Style;

use super::Words;
use super::criteria::{self, status_word, to_mend};
use super::messages::Caption;
use super::style::{BAD, FAINT, GOOD, NOTE, STRONG, WIDTH, paint, paragraph};
use crate::grade::{Evidence, Grade, Mark, Status};
use crate::support::text::{escape_line, shorten};

/// For each criterion; the other formats have all of it.
const EVIDENCE_SHOWN: usize = 4;
pub const INDENT: &str = "        ";

pub fn mend_first(grade: &Grade, words: &Words) -> String {
    let mut text = String::new();
    if let Some(first) = to_mend(grade).first() {
        let reason = first.evidence.first().map(|it| words.evidence(it));
        let id = escape_line(&first.id);
        let what = format!("{} ({id})", reason.unwrap_or_default());
        let label = words.say(Caption::MendFirst) + " ";
        text += &paragraph(&label, BAD, &what, Style::new());
        text.push('\n');
    }
    text
}

pub fn marks(grade: &Grade, words: &Words) -> String {
    String::from_iter(grade.marks.iter().map(|it| mark(it, words))) + "\n"
}

fn mark(mark: &Mark, words: &Words) -> String {
    let mut text = heading(mark, words);
    let shown = mark.evidence.iter().take(EVIDENCE_SHOWN);
    text.extend(shown.map(|it| evidence(it, words)));
    if let more @ 1.. = mark.evidence.len().saturating_sub(EVIDENCE_SHOWN) {
        text += &remark(&words.say(Caption::MoreInHtml { more }));
    }
    text + &explanation(mark, words)
}

fn heading(mark: &Mark, words: &Words) -> String {
    let status = criteria::shown_status(mark);
    let word = status_word(status, words);
    let (label, style, cost_style) = match status {
        Status::Pass => (word, GOOD, FAINT),
        Status::Fail => (word.to_uppercase(), BAD, STRONG),
        Status::Review => (word, NOTE, FAINT),
        Status::Skipped => (word, FAINT, FAINT),
    };
    let all = [Status::Pass, Status::Fail, Status::Review, Status::Skipped];
    let lengths = all.map(|it| status_word(it, words).chars().count());
    let width = lengths.into_iter().max().unwrap_or(0);
    let cost = criteria::cost(mark, words)
        .map(|cost| paint(cost_style, format!("  {}", cost.replace('−', "-"))));
    format!(
        "{} {:18} {}{}\n",
        paint(style, format!("{label:width$}")),
        escape_line(mark.exercise.own(&mark.id).unwrap_or(&mark.id)),
        escape_line(criteria::label(mark, words)),
        cost.unwrap_or_default()
    )
}

pub fn evidence(evidence: &Evidence, words: &Words) -> String {
    let text = words.evidence(evidence);
    let mut text = paragraph(INDENT, Style::new(), &text, Style::new());
    let source =
        evidence.source.iter().map(|line| format!("| {}", line.trim()));
    let spaced = |row: &String| row.replace("", " ").trim().to_owned();
    for line in source.chain(evidence.board.iter().map(spaced)) {
        let line = shorten(&line, WIDTH - INDENT.len() - 2);
        text += &format!("{INDENT}  {}\n", paint(FAINT, line));
    }
    text
}

/// How the evidence comes to the deduction.
pub fn explanation(mark: &Mark, words: &Words) -> String {
    match words.all(&mark.explanation).join(" ") {
        text if text.is_empty() => text,
        text => remark(&text),
    }
}

fn remark(text: &str) -> String {
    paragraph(INDENT, Style::new(), text, FAINT)
}
