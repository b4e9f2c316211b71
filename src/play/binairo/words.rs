//! Refusals and hints, in words and marks.

use itertools::Itertools;

use super::attempt::{Attempt, Edit};
use super::piece;
use crate::games::binairo::notation::place;
use crate::games::binairo::rules::{
    Board, Breach, Line, Move, Refusal, Rules, Symbol,
};
use crate::games::binairo::solver::{DeadEnd, Hint, Outlook, Reason};
use crate::games::grid::Cell;
use crate::play::game::{Emphasis, Remark, Tone};
use crate::support::text::{capitalised, count};

// These name no key, as a phone shows them too.
const WON: &str = "You won!";
const HOPELESS: &str =
    "This start cannot be solved, whatever you do. Start a new game.";
const HOPELESS_BY_THREE: &str =
    "This start cannot be solved with the third rule on. Start a new game.";
const SPOILT: &str =
    "The board can no longer be solved. Undo, or ask for a hint to see why.";

const UNKNOWN: &str = "No hint: a short search cannot tell whether this board \
    can be solved. `gridjudge solve` searches for as long as it takes.";
const NO_HINT_HELPS: &str =
    "No hint helps: the givens themselves have no solution.";
const FREE: &str = "No deduction settles any cell, so you must choose; this \
    choice leads to a solution.";

pub fn status(attempt: &Attempt, cursor: Cell) -> Remark {
    let left = attempt.now.board.empty_cells().count();
    match attempt.outlook {
        _ if left == 0 => Remark::new(Tone::Good, WON),
        _ if attempt.is_hopeless => match attempt.start.rules {
            Rules::Course => Remark::new(Tone::Bad, HOPELESS),
            Rules::DistinctLines => Remark::new(Tone::Bad, HOPELESS_BY_THREE),
        },
        Outlook::Unsolvable => Remark::new(Tone::Bad, SPOILT),
        _ => {
            let here = capitalised(&place(cursor));
            let given = if attempt.is_given(cursor) { ", a given" } else { "" };
            let left = count(left, "cell");
            Remark::new(Tone::Plain, format!("{here}{given}. {left} to fill."))
        }
    }
}

pub fn given(cell: Cell) -> Remark {
    Remark::new(Tone::Bad, "That cell is given, and cannot be changed.")
        .marking(Emphasis::Culprit, [cell])
}

pub fn refusal(edit: Edit, breaches: &[Breach], board: &Board) -> Remark {
    let symbol = edit.symbol.map_or('.', char::from);
    let results = breaches.iter().map(|&one| breach(one, board.side()));
    let text = format!(
        "No {symbol} at {}: there would be {}.",
        place(edit.cell),
        results.format(", and ")
    );
    let cells = breaches.iter().flat_map(|&one| cells_of(one, board));
    Remark::new(Tone::Bad, text)
        .marking(Emphasis::Culprit, cells.filter(|&cell| cell != edit.cell))
}

/// What is wrong, as a noun.
pub fn breach(breach: Breach, side: usize) -> String {
    match breach {
        Breach::InLine(Refusal::ThreeAlike { line, .. }) => {
            format!("three alike side by side in {line}")
        }
        Breach::InLine(Refusal::TooMany { line, symbol }) => {
            format!("more than {} {} in {line}", side / 2, symbol.plural())
        }
        Breach::InLine(Refusal::Occupied(cell)) => {
            format!("two symbols at {}", place(cell))
        }
        Breach::Repeated([one, other]) => {
            format!("the same cells in {one} and {other}")
        }
    }
}

fn cells_of(breach: Breach, board: &Board) -> Vec<Cell> {
    match breach {
        Breach::InLine(Refusal::ThreeAlike { cells, .. }) => cells.to_vec(),
        Breach::InLine(Refusal::TooMany { line, symbol }) => {
            board.holding(line, symbol).collect()
        }
        Breach::InLine(Refusal::Occupied(cell)) => vec![cell],
        Breach::Repeated(lines) => {
            lines.iter().flat_map(|it| it.cells(board.side())).collect()
        }
    }
}

