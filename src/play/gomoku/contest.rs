//! A game of Gomoku, with who plays it and what has been undone.

use serde::{Deserialize, Serialize};

use crate::games::gomoku::opponent::{self, Choice, Level};
use crate::games::gomoku::rules::{Game, Player, Refusal};
use crate::games::grid::{Cell, Shape};
use crate::play::undo::UndoStack;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Computer {
    pub level: Level,
    pub plays: Player,
}

pub struct Match {
    pub(super) game: Game,
    pub(super) history: UndoStack<Cell>,
    pub(super) computer: Option<Computer>,
    pub(super) seed: u32,
}

impl Match {
    pub(super) fn new(
        shape: Shape,
        computer: Option<Computer>,
        seed: u32,
    ) -> Match {
        Match {
            game: Game::new(shape),
            history: UndoStack::new(),
            computer,
            seed,
        }
    }

    /// `None` once the game is over.
    pub fn choose(&self, level: Level) -> Option<Choice> {
        opponent::choose(&self.game, level, self.seed.into())
    }

    pub(super) fn is_computers(&self, player: Player) -> bool {
        self.computer.is_some_and(|it| it.plays == player)
    }

    pub(super) fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.game.place(cell)?;
        self.history.push(cell);
        Ok(())
    }

    /// Takes back a person's last move, and the computer's answer to it.
    /// Returns that move.
    pub(super) fn undo(&mut self) -> Option<Cell> {
        let moves = self.history.done();
        let last = (0..moves.len())
            .rfind(|&it| !self.is_computers(Player::after(it)))?;
        let cell = moves[last];
        self.go_to(last);
        Some(cell)
    }

    pub(super) fn redo(&mut self) -> Option<Cell> {
        let cell = *self.history.undone().first()?;
        self.go_to(
            self.history.done().len()
                + 1
                + usize::from(self.computer.is_some()),
        );
        Some(cell)
    }

    pub(super) fn go_to(&mut self, done: usize) {
        self.history.go_to(done);
        self.game = Game::new(self.game.board.shape());
        for &cell in self.history.done() {
            self.game.place(cell).expect("it was allowed before");
        }
    }
}
