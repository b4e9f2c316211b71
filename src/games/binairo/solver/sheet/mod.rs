//! A board being worked on. Each cell is filled for a reason that is kept, and
//! can be rubbed out again. The search, the generator and the hints all deduce
//! through this.

mod techniques;

pub use techniques::Technique;

use super::fact::{Fact, Slot};
use super::known::{Known, positions};
use crate::games::binairo::rules::{Board, Line, Puzzle, Rules, Symbol};
use crate::games::grid::{Cell, Shape};

/// Facts that cannot all hold.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    /// The line cannot be finished.
    InLine(Slot, Known),
    /// Both lines have all of one symbol in the same places.
    EqualLines([Slot; 2], Known),
    /// The nogood of this number, which the search has learnt.
    Learnt(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub fact: Fact,
    /// What the opposite would lead to; `None` for a given or a guess.
    pub otherwise: Option<Clash>,
}

#[derive(Clone)]
pub struct Sheet {
    side: usize,
    rules: Rules,
    lines: [Known; Slot::COUNT],
    /// By fact: the same as `lines`, but quicker to ask.
    holding: [bool; Fact::COUNT],
    steps: Vec<Step>,
    /// The lines that have changed since the easy techniques saw them.
    unseen: u64,
    /// The same for the other techniques.
    unstudied: u64,
}

impl Sheet {
    pub fn empty(side: usize, rules: Rules) -> Sheet {
        let (lines, steps) =
            ([Known::default(); _], Vec::with_capacity(side * side));
        Sheet {
            side,
            rules,
            lines,
            holding: [false; _],
            steps,
            unseen: 0,
            unstudied: 0,
        }
    }

    pub fn of(Puzzle { board, rules }: &Puzzle) -> Sheet {
        let mut sheet = Sheet::empty(board.side(), *rules);
        for row in 0..board.side() {
            for cell in Line::Row(row).cells(board.side()) {
                if let Some(symbol) = board[cell] {
                    sheet.suppose(Fact::new(cell, symbol));
                }
            }
        }
        sheet
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn known(&self, line: Line) -> Known {
        self.lines[Slot::of(line).index()]
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.holding[fact.index()]
    }

    pub fn is_open(&self, fact: Fact) -> bool {
        !self.holds(fact) && !self.holds(fact.opposite())
    }

    pub fn is_full(&self) -> bool {
        self.steps.len() == self.side * self.side
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.side).flat_map(|row| {
            positions(self.lines[row].empties(self.side))
                .map(move |column| Cell { row, column })
        })
    }

    pub fn to_board(&self) -> Board {
        Board::from_fn(Shape::square(self.side), |cell| {
            Symbol::BOTH.into_iter().find(|&it| self.holds(Fact::new(cell, it)))
        })
    }

    /// Fills an empty cell for no reason.
    pub fn suppose(&mut self, fact: Fact) {
        self.write(Step { fact, otherwise: None });
    }

    pub fn write(&mut self, step: Step) {
        debug_assert!(self.is_open(step.fact));
        let changed = self.toggle(step.fact);
        self.unseen |= changed;
        self.unstudied |= changed;
        self.steps.push(step);
    }

    /// Goes back to a number of steps at which nothing was left to deduce.
    pub fn rewind(&mut self, steps: usize) {
        for at in steps..self.steps.len() {
            self.toggle(self.steps[at].fact);
        }
        self.steps.truncate(steps);
        (self.unseen, self.unstudied) = (0, 0);
    }

    /// Treats what nogoods have forced as given, so that they can be dropped.
    pub fn forget_nogoods(&mut self) {
        for step in &mut self.steps {
            step.otherwise.take_if(|it| matches!(it, Clash::Learnt(_)));
        }
    }

    /// Writes or erases a fact, and returns the set of its two lines.
    fn toggle(&mut self, fact: Fact) -> u64 {
        let cell = fact.cell();
        let [row, column] = Line::through(cell);
        let (row, column) = (Slot::of(row).index(), Slot::of(column).index());
        self.holding[fact.index()] ^= true;
        self.lines[row].toggle(cell.column, fact.symbol());
        self.lines[column].toggle(cell.row, fact.symbol());
        1 << row | 1 << column
    }
}

impl Clash {
    /// Adds the facts of a clash of lines, as few as can be. Only those in
    /// `costly`, which has a mask for each line, count and are added.
    pub fn push_facts(
        self,
        side: usize,
        costly: &[u32; Slot::COUNT],
        facts: &mut Vec<Fact>,
    ) {
        let mut push = |slot: Slot, known: Known| {
            let cells = known.within(costly[slot.index()]).cells();
            cells.for_each(|(at, it)| facts.push(slot.fact(at, it)));
        };
        match self {
            Clash::InLine(slot, known) => {
                push(slot, known.core(side, costly[slot.index()]))
            }
            Clash::EqualLines(pair, known) => {
                pair.into_iter().for_each(|it| push(it, known))
            }
            // `Nogoods` has its facts.
            Clash::Learnt(_) => {}
        }
    }
}
