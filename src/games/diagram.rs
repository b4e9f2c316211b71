//! Shows a board beside a diagnosis.

use super::grid::{Cell, Grid};
use crate::dialogue::model::{Diagnosis, Diagram, MarkedCell};

impl Diagnosis {
    /// Adds the board, with the cells that the summary speaks of marked.
    pub fn showing<T: Copy + Into<char>>(
        mut self,
        board: &Grid<T>,
        marked: impl IntoIterator<Item = Cell>,
    ) -> Diagnosis {
        self.diagram = Some(Diagram::new(board, marked));
        self
    }
}

impl Diagram {
    pub fn new<T: Copy + Into<char>>(
        board: &Grid<T>,
        marked: impl IntoIterator<Item = Cell>,
    ) -> Diagram {
        let mark =
            |at: Cell| MarkedCell { row: at.row + 1, column: at.column + 1 };
        Diagram {
            rows: board.rows(),
            marked: marked.into_iter().map(mark).collect(),
        }
    }
}
