//! What is known of one row or column, and what follows from that alone.
//! Tests hold this arithmetic to `rules`, on every line of up to ten cells.

use crate::games::binairo::rules::Symbol::{self, One, Zero};

/// For each symbol, a bit for each position that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known([u32; 2]);

/// The positions of a mask, lowest first.
pub fn positions(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The positions from each earliest place to its latest.
fn between(earliest: u32, latest: u32) -> u32 {
    (latest << 1) - earliest
}

impl Known {
    pub fn only(symbol: Symbol, mask: u32) -> Known {
        let mut known = Known::default();
        known.0[symbol as usize] = mask;
        known
    }

    pub fn mask(self, symbol: Symbol) -> u32 {
        self.0[symbol as usize]
    }

    pub fn count(self, symbol: Symbol) -> usize {
        self.mask(symbol).count_ones() as usize
    }

    pub fn filled(self) -> u32 {
        self.0[0] | self.0[1]
    }

    pub fn empties(self, side: usize) -> u32 {
        !self.filled() & ((1 << side) - 1)
    }

    pub fn toggle(&mut self, position: usize, symbol: Symbol) {
        self.0[symbol as usize] ^= 1 << position;
    }

    pub fn with(mut self, position: usize, symbol: Symbol) -> Known {
        self.toggle(position, symbol);
        self
    }

    pub fn within(self, mask: u32) -> Known {
        Known([self.0[0] & mask, self.0[1] & mask])
    }

    pub fn cells(self) -> impl Iterator<Item = (usize, Symbol)> {
        let of = move |it| positions(self.mask(it)).map(move |at| (at, it));
        of(Zero).chain(of(One))
    }

    /// The first three alike side by side.
    pub fn three_alike(self) -> Option<Known> {
        Symbol::BOTH.into_iter().find_map(|symbol| {
            let mask = self.mask(symbol);
            let first = positions(mask & mask >> 1 & mask >> 2).next()?;
            Some(Known::only(symbol, 0b111 << first))
        })
    }

    /// The empty cells beside or between two alike, or `None` if the line has
    /// three.
    #[inline]
    pub fn by_pairs(self, side: usize) -> Option<Known> {
        let barred =
            |it: u32| it >> 1 & (it >> 2 | it << 1) | it << 1 & it << 2;
        let ([zeros, ones], empties) = (self.0, self.empties(side));
        let is_legal = barred(zeros) & zeros | barred(ones) & ones == 0;
        is_legal
            .then(|| Known([barred(ones) & empties, barred(zeros) & empties]))
    }

    /// The empty cells, once the line has all of one symbol; `None` if it has
    /// too many.
    #[inline]
    pub fn by_count(self, side: usize) -> Option<Known> {
        let (zeros, ones) = (self.count(Zero), self.count(One));
        let rest =
            |count| if count == side / 2 { self.empties(side) } else { 0 };
        (zeros.max(ones) <= side / 2).then(|| Known([rest(ones), rest(zeros)]))
    }

    /// The empty cells that are forced because a symbol is scarce, or `None` if
    /// there is too little of one. Pairs must have been seen to.
    ///
    /// Any three cells side by side need one of each symbol. If those needs
    /// take all that the line has left of a symbol, then each goes somewhere
    /// between its earliest place and its latest, and none anywhere else.
    /// Repeated, this finds all that follows from one line.
    #[inline]
    pub fn by_scarcity(self, side: usize) -> Option<Known> {
        let mut forced = Known::default();
        for symbol in Symbol::BOTH {
            let latest = self.latest_places(symbol, side);
            if self.spare(symbol, latest, side)? == 0 {
                let earliest = self.earliest_places(symbol, side);
                let between = between(earliest, latest);
                forced.0[symbol as usize] |= earliest & latest;
                forced.0[symbol.other() as usize] |=
                    self.empties(side) & !between;
            }
        }
        Some(forced)
    }

    /// Where a scarce symbol may go.
    pub fn needed_places(self, symbol: Symbol, side: usize) -> u32 {
        let earliest = self.earliest_places(symbol, side);
        between(earliest, self.latest_places(symbol, side)) & self.empties(side)
    }

    /// The empty cells among any three side by side that lack the symbol.
    pub fn needy_cells(self, symbol: Symbol, side: usize) -> u32 {
        let needs = self.needs(symbol, side);
        (needs | needs << 1 | needs << 2) & self.empties(side)
    }

    /// How many of the symbol are left once these places have theirs.
    fn spare(self, symbol: Symbol, places: u32, side: usize) -> Option<usize> {
        (side / 2)
            .checked_sub((self.mask(symbol) | places).count_ones() as usize)
    }

    /// The first cell of each three side by side that lack the symbol.
    fn needs(self, symbol: Symbol, side: usize) -> u32 {
        let lacking = !self.mask(symbol) & ((1 << side) - 1);
        lacking & lacking >> 1 & lacking >> 2
    }

    /// The fewest empty cells that meet all needs, each as late as can be.
    fn latest_places(self, symbol: Symbol, side: usize) -> u32 {
        let (mut needs, mut places) = (self.needs(symbol, side), 0);
        while needs != 0 {
            let cells = self.empties(side) & 0b111 << needs.trailing_zeros();
            let place = 1 << cells.ilog2();
            places |= place;
            needs &= !(2 * place - 1);
        }
        places
    }

    fn earliest_places(self, symbol: Symbol, side: usize) -> u32 {
        let (mut needs, mut places) = (self.needs(symbol, side), 0);
        while needs != 0 {
            let cells = self.empties(side) & 0b111 << needs.ilog2();
            let place = 1 << cells.trailing_zeros();
            places |= place;
            needs &= (place - 1) >> 2;
        }
        places
    }

    /// Of a line that cannot be finished: cells that suffice to prevent it.
    /// None of the `unwanted` ones among them can be spared.
    pub fn core(self, side: usize, unwanted: u32) -> Known {
        if let Some(three) = self.three_alike() {
            return three;
        }
        let symbol = self.short_symbol(side);
        self.within(unwanted).cells().fold(self, |core, (position, held)| {
            let mut less = core;
            less.toggle(position, held);
            if less.is_short_of(symbol, side) { less } else { core }
        })
    }

    /// Of a line that cannot be finished, though no three are alike.
    pub fn short_symbol(self, side: usize) -> Symbol {
        if self.is_short_of(Zero, side) { Zero } else { One }
    }

    /// Whether the line holds and needs more of a symbol than it may have.
    fn is_short_of(self, symbol: Symbol, side: usize) -> bool {
        self.spare(symbol, self.latest_places(symbol, side), side).is_none()
    }
}
