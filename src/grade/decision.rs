//! What a person has said about a submission.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Evidence;
use crate::assignment::Points;
use crate::support::text::escape_line;

/// What a person has said about one criterion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    /// `None` leaves the criterion as it was found.
    pub deduction: Option<Points>,
    pub comment: String,
    /// What these cost comes on top of the deduction.
    pub line_comments: Vec<LineComment>,
    /// The keys of the hints that the student is not to see.
    pub dismissed: BTreeSet<String>,
    /// Whether it was made for many students at once, and so settles no doubt
    /// about this one.
    pub is_for_many: bool,
    /// The part of the deduction that no person gave. It is what the mistakes
    /// cost whose causes have no mark.
    pub remainder: Points,
    /// What was found of those, where that is known.
    pub remaining_evidence: Option<Vec<Evidence>>,
}

impl Decision {
    /// Takes nothing off, whatever was found.
    pub fn free() -> Decision {
        Decision { deduction: Some(Points::ZERO), ..Decision::default() }
    }

    pub fn add_comment(&mut self, comment: &str) {
        self.comment = [&self.comment[..], comment].join("\n").trim().into();
    }

    /// A deduction is for all the hints that were left in place, and a
    /// comment's cost only for those on its lines.
    pub fn takes_points_for(&self, hint: &Evidence) -> bool {
        let is_on_it = |comment: &LineComment| {
            let lines = comment.line..=comment.last_line;
            comment.cost > Points::ZERO
                && hint.file == Some(escape_line(&comment.file))
                && hint.line.is_some_and(|line| lines.contains(&line))
        };
        self.deduction > Some(Points::ZERO)
            || self.line_comments.iter().any(is_on_it)
    }

    pub fn cost_of_comments(&self) -> Points {
        self.line_comments.iter().map(|it| it.cost).sum()
    }
}

/// By criterion. The empty id is for a comment on the whole.
pub type Decisions = BTreeMap<String, Decision>;

/// A person's words on some lines of the student's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineComment {
    pub file: String,
    /// The first line, counted from 1.
    pub line: usize,
    pub last_line: usize,
    pub text: String,
    /// Before any cap.
    pub cost: Points,
    /// The text of those lines.
    pub source: Vec<String>,
}
