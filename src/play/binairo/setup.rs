//! The ways to start a game of Binairo.

use clap::ValueEnum;

use super::Attempt;
use crate::assignment::Assignment;
use crate::games::binairo::forms::{EMPTY_SIGNS, Malformed, Reader};
use crate::games::binairo::rules::{Board, Puzzle, Rules, SIDE};
use crate::games::binairo::seeds::{Library, is_bad};
use crate::games::binairo::solver::{Difficulty, Generator, MOST_SIDE, Recipe};
use crate::games::grid::Shape;
use crate::play::field::Field;
use crate::play::game;
use crate::play::prompt::LONGEST;
use crate::support::text::quote;

/// Offered in any terminal; larger sides only where they fit.
const USUAL_MOST_SIDE: usize = 14;
const HANDOUT_INPUTS: u8 = 10;
/// The cells of a 4×4 board.
const SHORTEST_PASTE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Fresh,
    CourseSeed,
    Handout,
    Pasted,
}

const STARTS: [(Start, &str); 4] = [
    (Start::Fresh, "a fresh puzzle"),
    (Start::CourseSeed, "a course seed"),
    (Start::Handout, "one of the handout's inputs"),
    (Start::Pasted, "a pasted puzzle"),
];
const RULES: [(Rules, &str); 2] = [
    (Rules::Course, "off, as in the course"),
    (Rules::DistinctLines, "on: no two rows or columns alike"),
];

pub struct Setup {
    pub start: Start,
    pub side: usize,
    /// On a board that is too small for it, the hardest there is.
    pub difficulty: Difficulty,
    pub fresh_seed: u64,
    pub course_seed: String,
    pub input: u8,
    pub text: String,
    pub rules: Rules,
}

impl Setup {
    pub fn new(fresh_seed: u64) -> Setup {
        Setup {
            start: Start::Fresh,
            side: SIDE,
            difficulty: Difficulty::Medium,
            fresh_seed,
            course_seed: String::new(),
            input: 1,
            text: String::new(),
            rules: Rules::Course,
        }
    }

    fn fresh(&mut self) -> Result<Puzzle, String> {
        let Setup { side, rules, .. } = *self;
        let difficulty = self.difficulty.min(Recipe::hardest(side, rules));
        let recipe = Recipe { side, rules, difficulty };
        let puzzle = Generator::new(recipe, self.fresh_seed).next();
        self.fresh_seed = self.fresh_seed.wrapping_add(1);
        puzzle.ok_or_else(|| {
            "found no such puzzle. Try again, or choose a larger size".into()
        })
    }

    fn seed(&self) -> Result<u32, String> {
        let text = self.course_seed.trim();
        text.parse().map_err(|_| {
            format!(
                "{} is not a seed. Type a number from 0 to {}",
                quote(text),
                i32::MAX
            )
        })
    }

    fn pasted(&self) -> Result<Puzzle, String> {
        let (line, read) = read(&self.text).ok_or(
            "there is no puzzle yet. Paste or type one, with / between rows if \
             you like",
        )?;
        read.map_err(|fault| match line {
            1 => fault.in_play(),
            _ => format!("in row {line}, {}", fault.in_play()),
        })
    }
}

fn read(text: &str) -> Option<(usize, Result<Puzzle, Malformed>)> {
    // Terminals paste line breaks as carriage returns.
    Reader::only(&text.replace(['\r', '/'], "\n"))
}

pub fn course_board(seed: u32) -> Result<Board, String> {
    if is_bad(seed) {
        return Err(format!(
            "the course calls {seed} a bad seed. Choose another, such as 1, 4 \
             or 5"
        ));
    }
    Ok(Library::default().board(seed))
}

/// The handout's inputs stand once, in the assignment's transcripts.
fn handout_board(number: u8) -> Result<Board, String> {
    let name = format!("solvable-{number:02}");
    let assignment =
        Assignment::load("binairo".as_ref()).map_err(|it| it.to_string())?;
    let game = assignment.transcripts.iter().find(|it| it.name == name);
    let mut lines = game.into_iter().flat_map(|it| it.transcript.typed());
    lines.find_map(|it| Board::from_input(it).ok()).ok_or(format!(
        "there is no input {number}. Choose one from 1 to {HANDOUT_INPUTS}"
    ))
}

impl game::Setup<Attempt> for Setup {
    fn fields(&mut self, fits: &dyn Fn(Shape) -> bool) -> Vec<Field<'_>> {
        let hardest = Recipe::hardest(self.side, self.rules);
        let id_brings_rule = self.start == Start::Pasted
            && self.pasted().is_ok_and(|it| it.rules == Rules::DistinctLines);
        let details = match self.start {
            Start::Fresh => {
                let sizes = sizes(self.side, fits);
                vec![
                    Field::choice("Size", &mut self.side, sizes),
                    Field::choice(
                        "Difficulty",
                        &mut self.difficulty,
                        levels(hardest),
                    ),
                ]
            }
            Start::CourseSeed => {
                vec![Field::text("Seed", &mut self.course_seed)]
            }
            Start::Handout => {
                let inputs = (1..=HANDOUT_INPUTS).map(|input| (input, input));
                vec![Field::choice("Input", &mut self.input, inputs)]
            }
            Start::Pasted => vec![Field::text("Puzzle", &mut self.text)],
        };
        // An id's rule is for that puzzle alone, so the choice stays as it was.
        let rules = match id_brings_rule {
            true => vec![(self.rules, "on, as the pasted id says")],
            false => RULES.to_vec(),
        };
        let start = Field::choice("From", &mut self.start, STARTS);
        let rules = Field::choice("Third rule", &mut self.rules, rules);
        [start].into_iter().chain(details).chain([rules]).collect()
    }

    fn start(&mut self) -> Result<Attempt, String> {
        let rules = self.rules;
        let (board, seed) = match self.start {
            Start::Fresh => (self.fresh()?.board, None),
            Start::CourseSeed => {
                let seed = self.seed()?;
                (course_board(seed)?, Some(seed))
            }
            Start::Handout => (handout_board(self.input)?, None),
            Start::Pasted => {
                let mut puzzle = self.pasted()?;
                puzzle.rules = puzzle.rules.max(rules);
                return Attempt::new(puzzle, None);
            }
        };
        Attempt::new(Puzzle { board, rules }, seed)
    }

    fn paste(&mut self, text: &str) -> bool {
        self.start = Start::Pasted;
        self.text = text.chars().take(LONGEST).collect();
        true
    }

    /// No game is played by many symbols in a row, with no move between.
    fn looks_pasted(text: &str) -> bool {
        let is_cells = text.contains(['0', '1'])
            && text.chars().all(|sign| {
                "01 \n\"".contains(sign) || EMPTY_SIGNS.contains(&sign)
            });
        is_cells && text.len() >= SHORTEST_PASTE
            || text.contains(':')
                && matches!(
                    read(text),
                    Some((_, Ok(_) | Err(Malformed::Surplus)))
                )
    }
}

fn sizes(chosen: usize, fits: &dyn Fn(Shape) -> bool) -> Vec<(usize, String)> {
    let has_room = |side| side <= USUAL_MOST_SIDE || fits(Shape::square(side));
    (2..=MOST_SIDE)
        .step_by(2)
        .filter(|&side| side == chosen || side > 2 && has_room(side))
        .map(|side| (side, format!("{side}×{side}")))
        .collect()
}

fn levels(hardest: Difficulty) -> Vec<(Difficulty, Difficulty)> {
    let all = Difficulty::value_variants().iter().copied();
    all.filter(|&level| level <= hardest).map(|level| (level, level)).collect()
}
