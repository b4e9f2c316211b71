//! What this module can say. `report/messages.ftl` has the words.

use serde::Serialize;

use crate::support::message::Catalogued;

/// What the teacher should know about generated games.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Warning<'a> {
    DroppedInputs { inputs: usize, trouble: &'a str, place: &'a str },
    UnmetPrompt { prompt: &'a str },
}

impl Catalogued for Warning<'_> {}
