//! The games that a program is judged on.

use std::sync::OnceLock;

use crate::model::{Model, Scenario};
use crate::transcript::Transcript;

pub enum Case {
    Recorded {
        name: String,
        transcript: Transcript,
    },
    /// Its transcript is worked out once, for a whole class.
    Generated(Scenario, OnceLock<Option<Transcript>>),
}

impl Case {
    pub fn generated(scenario: Scenario) -> Case {
        Case::Generated(scenario, OnceLock::new())
    }

    pub fn name(&self) -> &str {
        match self {
            Case::Recorded { name, .. }
            | Case::Generated(Scenario { name, .. }, _) => name,
        }
    }

    pub fn is_recorded(&self) -> bool {
        matches!(self, Case::Recorded { .. })
    }

    /// The whole game. `None` for a generated one that the course leaves
    /// open, which is never played.
    pub fn transcript(&self, model: Option<&dyn Model>) -> Option<&Transcript> {
        match self {
            Case::Recorded { transcript, .. } => Some(transcript),
            Case::Generated(Scenario { input, .. }, known) => known
                .get_or_init(|| Some(model?.transcript(&model?.finish(input)?)))
                .as_ref(),
        }
    }
}
