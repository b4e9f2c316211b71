//! Says, from the rules, why an answer is wrong.

mod moves;
mod start;

use super::answer::Answer;
use super::messages::Summary;
use super::mistake::Mistake;
use super::steps::Step;
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Event, Notice, Prompt};
use crate::games::binairo::rules::{Board, Line, SIDE};
use crate::games::grid::Cell;
use crate::support::message::Message;

pub fn diagnose(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    if let Some(side) = answer.side.filter(|&side| side != SIDE) {
        let summary = Summary::WrongBoardSize { side, due: SIDE };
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
    let said_won = answer.says(Notice::Won);
    if said_won && !step.after.is_won() {
        let cells = board.empty_cells().count();
        let summary = Summary::WinsTooEarly { cells };
        let mut fault = Diagnosis::new(Mistake::WinsTooEarly, summary);
        if step.is_refused_move() {
            fault = fault.unless(Mistake::RefusalLeavesTrace);
        }
        return Some(fault.showing(board, board.empty_cells()));
    }
    if step.after.is_won() && !said_won && answer.prompt.is_some() {
        let summary = Summary::MissesWin;
        let played = step.before.empty_cells();
        let fault = Diagnosis::new(Mistake::MissesWin, summary);
        return Some(blame_third_rule(fault.showing(board, played), board));
    }
    if answer.says(Notice::Quitting) && step.event != Event::Quit {
        let summary = Summary::QuitsUnasked { line: step.line };
        return Some(Diagnosis::new(Mistake::QuitsUnasked, summary));
    }
    None
}

/// The fault, or the classic third rule if that would give it. A program that
/// shows the same fault without repeated lines has another bug.
fn blame_third_rule(fault: Diagnosis, board: &Board) -> Diagnosis {
    let Some([one, other]) = board.repeated_lines() else { return fault };
    let summary = Summary::ForbidsRepeatedLines {
        fault: fault.summary,
        one: named(one),
        other: named(other),
    };
    let mut blamed = Diagnosis::new(Mistake::ForbidsRepeatedLines, summary)
        .showing(board, one.cells(SIDE).chain(other.cells(SIDE)))
        .unless(fault.cause);
    blamed.explained_by.extend(fault.explained_by);
    blamed
}

/// The program gave a refusal, but another than the one that is due.
fn wrong_message(
    step: &Step,
    answer: &Answer,
    why: Summary,
) -> Option<Diagnosis> {
    let due = step.event.message()?;
    let said = answer.messages.first().filter(|_| !answer.says(due))?;
    if matches!(said, Notice::Won | Notice::Quitting) {
        return None;
    }
    let summary = Summary::WrongMessage {
        line: step.line,
        said: said.text(),
        why: why.into(),
        due: due.text(),
    };
    Some(Diagnosis::new(Mistake::WrongMessage, summary).in_step())
}

/// The first cell that is shown wrongly, and all such cells.
fn wrong_cells(due: &Board, shown: &Board) -> Option<(Message, Vec<Cell>)> {
    let cells = due.differences(shown);
    let &first = cells.first()?;
    let content = |board: &Board| match board[first] {
        Some(symbol) => Message::Verbatim(char::from(symbol).into()),
        None => Summary::Nothing.into(),
    };
    let difference = Summary::WrongCell {
        place: place(first),
        shown: content(shown),
        due: content(due),
    }
    .into();
    Some((difference, cells))
}

fn place(cell: Cell) -> Message {
    Summary::ColumnAndRow { column: cell.column + 1, row: cell.row + 1 }.into()
}

fn named(line: Line) -> Message {
    match line {
        Line::Row(row) => Summary::Row { number: row + 1 }.into(),
        Line::Column(column) => Summary::Column { number: column + 1 }.into(),
    }
}
