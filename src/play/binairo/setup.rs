//! The ways to start a game of Binairo.

use super::Attempt;
use crate::assignment::Assignment;
use crate::binairo::forms::Reader;
use crate::binairo::rules::{Board, Puzzle, Rules, SIDE};
use crate::binairo::seeds::{Library, is_bad};
use crate::binairo::solver::{Difficulty, Generator, MOST_SIDE, Recipe};
use crate::grid::Shape;
use crate::play::game;
use crate::play::menu::Field;
use crate::text::quote;

/// Offered in any terminal; larger sides only where they fit.
const USUAL_MOST_SIDE: usize = 14;
const HANDOUT_INPUTS: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Fresh,
    CourseSeed,
    Handout,
    Pasted,
}

#[derive(Clone)]
pub struct Setup {
    pub start: Start,
    pub side: usize,
    pub difficulty: Option<Difficulty>,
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
            difficulty: None,
            fresh_seed,
            course_seed: String::new(),
            input: 1,
            text: String::new(),
            rules: Rules::Course,
        }
    }

    fn fresh(&mut self) -> Result<Puzzle, String> {
        let recipe = Recipe::new(self.side, self.rules, self.difficulty)
            .map_err(|it| it.to_string())?;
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
        // Terminals paste line breaks as carriage returns.
        let read = Reader::first(&self.text.replace(['\r', '/'], "\n"));
        let puzzle = read.ok_or(
            "there is no puzzle yet. Paste or type one, with / between rows if \
             you like",
        )?;
        puzzle.map_err(|it| it.in_play())
    }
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
        use Difficulty::{Easy, Expert, Hard, Medium};
        let hardest = Recipe::hardest(self.side, self.rules);
        let details = match self.start {
            Start::Fresh => {
                let sides = (4..=MOST_SIDE).step_by(2).filter(|&it| {
                    it <= USUAL_MOST_SIDE || fits(Shape::square(it))
                });
                let levels = [Easy, Medium, Hard, Expert]
                    .into_iter()
                    .filter(|&it| it <= hardest);
                let level = self.difficulty.get_or_insert(Medium);
                *level = hardest.min(*level);
                vec![
                    Field::choice("Size", &mut self.side, sides, |it| {
                        format!("{it}×{it}")
                    }),
                    Field::choice("Difficulty", level, levels, |it| {
                        it.to_string()
                    }),
                ]
            }
            Start::CourseSeed => {
                vec![Field::text("Seed", &mut self.course_seed)]
            }
            Start::Handout => vec![Field::choice(
                "Input",
                &mut self.input,
                1..=HANDOUT_INPUTS,
                |it| it.to_string(),
            )],
            Start::Pasted => vec![Field::text("Puzzle", &mut self.text)],
        };
        let starts =
            [Start::Fresh, Start::CourseSeed, Start::Handout, Start::Pasted];
        let start = Field::choice("From", &mut self.start, starts, |it| {
            it.name().into()
        });
        let rules = Field::choice(
            "Third rule",
            &mut self.rules,
            [Rules::Course, Rules::DistinctLines],
            |it| match it {
                Rules::Course => "off, as in the course".into(),
                Rules::DistinctLines => {
                    "on: no two rows or columns alike".into()
                }
            },
        );
        [start].into_iter().chain(details).chain([rules]).collect()
    }

    fn start(&mut self) -> Result<Attempt, String> {
        let rules = self.rules;
        let seed = (self.start == Start::CourseSeed)
            .then(|| self.seed())
            .transpose()?;
        let puzzle = match self.start {
            Start::Fresh => self.fresh()?,
            Start::CourseSeed => {
                Puzzle { board: course_board(self.seed()?)?, rules }
            }
            Start::Handout => {
                Puzzle { board: handout_board(self.input)?, rules }
            }
            Start::Pasted => self.pasted()?,
        };
        Attempt::new(Puzzle { rules: rules.max(puzzle.rules), ..puzzle }, seed)
    }

    fn paste(&mut self, text: &str) -> bool {
        (self.start, self.text) = (
            Start::Pasted,
            text.chars().take(crate::play::prompt::LONGEST).collect(),
        );
        true
    }
}

impl Start {
    fn name(self) -> &'static str {
        match self {
            Start::Fresh => "a fresh puzzle",
            Start::CourseSeed => "a course seed",
            Start::Handout => "one of the handout's inputs",
            Start::Pasted => "a pasted puzzle",
        }
    }
}
