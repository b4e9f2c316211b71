//! The games that a program is judged on.

use std::borrow::Cow;

use crate::model::{Model, Scenario};
use crate::transcript::Transcript;

pub enum Case {
    Recorded { name: String, transcript: Transcript },
    Generated(Scenario),
}

impl Case {
    pub fn name(&self) -> &str {
        match self {
            Case::Recorded { name, .. }
            | Case::Generated(Scenario { name, .. }) => name,
        }
    }

    pub fn is_recorded(&self) -> bool {
        matches!(self, Case::Recorded { .. })
    }

    /// The whole game. `None` for a generated one that the course leaves
    /// open, which is never played.
    pub fn transcript(
        &self,
        model: Option<&dyn Model>,
    ) -> Option<Cow<'_, Transcript>> {
        match self {
            Case::Recorded { transcript, .. } => {
                Some(Cow::Borrowed(transcript))
            }
            Case::Generated(Scenario { input, .. }) => {
                Some(Cow::Owned(model?.transcript(&model?.finish(input)?)))
            }
        }
    }
}
