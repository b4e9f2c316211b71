//! `gridjudge play`.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};

use super::generate::{random_seed, side};
use super::serve_flags::ServeFlags;
use super::{Status, inform, warn};
use crate::cli::error::{Error, Result};
use crate::games::binairo::rules::Rules;
use crate::games::binairo::solver::{Difficulty, Recipe};
use crate::games::gomoku::opponent::Level;
use crate::games::gomoku::rules::Player;
use crate::games::grid::Shape;
use crate::play::kept::KeptGames;
use crate::play::{
    self, Game, Opening, Playing, Remark, Tone, binairo, gomoku,
};
use crate::support::text::{capitalised, escape};
use crate::web;

const EXAMPLES: &str = "\
Examples:
  gridjudge play binairo                           choose from a menu
  gridjudge play binairo --size 10 --difficulty hard
  gridjudge play binairo --seed 1                  a random board of the course
  gridjudge play gomoku --size 15 --level hard
  gridjudge play gomoku --size 6x5 --two-players
  gridjudge play gomoku --browser                  on a graphical board
  gridjudge play gomoku --resume                   go on with the last game";

/// Play a game on the full screen, or in the browser
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    game: Which,
}

#[derive(Subcommand)]
enum Which {
    /// Fill a board with zeros and ones. With no options, a menu opens
    Binairo {
        #[command(flatten)]
        new: Option<NewBinairo>,
        #[command(flatten)]
        common: Common,
    },
    /// Get five in a line. With no options, a menu opens
    Gomoku {
        #[command(flatten)]
        new: Option<NewGomoku>,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
struct Common {
    /// Go on with a saved game, or without FILE, with the last one played
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,

    /// Play on a graphical board. With no other options, the last game goes
    /// on, if it is unfinished
    #[arg(long)]
    browser: bool,

    #[command(flatten)]
    serving: ServeFlags,
}

#[derive(Args, Default)]
#[group(conflicts_with = "resume")]
struct NewBinairo {
    /// A fresh puzzle with this side: even, and up to 30
    #[arg(long, value_name = "N", value_parser = side)]
    size: Option<usize>,

    /// A fresh puzzle of this difficulty
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,

    /// The course's board for this seed. With --size or --difficulty: the
    /// puzzle that `generate` makes of it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// One of the handout's ten inputs
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(1..=10))]
    #[arg(conflicts_with_all = ["size", "difficulty", "seed", "puzzle"])]
    input: Option<u8>,

    /// A puzzle in any form that `solve` reads
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["size", "difficulty", "seed"])]
    puzzle: Option<String>,

    /// Add the third rule: no two rows alike, and no two columns
    #[arg(long)]
    distinct_lines: bool,
}

#[derive(Args, Default)]
#[group(conflicts_with = "resume")]
struct NewGomoku {
    /// The side, or HEIGHTxWIDTH, from 5 to 15 [default: 15]
    #[arg(long, value_name = "N", value_parser = gomoku::parse_shape)]
    size: Option<Shape>,

    /// How well the computer plays [default: medium]
    #[arg(long)]
    level: Option<Level>,

    /// Let the computer begin
    #[arg(long)]
    second: bool,

    /// Play against another person
    #[arg(long, conflicts_with_all = ["level", "second"])]
    two_players: bool,

    /// Makes the computer's choices among equal moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    match arguments.game {
        Which::Binairo { new, common } => {
            let is_new = new.is_some();
            let setup = new.unwrap_or_default().setup()?;
            start::<binairo::Attempt>(setup, is_new, common)
        }
        Which::Gomoku { new, common } => {
            let is_new = new.is_some();
            let setup = new.unwrap_or_default().setup();
            start::<gomoku::Match>(setup, is_new, common)
        }
    }
}

fn start<G: Game>(
    setup: G::Setup,
    is_new: bool,
    Common { resume, browser, serving }: Common,
) -> Result<Status> {
    if serving.are_given() && !browser {
        return Err(Error::usage(
            "--port and --no-open are for the graphical board. Add --browser",
        ));
    }
    let opening = match resume {
        Some(Some(file)) => Some(Opening::File(file)),
        Some(None) => Some(Opening::last::<G>()?),
        None => is_new.then_some(Opening::NewGame),
    };
    match browser {
        true => in_browser::<G>(setup, opening, &serving),
        false => in_terminal::<G>(setup, opening),
    }
}

fn in_browser<G: Game>(
    mut setup: G::Setup,
    opening: Option<Opening>,
    serving: &ServeFlags,
) -> Result<Status> {
    let (game, news) = match opening {
        Some(opening) => (opening.game::<G>(&mut setup)?, None),
        None => play::last_or_new::<G>(&mut setup)?,
    };
    // Only a game that can be shown becomes the last one.
    let server = serving.listen()?;
    let mut playing = Playing::new(game, KeptGames::of_user());
    if let Some(news) = news {
        warn(&escape(&news));
        playing.remark = Remark::new(Tone::Bad, capitalised(&news) + ".");
    }
    let saving = playing.warning().map(escape);
    let saving =
        saving.as_deref().unwrap_or("Each move is saved as you make it.");
    inform(&format!("{saving} Ctrl-C stops the server."));
    server.serve(web::play::pages(setup, playing))?;
    Ok(Status::Passed)
}

fn in_terminal<G: Game>(
    setup: G::Setup,
    opening: Option<Opening>,
) -> Result<Status> {
    let parting = play::run::<G>(setup, opening)?;
    match parting.kept {
        Some(Ok(())) => inform(&format!(
            "To go on with this game: gridjudge play {} --resume",
            G::NAME
        )),
        Some(Err(error)) => {
            warn(&escape(format!("the game was not kept: {error}")))
        }
        None => {}
    }
    Ok(if parting.was_interrupted {
        Status::Interrupted
    } else {
        Status::Passed
    })
}

impl NewBinairo {
    fn setup(self) -> Result<binairo::Setup> {
        use binairo::Start;
        let mut setup = binairo::Setup::new(random_seed().into());
        let is_fresh = self.size.is_some() || self.difficulty.is_some();
        match (self.puzzle, self.input, self.seed) {
            (Some(text), ..) => {
                (setup.start, setup.text) = (Start::Pasted, text)
            }
            (_, Some(input), _) => {
                (setup.start, setup.input) = (Start::Handout, input)
            }
            (.., Some(seed)) if is_fresh => setup.fresh_seed = seed,
            (.., Some(seed)) => {
                (setup.start, setup.course_seed) =
                    (Start::CourseSeed, seed.to_string())
            }
            _ => {}
        }
        setup.side = self.size.unwrap_or(setup.side);
        setup.rules = Rules::with_third(self.distinct_lines);
        let recipe = Recipe::new(setup.side, setup.rules, self.difficulty);
        setup.difficulty = recipe.map_err(Error::usage)?.difficulty;
        Ok(setup)
    }
}

impl NewGomoku {
    fn setup(self) -> gomoku::Setup {
        let setup = gomoku::Setup::new(self.seed.unwrap_or_else(random_seed));
        gomoku::Setup {
            shape: self.size.unwrap_or(setup.shape),
            level: self.level.or(setup.level).filter(|_| !self.two_players),
            person: if self.second { Player::O } else { Player::X },
            ..setup
        }
    }
}
