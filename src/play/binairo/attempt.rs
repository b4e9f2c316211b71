//! A puzzle, and what the player has done to it.

use std::fmt;

use super::words;
use crate::games::binairo::notation::typed;
use crate::games::binairo::rules::{Board, Breach, Move, Puzzle, Symbol};
use crate::games::binairo::solver::{Difficulty, Outlook};
use crate::games::grid::{Cell, Shape};
use crate::play::game::Remark;

/// Unlike a move of the course's game, this can change or clear a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    pub cell: Cell,
    pub symbol: Option<Symbol>,
}

pub struct Attempt {
    pub(super) start: Puzzle,
    pub(super) seed: Option<u32>,
    /// Only a puzzle with one solution has one.
    pub(super) difficulty: Option<Difficulty>,
    /// Whether even the start cannot be solved.
    pub(super) is_hopeless: bool,
    /// The first `done` of them stand, and the rest were undone.
    pub(super) history: Vec<Edit>,
    pub(super) done: usize,
    pub(super) now: Puzzle,
    pub(super) outlook: Outlook,
    /// The last solution that was found. While the board agrees with it, no
    /// search is needed.
    solution: Option<Board>,
    /// The last press, if it was refused. The next goes on from there.
    refused: Option<Edit>,
}

impl Attempt {
    pub fn new(start: Puzzle, seed: Option<u32>) -> Result<Attempt, String> {
        if let Some(breach) = start.breaches().next() {
            return Err(format!(
                "this start allows no move, as it already has {}. Choose \
                 another",
                words::breach(breach, start.board.side())
            ));
        }
        let outlook = start.outlook();
        // A search that has just failed would only fail again.
        let is_unique = matches!(outlook, Outlook::Solvable(_))
            && start.is_evidently_unique();
        let mut attempt = Attempt {
            seed,
            difficulty: is_unique.then(|| start.difficulty()),
            is_hopeless: outlook == Outlook::Unsolvable,
            history: Vec::new(),
            done: 0,
            now: start.clone(),
            start,
            outlook: Outlook::Unknown,
            solution: None,
            refused: None,
        };
        attempt.note(outlook);
        Ok(attempt)
    }

    pub fn is_given(&self, cell: Cell) -> bool {
        self.start.board[cell].is_some()
    }

    pub fn play(&mut self, edit: Edit) -> Result<(), Remark> {
        if self.is_given(edit.cell) || self.now.board[edit.cell] != edit.symbol
        {
            self.enter(edit)?;
            self.look_ahead();
        }
        Ok(())
    }

    /// Goes from empty to `first`, to the other symbol, and back to empty. A
    /// symbol that was only passed through is not a move to undo.
    pub fn cycle(&mut self, cell: Cell, first: Symbol) -> Result<(), Remark> {
        let refused = self.refused.take().filter(|it| it.cell == cell);
        let symbol = match refused.map_or(self.now.board[cell], |it| it.symbol)
        {
            None => Some(first),
            Some(last) => (last == first).then_some(first.other()),
        };
        let edit = Edit { cell, symbol };
        let passed = Edit { cell, symbol: Some(first) };
        let passes_through = symbol == Some(first.other())
            && self.history[..self.done].last() == Some(&passed);
        self.play(edit).inspect_err(|_| self.refused = Some(edit))?;
        if passes_through {
            self.history.remove(self.done - 2);
            self.done -= 1;
        }
        Ok(())
    }

    /// Like `play`, but leaves the outlook as it was.
    pub fn enter(&mut self, edit: Edit) -> Result<(), Remark> {
        if self.is_given(edit.cell) {
            return Err(words::given(edit.cell));
        }
        let after = Puzzle {
            board: self.now.board.with(edit.cell, edit.symbol),
            rules: self.now.rules,
        };
        let breaches: Vec<Breach> = after.breaches().collect();
        if !breaches.is_empty() {
            return Err(words::refusal(edit, &breaches, &self.now.board));
        }
        (self.now, self.refused) = (after, None);
        self.history.truncate(self.done);
        self.history.push(edit);
        self.done += 1;
        Ok(())
    }

    /// Returns the cell that changed.
    pub fn undo(&mut self) -> Option<Cell> {
        self.go_to(self.done.checked_sub(1)?);
        Some(self.history[self.done].cell)
    }

    pub fn redo(&mut self) -> Option<Cell> {
        let cell = self.history.get(self.done)?.cell;
        self.go_to(self.done + 1);
        Some(cell)
    }

    pub fn go_to(&mut self, done: usize) {
        self.done = done;
        (self.now, self.refused) = (self.start.clone(), None);
        for edit in &self.history[..self.done] {
            self.now.board[edit.cell] = edit.symbol;
        }
        self.look_ahead();
    }

    /// What the player has on the board, in the order in which it was put
    /// there. Each is legal in its turn, as any part of a legal board is.
    pub fn entries(&self) -> Vec<Move> {
        let mut entries: Vec<Move> = Vec::new();
        for &Edit { cell, symbol } in &self.history[..self.done] {
            entries.retain(|it| it.cell != cell);
            entries.extend(symbol.map(|symbol| Move { cell, symbol }));
        }
        entries
    }

    /// The first entry with which the board could no longer be solved.
    pub fn first_mistake(&self) -> Option<Move> {
        let entries = self.entries();
        let counts: Vec<usize> = (1..=entries.len()).collect();
        let sound = counts.partition_point(|&count| {
            let board = entries[..count]
                .iter()
                .fold(self.start.board.clone(), |board, &it| board.after(it));
            self.outlook_of(&Puzzle { board, rules: self.start.rules })
                != Outlook::Unsolvable
        });
        entries.get(sound).copied()
    }

    fn look_ahead(&mut self) {
        self.note(self.outlook_of(&self.now));
    }

    fn outlook_of(&self, puzzle: &Puzzle) -> Outlook {
        let board = &puzzle.board;
        match &self.solution {
            Some(solution)
                if board.filled_cells().all(|it| board[it] == solution[it]) =>
            {
                Outlook::Solvable(solution.clone())
            }
            _ if self.is_hopeless || self.difficulty.is_some() => {
                Outlook::Unsolvable
            }
            _ => puzzle.outlook(),
        }
    }

    fn note(&mut self, outlook: Outlook) {
        if let Outlook::Solvable(solution) = &outlook {
            self.solution = Some(solution.clone());
        }
        self.outlook = outlook;
    }
}

impl Edit {
    pub fn parse(text: &str, shape: Shape) -> Option<Edit> {
        let [column, row, symbol] =
            text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let cell = shape.numbered(row, column)?;
        let symbol = match symbol.parse().ok()? {
            '.' => None,
            digit => Some(Symbol::from_digit(digit)?),
        };
        Some(Edit { cell, symbol })
    }
}

/// As the course's moves are typed, with `.` to clear a cell.
impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let symbol = self.symbol.map_or('.', char::from);
        write!(out, "{} {symbol}", typed(self.cell))
    }
}
