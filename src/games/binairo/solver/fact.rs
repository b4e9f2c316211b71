//! Moves and lines, packed small: the search keeps millions of them.

use crate::games::binairo::rules::{Line, Move, Symbol};
use crate::games::grid::Cell;

/// The bits of a row number or a column number.
const BITS: usize = 5;
const STRIDE: usize = 1 << BITS;

/// That a cell holds a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact(u16);

impl Fact {
    pub const COUNT: usize = 2 * STRIDE * STRIDE;
    pub fn new(cell: Cell, symbol: Symbol) -> Fact {
        Fact((Fact::place_of(cell) << 1 | symbol as usize) as u16)
    }

    /// How long a table by [`Fact::place`] must be.
    pub fn places(side: usize) -> usize {
        side * STRIDE
    }

    pub fn place_of(cell: Cell) -> usize {
        cell.row << BITS | cell.column
    }

    /// An index that the fact shares with its opposite.
    pub fn place(self) -> usize {
        self.index() >> 1
    }

    /// An index below [`Fact::COUNT`], visibly so, which saves bounds checks.
    pub fn index(self) -> usize {
        usize::from(self.0) % Fact::COUNT
    }

    pub fn cell(self) -> Cell {
        Cell { row: self.place() / STRIDE, column: self.place() % STRIDE }
    }

    pub fn symbol(self) -> Symbol {
        Symbol::BOTH[self.index() & 1]
    }

    pub fn opposite(self) -> Fact {
        Fact(self.0 ^ 1)
    }

    pub fn to_move(self) -> Move {
        Move { cell: self.cell(), symbol: self.symbol() }
    }
}

/// A row or a column as a number below [`Slot::COUNT`], so that a set of lines
/// is one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const COUNT: usize = 2 * STRIDE;

    pub fn of(line: Line) -> Slot {
        match line {
            Line::Row(row) => Slot(row as u8),
            Line::Column(column) => Slot((STRIDE + column) as u8),
        }
    }

    /// Removes the first line of a set.
    pub fn take_from(set: &mut u64) -> Option<Slot> {
        let first = (*set != 0).then(|| Slot(set.trailing_zeros() as u8));
        *set &= set.wrapping_sub(1);
        first
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Slot::COUNT
    }

    pub fn line(self) -> Line {
        match self.index().checked_sub(STRIDE) {
            None => Line::Row(self.index()),
            Some(column) => Line::Column(column),
        }
    }

    /// The other rows, or the other columns.
    pub fn parallels(self, side: usize) -> impl Iterator<Item = Slot> {
        let first = self.0 & STRIDE as u8;
        (first..first + side as u8).map(Slot).filter(move |&it| it != self)
    }

    pub fn fact(self, position: usize, symbol: Symbol) -> Fact {
        Fact::new(self.line().cell(position), symbol)
    }
}
