//! The rules, on a square board of any even size.

use std::fmt;

use crate::games::grid::{Cell, Grid, Shape};

/// The side of the course's board.
pub const SIDE: usize = 6;
pub const SHAPE: Shape = Shape::square(SIDE);

pub type Board = Grid<Symbol>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Zero,
    One,
}

impl Symbol {
    pub const BOTH: [Symbol; 2] = [Symbol::Zero, Symbol::One];

    pub fn other(self) -> Symbol {
        match self {
            Symbol::Zero => Symbol::One,
            Symbol::One => Symbol::Zero,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    pub symbol: Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
    /// No three alike side by side, and as many zeros as ones in each line.
    Course,
    /// Also the third rule: no two rows alike, and no two columns.
    DistinctLines,
}

impl Rules {
    pub fn with_third(distinct_lines: bool) -> Rules {
        if distinct_lines { Rules::DistinctLines } else { Rules::Course }
    }
}

/// A board, and the rules to finish it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    pub rules: Rules,
}

/// A row or a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    pub fn all(side: usize) -> impl Iterator<Item = Line> {
        (0..side).flat_map(|index| [Line::Row(index), Line::Column(index)])
    }

    pub fn through(cell: Cell) -> [Line; 2] {
        [Line::Row(cell.row), Line::Column(cell.column)]
    }

    pub fn cell(self, position: usize) -> Cell {
        match self {
            Line::Row(row) => Cell { row, column: position },
            Line::Column(column) => Cell { row: position, column },
        }
    }

    pub fn cells(self, side: usize) -> impl Iterator<Item = Cell> {
        (0..side).map(move |position| self.cell(position))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Line::Row(row) => write!(out, "row {}", row + 1),
            Line::Column(column) => write!(out, "column {}", column + 1),
        }
    }
}

/// Why a move is refused. Reports are worded from this, never from text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Occupied(Cell),
    ThreeAlike { line: Line, cells: [Cell; 3] },
    TooMany { line: Line, symbol: Symbol },
}

impl Board {
    pub fn side(&self) -> usize {
        self.shape().width
    }

    pub fn after(&self, play: Move) -> Board {
        self.with(play.cell, Some(play.symbol))
    }

    /// The cells of a line that hold the symbol.
    pub fn holding(
        &self,
        line: Line,
        symbol: Symbol,
    ) -> impl Iterator<Item = Cell> {
        line.cells(self.side()).filter(move |&it| self[it] == Some(symbol))
    }

    /// Every way in which the board breaks a rule.
    pub fn breaches(&self) -> impl Iterator<Item = Refusal> {
        Line::all(self.side()).flat_map(|line| self.breaches_in(line))
    }

    /// Every reason to refuse the move on a board that keeps the rules.
    pub fn refusals(&self, play: Move) -> Vec<Refusal> {
        let after = self.after(play);
        let occupied = self[play.cell].map(|_| Refusal::Occupied(play.cell));
        let lines = Line::through(play.cell).into_iter();
        let breaches = lines.flat_map(|line| after.breaches_in(line));
        occupied.into_iter().chain(breaches).collect()
    }

    pub fn allows(&self, play: Move) -> bool {
        self.refusals(play).is_empty()
    }

    /// Two full lines that are alike. The course allows them; the classic
    /// game's third rule does not.
    pub fn repeated_lines(&self) -> Option<[Line; 2]> {
        self.all_repeated_lines().next()
    }

    fn all_repeated_lines(&self) -> impl Iterator<Item = [Line; 2]> {
        let side = self.side();
        let alike = move |[one, other]: &[Line; 2]| {
            let mut pairs = one.cells(side).zip(other.cells(side));
            pairs.all(|(a, b)| self[a].is_some() && self[a] == self[b])
        };
        (0..side)
            .flat_map(|second| (0..second).map(move |first| [first, second]))
            .flat_map(|pair| [pair.map(Line::Row), pair.map(Line::Column)])
            .filter(alike)
    }

    fn breaches_in(&self, line: Line) -> impl Iterator<Item = Refusal> {
        let three_alike = (2..self.side())
            .map(move |end| [end - 2, end - 1, end].map(|at| line.cell(at)))
            .find(|cells| {
                let [a, b, c] = cells.map(|cell| self[cell]);
                a.is_some() && a == b && b == c
            })
            .map(|cells| Refusal::ThreeAlike { line, cells });
        let too_many = Symbol::BOTH
            .into_iter()
            .find(|&it| self.holding(line, it).count() > self.side() / 2)
            .map(|symbol| Refusal::TooMany { line, symbol });
        three_alike.into_iter().chain(too_many)
    }
}

/// How a board breaks the rules that it is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    InLine(Refusal),
    Repeated([Line; 2]),
}

impl Puzzle {
    pub fn breaches(&self) -> impl Iterator<Item = Breach> {
        let has_third_rule = self.rules == Rules::DistinctLines;
        let repeated = has_third_rule.then(|| self.board.all_repeated_lines());
        let in_lines = self.board.breaches().map(Breach::InLine);
        in_lines.chain(repeated.into_iter().flatten().map(Breach::Repeated))
    }
}
