//! The inputs that no open or generated test may have: those of the hidden
//! tests, and those that the teacher skips.

use std::collections::BTreeSet;

use super::{Assignment, NamedTranscript, Origin};
use crate::dialogue::transcript::Given;

#[derive(Default)]
pub struct Withheld {
    /// The likenesses of the inputs.
    hidden: BTreeSet<String>,
    skipped: BTreeSet<String>,
}

impl Withheld {
    pub fn is_empty(&self) -> bool {
        self.hidden.is_empty() && self.skipped.is_empty()
    }

    pub fn has(&self, given: &Given) -> bool {
        self.hides(given) || self.skipped.contains(&given.name())
    }

    pub fn hides(&self, given: &Given) -> bool {
        !self.hidden.is_empty() && self.hidden.contains(&given.likeness())
    }
}

impl Assignment {
    pub fn withheld(&self) -> Withheld {
        let tests = self.transcripts.iter();
        let hidden = tests.filter(|test| test.origin == Origin::Hidden);
        let hidden = hidden.map(|test| test.transcript.given().likeness());
        let skipped = self.skipped().iter().cloned();
        Withheld { hidden: hidden.collect(), skipped: skipped.collect() }
    }

    pub fn skipped(&self) -> &[String] {
        &self.reference().skip
    }

    /// A test that is both hidden and open is hidden. As an example it would
    /// also show in the tests that are made from it.
    pub(super) fn set_aside_copies_of_hidden(&mut self) {
        let withheld = self.withheld();
        let is_copy = |test: &mut NamedTranscript| {
            test.origin != Origin::Hidden
                && withheld.hides(&test.transcript.given())
        };
        self.copies_of_hidden =
            self.transcripts.extract_if(.., is_copy).collect();
    }
}
