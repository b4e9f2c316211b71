//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::Catalogued;

/// What the teacher should know about generated tests.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Warning<'a> {
    DroppedInputs {
        inputs: usize,
        trouble: &'a str,
        place: &'a str,
    },
    UnmetPrompt {
        prompt: &'a str,
    },
    #[expect(dead_code, reason = "stored results have it, and need its words")]
    NothingRecombined,
    NothingGenerated,
    #[expect(dead_code, reason = "stored results have it, and need its words")]
    SkipsByPosition {
        old: &'a str,
        new: &'a str,
    },
    SecondOpinions {
        solutions: usize,
    },
}

impl Catalogued for Warning<'_> {}
