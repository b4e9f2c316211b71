//! What follows from a name in `skip` that no generated test has.

use super::{Assignment, Reference};
use crate::dialogue::model::Search;
use crate::dialogue::transcript::Given;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnmatchedSkip {
    /// It is mistyped, so the test that it was to take out would be graded.
    Error,
    /// It may be mistyped, or from an earlier release.
    Warning,
    /// Its test need not be among these.
    PassedOver,
}

impl Assignment {
    pub fn unmatched_skip(&self, name: &str, search: Search) -> UnmatchedSkip {
        if self.may_lack_skipped {
            UnmatchedSkip::PassedOver
        } else if self.is_frozen() {
            // Earlier releases froze only what was not skipped.
            match Reference::position_in(name) {
                Some(_) => UnmatchedSkip::PassedOver,
                None => UnmatchedSkip::Error,
            }
        } else if !Given::is_name(name) {
            UnmatchedSkip::Error
        } else if search != Search::DEFAULT {
            UnmatchedSkip::PassedOver
        } else if self.is_game() || self.judges_endings() {
            UnmatchedSkip::Error
        } else {
            // Earlier releases made other tests from examples with no ending.
            UnmatchedSkip::Warning
        }
    }
}
