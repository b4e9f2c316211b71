//! Every winning 6×6 board. They are so few that "can this board be solved?"
//! is a scan of the list.

use std::sync::LazyLock;

use super::rules::{Board, Puzzle, Rules, SHAPE, SIDE, Symbol};
use crate::games::grid::Cell;

/// A full board: a bit for each cell, set where it holds a one.
#[derive(Clone, Copy)]
pub struct Solution(u64);

static ALL: LazyLock<Vec<Solution>> = LazyLock::new(list_all);

impl Solution {
    pub fn all() -> &'static [Solution] {
        &ALL
    }

    pub fn at(self, cell: Cell) -> Symbol {
        if self.0 & bit(cell) == 0 { Symbol::Zero } else { Symbol::One }
    }

    pub fn to_board(self) -> Board {
        Board::from_fn(SHAPE, |cell| Some(self.at(cell)))
    }
}

impl Board {
    pub fn solutions(&self) -> impl Iterator<Item = Solution> {
        let filled: u64 = self.filled_cells().map(bit).sum();
        let ones = self.ones();
        ALL.iter().copied().filter(move |it| it.0 & filled == ones)
    }

    fn ones(&self) -> u64 {
        let is_one = |&cell: &Cell| self[cell] == Some(Symbol::One);
        SHAPE.cells().filter(is_one).map(bit).sum()
    }

    pub fn is_solvable(&self) -> bool {
        self.solutions().next().is_some()
    }
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.row * SIDE + cell.column)
}

/// The judge's games are picked by their place in this list, so its order is
/// fixed here, and not left to the solver.
fn list_all() -> Vec<Solution> {
    let empty = Puzzle { board: Board::empty(SHAPE), rules: Rules::Course };
    let mut all: Vec<_> =
        empty.solutions().map(|it| Solution(it.ones())).collect();
    let row =
        |it: &Solution, row: usize| it.0 >> (row * SIDE) & ((1 << SIDE) - 1);
    all.sort_by_cached_key(|solution| {
        std::array::from_fn::<_, SIDE, _>(|at| row(solution, at))
    });
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::binairo::seeds::Library;

    fn distinct(solution: &Solution) -> bool {
        solution.to_board().repeated_lines().is_none()
    }

    #[test]
    fn counts_match_the_published_ones() {
        assert_eq!(ALL.len(), 11_222);
        assert_eq!(ALL.iter().copied().filter(distinct).count(), 4_140);
        assert!(ALL.iter().all(|it| it.to_board().breaches().count() == 0));
    }

    #[test]
    fn the_solvable_seeds_are_the_known_ones() {
        let first = Library::Gnu.board(1);
        assert_eq!(first.solutions().count(), 13);
        assert_eq!(first.solutions().filter(distinct).count(), 6);
        let solvable: Vec<u32> = (1..=50)
            .filter(|&seed| Library::Gnu.board(seed).is_solvable())
            .collect();
        let known = [
            1, 4, 5, 6, 7, 10, 14, 15, 18, 24, 25, 27, 28, 30, 33, 35, 36, 38,
            39, 45, 47, 48, 49, 50,
        ];
        assert_eq!(solvable, known);
    }
}
