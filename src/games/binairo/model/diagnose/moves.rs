//! Faults in the answer to a move.

use super::{
    Answer, Mistake, Step, Summary, blame_third_rule, named, place,
    wrong_cells, wrong_message,
};
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Event, Notice};
use crate::games::binairo::rules::{Board, Line, Move, Refusal, SIDE, Symbol};
use crate::games::grid::Cell;
use crate::support::message::Message;

pub fn diagnose(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    match step.event {
        Event::OutOfBoard => {
            let why = Summary::BadCoordinate;
            malformed(step, answer, Mistake::AcceptsOutOfBoard, why)
        }
        Event::InvalidSymbol => {
            let why = Summary::BadSymbol;
            malformed(step, answer, Mistake::AcceptsInvalidSymbol, why)
        }
        Event::Refused(play, why) => swapped(step, answer, play)
            .or_else(|| illegal(step, answer, play, why)),
        Event::Added(play) => swapped(step, answer, play)
            .or_else(|| refused(step, answer, play))
            .or_else(|| misplaced(step, answer, play)),
        Event::Quit => ignored_quit(answer),
        _ => None,
    }
}

/// A board beside a refusal is extra text, not an accepted move.
fn is_accepted(answer: &Answer) -> bool {
    answer.shows_board && answer.messages.iter().all(|&it| it == Notice::Won)
}

fn malformed(
    step: &Step,
    answer: &Answer,
    mistake: Mistake,
    why: Summary,
) -> Option<Diagnosis> {
    if !is_accepted(answer) {
        return Some(wrong_message(step, answer, why)?.unless(mistake));
    }
    let summary =
        Summary::AcceptsMalformed { line: step.line, why: why.into() };
    let fault = Diagnosis::new(mistake, summary);
    Some(match &answer.board {
        Some(shown) => fault.showing(shown, shown.differences(&step.before)),
        None => fault,
    })
}

fn swapped(step: &Step, answer: &Answer, play: Move) -> Option<Diagnosis> {
    let cell = play.cell.mirrored();
    let shown = answer.board.as_ref()?;
    if cell == play.cell || step.before[cell].is_some() {
        return None;
    }
    (*shown == step.before.after(Move { cell, ..play })).then(|| {
        let summary = Summary::ColumnComesFirst {
            typed: &play.to_string(),
            place: place(cell),
        };
        Diagnosis::new(Mistake::RowAndColumnSwapped, summary)
            .showing(shown, [cell, play.cell])
            .unless(Mistake::BoardTransposed)
    })
}

fn illegal(
    step: &Step,
    answer: &Answer,
    play: Move,
    refusal: Refusal,
) -> Option<Diagnosis> {
    let after = step.before.after(play);
    let (why, cells) = reason(&after, play.symbol, refusal);
    if !is_accepted(answer) {
        let fault = wrong_message(step, answer, Summary::MoveThat { why })?;
        return Some(
            fault
                .unless(Mistake::RefusesCellOnBoard)
                .unless(Mistake::RefusesValidSymbol),
        );
    }
    let summary = Summary::AcceptsIllegal { play: described(play), why };
    let mut fault = Diagnosis::new(mistake_for(refusal), summary);
    // A move that two checks should stop does not say which one is missing.
    for other in step.before.refusals(play) {
        if mistake_for(other) != mistake_for(refusal) {
            fault = fault.unless(mistake_for(other));
        }
    }
    let shown = answer.board.as_ref().unwrap_or(&after);
    if *shown != after {
        fault = fault.unless(Mistake::WrongBoardAfterMove);
    }
    Some(unless_mixed_up(fault).showing(&after, cells))
}

fn mistake_for(refusal: Refusal) -> Mistake {
    match refusal {
        Refusal::Occupied(_) => Mistake::AcceptsOccupiedCell,
        Refusal::ThreeAlike { .. } => Mistake::AcceptsThreeInARow,
        Refusal::TooMany { .. } => Mistake::AcceptsFourOfASymbol,
    }
}

fn reason(after: &Board, symbol: Symbol, why: Refusal) -> (Message, Vec<Cell>) {
    let symbols = plural(symbol);
    match why {
        Refusal::Occupied(cell) => (Summary::AlreadyFilled.into(), vec![cell]),
        Refusal::ThreeAlike { line, cells } => (
            Summary::MakesThree { symbols, line: named(line) }.into(),
            cells.to_vec(),
        ),
        Refusal::TooMany { line, symbol } => (
            Summary::MakesFour { symbols, line: named(line) }.into(),
            after.holding(line, symbol).collect(),
        ),
    }
}

fn refused(step: &Step, answer: &Answer, play: Move) -> Option<Diagnosis> {
    let after = &step.after.board;
    let &message = answer.messages.first()?;
    let (mistake, why) = match message {
        Notice::OutOfBoard => {
            (Mistake::RefusesCellOnBoard, Summary::CellIsOnBoard)
        }
        Notice::InvalidInput => {
            (Mistake::RefusesValidSymbol, Summary::SymbolIsValid)
        }
        Notice::CantAdd => (Mistake::RefusesLegalMove, why_legal(after, play)),
        _ => return None,
    };
    let summary = Summary::RefusesMove {
        play: described(play),
        said: message.text(),
        why: why.into(),
    };
    let fault = Diagnosis::new(mistake, summary).showing(after, [play.cell]);
    Some(match mistake {
        Mistake::RefusesLegalMove => blame_third_rule(
            unless_mixed_up(fault).unless(Mistake::WrongBoardAfterMove),
            after,
        ),
        _ => fault,
    })
}

fn why_legal(after: &Board, play: Move) -> Summary<'static> {
    let [row, column] = Line::through(play.cell);
    let held = |line| after.holding(line, play.symbol).count();
    let why = Summary::MoveIsLegal {
        symbols: plural(play.symbol),
        row: named(row),
        in_row: held(row),
        column: named(column),
        in_column: held(column),
        most: SIDE / 2,
    };
    match after.is_solvable() {
        true => why,
        false => Summary::NeedNotBeSolvable { why: why.into() },
    }
}

fn misplaced(step: &Step, answer: &Answer, play: Move) -> Option<Diagnosis> {
    let shown = answer.board.as_ref()?;
    let (difference, cells) = wrong_cells(&step.after.board, shown)?;
    let summary =
        Summary::WrongCellAfterMove { typed: &play.to_string(), difference };
    let fault = Diagnosis::new(Mistake::WrongBoardAfterMove, summary);
    Some(unless_mixed_up(fault).showing(shown, cells))
}

fn ignored_quit(answer: &Answer) -> Option<Diagnosis> {
    let goes_on = answer.prompt.is_some() && !answer.says(Notice::Quitting);
    let summary = Summary::IgnoresQuit;
    goes_on.then(|| Diagnosis::new(Mistake::IgnoresQuit, summary))
}

/// A program that mixes up rows and columns seems to break every rule.
fn unless_mixed_up(fault: Diagnosis) -> Diagnosis {
    fault.unless(Mistake::RowAndColumnSwapped).unless(Mistake::BoardTransposed)
}

fn described(play: Move) -> Message {
    Summary::SymbolAt { symbol: play.symbol.into(), place: place(play.cell) }
        .into()
}

fn plural(symbol: Symbol) -> Message {
    match symbol {
        Symbol::Zero => Summary::Zeros.into(),
        Symbol::One => Summary::Ones.into(),
    }
}
