//! A grade's criteria in words, as every report of it shows them.

use std::cmp::Reverse;

use minijinja::{Value, context};
use serde::Serialize;

use super::Words;
use super::messages::Caption;
use super::pages::value;
use crate::assignment::Points;
use crate::grade::{Grade, LineComment, Mark, Status};
use crate::support::message::Message;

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

/// A mark, and what a page tells of it.
pub fn told(mark: &Mark, words: &Words) -> Value {
    let status = shown_status(mark);
    context! {
        heading => heading(mark, words),
        label => label(mark, words),
        status_word => status_word(status, words),
        cost => cost(mark, words).unwrap_or_default(),
        is_awaited => mark.is_awaited,
        is_all_by_person => mark.by_person && !mark.has_remainder,
        ..value(Mark { status, ..worded(mark, words) })
    }
}

/// What is wrong, if anything is; else the title.
pub fn heading(mark: &Mark, words: &Words) -> String {
    let title = words.title(&mark.id, &mark.title);
    if !mark.has_failed() {
        return title;
    }
    let failure = words.failure(&mark.id, &mark.title);
    failure.unwrap_or_else(|| words.say(Caption::NotMet { title: &title }))
}

/// The heading, for where the status stands beside it.
pub fn label(mark: &Mark, words: &Words) -> String {
    let failure =
        mark.has_failed().then(|| words.failure(&mark.id, &mark.title));
    failure.flatten().unwrap_or_else(|| words.title(&mark.id, &mark.title))
}

/// To a reader, `review` would promise a look that nobody will take.
pub fn shown_status(mark: &Mark) -> Status {
    match mark.status {
        Status::Review if !mark.is_awaited => Status::Skipped,
        status => status,
    }
}

/// What it costs, or may yet cost.
pub fn cost(mark: &Mark, words: &Words) -> Option<String> {
    Some(words.say(if mark.deduction > Points::ZERO {
        Caption::Minus { points: mark.deduction.to_string() }
    } else if mark.status == Status::Fail {
        Caption::NoCost
    } else if mark.is_awaited && mark.up_to > Points::ZERO {
        Caption::UpTo { points: mark.up_to.to_string() }
    } else {
        return None;
    }))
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
