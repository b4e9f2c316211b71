//! The rectangle of cells that both games are played on.

use std::ops::{Index, IndexMut};

/// A place on a board. Both numbers count from 0; players count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// The graphical board sends and gets cells.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    /// The cell with row and column swapped.
    pub fn mirrored(self) -> Cell {
        Cell { row: self.column, column: self.row }
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub height: usize,
    pub width: usize,
}

impl Shape {
    pub const fn square(side: usize) -> Shape {
        Shape { height: side, width: side }
    }

    pub fn area(self) -> usize {
        self.height * self.width
    }

    /// The cell that comes `index` cells after the first, row by row.
    pub fn nth(self, index: usize) -> Cell {
        Cell { row: index / self.width, column: index % self.width }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(move |index| self.nth(index))
    }

    /// The cell at a row and column counted from 0, if it is on the board.
    pub fn cell(self, row: i64, column: i64) -> Option<Cell> {
        let (row, column) = (row.try_into().ok()?, column.try_into().ok()?);
        let cell = Cell { row, column };
        self.contains(cell).then_some(cell)
    }

    /// The cell at a row and column as players write them, from 1.
    pub fn numbered(self, row: &str, column: &str) -> Option<Cell> {
        let index = |text: &str| Some(i64::from(text.parse::<u16>().ok()?) - 1);
        self.cell(index(row)?, index(column)?)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.column < self.width
    }

    /// The cell `down` rows and `right` columns away, if it is on the board.
    pub fn offset(self, from: Cell, down: i64, right: i64) -> Option<Cell> {
        self.cell(from.row as i64 + down, from.column as i64 + right)
    }
}

/// A board whose cells are empty or hold a `T`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    shape: Shape,
    cells: Vec<Option<T>>,
}

impl<T: Copy> Grid<T> {
    pub fn empty(shape: Shape) -> Self {
        Grid { shape, cells: vec![None; shape.area()] }
    }

    /// Fills the board row by row.
    pub fn from_fn(shape: Shape, at: impl FnMut(Cell) -> Option<T>) -> Self {
        Grid { shape, cells: shape.cells().map(at).collect() }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self[cell].is_none())
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self[cell].is_some())
    }

    /// A copy with one cell changed.
    pub fn with(&self, cell: Cell, content: Option<T>) -> Self {
        let mut copy = self.clone();
        copy[cell] = content;
        copy
    }

    /// The cells that hold something else on another board of this shape.
    pub fn differences(&self, other: &Self) -> Vec<Cell>
    where
        T: PartialEq,
    {
        self.shape.cells().filter(|&cell| self[cell] != other[cell]).collect()
    }
}

impl<T: Copy + Into<char>> Grid<T> {
    /// A character for each cell, and `.` for an empty one.
    pub fn rows(&self) -> Vec<String> {
        let character = |cell: &Option<T>| cell.map_or('.', T::into);
        let rows = self.cells.chunks(self.shape.width);
        rows.map(|row| row.iter().map(character).collect()).collect()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = Option<T>;

    fn index(&self, cell: Cell) -> &Option<T> {
        debug_assert!(self.shape.contains(cell));
        &self.cells[cell.row * self.shape.width + cell.column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<T> {
        debug_assert!(self.shape.contains(cell));
        &mut self.cells[cell.row * self.shape.width + cell.column]
    }
}
