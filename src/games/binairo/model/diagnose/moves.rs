//! Faults in the answer to a move.

use super::{
    Answer, Mistake, Step, blame_third_rule, place, wrong_cells, wrong_message,
};
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Event, Message};
use crate::games::binairo::rules::{Board, Line, Move, Refusal, SIDE, Symbol};
use crate::games::grid::Cell;
use crate::support::text::quote;

pub fn diagnose(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    match step.event {
        Event::OutOfBoard => {
            let why = "a coordinate is not a number from 1 to 6";
            malformed(step, answer, Mistake::AcceptsOutOfBoard, why)
        }
        Event::InvalidSymbol => {
            let why = "what follows the coordinates is not exactly 0 or 1";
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
    answer.shows_board && answer.messages.iter().all(|&it| it == Message::Won)
}

fn malformed(
    step: &Step,
    answer: &Answer,
    mistake: Mistake,
    why: &str,
) -> Option<Diagnosis> {
    if !is_accepted(answer) {
        return Some(wrong_message(step, answer, why)?.unless(mistake));
    }
    let summary = format!("Accepted {}, although {why}.", quote(step.line));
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
        let summary = format!(
            "Row and column are swapped: `{play}` went to {}. The first \
             number is the column.",
            place(cell)
        );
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
        let fault = wrong_message(step, answer, &format!("it {why}"))?;
        return Some(
            fault
                .unless(Mistake::RefusesCellOnBoard)
                .unless(Mistake::RefusesValidSymbol),
        );
    }
    let summary = format!("Accepted {}, which {why}.", described(play));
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
        Refusal::Occupied(_) => Mistake::AcceptsOccupied,
        Refusal::ThreeAlike { .. } => Mistake::AcceptsThreeAlike,
        Refusal::TooMany { .. } => Mistake::AcceptsTooMany,
    }
}

fn reason(after: &Board, symbol: Symbol, why: Refusal) -> (String, Vec<Cell>) {
    let symbols = symbol.plural();
    match why {
        Refusal::Occupied(cell) => ("is already filled".into(), vec![cell]),
        Refusal::ThreeAlike { line, cells } => {
            (format!("makes three {symbols} in {line}"), cells.to_vec())
        }
        Refusal::TooMany { line, symbol } => (
            format!("makes four {symbols} in {line}, one more than allowed"),
            after.holding(line, symbol).collect(),
        ),
    }
}

fn refused(step: &Step, answer: &Answer, play: Move) -> Option<Diagnosis> {
    let after = &step.after.board;
    let &message = answer.messages.first()?;
    let (mistake, why) = match message {
        Message::OutOfBoard => (
            Mistake::RefusesCellOnBoard,
            "that cell is on the board".to_owned(),
        ),
        Message::InvalidInput => {
            (Mistake::RefusesValidSymbol, "that symbol is valid".to_owned())
        }
        Message::CantAdd => (Mistake::RefusesLegalMove, why_legal(after, play)),
        _ => return None,
    };
    let summary = format!(
        "Refused {} with `{}`, although {why}.",
        described(play),
        message.text()
    );
    let fault = Diagnosis::new(mistake, summary).showing(after, [play.cell]);
    Some(match mistake {
        Mistake::RefusesLegalMove => blame_third_rule(
            unless_mixed_up(fault).unless(Mistake::WrongBoardAfterMove),
            after,
        ),
        _ => fault,
    })
}

fn why_legal(after: &Board, play: Move) -> String {
    let [row, column] = Line::through(play.cell);
    let held = |line| after.holding(line, play.symbol).count();
    let mut why = format!(
        "the move is legal: the {} then number {} in {row} and {} in \
         {column}, of {} allowed, and no three are side by side",
        play.symbol.plural(),
        held(row),
        held(column),
        SIDE / 2
    );
    if !after.is_solvable() {
        why += ". A move need not leave the board solvable";
    }
    why
}

fn misplaced(step: &Step, answer: &Answer, play: Move) -> Option<Diagnosis> {
    let shown = answer.board.as_ref()?;
    let (words, cells) = wrong_cells(&step.after.board, shown)?;
    let summary = format!("After the move `{play}`, {words}.");
    let fault = Diagnosis::new(Mistake::WrongBoardAfterMove, summary);
    Some(unless_mixed_up(fault).showing(shown, cells))
}

fn ignored_quit(answer: &Answer) -> Option<Diagnosis> {
    let goes_on = answer.prompt.is_some() && !answer.says(Message::Quitting);
    let summary = "Went on with the game after `q`.";
    goes_on.then(|| Diagnosis::new(Mistake::IgnoresQuit, summary.to_owned()))
}

/// A program that mixes up rows and columns seems to break every rule.
fn unless_mixed_up(fault: Diagnosis) -> Diagnosis {
    fault.unless(Mistake::RowAndColumnSwapped).unless(Mistake::BoardTransposed)
}

fn described(play: Move) -> String {
    format!("{} at {}", char::from(play.symbol), place(play.cell))
}
