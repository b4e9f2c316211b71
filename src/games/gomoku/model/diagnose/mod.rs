//! Says, from the rules, why an answer is wrong.

mod ending;

use super::answer::{Answer, Phrase};
use super::messages::Summary;
use super::mistake::Mistake;
use super::steps::Steps;
use crate::dialogue::model::Diagnosis;
use crate::games::gomoku::dialogue::Event;
use crate::games::gomoku::rules::{Board, Game, Refusal};
use crate::games::grid::{Cell, Shape};
use crate::support::message::Message;

pub fn diagnose(steps: &Steps, answer: &Answer) -> Option<Diagnosis> {
    let line = steps.plain.last()?;
    let game = steps.after.game();
    let is_refused = answer.says(Phrase::InvalidInput);
    match *steps.events.last()? {
        Event::Silence => None,
        Event::SideRefused => {
            let goes_on =
                answer.says(Phrase::WidthPrompt) || !answer.rows.is_empty();
            let summary = Summary::AcceptsWrongSide { line };
            (goes_on && !is_refused)
                .then(|| Diagnosis::new(Mistake::AcceptsWrongSize, summary))
        }
        Event::HeightSet | Event::Started if is_refused => {
            let summary = Summary::RefusesGoodSide { line };
            Some(Diagnosis::new(Mistake::RefusesGoodSize, summary))
        }
        Event::HeightSet => None,
        Event::Started => {
            start_board(game?, answer).or_else(|| ending::check(game?, answer))
        }
        Event::Refused(why) => illegal(game?, answer, why, line),
        Event::Placed(cell) => {
            placed(game?, answer, cell).or_else(|| ending::check(game?, answer))
        }
    }
}

fn start_board(game: &Game, answer: &Answer) -> Option<Diagnosis> {
    let wrong = difference(&game.board, answer)?;
    let Shape { height, width } = game.board.shape();
    let summary = Summary::WrongStartBoard { height, width, difference: wrong };
    Some(Diagnosis::new(Mistake::WrongStartBoard, summary))
}

fn illegal(
    game: &Game,
    answer: &Answer,
    why: Refusal,
    line: &str,
) -> Option<Diagnosis> {
    let same_player = answer.player == Some(game.to_move());
    let unchanged = same_player && difference(&game.board, answer).is_none();
    if answer.rows.is_empty() || (unchanged && !answer.says(Phrase::HasWon)) {
        return None;
    }
    let Shape { height, width } = game.board.shape();
    let fault = match why {
        Refusal::Outside => Diagnosis::new(
            Mistake::AcceptsOutOfBoard,
            Summary::AcceptsOutside { line, height, width },
        ),
        Refusal::Occupied(cell) => Diagnosis::new(
            Mistake::AcceptsOccupiedCell,
            Summary::AcceptsOccupied { place: place(cell) },
        )
        .showing(&game.board, [cell]),
    };
    Some(unless_misplaced(fault))
}

fn placed(game: &Game, answer: &Answer, cell: Cell) -> Option<Diagnosis> {
    let board = &game.board;
    let asks_again = answer.says(Phrase::MovePrompt) && answer.player.is_none();
    if answer.rows.is_empty() && asks_again {
        let summary = Summary::RefusesFreeCell { place: place(cell) };
        let fault = Diagnosis::new(Mistake::RefusesLegalMove, summary);
        return Some(unless_misplaced(fault).showing(board, [cell]));
    }
    let wrong = difference(board, answer)?;
    let mirror = cell.mirrored();
    let is_swapped = board.shape().contains(mirror) && {
        let swapped = board.with(cell, None).with(mirror, board[cell]);
        difference(&swapped, answer).is_none()
    };
    let fault = if is_swapped {
        let summary =
            Summary::RowComesFirst { place: place(cell), went: place(mirror) };
        Diagnosis::new(Mistake::RowAndColumnSwapped, summary)
    } else {
        let summary = Summary::WrongBoardAfterMove {
            place: place(cell),
            difference: wrong,
        };
        Diagnosis::new(Mistake::WrongBoardAfterMove, summary)
            .unless(Mistake::RowAndColumnSwapped)
            .unless(Mistake::WrongPlayer)
    };
    Some(fault.unless(Mistake::WrongStartBoard).showing(board, [cell]))
}

/// A program that puts stones in the wrong cells seems to break every rule.
fn unless_misplaced(fault: Diagnosis) -> Diagnosis {
    fault
        .unless(Mistake::RowAndColumnSwapped)
        .unless(Mistake::WrongBoardAfterMove)
        .unless(Mistake::WrongStartBoard)
}

/// The first way in which the board that is shown is not this one.
fn difference(board: &Board, answer: &Answer) -> Option<Message> {
    let (due, shown) = (board.rows(), &answer.rows);
    if shown.is_empty() {
        return None;
    }
    if shown.len() != due.len() {
        return Some(Summary::WrongRowCount { rows: shown.len() }.into());
    }
    let row = (0..due.len()).find(|&row| due[row] != shown[row])?;
    let cells = shown[row].chars().count();
    if cells != due[row].len() {
        return Some(Summary::WrongRowLength { row: row + 1, cells }.into());
    }
    let mut pairs = due[row].chars().zip(shown[row].chars()).enumerate();
    let (column, (due, shown)) = pairs.find(|(_, (a, b))| a != b)?;
    let place = place(Cell { row, column });
    Some(Summary::WrongStone { place, shown, due }.into())
}

fn place(cell: Cell) -> Message {
    Summary::RowAndColumn { row: cell.row + 1, column: cell.column + 1 }.into()
}
