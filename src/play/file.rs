//! The files that a player asks for: a saved game, or its transcript in the
//! course's dialogue.

use super::game::Game;
use super::saved;
use crate::dialogue::model::{Input, Model};

const EXPORTED: &str = "Exported from `gridjudge play`.";
const PLAYED_ON: &str =
    "The course's game cannot be quit, so made-up moves play it to an end.";
const LEFT_OPEN: &str = "Do not grade with it: the course leaves such a game \
    open, so correct programs may differ.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Export,
}

pub struct GameFile {
    pub purpose: Purpose,
    pub usual_name: String,
    pub text: String,
    /// What the player should know about it, if anything.
    pub caveat: String,
}

impl GameFile {
    /// The error says why the game has no transcript.
    pub fn of<G: Game>(game: &G, purpose: Purpose) -> Result<GameFile, String> {
        match purpose {
            Purpose::Export => game.transcript(),
            Purpose::Save => Ok(GameFile {
                purpose,
                usual_name: format!("{}-game.toml", G::NAME),
                text: saved::text(game),
                caveat: String::new(),
            }),
        }
    }

    /// Of typing `input` into the course's program. `difference` is how the
    /// game differed from the course's, if it did.
    pub fn transcript<G: Game>(
        model: &dyn Model,
        input: Input,
        difference: Option<&str>,
    ) -> GameFile {
        let (input, ending) = match model.finish(&input) {
            Some(finished) if finished == input => (input, None),
            Some(finished) => (finished, Some(PLAYED_ON)),
            None => (input, Some(LEFT_OPEN)),
        };
        let caveat =
            Vec::from_iter(difference.into_iter().chain(ending)).join(" ");
        let text =
            model.transcript(&input).to_file(&format!("{EXPORTED}\n{caveat}"));
        let usual_name = format!("{}-game.txt", G::NAME);
        GameFile { purpose: Purpose::Export, usual_name, text, caveat }
    }
}
