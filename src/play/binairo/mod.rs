//! Binairo on the full screen.

mod attempt;
mod setup;
mod words;

use serde::{Deserialize, Serialize};

pub use attempt::Attempt;
pub use setup::{Setup, Start};

use super::controls::{Action, Key};
use super::file::GameFile;
use super::game::{Emphasis, Game, Look, Piece, Remark, Tone};
use super::saved;
use crate::games::binairo::rules::{Rules, SHAPE, Symbol};
use crate::games::binairo::{MODEL, forms, playthrough};
use crate::games::grid::{Cell, Shape};
use attempt::Edit;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    puzzle: String,
    #[serde(default)]
    distinct_lines: bool,
    /// The course's seed, if that gave the puzzle.
    seed: Option<u32>,
    #[serde(default)]
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undone: Vec<String>,
}

const fn piece(symbol: Symbol) -> Piece {
    match symbol {
        Symbol::Zero => Piece { symbol: '0', is_first: true },
        Symbol::One => Piece { symbol: '1', is_first: false },
    }
}

impl Game for Attempt {
    const NAME: &str = "binairo";
    const RULES: &str = "Fill the board so that each row and column has as \
        many zeros as ones, and never three alike side by side.";
    const KEYS: &[Key] = &[
        Key::shown("0 1", "fill"),
        Key::shown("Del", "clear"),
        Key::shown("Space", "or click: next"),
    ];
    const LEGEND: &[(Look, &str)] = &[
        (piece(Symbol::One).marked(Emphasis::Given), "given"),
        (piece(Symbol::One).marked(Emphasis::Culprit), "at fault"),
        (Look { piece: None, emphasis: Emphasis::Hinted }, "a hint"),
        (piece(Symbol::One).marked(Emphasis::Evidence), "its reason"),
    ];
    const SYMBOLS: &[Piece] = &[piece(Symbol::Zero), piece(Symbol::One)];

    type Setup = Setup;
    type Saved = Saved;

    fn shape(&self) -> Shape {
        self.start.board.shape()
    }

    fn subtitle(&self) -> String {
        let third_rule = match self.start.rules {
            Rules::Course => "",
            Rules::DistinctLines => ", no two rows or columns alike",
        };
        let seed = self.seed.map(|it| format!(", course seed {it}"));
        let difficulty = self.difficulty.map(|it| format!(", {it}"));
        format!(
            "{0}×{0}{1}{2}{third_rule}",
            self.shape().width,
            seed.unwrap_or_default(),
            difficulty.unwrap_or_default()
        )
    }

    fn look(&self, cell: Cell) -> Look {
        let emphasis =
            if self.is_given(cell) { Emphasis::Given } else { Emphasis::Plain };
        Look { piece: self.now.board[cell].map(piece), emphasis }
    }

    fn status(&self, cursor: Cell) -> Remark {
        words::status(self, cursor)
    }

    fn is_over(&self) -> bool {
        self.now.board.is_full()
    }

    fn has_begun(&self) -> bool {
        !self.history.is_empty()
    }

    fn moves_made(&self) -> usize {
        self.done
    }

    fn first_cursor(&self) -> Cell {
        self.now.board.empty_cells().next().unwrap_or(self.shape().nth(0))
    }

    fn act(&mut self, action: Action, cell: Cell) -> Remark {
        let outcome = match action {
            Action::Undo => return Remark::of_travel(self.undo(), "undo"),
            Action::Redo => return Remark::of_travel(self.redo(), "redo"),
            _ if self.is_over() => Ok(()),
            Action::Hint => return words::advice(self),
            Action::Press => self.cycle(cell, Symbol::Zero),
            Action::OtherPress => self.cycle(cell, Symbol::One),
            Action::Clear => self.play(Edit { cell, symbol: None }),
            Action::Type(digit) => match Symbol::from_digit(digit) {
                None => return Remark::new(Tone::Plain, "Type 0 or 1."),
                symbol => self.play(Edit { cell, symbol }),
            },
        };
        outcome.err().unwrap_or_default()
    }

    fn save(&self) -> Saved {
        let mut moves =
            Vec::from_iter(self.history.iter().map(Edit::to_string));
        let undone = moves.split_off(self.done);
        Saved {
            puzzle: self.start.board.to_line('.'),
            distinct_lines: self.start.rules == Rules::DistinctLines,
            seed: self.seed,
            moves,
            undone,
        }
    }

    fn resume(saved: Saved) -> Result<Attempt, String> {
        let mut start = forms::parse_line(&saved.puzzle)
            .map_err(|it| format!("in `puzzle`, {it}"))?;
        start.rules = start.rules.max(Rules::with_third(saved.distinct_lines));
        let seed = saved.seed.filter(|&seed| {
            setup::course_board(seed).is_ok_and(|it| it == start.board)
        });
        let mut attempt = Attempt::new(start, seed)?;
        saved::replay(&saved.moves, &saved.undone, |text| {
            let edit = Edit::parse(text, attempt.shape())
                .ok_or("is not COLUMN ROW SYMBOL on this board")?;
            attempt.enter(edit).map_err(|_| "is not allowed there".to_owned())
        })?;
        attempt.go_to(saved.moves.len());
        Ok(attempt)
    }

    fn transcript(&self) -> Result<GameFile, String> {
        if self.shape() != SHAPE {
            return Err(
                "Only a 6×6 game has a transcript, as that is the course's \
                 size. You can still save this one."
                    .into(),
            );
        }
        let input =
            playthrough::input(&self.start.board, self.seed, &self.entries());
        let difference = (self.start.rules == Rules::DistinctLines).then_some(
            "The course's game lacks the third rule, and may allow more \
             solutions.",
        );
        Ok(GameFile::transcript::<Self>(&MODEL, input, difference))
    }
}
