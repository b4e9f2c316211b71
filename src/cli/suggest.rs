//! `gridjudge suggest`.

use std::path::PathBuf;

use super::{Status, print};
use crate::cli::error::{Error, Result};
use crate::games::gomoku::notation::typed;
use crate::games::gomoku::opponent::Level;
use crate::play::{self, gomoku::Match};

/// Print the computer's next move, as ROW COLUMN, for a saved Gomoku game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge suggest gomoku-game.toml")]
pub struct Arguments {
    /// A game that `gridjudge play gomoku` saved, or one written like it
    file: PathBuf,

    /// How well to play
    #[arg(long, default_value = "hard")]
    level: Level,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let game: Match = play::saved::load(&arguments.file)?;
    let choice = game.choose(arguments.level).ok_or_else(|| {
        Error::usage(
            "the game is over. Take its last move out of the file, or name \
             another game",
        )
    })?;
    print(&(typed(choice.cell) + "\n"))?;
    Ok(Status::Passed)
}
