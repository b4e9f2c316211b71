//! What a page can ask to have changed.

use serde::Deserialize;

use super::comment_edits::{Lines, TypedWords};
use crate::class::marks::entry::Ruling;

/// `seen` is the token of the versions that the page showed.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Change {
    /// The empty criterion is for a comment on the whole.
    Mark {
        record: usize,
        criterion: String,
        #[serde(flatten)]
        typed: TypedVerdict,
    },
    MarkCause {
        cause: String,
        #[serde(flatten)]
        typed: TypedVerdict,
    },
    AddComment {
        #[serde(flatten)]
        lines: Lines,
        #[serde(flatten)]
        typed: TypedWords,
    },
    ReuseComment {
        #[serde(flatten)]
        lines: Lines,
        words: String,
    },
    /// For everybody who has it.
    EditComment {
        words: String,
        seen: String,
        #[serde(flatten)]
        typed: TypedWords,
    },
    RemoveComment {
        record: usize,
        comment: String,
    },
    /// Brings back the one that was removed last.
    RestoreComment {
        record: usize,
    },
    /// Settles whether a comment's rivals are about the same thing as it.
    KeepComment {
        record: usize,
        comment: String,
        with_rivals: bool,
    },
    /// Settles a disagreement for the version that this entry made.
    Choose {
        record: Option<usize>,
        entry: String,
        seen: String,
    },
    Dismiss {
        record: usize,
        hint: String,
        is_dismissed: bool,
    },
    NotePair {
        pair: usize,
        is_read: bool,
    },
    /// On generated tests, for everybody.
    Rule {
        tests: Vec<String>,
        ruling: Ruling,
    },
    /// Says that the marks hold for the upload as it is now.
    Confirm {
        record: usize,
    },
}

#[derive(Deserialize)]
pub struct TypedVerdict {
    #[serde(default)]
    pub(super) deduction: String,
    pub(super) comment: String,
    pub(super) seen: String,
}

impl Change {
    /// The words that have been typed, if it has any.
    pub fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Change::Mark { typed, .. } | Change::MarkCause { typed, .. } => {
                Some(&mut typed.comment)
            }
            Change::AddComment { typed, .. }
            | Change::EditComment { typed, .. } => Some(&mut typed.text),
            _ => None,
        }
    }
}
