//! The plainest deduction that a board allows, and why it holds.

use super::fact::{Fact, Slot};
use super::known::{Known, positions};
use super::sheet::{Clash, Sheet, Step, Technique};
use super::{Outlook, outlook};
use crate::games::binairo::rules::{Board, Line, Move, Puzzle, Symbol};
use crate::games::grid::Cell;

#[derive(Clone, Debug)]
pub struct Hint {
    pub play: Move,
    pub reason: Reason,
    /// The cells that the reason speaks of.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The other symbol would make three alike.
    Pair(Line),
    /// The line has all of the other symbol.
    Count(Line),
    /// The line has only `left` more of a symbol, and needs each.
    Scarce { line: Line, symbol: Symbol, left: usize },
    /// The other symbol would make these lines alike.
    EqualLines([Line; 2]),
    /// The other symbol would force these moves, and end there.
    Trial { forced: Vec<Move>, end: DeadEnd },
    /// Only trials within trials rule out the other symbol.
    Search,
    /// No deduction was found, and the other symbol may do as well.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    ThreeAlike(Line),
    /// The line holds or needs more of the symbol than it may have.
    Short(Line, Symbol),
    EqualLines([Line; 2]),
}

impl Puzzle {
    /// `solution` is any one of the puzzle's. `None` on a full board.
    pub fn hint(&self, solution: &Board) -> Option<Hint> {
        let mut sheet = Sheet::of(self);
        from_one_line(&mut sheet)
            .or_else(|| from_trial(&mut sheet))
            .or_else(|| from_search(sheet, solution))
    }
}

fn from_one_line(sheet: &mut Sheet) -> Option<Hint> {
    use Technique::{Count, EqualLines, Pairs, Scarcity};
    let (side, before) = (sheet.side(), sheet.steps().len());
    for technique in [Pairs, Count, Scarcity, EqualLines] {
        for line in Line::all(side) {
            let known = sheet.known(line);
            sheet.apply(technique, Slot::of(line)).ok()?;
            if let Some(&step) = sheet.steps().get(before) {
                return explain(step, known, side);
            }
        }
    }
    None
}

/// `known` is the line as it was before the step.
fn explain(step: Step, known: Known, side: usize) -> Option<Hint> {
    let play = step.fact.to_move();
    let (reason, mut cells) = match step.otherwise? {
        Clash::InLine(slot, spoilt) => {
            let line = slot.line();
            let (reason, mask) = explain_line(line, known, spoilt, side);
            (
                reason,
                positions(mask).map(|at| line.cell(at)).collect::<Vec<_>>(),
            )
        }
        clash @ Clash::EqualLines(pair, _) => {
            let cells = facts_of(clash, side).into_iter().map(Fact::cell);
            (Reason::EqualLines(pair.map(Slot::line)), cells.collect())
        }
        Clash::Learnt(_) => return None,
    };
    cells.retain(|&it| it != play.cell);
    Some(Hint { play, reason, cells })
}

fn explain_line(
    line: Line,
    known: Known,
    spoilt: Known,
    side: usize,
) -> (Reason, u32) {
    if let Some(three) = spoilt.three_alike() {
        return (Reason::Pair(line), three.filled());
    }
    let symbol = spoilt.short_symbol(side);
    let left = side / 2 - known.count(symbol);
    let reason = Reason::Scarce { line, symbol, left };
    match spoilt.count(symbol) > known.count(symbol) {
        _ if left == 0 => (Reason::Count(line), known.mask(symbol)),
        // One would be wasted here: show where they are needed instead.
        true => (reason, known.needed_places(symbol, side)),
        false => (reason, known.needy_cells(symbol, side)),
    }
}

/// Of the trials that end badly, the one that is quickest to follow.
fn from_trial(sheet: &mut Sheet) -> Option<Hint> {
    let hints =
        sheet.open_facts().into_iter().filter_map(|it| trial(sheet, it));
    hints.min_by_key(|hint| match &hint.reason {
        Reason::Trial { forced, .. } => forced.len(),
        _ => 0,
    })
}

fn trial(sheet: &mut Sheet, tried: Fact) -> Option<Hint> {
    let before = sheet.steps().len();
    sheet.suppose(tried);
    let hint = sheet.settle().err().and_then(|clash| {
        let end = dead_end(clash, sheet.side())?;
        let forced = leading_to(clash, &sheet.steps()[before..], sheet.side());
        let reason = Reason::Trial { forced, end };
        Some(Hint {
            play: tried.opposite().to_move(),
            reason,
            cells: Vec::new(),
        })
    });
    sheet.rewind(before);
    hint
}

fn dead_end(clash: Clash, side: usize) -> Option<DeadEnd> {
    match clash {
        Clash::InLine(slot, known) => Some(match known.three_alike() {
            Some(_) => DeadEnd::ThreeAlike(slot.line()),
            None => DeadEnd::Short(slot.line(), known.short_symbol(side)),
        }),
        Clash::EqualLines(pair, _) => {
            Some(DeadEnd::EqualLines(pair.map(Slot::line)))
        }
        Clash::Learnt(_) => None,
    }
}

/// The deduced steps that the clash depends on, in order.
fn leading_to(clash: Clash, steps: &[Step], side: usize) -> Vec<Move> {
    let (mut needed, mut moves) = (facts_of(clash, side), Vec::new());
    for step in steps.iter().rev() {
        if let Some(reason) = step.otherwise
            && needed.contains(&step.fact)
        {
            needed.extend(facts_of(reason, side));
            moves.insert(0, step.fact.to_move());
        }
    }
    moves
}

fn facts_of(clash: Clash, side: usize) -> Vec<Fact> {
    let mut facts = Vec::new();
    clash.push_facts(side, &[!0; _], &mut facts);
    facts
}

fn from_search(mut sheet: Sheet, solution: &Board) -> Option<Hint> {
    let cell = sheet.empty_cells().next()?;
    let fact = Fact::new(cell, solution[cell]?);
    sheet.suppose(fact.opposite());
    let reason = match outlook(sheet) {
        Outlook::Unsolvable => Reason::Search,
        Outlook::Solvable(_) | Outlook::Unknown => Reason::Free,
    };
    Some(Hint { play: fact.to_move(), reason, cells: Vec::new() })
}