pub fn advice(attempt: &Attempt) -> Remark {
    let remark = match &attempt.outlook {
        Outlook::Solvable(solution) => attempt.now.hint(solution).map(hint),
        Outlook::Unsolvable if attempt.is_hopeless => None,
        Outlook::Unsolvable => attempt.first_mistake().map(mistake),
        Outlook::Unknown => Some(Remark::new(Tone::Advice, UNKNOWN)),
    };
    remark.unwrap_or_else(|| Remark::new(Tone::Advice, NO_HINT_HELPS))
}

fn mistake(Move { cell, symbol }: Move) -> Remark {
    let text = format!(
        "The {} at {} is the first move that left no solution. Clear it, or \
         undo back to it.",
        char::from(symbol),
        place(cell)
    );
    Remark::new(Tone::Advice, text)
        .marking(Emphasis::Culprit, [cell])
        .going_to(cell)
}

fn hint(Hint { play, reason, cells }: Hint) -> Remark {
    let verb = if reason == Reason::Free { "can be" } else { "must be" };
    let text = format!(
        "{} {verb} {}. {}",
        capitalised(&place(play.cell)),
        char::from(play.symbol),
        because(&reason, play)
    );
    let mut remark =
        Remark::new(Tone::Advice, text).marking(Emphasis::Evidence, cells);
    if let Reason::Trial { forced, .. } = &reason {
        let supposed =
            |it: &Move| (it.cell, piece(it.symbol).marked(Emphasis::Supposed));
        remark.looks.extend(forced.iter().map(supposed));
    }
    remark.marking(Emphasis::Hinted, [play.cell]).going_to(play.cell)
}

fn because(reason: &Reason, play: Move) -> String {
    let [due, other] = [play.symbol, play.symbol.other()].map(char::from);
    let others = play.symbol.other().plural();
    match *reason {
        Reason::Pair(line) => format!(
            "A {other} would make three {others} side by side in {line}."
        ),
        Reason::Count(line) => {
            format!("All the {others} of {line} are in place.")
        }
        Reason::Scarce { line, symbol, left } if symbol == play.symbol => {
            scarcity(line, symbol, left)
                + &format!(" That works only with a {due} here.")
        }
        Reason::Scarce { line, symbol, left } => {
            scarcity(line, symbol, left) + " None is left for this cell."
        }
        Reason::EqualLines(lines) => {
            format!("With a {other}, {}.", dead_end(DeadEnd::EqualLines(lines)))
        }
        Reason::Trial { ref forced, end } if forced.is_empty() => {
            format!("With a {other}, {}.", dead_end(end))
        }
        Reason::Trial { end, .. } => format!(
            "A {other} would force the symbols that have question marks, and \
             then {}.",
            dead_end(end)
        ),
        Reason::Search => {
            format!("Every way to go on from a {other} fails, in the end.")
        }
        Reason::Free => FREE.to_owned(),
    }
}

fn dead_end(end: DeadEnd) -> String {
    match end {
        DeadEnd::ThreeAlike(line) => {
            format!("{line} would have three alike side by side")
        }
        DeadEnd::Short(line, symbol) => format!(
            "{line} would need more {} than it may have",
            symbol.plural()
        ),
        DeadEnd::EqualLines([one, other]) => {
            format!("{one} and {other} would come out alike")
        }
    }
}

fn scarcity(line: Line, symbol: Symbol, left: usize) -> String {
    let (scarce, them) = match left {
        1 => (char::from(symbol).to_string(), "it"),
        _ => (symbol.plural().to_owned(), "them"),
    };
    format!(
        "{} has room for only {left} more {scarce}, and needs {them} among the \
         marked cells, or three {} would stand side by side.",
        capitalised(&line.to_string()),
        symbol.other().plural()
    )
}
