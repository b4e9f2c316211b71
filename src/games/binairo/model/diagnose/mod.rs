//! Says, from the rules, why an answer is wrong.

mod moves;
mod start;

use super::answer::Answer;
use super::mistake::Mistake;
use super::steps::Step;
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Event, Message, Prompt};
use crate::games::binairo::notation::place;
use crate::games::binairo::rules::{Board, SIDE};
use crate::games::grid::Cell;
use crate::support::text::{count, quote};

pub fn diagnose(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    if let Some(side) = answer.side.filter(|&side| side != SIDE) {
        let summary = format!(
            "The board is the wrong size: it has {side} rows and columns, \
             where {SIDE} are due."
        );
        return Some(Diagnosis::new(Mistake::WrongBoardSize, summary));
    }
    let fault = match step.prompt? {
        Prompt::Move => moves::diagnose(step, answer),
        _ => start::diagnose(step, answer),
    };
    // On another board, any line may get another answer.
    Some(
        fault.or_else(|| ending(step, answer))?.unless(Mistake::WrongBoardSize),
    )
}

fn ending(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    let board = &step.after.board;
    let said_won = answer.says(Message::Won);
    if said_won && !step.after.is_won() {
        let empty = count(board.empty_cells().count(), "cell");
        let summary = format!("Said `You won!` with {empty} still empty.");
        let mut fault = Diagnosis::new(Mistake::WinsTooEarly, summary);
        if step.is_refused_move() {
            fault = fault.unless(Mistake::RefusalLeavesTrace);
        }
        return Some(fault.showing(board, board.empty_cells()));
    }
    if step.after.is_won() && !said_won && answer.prompt.is_some() {
        let summary = "Asked for another move, although the board is full \
            and the game is won.";
        let played = step.before.empty_cells();
        let fault = Diagnosis::new(Mistake::MissesWin, summary.to_owned());
        return Some(blame_third_rule(fault.showing(board, played), board));
    }
    if answer.says(Message::Quitting) && step.event != Event::Quit {
        let line = quote(step.line);
        let summary = format!("Quit on {line}; only `q` as a move quits.");
        return Some(Diagnosis::new(Mistake::QuitsUnasked, summary));
    }
    None
}

/// The fault, or the classic third rule if that would give it. A program that
/// shows the same fault without repeated lines has another bug.
fn blame_third_rule(fault: Diagnosis, board: &Board) -> Diagnosis {
    let Some([one, other]) = board.repeated_lines() else { return fault };
    let summary = format!(
        "{} It seems to object that {one} and {other} are alike, but this \
         course's game allows that.",
        fault.summary
    );
    let mut blamed = Diagnosis::new(Mistake::ForbidsRepeatedLines, summary)
        .showing(board, one.cells(SIDE).chain(other.cells(SIDE)))
        .unless(fault.cause);
    blamed.explained_by.extend(fault.explained_by);
    blamed
}

/// The program gave a refusal, but another than the one that is due.
fn wrong_message(step: &Step, answer: &Answer, why: &str) -> Option<Diagnosis> {
    let due = step.event.message()?;
    let said = answer.messages.first().filter(|_| !answer.says(due))?;
    if matches!(said, Message::Won | Message::Quitting) {
        return None;
    }
    let summary = format!(
        "Answered {} with `{}`, but {why}, so `{}` is due.",
        quote(step.line),
        said.text(),
        due.text()
    );
    Some(Diagnosis::new(Mistake::WrongMessage, summary).in_step())
}

/// Words for the first cell that is shown wrongly, and all such cells.
fn wrong_cells(due: &Board, shown: &Board) -> Option<(String, Vec<Cell>)> {
    let cells = due.differences(shown);
    let &first = cells.first()?;
    let content = |board: &Board| match board[first] {
        Some(symbol) => char::from(symbol).to_string(),
        None => "nothing".to_owned(),
    };
    let words = format!(
        "{} shows {} where {} belongs",
        place(first),
        content(shown),
        content(due)
    );
    Some((words, cells))
}
