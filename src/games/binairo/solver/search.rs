//! Finds one solution after another: guesses where deduction stops, and learns
//! from each clash.
//!
//! After a solution, the last guess is turned round. That guess and those
//! before it then stay put until all that lies behind them is seen, so that no
//! solution comes twice and none has to be remembered.

use super::chooser::Chooser;
use super::fact::Fact;
use super::lesson::Tracer;
use super::nogoods::Nogoods;
use super::schedule::Schedule;
use super::sheet::{Clash, Sheet, Step};
use crate::games::binairo::rules::Symbol;
use crate::games::grid::Cell;

/// Where solutions abound, nogoods cost more than they save. They are dropped
/// each time that so many have been found.
const MANY_SOLUTIONS: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Solution,
    NoMore,
    /// The search has met as many clashes as it may.
    GaveUp,
}

struct Guess {
    step: usize,
    is_turned: bool,
}

pub struct Search {
    sheet: Sheet,
    nogoods: Nogoods,
    chooser: Chooser,
    schedule: Schedule,
    guesses: Vec<Guess>,
    /// How many guesses stay put.
    floor: usize,
    solutions: u64,
    most_clashes: u64,
}

impl Search {
    pub fn new(sheet: Sheet) -> Search {
        Search {
            chooser: Chooser::new(sheet.side()),
            sheet,
            nogoods: Nogoods::default(),
            schedule: Schedule::default(),
            guesses: Vec::new(),
            floor: 0,
            solutions: 0,
            most_clashes: u64::MAX,
        }
    }

    pub fn giving_up_after(self, clashes: u64) -> Search {
        Search { most_clashes: clashes, ..self }
    }

    /// Holds the solution that was just found.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// May be called again for as long as it finds solutions.
    pub fn advance(&mut self) -> Found {
        if self.solutions > 0 && !self.turn_round() {
            return Found::NoMore;
        }
        self.solutions += 1;
        if self.solutions.is_multiple_of(MANY_SOLUTIONS) {
            self.sheet.forget_nogoods();
            self.nogoods.clear();
        }
        self.run()
    }

    fn run(&mut self) -> Found {
        while self.schedule.clashes <= self.most_clashes {
            match self.deduce().and_then(|()| self.restart_if_due()) {
                Ok(()) if self.sheet.is_full() => return Found::Solution,
                Ok(()) => self.guess(self.chooser.choose(&self.sheet)),
                Err(clash) if self.guesses.len() > self.floor => {
                    self.learn(clash)
                }
                Err(_) if self.turn_round() => {}
                Err(_) => return Found::NoMore,
            }
        }
        Found::GaveUp
    }

    fn deduce(&mut self) -> Result<(), Clash> {
        self.sheet.skim()?;
        while self.nogoods.force(&mut self.sheet)? || self.sheet.study()? {
            self.sheet.skim()?;
        }
        Ok(())
    }

    fn guess(&mut self, fact: Fact) {
        self.guesses
            .push(Guess { step: self.sheet.steps().len(), is_turned: false });
        self.sheet.suppose(fact);
    }

    /// Tries the other symbol for the last guess that has one left.
    fn turn_round(&mut self) -> bool {
        let Some(depth) = self.guesses.iter().rposition(|it| !it.is_turned)
        else {
            return false;
        };
        let fact = self.sheet.steps()[self.guesses[depth].step].fact;
        self.back_to(depth);
        self.guess(fact.opposite());
        self.guesses[depth].is_turned = true;
        self.floor = depth + 1;
        true
    }

    fn learn(&mut self, clash: Clash) {
        self.schedule.clashes += 1;
        let steps = self.guesses.iter().map(|it| it.step);
        let lesson = Tracer::new(&self.sheet, &self.nogoods, steps)
            .learn(clash, self.guesses.len());
        self.chooser.blame(&lesson.involved);
        self.retreat_to(lesson.depth.max(self.floor));
        let fact = lesson.refuted.opposite();
        let otherwise = Some(self.nogoods.add(lesson.nogood));
        self.sheet.write(Step { fact, otherwise });
    }

    /// Early guesses were made knowing least, so they are made again.
    fn restart_if_due(&mut self) -> Result<(), Clash> {
        if self.sheet.is_full() || !self.schedule.take_restart() {
            return Ok(());
        }
        self.retreat_to(self.floor);
        if self.schedule.take_thinning(self.nogoods.len()) {
            self.sheet.forget_nogoods();
            self.nogoods.thin_out();
        }
        if self.schedule.take_survey() { self.survey() } else { Ok(()) }
    }

    /// Tries each empty cell both ways. A large puzzle often hangs on one cell,
    /// far from where the clashes keep the search busy.
    fn survey(&mut self) -> Result<(), Clash> {
        self.chooser = Chooser::new(self.sheet.side());
        loop {
            let before = self.sheet.steps().len();
            for cell in self.sheet.empty_cells().collect::<Vec<_>>() {
                if self.sheet.is_open(Fact::new(cell, Symbol::Zero))
                    && let Err(clash) = self.try_both(cell)
                {
                    self.learn(clash);
                    self.deduce()?;
                }
            }
            if self.sheet.steps().len() == before {
                return Ok(());
            }
        }
    }

    /// After a clash, the guess that led to it still stands.
    fn try_both(&mut self, cell: Cell) -> Result<(), Clash> {
        let (before, mut gains) = (self.sheet.steps().len(), [0; 2]);
        for symbol in Symbol::BOTH {
            self.guess(Fact::new(cell, symbol));
            self.deduce()?;
            gains[symbol as usize] = self.sheet.steps().len() - before;
            self.back_to(self.floor);
        }
        self.chooser.weigh(cell, gains);
        Ok(())
    }

    /// Like `back_to`, but the cells' symbols are tried first the next time.
    fn retreat_to(&mut self, depth: usize) {
        if let Some(guess) = self.guesses.get(depth) {
            self.chooser.remember(&self.sheet.steps()[guess.step..]);
        }
        self.back_to(depth);
    }

    fn back_to(&mut self, depth: usize) {
        if let Some(&Guess { step, .. }) = self.guesses.get(depth) {
            self.sheet.rewind(step);
            self.nogoods.rewind(step);
            self.guesses.truncate(depth);
        }
    }
}
