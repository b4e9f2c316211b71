//! A game of Gomoku, with who plays it and what has been undone.

use serde::{Deserialize, Serialize};

use crate::games::gomoku::opponent::{self, Choice, Level};
use crate::games::gomoku::rules::{Game, Player, Refusal};
use crate::games::grid::{Cell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Computer {
    pub level: Level,
    pub plays: Player,
}

pub struct Match {
    pub(super) game: Game,
    /// The game's moves, and after them those that were undone.
    pub(super) history: Vec<Cell>,
    pub(super) computer: Option<Computer>,
    pub(super) seed: u32,
}

impl Match {
    pub(super) fn new(
        shape: Shape,
        computer: Option<Computer>,
        seed: u32,
    ) -> Match {
        Match { game: Game::new(shape), history: Vec::new(), computer, seed }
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
        self.history.clone_from(&self.game.moves);
        Ok(())
    }

    /// Takes back a person's last move, and the computer's answer to it.
    /// Returns that move.
    pub(super) fn undo(&mut self) -> Option<Cell> {
        let moves = &self.game.moves;
        let last = (0..moves.len())
            .rfind(|&it| !self.is_computers(Player::after(it)))?;
        let cell = moves[last];
        self.go_to(last);
        Some(cell)
    }

    pub(super) fn redo(&mut self) -> Option<Cell> {
        let done = self.game.moves.len();
        let cell = *self.history.get(done)?;
        self.go_to(done + 1 + usize::from(self.computer.is_some()));
        Some(cell)
    }

    /// Undoes or redoes until so many moves stand, or all do.
    pub(super) fn go_to(&mut self, done: usize) {
        self.game = Game::new(self.game.board.shape());
        for &cell in self.history.iter().take(done) {
            self.game.place(cell).expect("it was allowed before");
        }
    }
}
