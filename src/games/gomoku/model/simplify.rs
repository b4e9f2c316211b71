//! Other inputs that say the same: shorter ones, and ones that avoid a fault.

use std::mem::discriminant;

use super::compose::alternate;
use super::steps::{Steps, is_refusal};
use crate::dialogue::model::Input;
use crate::games::gomoku::dialogue::{Event, SIDES};
use crate::games::gomoku::notation::input;
use crate::games::gomoku::rules::{Direction, Ending, Game, Player};
use crate::games::grid::{Cell, Shape};

/// Dropping lines is the judge's job; these are the steps that need the rules.
pub fn simpler(steps: &Steps) -> Vec<Input> {
    if steps.plain != steps.lines {
        return vec![steps.plain.clone()];
    }
    let Some(game) = steps.after.game() else { return Vec::new() };
    let shape = game.board.shape();
    // A refused last line is not among the game's moves, and must stay last.
    let refused = steps.events.last().filter(|it| is_refusal(it));
    let refused = refused.and(steps.lines.last());
    let then_refused = |mut lines: Input| {
        lines.extend(refused.cloned());
        lines
    };
    let mut games = vec![(shape, game.moves.clone())];
    games.extend(essentials(game).into_iter().map(|moves| (shape, moves)));
    games.extend(on_smaller_boards(game));
    games.extend(without_two(&game.moves).map(|moves| (shape, moves)));
    games
        .into_iter()
        .map(|(shape, moves)| then_refused(input(shape, &moves)))
        .filter(|lines| lines != steps.lines)
        .collect()
}

/// Only the stones that the last move lines up with, and as few others as
/// make a game of it. X needs one fewer than O.
fn essentials(game: &Game) -> Vec<Vec<Cell>> {
    let Some((&last, earlier)) = game.moves.split_last() else {
        return Vec::new();
    };
    let mover = game.to_move().other();
    let mut kept: Vec<Vec<Cell>> = vec![Vec::new()];
    if let Some(Ending::Win { lines, .. }) = &game.ending {
        kept.extend(lines.iter().map(|line| line.cells.clone()));
        kept.push(lines.iter().flat_map(|line| line.cells.clone()).collect());
    }
    kept.extend(Direction::ALL.map(|direction| {
        let walk = |steps| direction.walk(game.board.shape(), last, steps);
        (-8..=8).filter_map(walk).collect()
    }));
    let held_by = |player| {
        earlier
            .iter()
            .copied()
            .filter(move |&it| game.board[it] == Some(player))
    };
    kept.push(held_by(mover).collect());
    let others: Vec<Cell> = held_by(mover.other()).collect();
    let mut games = Vec::new();
    for cells in kept {
        let own = held_by(mover).filter(|it| cells.contains(it));
        let own: Vec<Cell> = own.chain([last]).collect();
        let before =
            |more: usize| &others[..others.len().min(own.len() - 1 + more)];
        games.push(alternate(&own, before(0)));
        if mover == Player::O {
            games.push(alternate(before(1), &own));
        }
    }
    games.retain(|moves| moves.len() < game.moves.len());
    games
}

/// The same stones with a row or a column cut off at either end. Stones that
/// fall off are dropped.
fn on_smaller_boards(game: &Game) -> Vec<(Shape, Vec<Cell>)> {
    let Shape { height, width } = game.board.shape();
    let lower = Shape { height: height - 1, width };
    let narrower = Shape { height, width: width - 1 };
    [(lower, 0, 0), (narrower, 0, 0), (lower, -1, 0), (narrower, 0, -1)]
        .into_iter()
        .filter(|(it, ..)| {
            SIDES.contains(&it.height) && SIDES.contains(&it.width)
        })
        .filter_map(|(shape, down, right)| {
            let moved = |cell: &Cell| shape.offset(*cell, down, right);
            let kept: Vec<Cell> = game.moves.iter().filter_map(moved).collect();
            let mut spare = shape.cells().filter(|it| !kept.contains(it));
            let moves =
                game.moves.iter().map(|it| moved(it).or_else(|| spare.next()));
            Some((shape, moves.collect::<Option<_>>()?))
        })
        .collect()
}

/// The game less one stone of each player, for a few choices of the two.
fn without_two(moves: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let of = |player: Player| -> Vec<Cell> {
        moves.iter().copied().skip(player as usize).step_by(2).collect()
    };
    let (of_x, of_o) = (of(Player::X), of(Player::O));
    let rounds = moves.len().saturating_sub(1) / 2;
    let pairs =
        (0..rounds).flat_map(move |at| [(at, 0), (0, at), (at, rounds - 1)]);
    pairs.map(move |(x, o)| {
        let (mut of_x, mut of_o) = (of_x.clone(), of_o.clone());
        of_x.remove(x);
        of_o.remove(o);
        alternate(&of_x, &of_o)
    })
}

pub fn go_around(steps: &Steps, failed: usize) -> Option<Input> {
    let fault = steps.events.get(failed).filter(|it| is_refusal(it))?;
    let is_alike = |event: &Event| match (event, fault) {
        (Event::Refused(one), Event::Refused(other)) => {
            discriminant(one) == discriminant(other)
        }
        _ => event == fault,
    };
    let lines = steps.lines.iter().zip(&steps.events);
    Some(lines.filter(|it| !is_alike(it.1)).map(|it| it.0.clone()).collect())
}
