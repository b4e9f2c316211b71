//! A board being worked on. Each cell is filled for a reason that is kept, and
//! can be rubbed out again. The search, the generator and the hints all deduce
//! through this.

use super::fact::{Fact, Slot};
use super::known::{Known, positions};
use crate::binairo::rules::{Board, Line, Puzzle, Rules, Symbol};
use crate::grid::{Cell, Shape};

/// Facts that cannot all hold.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    /// The line cannot be finished.
    InLine(Slot, Known),
    /// Both lines have all of one symbol in the same places.
    Twins([Slot; 2], Known),
    /// The nogood of this number, which the search has learnt.
    Learnt(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub fact: Fact,
    /// What the opposite would lead to; `None` for a given or a guess.
    pub otherwise: Option<Clash>,
}

/// The ways to deduce from one line, the plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Pairs,
    Count,
    Scarcity,
    Twins,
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

    /// Fills all that pairs and counts force.
    pub fn skim(&mut self) -> Result<(), Clash> {
        while let Some(slot) = Slot::take_from(&mut self.unseen) {
            self.apply(Technique::Pairs, slot)?;
            self.apply(Technique::Count, slot)?;
        }
        Ok(())
    }

    /// Goes through changed lines with the other techniques until one yields
    /// something. False if none does.
    pub fn study(&mut self) -> Result<bool, Clash> {
        let before = self.steps.len();
        while self.steps.len() == before
            && let Some(slot) = Slot::take_from(&mut self.unstudied)
        {
            self.apply(Technique::Scarcity, slot)?;
            self.apply(Technique::Twins, slot)?;
        }
        Ok(self.steps.len() > before)
    }

    /// Fills all that any technique forces.
    pub fn settle(&mut self) -> Result<(), Clash> {
        self.skim()?;
        while self.study()? {
            self.skim()?;
        }
        Ok(())
    }

    /// Fills what one technique forces in one line. It is inlined because each
    /// caller in the search knows its technique.
    #[inline(always)]
    pub fn apply(
        &mut self,
        technique: Technique,
        slot: Slot,
    ) -> Result<(), Clash> {
        let known = self.lines[slot.index()];
        let forced = match technique {
            Technique::Pairs => known.by_pairs(self.side),
            Technique::Count => known.by_count(self.side),
            Technique::Scarcity => known.by_scarcity(self.side),
            Technique::Twins if self.rules == Rules::Course => return Ok(()),
            Technique::Twins => return self.keep_distinct(slot),
        };
        let forced = forced.ok_or(Clash::InLine(slot, known))?;
        if forced == Known::default() {
            return Ok(());
        }
        for symbol in Symbol::BOTH {
            // A cell that is forced both ways clashes on the next visit.
            let empties = self.lines[slot.index()].empties(self.side);
            for at in positions(forced.mask(symbol) & empties) {
                let clash = Clash::InLine(slot, known.with(at, symbol.other()));
                self.write(Step {
                    fact: slot.fact(at, symbol),
                    otherwise: Some(clash),
                });
            }
        }
        Ok(())
    }

    fn keep_distinct(&mut self, slot: Slot) -> Result<(), Clash> {
        for symbol in Symbol::BOTH {
            if self.lines[slot.index()].count(symbol) + 1 >= self.side / 2 {
                slot.parallels(self.side)
                    .try_for_each(|it| self.tell_apart([slot, it], symbol))?;
            }
        }
        Ok(())
    }

    /// If one line has all of a symbol and the other lacks only one of those,
    /// that one cannot be there.
    fn tell_apart(
        &mut self,
        pair: [Slot; 2],
        symbol: Symbol,
    ) -> Result<(), Clash> {
        let [one, other] = pair.map(|it| self.lines[it.index()].mask(symbol));
        let (differing, both) = (one ^ other, Known::only(symbol, one | other));
        let is_near = differing & differing.wrapping_sub(1) == 0;
        if !is_near || both.count(symbol) != self.side / 2 {
            return Ok(());
        }
        let clash = Clash::Twins(pair, both);
        let position = positions(differing).next().ok_or(clash)?;
        let lacking = if one & differing == 0 { pair[0] } else { pair[1] };
        let fact = lacking.fact(position, symbol.other());
        if self.is_open(fact) {
            self.write(Step { fact, otherwise: Some(clash) });
        }
        Ok(())
    }

    /// Writes or erases a fact, and returns the set of its two lines.
    fn toggle(&mut self, fact: Fact) -> u64 {
        let cell = fact.cell();
        let [row, column] = Line::through(cell).map(|it| Slot::of(it).index());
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
            Clash::Twins(pair, known) => {
                pair.into_iter().for_each(|it| push(it, known))
            }
            // `Nogoods` has its facts.
            Clash::Learnt(_) => {}
        }
    }
}
