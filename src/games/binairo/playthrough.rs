//! What to type into the course's program to play a given game.

use super::rules::{Board, Move};
use crate::dialogue::model::Input;

/// The two lines that start a game from this board.
pub fn prepared(board: &Board) -> Input {
    vec!["i".to_owned(), board.to_input()]
}

/// The two lines that start a game from this seed.
pub fn from_seed(seed: u32) -> Input {
    vec!["r".to_owned(), seed.to_string()]
}

/// The lines that start a game from this board, and make these moves.
pub fn played(start: &Board, moves: impl IntoIterator<Item = Move>) -> Input {
    let mut input = prepared(start);
    input.extend(moves.into_iter().map(|play| play.to_string()));
    input
}

/// Starts from the seed, if one gave the board. Quits if it is not filled.
pub fn input(start: &Board, seed: Option<u32>, moves: &[Move]) -> Input {
    let mut input = seed.map_or_else(|| prepared(start), from_seed);
    input.extend(moves.iter().map(Move::to_string));
    if moves.len() < start.empty_cells().count() {
        input.push("q".to_owned());
    }
    input
}

/// The moves from a board to a fuller one, row by row.
pub fn moves_to(start: &Board, end: &Board) -> Vec<Move> {
    let play = |cell| Some(Move { cell, symbol: end[cell]? });
    start.empty_cells().filter_map(play).collect()
}
