//! The full-screen games. Each is a [`Game`] on top of its course's rules; the
//! menu, the screen, saving and exporting are shared. `web` shows the same
//! games in a browser.

mod app;
pub mod binairo;
mod board;
pub mod controls;
mod error;
mod export;
pub mod field;
mod game;
pub mod gomoku;
mod input;
mod menu;
mod playing;
mod prompt;
pub mod saved;
mod screen;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod undo;

use std::path::{Path, PathBuf};

pub use error::PlayError;
pub use game::{Game, Remark, Setup, Tone};
pub use playing::Playing;
pub use terminal::restore as restore_terminal;

use app::App;
use error::Result;
use input::Input;
use terminal::Terminal;

/// What is on the screen first.
pub enum Opening {
    Menu,
    NewGame,
    LastGame,
    File(PathBuf),
}

impl Opening {
    /// The menu stands for the game that it would start.
    pub fn game<G: Game>(
        &self,
        setup: &mut G::Setup,
        last_game: Option<&Path>,
    ) -> Result<G> {
        match (self, last_game.filter(|it| it.exists())) {
            (Opening::Menu | Opening::NewGame, _) => {
                setup.start().map_err(PlayError::Usage)
            }
            (Opening::File(path), _) => saved::load(path),
            (Opening::LastGame, Some(path)) => saved::load(path),
            (Opening::LastGame, None) => Err(PlayError::Usage(format!(
                "no game of {} has been played yet. Start a new one",
                G::NAME
            ))),
        }
    }
}

#[derive(Default)]
pub struct Parting {
    pub was_interrupted: bool,
    /// How keeping the game went, if there is one to go on with.
    pub kept: Option<Result<()>>,
}

pub fn run<G: Game>(setup: G::Setup, opening: Opening) -> Result<Parting> {
    // A game that cannot start says so on the ordinary screen.
    let mut app = App::<G>::new(setup, saved::last_game(G::NAME));
    app.open(opening)?;
    terminal::require(G::NAME)?;
    let lost = |cause| {
        PlayError::Usage(format!(
            "cannot use the terminal: {cause}. Try another"
        ))
    };
    let mut terminal = Terminal::enter().map_err(lost)?;
    let mut input = Input::new(G::Setup::looks_pasted).map_err(lost)?;
    while !app.has_ended() {
        terminal.draw(|frame| app.draw(frame)).map_err(lost)?;
        if !app.work() {
            app.handle(input.next().map_err(lost)?);
        }
    }
    Ok(app.part())
}
