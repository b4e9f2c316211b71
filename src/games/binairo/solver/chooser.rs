//! Chooses the next guess: the cell that recent clashes involved most.

use super::fact::Fact;
use super::sheet::{Sheet, Step};
use crate::games::binairo::rules::{Line, Symbol};
use crate::games::grid::Cell;

/// How much more a clash counts than the one before it.
const RECENCY: f32 = 1.05;
const RESCALE_AT: f32 = 1e20;
const WEIGHT_OF_GAINS: f32 = 0.1;

pub struct Chooser {
    /// By place.
    blame: Vec<f32>,
    /// By place: what the cell last held, which is likely to fit again.
    last: Vec<Option<Symbol>>,
    weight: f32,
}

impl Chooser {
    pub fn new(side: usize) -> Chooser {
        let places = Fact::places(side);
        Chooser {
            blame: vec![0.0; places],
            last: vec![None; places],
            weight: 1.0,
        }
    }

    pub fn blame(&mut self, facts: &[Fact]) {
        facts.iter().for_each(|it| self.blame[it.place()] += self.weight);
        self.weight *= RECENCY;
        if self.weight > RESCALE_AT {
            self.blame.iter_mut().for_each(|it| *it /= RESCALE_AT);
            self.weight /= RESCALE_AT;
        }
    }

    /// Favours a cell from which much follows, whichever symbol it gets.
    pub fn weigh(&mut self, cell: Cell, [by_zero, by_one]: [usize; 2]) {
        self.blame[Fact::place_of(cell)] =
            self.weight * WEIGHT_OF_GAINS * (by_zero * by_one) as f32;
    }

    pub fn remember(&mut self, steps: &[Step]) {
        for Step { fact, .. } in steps {
            self.last[fact.place()] = Some(fact.symbol());
        }
    }

    /// The sheet must not be full.
    pub fn choose(&self, sheet: &Sheet) -> Fact {
        let mut best = (Cell { row: 0, column: 0 }, -1.0);
        for cell in sheet.empty_cells() {
            let blame = self.blame[Fact::place_of(cell)];
            if blame > best.1 {
                best = (cell, blame);
            }
        }
        let (cell, _) = best;
        let last = self.last[Fact::place_of(cell)];
        Fact::new(cell, last.unwrap_or_else(|| scarcer(sheet, cell)))
    }
}

/// The symbol that the cell's two lines have fewer of.
fn scarcer(sheet: &Sheet, cell: Cell) -> Symbol {
    let [row, column] = Line::through(cell).map(|it| sheet.known(it));
    let count = |symbol| row.count(symbol) + column.count(symbol);
    if count(Symbol::One) < count(Symbol::Zero) {
        Symbol::One
    } else {
        Symbol::Zero
    }
}
