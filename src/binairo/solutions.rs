//! Every winning 6×6 board. They are so few that "can this board be solved?"
//! is a scan of the list.

use std::sync::LazyLock;

use super::rules::{Board, Line, SHAPE, SIDE, Symbol};
use crate::grid::Cell;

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
        let is_one = |&cell: &Cell| self[cell] == Some(Symbol::One);
        let ones: u64 = SHAPE.cells().filter(is_one).map(bit).sum();
        ALL.iter().copied().filter(move |it| it.0 & filled == ones)
    }

    pub fn is_solvable(&self) -> bool {
        self.solutions().next().is_some()
    }
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.row * SIDE + cell.column)
}

/// Stacks legal rows, for as long as each column can still become legal.
fn list_all() -> Vec<Solution> {
    let lines = legal_lines();
    let mut stacks = vec![0];
    for row in 0..SIDE {
        let so_far = (2 << row) - 1;
        let can_become_legal = |bits: u64, column: usize| {
            let at = |row: usize| (bits >> (row * SIDE + column) & 1) << row;
            let top: u64 = (0..=row).map(at).sum();
            lines.iter().any(|line| line & so_far == top)
        };
        stacks = stacks
            .iter()
            .flat_map(|bits| {
                lines.iter().map(move |line| bits | line << (row * SIDE))
            })
            .filter(|&bits| (0..SIDE).all(|at| can_become_legal(bits, at)))
            .collect();
    }
    stacks.into_iter().map(Solution).collect()
}

/// The ways to fill one line, as the rules have it.
fn legal_lines() -> Vec<u64> {
    let is_legal = |&bits: &u64| {
        let mut board = Board::empty(SHAPE);
        for cell in Line::Row(0).cells(SIDE) {
            board[cell] = Some(Solution(bits).at(cell));
        }
        board.breaches().next().is_none()
    };
    (0..1 << SIDE).filter(is_legal).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::binairo::seeds::Library;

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
