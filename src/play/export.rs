//! A game as a transcript of the course's dialogue.

use super::game::{Remark, Tone};
use crate::dialogue::model::{Input, Model};

const EXPORTED: &str = "Exported from `gridjudge play`.";
const PLAYED_ON: &str =
    "The course's game cannot be quit, so made-up moves play it to an end.";
const LEFT_OPEN: &str = "Do not grade with it: the course leaves such a game \
    open, so correct programs may differ.";

/// What is typed to play a game, and the course's program to type it into.
pub struct Playthrough {
    pub model: &'static dyn Model,
    pub input: Input,
    /// How the game differed from the course's, if it did.
    pub difference: Option<&'static str>,
}

impl Playthrough {
    /// The file's text, and what the player should know about it after `news`.
    pub fn to_file(&self, news: &str) -> (String, Remark) {
        let (input, ending) = match self.model.finish(&self.input) {
            Some(input) if input == self.input => (input, None),
            Some(input) => (input, Some(PLAYED_ON)),
            None => (self.input.clone(), Some(LEFT_OPEN)),
        };
        let caveats = self.difference.into_iter().chain(ending);
        let caveat = Vec::from_iter(caveats).join(" ");
        let comment = format!("{EXPORTED}\n{caveat}");
        let tone = if caveat.is_empty() { Tone::Good } else { Tone::Advice };
        let remark = Remark::new(tone, format!("{news} {caveat}"));
        (self.model.transcript(&input).to_file(&comment), remark)
    }
}
