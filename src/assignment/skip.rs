//! What follows from a name in `skip` that no generated test has.

use super::messages::Warning;
use super::{Assignment, Origin};
use crate::dialogue::transcript::Given;
use crate::support::message::Message;

impl Assignment {
    /// Another release, or other examples, may have made a test of that name.
    /// Any other name is mistyped, and the test that it was to take out would
    /// be graded.
    pub fn may_skip_nothing(&self, name: &str) -> bool {
        self.may_lack_skipped
            || !self.is_game() && (Given::is_name(name) || is_position(name))
    }

    pub(super) fn warnings_of_skips(&self) -> Vec<Message> {
        let has_tests = self.oracle.is_some() || self.is_frozen();
        let is_unmatched = |name: &&String| {
            let mut tests = self.transcripts.iter();
            !tests.any(|it| it.origin == Origin::Generated && it.name == **name)
        };
        if !has_tests || self.may_lack_skipped {
            return Vec::new();
        }
        let names = self.skipped().iter().filter(is_unmatched);
        names.map(|name| Warning::SkipsNothing { name }.into()).collect()
    }
}

/// The first releases stored a test's kind and its place, as in `ties-2`.
fn is_position(name: &str) -> bool {
    name.rsplit_once('-').is_some_and(|(kind, number)| {
        !kind.starts_with("input") && number.parse::<u16>().is_ok()
    })
}
