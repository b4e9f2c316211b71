//! Five in a line, on a board of any shape.

use serde::{Deserialize, Serialize};

use crate::games::grid::{Cell, Grid, Shape};

pub const FIVE: usize = 5;
/// The largest board that can be played on. The course's go up to 9.
pub const MOST_SIDE: usize = 15;

pub type Board = Grid<Player>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    X,
    O,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::X, Player::O];

    pub fn other(self) -> Player {
        match self {
            Player::X => Player::O,
            Player::O => Player::X,
        }
    }

    /// Who makes the move that follows `moves` others.
    pub fn after(moves: usize) -> Player {
        Player::BOTH[moves % 2]
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl From<Player> for char {
    fn from(player: Player) -> char {
        match player {
            Player::X => 'X',
            Player::O => 'O',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Right,
    Down,
    DownRight,
    DownLeft,
}

/// How the dialogue names a direction: both diagonals are one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Way {
    Horizontal,
    Vertical,
    Diagonal,
}

impl Way {
    pub const ALL: [Way; 3] = [Way::Horizontal, Way::Vertical, Way::Diagonal];
}

impl Direction {
    pub const ALL: [Direction; 4] =
        [Self::Right, Self::Down, Self::DownRight, Self::DownLeft];

    /// Rows down and columns right.
    pub fn step(self) -> (i64, i64) {
        match self {
            Direction::Right => (0, 1),
            Direction::Down => (1, 0),
            Direction::DownRight => (1, 1),
            Direction::DownLeft => (1, -1),
        }
    }

    pub fn way(self) -> Way {
        match self {
            Direction::Right => Way::Horizontal,
            Direction::Down => Way::Vertical,
            Direction::DownRight | Direction::DownLeft => Way::Diagonal,
        }
    }

    /// The cell so many steps on, or back, if it is on the board.
    pub fn walk(self, shape: Shape, from: Cell, steps: i64) -> Option<Cell> {
        let (down, right) = self.step();
        shape.offset(from, down * steps, right * steps)
    }
}

/// Cells side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub direction: Direction,
    pub cells: Vec<Cell>,
}

impl Line {
    /// Every line of this length that fits on the board.
    pub fn all(shape: Shape, length: usize) -> Vec<Line> {
        let from = |start: Cell, direction: Direction| {
            let walk = |steps| direction.walk(shape, start, steps as i64);
            let cells = (0..length).map(walk).collect::<Option<_>>()?;
            Some(Line { direction, cells })
        };
        Direction::ALL
            .into_iter()
            .flat_map(|way| shape.cells().filter_map(move |at| from(at, way)))
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Win { player: Player, lines: Vec<Line> },
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Outside,
    Occupied(Cell),
}

impl Board {
    /// The unbroken run that the player has, or would get, through a cell.
    pub fn run(
        &self,
        cell: Cell,
        player: Player,
        direction: Direction,
    ) -> Line {
        let own = |steps: i64| {
            let other = direction.walk(self.shape(), cell, steps)?;
            (steps == 0 || self[other] == Some(player)).then_some(other)
        };
        let behind = (1..).map_while(|steps| own(-steps)).count() as i64;
        Line { direction, cells: (-behind..).map_while(own).collect() }
    }

    /// The lines that a stone on this cell wins with.
    pub fn wins(&self, cell: Cell, player: Player) -> Vec<Line> {
        let runs = Direction::ALL.map(|it| self.run(cell, player, it));
        runs.into_iter().filter(|run| run.cells.len() >= FIVE).collect()
    }
}

/// A board, and the moves that led to it.
#[derive(Clone, Debug)]
pub struct Game {
    pub board: Board,
    pub moves: Vec<Cell>,
    pub ending: Option<Ending>,
}

impl Game {
    pub fn new(shape: Shape) -> Game {
        Game { board: Board::empty(shape), moves: Vec::new(), ending: None }
    }

    pub fn to_move(&self) -> Player {
        Player::after(self.moves.len())
    }

    pub fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.board[cell].is_some() {
            return Err(Refusal::Occupied(cell));
        }
        let player = self.to_move();
        let lines = self.board.wins(cell, player);
        self.board[cell] = Some(player);
        self.moves.push(cell);
        if !lines.is_empty() {
            self.ending = Some(Ending::Win { player, lines });
        } else if self.board.is_full() {
            self.ending = Some(Ending::Draw);
        }
        Ok(())
    }
}
