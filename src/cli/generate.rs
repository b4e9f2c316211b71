//! `gridjudge generate`.

use std::path::{Path, PathBuf};

use super::{Status, Stream, inform, warn};
use crate::cli::error::{Error, Result};
use crate::dialogue::model::Model;
use crate::games::binairo::MODEL;
use crate::games::binairo::forms::{self, Form};
use crate::games::binairo::playthrough::{moves_to, played};
use crate::games::binairo::rules::{Puzzle, Rules, SIDE};
use crate::games::binairo::solver::{Difficulty, Generator, Recipe};
use crate::support::save;
use crate::support::text::{count, printable};

const MOST_PUZZLES: i64 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  gridjudge generate --size 14 --number 5 --seed 1 --difficulty hard
  gridjudge generate --number 10 --seed 2027 --output course
  gridjudge generate --number 10 --seed 2027 --transcripts autumn/transcripts";

/// Make Binairo puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The side of the board: even, and up to 30
    #[arg(long, value_name = "N", default_value_t = SIDE, value_parser = side)]
    size: usize,

    /// How many puzzles; all are different
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=MOST_PUZZLES))]
    number: u32,

    /// The same seed gives the same puzzles everywhere [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The hardest deduction that each puzzle needs [default: medium, where the
    /// size allows]
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,

    /// Add the third rule: no two rows alike, and no two columns
    #[arg(long)]
    distinct_lines: bool,

    /// The form of the puzzles
    #[arg(long, value_name = "FORM", default_value = "line")]
    output: Form,

    /// Also save each 6×6 puzzle, played to its solution, as a transcript
    #[arg(long, value_name = "DIR", conflicts_with = "distinct_lines")]
    transcripts: Option<PathBuf>,
}

/// Reads `14`, or `14x14`.
pub fn side(text: &str) -> Result<usize, String> {
    let square =
        text.split_once(['x', '×']).filter(|(one, other)| one == other);
    let side = square
        .map_or(text, |it| it.0)
        .parse()
        .map_err(|_| "use an even number, such as 6")?;
    forms::check_side(side).map_err(|it| it.to_string())
}

/// Short enough to type again.
pub fn random_seed() -> u32 {
    getrandom::u32().expect("the system has random numbers") % 1_000_000
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let recipe = arguments.recipe()?;
    if let Some(loss) = arguments.output.loss(recipe.rules) {
        warn(loss);
    }
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = random_seed();
        inform(&format!("Using --seed {seed}."));
        seed.into()
    });
    let (mut puzzles, mut out) =
        (Generator::new(recipe, seed), Stream::default());
    for number in 1..=arguments.number {
        let puzzle =
            puzzles.next().ok_or_else(|| exhausted(recipe, number - 1))?;
        out.write(&arguments.output.write(&puzzle))?;
        match &arguments.transcripts {
            Some(folder) => save_transcript(
                folder,
                &format!("{}-{seed}-{number:02}", recipe.difficulty),
                &puzzle,
            )?,
            None if !out.is_read() => break,
            None => {}
        }
    }
    if let Some(folder) = &arguments.transcripts {
        let saved = count(arguments.number as usize, "transcript");
        inform(&format!(
            "Saved {saved} in {}.",
            printable(&folder.to_string_lossy())
        ));
    }
    Ok(Status::Passed)
}

impl Arguments {
    fn recipe(&self) -> Result<Recipe> {
        let form =
            if self.transcripts.is_some() { Form::Course } else { self.output };
        form.check_side(self.size).map_err(Error::usage)?;
        let rules = Rules::with_third(self.distinct_lines);
        Recipe::new(self.size, rules, self.difficulty).map_err(Error::usage)
    }
}

fn exhausted(Recipe { side, difficulty, .. }: Recipe, found: u32) -> Error {
    Error::Usage(format!(
        "found only {found} different {difficulty} puzzles of {side}×{side}. \
         Ask for fewer, or for a larger size"
    ))
}

/// The name holds all that decides the content, so nothing else is replaced.
fn save_transcript(folder: &Path, name: &str, puzzle: &Puzzle) -> Result<()> {
    let start = &puzzle.board;
    let solution = puzzle.solutions().next().expect("it was made of one");
    let input = played(start, moves_to(start, &solution));
    let comment = "A generated input, played to its only solution.";
    let text = MODEL.transcript(&input).to_file(comment);
    Ok(save::file(&folder.join(format!("solvable-{name}.txt")), text)?)
}
