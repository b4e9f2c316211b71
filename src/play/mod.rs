//! The full-screen games. Each is a [`Game`] on top of its course's rules; the
//! menu, the screen, saving and exporting are shared. `web` shows the same
//! games in a browser.

mod app;
pub mod binairo;
mod board;
pub mod controls;
mod error;
pub mod field;
pub mod file;
mod game;
pub mod gomoku;
mod input;
pub mod kept;
mod menu;
mod opening;
mod playing;
mod prompt;
pub mod saved;
mod screen;
mod table;
mod terminal;
#[cfg(test)]
mod tests;

pub use error::PlayError;
pub use game::{Game, Remark, Setup, Tone};
pub use opening::{Opening, last_or_new};
pub use playing::Playing;
pub use terminal::restore as restore_terminal;

use app::App;
use error::Result;
use input::Input;
use kept::{KeepError, KeptGames};
use terminal::Terminal;

pub struct Parting {
    pub was_interrupted: bool,
    /// How keeping the game went, if there is one to go on with.
    pub kept: Option<Result<(), KeepError>>,
}

/// Without an opening, the menu comes first.
pub fn run<G: Game>(
    mut setup: G::Setup,
    opening: Option<Opening>,
) -> Result<Parting> {
    // A game that cannot start says so on the ordinary screen.
    let first = opening.as_ref().map(|how| how.game(&mut setup)).transpose()?;
    terminal::require(G::NAME)?;
    let mut app = App::<G>::new(setup, KeptGames::of_user());
    if let Some((game, opening)) = first.zip(opening) {
        app.begin(game, opening);
    }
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
