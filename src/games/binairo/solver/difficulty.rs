//! How hard a puzzle is: the hardest kind of deduction that it needs.

use clap::ValueEnum;
use strum::Display;

use super::fact::Fact;
use super::sheet::{Clash, Sheet};
use crate::games::binairo::rules::{Puzzle, Symbol};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Display,
)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    /// Pairs, gaps, and lines that have all of one symbol
    Easy,
    /// Also where a line needs its last few of a symbol
    Medium,
    /// Also trying a symbol until it leads to a dead end
    Hard,
    /// Trials within trials; no given can be spared
    Expert,
}

impl Puzzle {
    /// Only a puzzle with exactly one solution has a difficulty to speak of.
    pub fn difficulty(&self) -> Difficulty {
        type Deduce = fn(&mut Sheet) -> Result<(), Clash>;
        let ladder: [(Difficulty, Deduce); 3] = [
            (Difficulty::Easy, Sheet::skim),
            (Difficulty::Medium, Sheet::settle),
            (Difficulty::Hard, Sheet::settle_by_trials),
        ];
        let mut sheet = Sheet::of(self);
        let enough = ladder
            .into_iter()
            .find(|(_, deduce)| deduce(&mut sheet).is_ok() && sheet.is_full());
        enough.map_or(Difficulty::Expert, |(difficulty, _)| difficulty)
    }
}

impl Sheet {
    /// Both symbols for each empty cell.
    pub fn open_facts(&self) -> Vec<Fact> {
        let both = |cell| Symbol::BOTH.map(|it| Fact::new(cell, it));
        self.empty_cells().flat_map(both).collect()
    }

    /// Whether supposing this on a settled sheet leads to a dead end.
    pub fn refutes(&mut self, fact: Fact) -> bool {
        let before = self.steps().len();
        self.suppose(fact);
        let outcome = self.settle();
        self.rewind(before);
        outcome.is_err()
    }

    fn settle_by_trials(&mut self) -> Result<(), Clash> {
        loop {
            let before = self.steps().len();
            for fact in self.open_facts() {
                if self.is_open(fact) && self.refutes(fact) {
                    self.suppose(fact.opposite());
                    self.settle()?;
                }
            }
            if self.steps().len() == before {
                return Ok(());
            }
        }
    }
}
