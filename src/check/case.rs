//! The tests that a program is judged on.

use std::sync::OnceLock;

use crate::assignment::{NamedTranscript, Origin};
use crate::dialogue::model::{Model, Scenario};
use crate::dialogue::transcript::{Given, TestKind, Transcript};

pub enum Case {
    Recorded(NamedTranscript),
    /// Its transcript is worked out once, for a whole class.
    Generated(Scenario, OnceLock<Option<Transcript>>),
}

impl Case {
    pub fn generated(scenario: Scenario) -> Case {
        Case::Generated(scenario, OnceLock::new())
    }

    pub fn name(&self) -> &str {
        match self {
            Case::Recorded(NamedTranscript { name, .. })
            | Case::Generated(Scenario { name, .. }, _) => name,
        }
    }

    pub fn is_recorded(&self) -> bool {
        matches!(self, Case::Recorded(it) if it.origin != Origin::Generated)
    }

    pub fn kind(&self) -> TestKind {
        match self {
            Case::Recorded(it) => it.transcript.kind(),
            Case::Generated(..) => TestKind::Console,
        }
    }

    pub fn is_generated_as(&self, name: &str) -> bool {
        !self.is_recorded() && self.name() == name
    }

    pub fn is_hidden(&self) -> bool {
        matches!(self, Case::Recorded(it) if it.origin == Origin::Hidden)
    }

    /// The whole test. `None` for a generated one that the course leaves
    /// open, which is never run.
    pub fn transcript(&self, model: Option<&dyn Model>) -> Option<&Transcript> {
        match self {
            Case::Recorded(it) => Some(&it.transcript),
            Case::Generated(Scenario { input, .. }, known) => known
                .get_or_init(|| model?.whole_test(&Given::lines(input)))
                .as_ref(),
        }
    }
}
