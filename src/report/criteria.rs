//! A grade's criteria in words, as every report of it shows them.

use std::cmp::Reverse;

use serde::Serialize;

use super::Words;
use super::messages::Caption;
use crate::assignment::Points;
use crate::grade::{Grade, LineComment, Mark, Status};
use crate::support::message::Message;

/// A mark, and what a reader is told of it.
#[derive(Serialize)]
pub struct Told {
    /// With sentences in place of messages.
    #[serde(flatten)]
    pub mark: Mark,
    /// What is wrong, if anything is; else the title.
    pub heading: String,
    /// The same, for where the status stands beside it.
    pub label: String,
    pub status_word: String,
    /// What it costs, or may yet cost.
    pub cost: String,
    pub is_awaited: bool,
    /// Whether a person gave all of the deduction.
    pub is_all_by_person: bool,
}

/// A comment on lines, and its cost in words.
#[derive(Serialize)]
pub struct ToldComment<'a> {
    #[serde(flatten)]
    pub comment: &'a LineComment,
    pub place: String,
    /// Empty if it is free.
    pub price: String,
}

/// With sentences in place of messages, as scripts expect.
pub fn worded(mark: &Mark, words: &Words) -> Mark {
    let mut mark = mark.clone();
    mark.title = Message::Verbatim(words.title(&mark.id, &mark.title));
    let evidence = mark.evidence.iter_mut().map(|it| &mut it.message);
    for message in evidence.chain(&mut mark.explanation) {
        *message = Message::Verbatim(words.of(message));
    }
    mark
}

pub fn told(mark: &Mark, words: &Words) -> Told {
    let is_wrong = mark.status == Status::Fail || mark.deduction > Points::ZERO;
    let title = words.title(&mark.id, &mark.title);
    let failure = words.failure(&mark.id, &mark.title).filter(|_| is_wrong);
    let not_met =
        is_wrong.then(|| words.say(Caption::NotMet { title: &title }));
    // To a reader, `review` would promise a look that nobody will take.
    let status = match mark.status {
        Status::Review if !mark.is_awaited => Status::Skipped,
        status => status,
    };
    Told {
        is_all_by_person: mark.by_person && !mark.has_remainder,
        mark: Mark { status, ..worded(mark, words) },
        heading: failure.clone().or(not_met).unwrap_or(title.clone()),
        label: failure.unwrap_or(title),
        status_word: status_word(status, words),
        cost: cost(mark).map(|it| words.say(it)).unwrap_or_default(),
        is_awaited: mark.is_awaited,
    }
}

fn cost(mark: &Mark) -> Option<Caption<'static>> {
    if mark.deduction > Points::ZERO {
        Some(Caption::Minus { points: mark.deduction.to_string() })
    } else if mark.status == Status::Fail {
        Some(Caption::NoCost)
    } else {
        let may_cost = mark.is_awaited && mark.up_to > Points::ZERO;
        may_cost.then(|| Caption::UpTo { points: mark.up_to.to_string() })
    }
}

pub fn status_word(status: Status, words: &Words) -> String {
    words.say(match status {
        Status::Pass => Caption::StatusPass,
        Status::Fail => Caption::StatusFail,
        Status::Review => Caption::StatusReview,
        Status::Skipped => Caption::StatusSkipped,
    })
}

pub fn score(grade: &Grade, words: &Words) -> String {
    let (points, max) = (grade.score.points, grade.score.max);
    let (points, max) = (points.to_string(), max.to_string());
    words.say(match grade.score.provisional {
        true => Caption::ProvisionalScore { points, max },
        false => Caption::Score { points, max },
    })
}

/// What costs points or is to be mended, the dearest first. Their deductions
/// add up to all that was lost.
pub fn to_mend(grade: &Grade) -> Vec<&Mark> {
    // A failure that another explains is mended with that.
    let is_due = |mark: &&Mark| {
        mark.deduction > Points::ZERO
            || mark.status == Status::Fail && !mark.is_explained
    };
    let mut due: Vec<_> = grade.marks.iter().filter(is_due).collect();
    due.sort_by_key(|mark| Reverse((mark.deduction, mark.gate)));
    due
}

/// In the order of their lines.
pub fn line_comments<'a>(
    grade: &'a Grade,
    words: &Words,
) -> Vec<ToldComment<'a>> {
    let of_criteria = grade.marks.iter().flat_map(|it| &it.line_comments);
    let mut all: Vec<_> = of_criteria.chain(&grade.line_comments).collect();
    all.sort_by_key(|comment| (&comment.file, comment.line));
    let told = |comment: &'a LineComment| {
        let LineComment { file, line, last_line, cost, .. } = comment;
        let price = (*cost > Points::ZERO)
            .then(|| words.say(Caption::Minus { points: cost.to_string() }));
        let place = match line == last_line {
            true => format!("{file}:{line}"),
            false => format!("{file}:{line}–{last_line}"),
        };
        ToldComment { comment, place, price: price.unwrap_or_default() }
    };
    all.into_iter().map(told).collect()
}
