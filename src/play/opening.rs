//! Which game comes onto the board.

use std::path::PathBuf;

use super::error::{PlayError, Result};
use super::game::{Game, Setup};
use super::kept::KeptGames;
use super::saved;

pub enum Opening {
    NewGame,
    LastGame,
    /// One of the kept games, from a menu.
    Earlier(PathBuf),
    /// A file of the player's own.
    File(PathBuf),
}

impl Opening {
    pub fn game<G: Game>(
        &self,
        setup: &mut G::Setup,
        kept_games: &KeptGames<G>,
    ) -> Result<G> {
        let none_played = || {
            PlayError::Usage(format!(
                "no game of {} has been played yet. Start a new one",
                G::NAME
            ))
        };
        match self {
            Opening::NewGame => setup.start().map_err(PlayError::Usage),
            Opening::LastGame => {
                saved::load(&kept_games.last().ok_or_else(none_played)?)
            }
            Opening::Earlier(path) | Opening::File(path) => saved::load(path),
        }
    }
}

/// What a board that has no menu before it starts with.
pub struct FirstGame<G> {
    pub game: G,
    /// Why it is not the game that the player expects.
    pub news: Option<String>,
}

impl<G: Game> FirstGame<G> {
    pub fn asked(
        opening: &Opening,
        setup: &mut G::Setup,
        kept_games: &KeptGames<G>,
    ) -> Result<FirstGame<G>> {
        Ok(FirstGame { game: opening.game(setup, kept_games)?, news: None })
    }

    /// The last game if it can go on, and otherwise a new one.
    pub fn last_or_new(
        setup: &mut G::Setup,
        kept_games: &KeptGames<G>,
    ) -> Result<FirstGame<G>> {
        let news = match kept_games.last().map(|path| saved::load::<G>(&path)) {
            Some(Ok(game)) if !game.is_over() => {
                return Ok(FirstGame { game, news: None });
            }
            Some(Err(error)) => Some(format!(
                "{error}. That file stays as it is, and this is a new game"
            )),
            Some(Ok(_)) | None => None,
        };
        Ok(FirstGame { game: Opening::NewGame.game(setup, kept_games)?, news })
    }
}
