//! Boards and moves as text.

use std::fmt;

use super::rules::{Board, Line, Move, SHAPE, SIDE, Symbol};
use crate::games::grid::Cell;

/// Why an `Input:` line is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadInput {
    Size(usize),
    Character(char),
}

/// The cells, and one character of any kind at each end.
pub const INPUT_LENGTH: usize = SIDE * SIDE + 2;

/// A cell as the player types it: column, then row.
pub fn typed(cell: Cell) -> String {
    format!("{} {}", cell.column + 1, cell.row + 1)
}

/// A cell as the dialogue counts it, column first.
pub fn place(cell: Cell) -> String {
    format!("column {}, row {}", cell.column + 1, cell.row + 1)
}

impl Symbol {
    pub fn plural(self) -> &'static str {
        match self {
            Symbol::Zero => "zeros",
            Symbol::One => "ones",
        }
    }

    pub fn from_digit(digit: char) -> Option<Symbol> {
        match digit {
            '0' => Some(Symbol::Zero),
            '1' => Some(Symbol::One),
            _ => None,
        }
    }
}

impl From<Symbol> for char {
    fn from(symbol: Symbol) -> char {
        match symbol {
            Symbol::Zero => '0',
            Symbol::One => '1',
        }
    }
}

/// As the player types it: column, row, symbol.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", typed(self.cell), char::from(self.symbol))
    }
}

/// The first character between the line's ends that is no cell.
pub fn stray_character(line: &str) -> Option<char> {
    let mut inner = line.chars();
    inner.next();
    inner.next_back();
    inner.find(|&it| it != ' ' && Symbol::from_digit(it).is_none())
}

impl Board {
    pub fn from_input(line: &str) -> Result<Board, BadInput> {
        let length = line.chars().count();
        if length != INPUT_LENGTH {
            return Err(BadInput::Size(length));
        }
        if let Some(stray) = stray_character(line) {
            return Err(BadInput::Character(stray));
        }
        let mut cells = line.chars().skip(1);
        Ok(Board::from_fn(SHAPE, |_| Symbol::from_digit(cells.next()?)))
    }

    pub fn to_input(&self) -> String {
        format!("\"{}\"", self.to_line(' '))
    }

    /// The cells row by row, with `empty` for an empty one.
    pub fn to_line(&self, empty: char) -> String {
        let cells = self.shape().cells();
        cells.map(|cell| self[cell].map_or(empty, char::from)).collect()
    }

    /// The course's picture of its 6×6 board.
    pub fn to_picture(&self) -> String {
        const FRAME: &str = "===================\n";
        let mut text = FRAME.to_owned();
        text += "|   | 1 2 3 4 5 6 |\n-------------------\n";
        for (row, label) in ('1'..).take(SIDE).enumerate() {
            text.extend(['|', ' ', label, ' ', '|', ' ']);
            for cell in Line::Row(row).cells(SIDE) {
                text.extend([self[cell].map_or(' ', char::from), ' ']);
            }
            text += "|\n";
        }
        text + FRAME
    }
}
