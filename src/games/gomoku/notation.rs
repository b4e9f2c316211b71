//! Moves as text.

use crate::dialogue::model::Input;
use crate::games::grid::{Cell, Shape};

/// As the player types it: row, then column.
pub fn typed(cell: Cell) -> String {
    format!("{} {}", cell.row + 1, cell.column + 1)
}

/// A cell in words.
pub fn place(cell: Cell) -> String {
    format!("row {}, column {}", cell.row + 1, cell.column + 1)
}

/// The lines that set the size and make the moves.
pub fn input(shape: Shape, moves: &[Cell]) -> Input {
    let size = [shape.height, shape.width].map(|side| side.to_string());
    size.into_iter().chain(moves.iter().copied().map(typed)).collect()
}
