//! Gomoku on the full screen.

mod contest;
mod setup;
mod words;

use serde::{Deserialize, Serialize};

pub use contest::Match;
pub use setup::{Setup, parse_shape};

use super::controls::{Action, Key};
use super::file::GameFile;
use super::game::{Emphasis, Game, Look, Piece, Remark, Tone};
use super::saved;
use crate::games::gomoku::notation::{self, typed};
use crate::games::gomoku::opponent::Level;
use crate::games::gomoku::rules::{Ending, Player};
use crate::games::gomoku::{COURSE_SIDES, MODEL};
use crate::games::grid::{Cell, Shape};
use contest::Computer;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    height: usize,
    width: usize,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undone: Vec<String>,
    computer: Option<Computer>,
}

const fn piece(player: Player) -> Piece {
    match player {
        Player::X => Piece { symbol: 'X', is_first: true },
        Player::O => Piece { symbol: 'O', is_first: false },
    }
}

impl Game for Match {
    const NAME: &str = "gomoku";
    const RULES: &str = "X and O take turns. The first to get five in a line \
        wins: across, down or diagonally.";
    const KEYS: &[Key] = &[Key::shown("Space", "or click: place")];
    const LEGEND: &[(Look, &str)] = &[
        (piece(Player::X).marked(Emphasis::LastMove), "last move"),
        (piece(Player::X).marked(Emphasis::Winning), "winning line"),
        (Look { piece: None, emphasis: Emphasis::Hinted }, "a hint"),
    ];

    type Setup = Setup;
    type Saved = Saved;

    fn shape(&self) -> Shape {
        self.game.board.shape()
    }

    fn subtitle(&self) -> String {
        let Shape { height, width } = self.shape();
        let against = self
            .computer
            .map(|it| format!("against the computer, {}", it.level));
        format!("{height}×{width}, {}", against.unwrap_or("two players".into()))
    }

    fn look(&self, cell: Cell) -> Look {
        let emphasis = match &self.game.ending {
            Some(Ending::Win { lines, .. })
                if lines.iter().any(|it| it.cells.contains(&cell)) =>
            {
                Emphasis::Winning
            }
            _ if self.game.moves.last() == Some(&cell) => Emphasis::LastMove,
            _ => Emphasis::Plain,
        };
        Look { piece: self.game.board[cell].map(piece), emphasis }
    }

    fn status(&self, _cursor: Cell) -> Remark {
        words::status(self)
    }

    fn is_over(&self) -> bool {
        self.game.ending.is_some()
    }

    fn has_begun(&self) -> bool {
        self.history.len() > usize::from(self.is_computers(Player::X))
    }

    fn moves_made(&self) -> usize {
        self.game.moves.len()
    }

    fn first_cursor(&self) -> Cell {
        let Shape { height, width } = self.shape();
        let centre = Cell { row: height / 2, column: width / 2 };
        self.game.moves.last().copied().unwrap_or(centre)
    }

    fn act(&mut self, action: Action, cursor: Cell) -> Remark {
        match action {
            Action::Undo => Remark::of_travel(self.undo(), "undo"),
            Action::Redo => Remark::of_travel(self.redo(), "redo"),
            _ if self.is_over() => Remark::new(
                Tone::Plain,
                "The game is over. Start a new one, or undo.",
            ),
            Action::Hint => {
                self.choose(Level::Hard).map(words::hint).unwrap_or_default()
            }
            Action::Press => match self.place(cursor) {
                Ok(()) => Remark::default(),
                Err(_) => Remark::new(Tone::Bad, "That cell is taken.")
                    .marking(Emphasis::Culprit, [cursor]),
            },
            // A long touch is one too, and a phone has no keys to name.
            Action::OtherPress => Remark::default(),
            _ => Remark::new(
                Tone::Plain,
                "Space, Enter or a click places a stone.",
            ),
        }
    }

    fn is_computers_turn(&self) -> bool {
        !self.is_over() && self.is_computers(self.game.to_move())
    }

    fn let_computer_move(&mut self) -> Option<Cell> {
        let computer =
            self.computer.filter(|it| it.plays == self.game.to_move())?;
        let cell = self.choose(computer.level)?.cell;
        self.place(cell).ok().map(|()| cell)
    }

    fn save(&self) -> Saved {
        let Shape { height, width } = self.shape();
        let Match { seed, computer, .. } = *self;
        let mut moves = Vec::from_iter(self.history.iter().copied().map(typed));
        let undone = moves.split_off(self.moves_made());
        Saved { height, width, seed, moves, undone, computer }
    }

    fn resume(saved: Saved) -> Result<Match, String> {
        let shape = setup::check_shape(Shape {
            height: saved.height,
            width: saved.width,
        })?;
        let mut game = Match::new(shape, saved.computer, saved.seed);
        saved::replay(&saved.moves, &saved.undone, |text| {
            let words = text.trim().split_once(char::is_whitespace);
            let cell = words
                .and_then(|(row, column)| shape.numbered(row, column.trim()));
            match cell {
                _ if game.is_over() => Err("comes after the end".into()),
                None => Err("is not ROW COLUMN on this board".into()),
                Some(cell) => {
                    game.place(cell).map_err(|_| "is on a taken cell".into())
                }
            }
        })?;
        game.go_to(saved.moves.len());
        Ok(game)
    }

    fn transcript(&self) -> Result<GameFile, String> {
        let shape = self.shape();
        if !COURSE_SIDES.contains(&shape.height)
            || !COURSE_SIDES.contains(&shape.width)
        {
            return Err(
                "Only a game of up to 9×9 has a transcript, as those are the \
                 course's sizes. You can still save this one."
                    .into(),
            );
        }
        let input = notation::input(shape, &self.game.moves);
        Ok(GameFile::transcript::<Self>(&MODEL, input, None))
    }
}
