//! A game in progress, wherever it is shown. Each move is kept on disk.

use std::path::PathBuf;

use super::controls::Action;
use super::error::{PlayError, Result};
use super::game::{Game, Look, Remark, Tone};
use super::saved;
use crate::games::grid::Cell;

pub struct Playing<G> {
    pub game: G,
    pub cursor: Cell,
    pub remark: Remark,
    last_game: Option<PathBuf>,
    kept: Option<Result<()>>,
}

impl<G: Game> Playing<G> {
    pub fn new(game: G, last_game: Option<PathBuf>) -> Playing<G> {
        let remark = if game.has_begun() || game.is_over() {
            Remark::default()
        } else {
            Remark::new(Tone::Plain, G::RULES)
        };
        let cursor = game.first_cursor();
        Playing { game, cursor, remark, last_game, kept: None }
    }

    /// How keeping the game went, if there is one to go on with.
    pub fn kept(self) -> Option<Result<()>> {
        self.kept.filter(|_| !self.game.is_over())
    }

    pub fn look(&self, cell: Cell) -> Look {
        self.remark.dress(cell, self.game.look(cell))
    }

    pub fn let_computer_move(&mut self) -> bool {
        let has_moved = self.game.let_computer_move();
        if has_moved {
            self.keep();
        }
        has_moved
    }

    pub fn step(&mut self, down: i64, right: i64) {
        let moved = |at: usize, by: i64, length: usize| {
            (at as i64 + by).clamp(0, length as i64 - 1) as usize
        };
        let shape = self.game.shape();
        self.cursor = Cell {
            row: moved(self.cursor.row, down, shape.height),
            column: moved(self.cursor.column, right, shape.width),
        };
    }

    pub fn act(&mut self, action: Action) {
        let before = self.game.save();
        self.remark = self.game.act(action, self.cursor);
        self.cursor = self.remark.cursor.unwrap_or(self.cursor);
        if self.game.save() != before {
            self.keep();
        }
    }

    /// So that no way of ending loses the game. One that has only been looked
    /// at does not replace the last.
    fn keep(&mut self) {
        if !self.game.has_begun() {
            return;
        }
        let homeless = || {
            PlayError::Usage(
                "there is no home folder. Set XDG_STATE_HOME".into(),
            )
        };
        let kept = self
            .last_game
            .as_ref()
            .ok_or_else(homeless)
            .and_then(|it| saved::store(&self.game, it));
        if let Err(error) = &kept
            && !matches!(self.kept, Some(Err(_)))
        {
            self.remark = Remark::new(
                Tone::Bad,
                format!(
                    "The game is not kept unless you save it with s: {error}."
                ),
            );
        }
        self.kept = Some(kept);
    }
}
