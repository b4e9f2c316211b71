//! Solves, rates and makes puzzles of any even size.
//!
//! `known` deduces within a line and `sheet` across a board. `search` guesses
//! where they stop, with the help of `chooser`, `lesson`, `nogoods` and
//! `schedule`.

mod chooser;
mod difficulty;
mod fact;
mod generator;
mod hint;
mod known;
mod lesson;
mod nogoods;
mod schedule;
mod search;
mod sheet;

pub use difficulty::Difficulty;
pub use generator::{Generator, Recipe};
pub use hint::{DeadEnd, Hint, Reason};

use super::rules::{Board, Puzzle};
use search::{Found, Search};
use sheet::Sheet;

/// A line is kept in the bits of one word.
pub const MOST_SIDE: usize = 30;

/// The clashes that a player can be kept waiting for: about half a second on
/// the largest board.
const PATIENCE: u64 = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    Solvable(Board),
    Unsolvable,
    Unknown,
}

impl Puzzle {
    pub fn solutions(&self) -> impl Iterator<Item = Board> + use<> {
        let mut search = Search::new(Sheet::of(self));
        let next = move || {
            (search.advance() == Found::Solution)
                .then(|| search.sheet().to_board())
        };
        std::iter::from_fn(next).fuse()
    }

    /// The number of solutions, or `limit` if there are at least so many.
    pub fn count_solutions(&self, limit: u64) -> u64 {
        let mut search = Search::new(Sheet::of(self));
        (0..limit)
            .find(|_| search.advance() != Found::Solution)
            .unwrap_or(limit)
    }

    /// Whether a short search proves that there is exactly one solution.
    pub fn is_evidently_unique(&self) -> bool {
        let mut search = Search::new(Sheet::of(self)).giving_up_after(PATIENCE);
        search.advance() == Found::Solution && search.advance() == Found::NoMore
    }

    /// Whether there is a solution, as far as a short search can tell.
    pub fn outlook(&self) -> Outlook {
        outlook(Sheet::of(self))
    }
}

fn outlook(sheet: Sheet) -> Outlook {
    let mut search = Search::new(sheet).giving_up_after(PATIENCE);
    match search.advance() {
        Found::Solution => Outlook::Solvable(search.sheet().to_board()),
        Found::NoMore => Outlook::Unsolvable,
        Found::GaveUp => Outlook::Unknown,
    }
}

#[cfg(test)]
mod tests;
