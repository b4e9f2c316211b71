//! Says, from the rules, why an answer is wrong.

mod ending;

use super::answer::{Answer, Phrase};
use super::mistake::Mistake;
use super::steps::Steps;
use crate::dialogue::model::{Diagnosis, Diagram};
use crate::games::gomoku::dialogue::Event;
use crate::games::gomoku::notation::place;
use crate::games::gomoku::rules::{Board, Game, Refusal};
use crate::games::grid::{Cell, Shape};
use crate::support::text::{count, quote};

pub fn diagnose(steps: &Steps, answer: &Answer) -> Option<Diagnosis> {
    let line = quote(steps.plain.last()?);
    let game = steps.after.game();
    let is_refused = answer.says(Phrase::Invalid);
    match *steps.events.last()? {
        Event::Silence => None,
        Event::SideRefused => {
            let goes_on = answer.says(Phrase::Width) || !answer.rows.is_empty();
            let summary = format!("Accepted {line} as a side; 5 to 9 is due.");
            (goes_on && !is_refused)
                .then(|| Diagnosis::new(Mistake::AcceptsWrongSide, summary))
        }
        Event::HeightSet | Event::Started if is_refused => {
            let summary = format!("Refused {line} as a side; 5 to 9 is fine.");
            Some(Diagnosis::new(Mistake::RefusesGoodSide, summary))
        }
        Event::HeightSet => None,
        Event::Started => {
            start_board(game?, answer).or_else(|| ending::check(game?, answer))
        }
        Event::Refused(why) => illegal(game?, answer, why, &line),
        Event::Placed(cell) => {
            placed(game?, answer, cell).or_else(|| ending::check(game?, answer))
        }
    }
}

fn start_board(game: &Game, answer: &Answer) -> Option<Diagnosis> {
    let words = difference(&game.board, answer)?;
    let Shape { height, width } = game.board.shape();
    let summary = format!(
        "The new board of {height} rows and {width} columns is wrong: {words}."
    );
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
    if answer.rows.is_empty() || (unchanged && !answer.says(Phrase::Won)) {
        return None;
    }
    let Shape { height, width } = game.board.shape();
    let fault = match why {
        Refusal::Outside => Diagnosis::new(
            Mistake::AcceptsOutside,
            format!(
                "Accepted {line}, which is outside a board of {height} rows \
                 and {width} columns."
            ),
        ),
        Refusal::Occupied(cell) => Diagnosis::new(
            Mistake::AcceptsOccupied,
            format!("Accepted a move at {}, which is occupied.", place(cell)),
        )
        .showing(&game.board, [cell]),
    };
    Some(unless_misplaced(fault))
}

fn placed(game: &Game, answer: &Answer, cell: Cell) -> Option<Diagnosis> {
    let board = &game.board;
    let asks_again = answer.says(Phrase::Question) && answer.player.is_none();
    if answer.rows.is_empty() && asks_again {
        let summary = format!(
            "Refused a move at {}, although that cell is on the board and \
             empty.",
            place(cell)
        );
        let fault = Diagnosis::new(Mistake::RefusesLegalMove, summary);
        return Some(unless_misplaced(fault).showing(board, [cell]));
    }
    let words = difference(board, answer)?;
    let mirror = cell.mirrored();
    let is_swapped = board.shape().contains(mirror) && {
        let swapped = board.with(cell, None).with(mirror, board[cell]);
        difference(&swapped, answer).is_none()
    };
    let fault = if is_swapped {
        let summary = format!(
            "Row and column are swapped: the move at {} went to {}. The first \
             number is the row.",
            place(cell),
            place(mirror)
        );
        Diagnosis::new(Mistake::RowAndColumnSwapped, summary)
    } else {
        let summary = format!("After the move at {}, {words}.", place(cell));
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

/// Words for the first way in which the board that is shown is not this one.
fn difference(board: &Board, answer: &Answer) -> Option<String> {
    let (due, shown) = (Diagram::new(board, []).rows, &answer.rows);
    if shown.is_empty() {
        return None;
    }
    if shown.len() != due.len() {
        return Some(format!("it has {}", count(shown.len(), "row")));
    }
    let row = (0..due.len()).find(|&row| due[row] != shown[row])?;
    let length = shown[row].chars().count();
    if length != due[row].len() {
        return Some(format!("row {} has {}", row + 1, count(length, "cell")));
    }
    let mut pairs = due[row].chars().zip(shown[row].chars()).enumerate();
    let (column, (due, shown)) = pairs.find(|(_, (a, b))| a != b)?;
    let (place, shown) =
        (place(Cell { row, column }), quote(&shown.to_string()));
    Some(format!("{place} shows {shown} where `{due}` belongs"))
}
