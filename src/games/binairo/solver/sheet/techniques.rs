//! Fills the cells of a sheet that its lines force.

use super::{Clash, Sheet, Step};
use crate::games::binairo::rules::{Rules, Symbol};
use crate::games::binairo::solver::fact::Slot;
use crate::games::binairo::solver::known::{Known, positions};

/// The ways to deduce from one line, the plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Pairs,
    Count,
    Scarcity,
    EqualLines,
}

impl Sheet {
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
            self.apply(Technique::EqualLines, slot)?;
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
            Technique::EqualLines if self.rules == Rules::Course => {
                return Ok(());
            }
            Technique::EqualLines => return self.keep_distinct(slot),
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
        let clash = Clash::EqualLines(pair, both);
        let position = positions(differing).next().ok_or(clash)?;
        let lacking = if one & differing == 0 { pair[0] } else { pair[1] };
        let fact = lacking.fact(position, symbol.other());
        if self.is_open(fact) {
            self.write(Step { fact, otherwise: Some(clash) });
        }
        Ok(())
    }
}
