//! Other inputs that say the same: shorter ones, and ones that avoid a fault.

use std::mem::discriminant;

use super::steps::Step;
use crate::dialogue::model::Input;
use crate::games::binairo::dialogue::{Event, Prompt};
use crate::games::binairo::playthrough::{moves_to, played, prepared};
use crate::games::binairo::rules::{Board, Line, SHAPE};
use crate::games::grid::Cell;

/// Dropping lines is the judge's job; these are the steps that need the rules.
pub fn simpler(steps: &[Step]) -> Vec<Input> {
    let mut inputs = Vec::new();
    let Some(start) = steps.iter().position(|it| it.event.changes_board())
    else {
        return inputs;
    };
    let starting_from = |board: &Board, moves: &[Step]| -> Input {
        let before = lines(&steps[..start.saturating_sub(1)]);
        [before, prepared(board), lines(moves)].concat()
    };
    let last = steps.len() - 1;
    let is_seeded = steps[start].prompt == Some(Prompt::Seed);
    if last > start + 1 || (is_seeded && last > start) {
        // A prepared board in place of all moves but the last few.
        for kept in [last, last - 1].into_iter().filter(|&it| it > start) {
            let board = &steps[kept].before;
            for board in [near(board, &steps[last]), board.clone()] {
                inputs.push(starting_from(&board, &steps[kept..]));
            }
        }
    }
    let (board, moves) = (&steps[start].after.board, &steps[start + 1..]);
    if !is_seeded {
        let sparser = sparser(board, &steps[last]);
        inputs.extend(sparser.iter().map(|it| starting_from(it, moves)));
    }
    // One move at a time becomes part of the board, while that is solvable.
    for (index, step) in moves.iter().enumerate().rev().skip(1) {
        if let Event::Added(play) = step.event {
            let mut input = starting_from(&board.after(play), moves);
            input.remove(input.len() - moves.len() + index);
            inputs.push(input);
        }
    }
    inputs
}

/// The board with fewer cells filled, the boldest cuts first.
fn sparser(board: &Board, last: &Step) -> Vec<Board> {
    let filled: Vec<Cell> = board.filled_cells().collect();
    let without = |cells: &[Cell]| {
        Board::from_fn(SHAPE, |at| board[at].filter(|_| !cells.contains(&at)))
    };
    let mut boards = vec![Board::empty(SHAPE), near(board, last)];
    for size in [8, 3, 1] {
        boards.extend(filled.chunks(size).map(without));
    }
    boards.retain(|it| it != board);
    boards
}

/// The board with only the row and column of the step's move left on it.
fn near(board: &Board, step: &Step) -> Board {
    let (Event::Added(play) | Event::Refused(play, _)) = step.event else {
        return Board::empty(SHAPE);
    };
    let is_near = |at: Cell| {
        Line::through(at).iter().any(|it| Line::through(play.cell).contains(it))
    };
    Board::from_fn(SHAPE, |at| board[at].filter(|_| is_near(at)))
}

pub fn go_around(steps: &[Step], failed: usize) -> Option<Input> {
    let fault = steps.get(failed)?;
    let (before, after) = (&steps[..failed], &steps[failed + 1..]);
    let unlike = |step: &&Step| !is_same_kind(step.event, fault.event);
    match fault.event {
        Event::Seeded | Event::Prepared if after.len() > 1 => {
            // The same board, made by moves; unless it was empty already.
            let (empty, board) = (Board::empty(SHAPE), &fault.after.board);
            let start = played(&empty, moves_to(&empty, board));
            (*board != empty).then(|| [start, lines(after)].concat())
        }
        Event::BadSeed | Event::BadInput(_) => {
            // Its line at the menu goes with it.
            Some([lines(&before[..failed - 1]), lines(after)].concat())
        }
        Event::Added(_) if after.len() > 1 => {
            Some([lines(before), lines(after)].concat())
        }
        _ if fault.is_refused_move() || fault.is_rejected_start() => {
            Some(lines(before.iter().chain(after.iter().filter(unlike))))
        }
        _ => None,
    }
}

fn is_same_kind(one: Event, other: Event) -> bool {
    match (one, other) {
        (Event::Refused(_, one), Event::Refused(_, other)) => {
            discriminant(&one) == discriminant(&other)
        }
        _ => discriminant(&one) == discriminant(&other),
    }
}

fn lines<'a>(steps: impl IntoIterator<Item = &'a Step<'a>>) -> Input {
    steps.into_iter().map(|step| step.line.to_owned()).collect()
}
