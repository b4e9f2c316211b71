//! Which game comes onto the board.

use std::path::PathBuf;

use super::error::{PlayError, Result};
use super::game::{Game, Setup};
use super::kept::KeptGames;
use super::saved;

pub enum Opening {
    NewGame,
    /// One of the kept games.
    Earlier(PathBuf),
    /// A file of the player's own.
    File(PathBuf),
}

impl Opening {
    pub fn last<G: Game>() -> Result<Opening> {
        match KeptGames::<G>::of_user().last() {
            Some(path) => Ok(Opening::Earlier(path)),
            None => Err(PlayError::Usage(format!(
                "no game of {} has been played yet. Start a new one",
                G::NAME
            ))),
        }
    }

    pub fn game<G: Game>(&self, setup: &mut G::Setup) -> Result<G> {
        match self {
            Opening::NewGame => setup.start().map_err(PlayError::Usage),
            Opening::Earlier(path) | Opening::File(path) => saved::load(path),
        }
    }
}

/// For a board that has no menu before it: the last game if it can go on, and
/// otherwise a new one. The text says why, if the player would expect the last.
pub fn last_or_new<G: Game>(
    setup: &mut G::Setup,
) -> Result<(G, Option<String>)> {
    let last = KeptGames::<G>::of_user().last();
    let news = match last.map(|path| saved::load::<G>(&path)) {
        Some(Ok(game)) if !game.is_over() => return Ok((game, None)),
        Some(Err(error)) => Some(format!(
            "{error}. That file stays as it is, and this is a new game"
        )),
        Some(Ok(_)) | None => None,
    };
    Ok((Opening::NewGame.game(setup)?, news))
}
