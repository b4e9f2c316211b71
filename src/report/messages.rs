//! What this module can say. The catalogue has the words.

use serde::Serialize;

use crate::support::message::Catalogued;

/// The words around the findings. A page's own are named in its template.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Caption<'a> {
    PassWord,
    FailWord,
    NoneFailed { cases: usize, is_complete: bool },
    NotBuilt,
    ToMend { things: usize, failed: usize, cases: usize, is_complete: bool },
    NoteWord,
    NotJudgedBecause,
    NoScore,
    NotDecidedHere,
    SummaryNotJudged,
    SummaryPassed,
    SummaryFailed,
    SameCause { case: &'a str, cause: &'a str },
    ToRepeat { cause: &'a str, cases: usize },
    EmptyLine,
    EmptyText,
    NoText,
    JustEnter,
    MoreLines { lines: usize },
    MoreText,
    TypedFirst,
    LinesAsExpected { lines: usize },
    FirstDifference,
    ArgumentsLabel,
    FileLabel { name: &'a str },
    CallsLabel,
    InputLabel,
    UnendedInputLabel,
    PrintedLabel,
    ExpectedLabel,
    GotLabel,
    StderrLabel,
    PlaceLabel,
    Score { points: String, max: String },
    ProvisionalScore { points: String, max: String },
    MendFirst,
    StatusPass,
    StatusFail,
    StatusReview,
    StatusSkipped,
    Minus { points: String },
    UpTo { points: String },
    NoCost,
    NotMet { title: &'a str },
    MoreInHtml { more: usize },
    FeedbackOn { assignment: &'a str },
    WherePointsWent,
    CommentsOnCode,
    WhatGoesWrong,
    AwaitsPerson { titles: &'a str },
    NothingHandedIn,
}

impl Catalogued for Caption<'_> {}
