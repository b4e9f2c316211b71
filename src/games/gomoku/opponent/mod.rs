//! The computer's moves, and the hints.

mod fours;
mod pattern;
mod position;
mod search;

use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::rules::{Game, Player};
use crate::games::grid::{Cell, Shape};
use pattern::Threat;
use position::{Point, Position};
use search::Search;

/// On a slow or busy machine, the search is cut short after this.
const LONGEST: Duration = Duration::from_millis(700);
/// How often the easy level does not look at the other player's stones.
const CARELESSNESS: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// Often overlooks your threats
    Easy,
    /// Always takes a win and blocks a five, but does not look ahead
    Medium,
    /// Searches threats, and finds wins by consecutive fours
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Win,
    Block,
    /// The first of so many fours, the last of which cannot be stopped.
    Fours(usize),
    /// Answers a threat to make a four that cannot be stopped.
    Defend,
    Build,
}

/// `None` once the game is over.
pub fn choose(game: &Game, level: Level, seed: u64) -> Option<Choice> {
    let start = Instant::now();
    choose_until(game, level, seed, &|| start.elapsed() > LONGEST)
}

fn choose_until(
    game: &Game,
    level: Level,
    seed: u64,
    is_late: &dyn Fn() -> bool,
) -> Option<Choice> {
    if game.ending.is_some() {
        return None;
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(game.moves.len() as u64);
    let order = from_the_centre(game.board.shape(), &mut rng);
    let (position, player) =
        (Position::new(&game.board, &order), game.to_move());
    let is_careless = level == Level::Easy && rng.random_bool(CARELESSNESS);
    let fives = [(player, Purpose::Win), (player.other(), Purpose::Block)];
    for (owner, purpose) in
        fives.into_iter().take(if is_careless { 1 } else { 2 })
    {
        let wins = |&cell: &Cell| !game.board.wins(cell, owner).is_empty();
        if let Some(cell) = game.board.empty_cells().find(wins) {
            return Some(Choice { cell, purpose });
        }
    }
    let at_sight = at_sight(&position, player, level, is_careless, &mut rng)?;
    let searched = (level == Level::Hard && !game.moves.is_empty())
        .then(|| searched(position, player, is_late));
    Some(
        searched.flatten().unwrap_or(Choice {
            cell: at_sight.cell(),
            purpose: Purpose::Build,
        }),
    )
}

/// Every cell, the central ones first, and chance deciding among equals.
fn from_the_centre(shape: Shape, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.shuffle(rng);
    let off = |at: usize, length: usize| (2 * at + 1).abs_diff(length);
    cells.sort_by_key(|cell| {
        off(cell.row, shape.height).max(off(cell.column, shape.width))
    });
    cells
}

/// The cell that looks best with no thought for what comes next.
fn at_sight(
    position: &Position,
    player: Player,
    level: Level,
    is_careless: bool,
    rng: &mut ChaCha8Rng,
) -> Option<Point> {
    let least = if level == Level::Easy { 40 } else { 90 };
    let appeal = |&point: &Point| match is_careless {
        true => position.prospect(point, player).worth.into(),
        false => position.appeal(point, player),
    };

    position
        .free_points()
        .min_by_key(|it| -appeal(it) * rng.random_range(least..=100))
}

fn searched(
    position: Position,
    player: Player,
    is_late: &dyn Fn() -> bool,
) -> Option<Choice> {
    let is_pressed = position.count(player.other(), Threat::Unstoppable) > 0;
    let mut search = Search::new(position, is_late);
    let (point, purpose) = match search.win_by_fours(player) {
        Some((first, fours)) => (first, Purpose::Fours(fours)),
        None if is_pressed => (search.best_move(player)?, Purpose::Defend),
        None => (search.best_move(player)?, Purpose::Build),
    };
    Some(Choice { cell: point.cell(), purpose })
}

#[cfg(test)]
mod tests;
