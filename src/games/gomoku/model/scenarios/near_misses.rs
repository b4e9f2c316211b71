//! Stones that a careless check takes for five in a line.

use rand::rngs::ChaCha8Rng;

use super::{LARGEST, SMALLEST};
use crate::dialogue::model::Input;
use crate::games::gomoku::model::compose::placing;
use crate::games::gomoku::rules::{Direction, FIVE, Line, Player};
use crate::games::grid::{Cell, Shape};

struct NearMiss {
    shape: Shape,
    stones: Vec<Cell>,
    /// The other player's stones among them.
    blocks: Vec<Cell>,
}

pub fn all(rng: &mut ChaCha8Rng) -> Vec<Input> {
    let misses = [broken(), wrapped(), cornered()].into_iter().flatten();
    let game = |(index, miss): (usize, NearMiss)| {
        let NearMiss { shape, stones, blocks } = miss;
        let player = Player::after(index + index / 2);
        placing(rng, shape, player, &stones, &blocks)
    };
    misses.enumerate().filter_map(game).collect()
}

/// Five of six in a line; the gap is empty, or the other player's.
fn broken() -> Vec<NearMiss> {
    let shape = Shape { height: 7, width: 8 };
    let lines = Line::all(shape, FIVE + 1);
    let mut misses = Vec::new();
    for direction in Direction::ALL {
        let mut lines =
            lines.iter().filter(|it| it.direction == direction).cycle();
        for (gap, is_blocked) in
            (1..FIVE).flat_map(|at| [(at, false), (at, true)])
        {
            let Some(line) = lines.next() else { continue };
            let mut stones = line.cells.clone();
            let gap = stones.remove(gap);
            let blocks = is_blocked.then_some(gap).into_iter().collect();
            misses.push(NearMiss { shape, stones, blocks });
        }
    }
    misses
}

/// Five that run off an edge and come back: on the next line, as a counter
/// that is never reset sees them, or on the same one.
fn wrapped() -> Vec<NearMiss> {
    let shape = Shape { height: 6, width: 7 };
    let (height, width) = (shape.height as i64, shape.width as i64);
    let mut misses = Vec::new();
    for direction in Direction::ALL {
        let (down, right) = direction.step();
        for before_edge in 1..FIVE as i64 {
            let (row, column) = match direction {
                Direction::Down => (height - before_edge, 2),
                Direction::DownLeft => (0, before_edge - 1),
                _ => (0, width - before_edge),
            };
            for carries in [true, false] {
                let wrap = |step: i64| {
                    let (row, column) =
                        (row + down * step, column + right * step);
                    let carry = |over: i64| if carries { over } else { 0 };
                    shape.cell(
                        (row + carry(column.div_euclid(width)))
                            .rem_euclid(height),
                        (column + carry(row.div_euclid(height)))
                            .rem_euclid(width),
                    )
                };
                let stones = (0..FIVE as i64).filter_map(wrap).collect();
                misses.push(NearMiss { shape, stones, blocks: Vec::new() });
            }
        }
    }
    misses
}

/// Four on a diagonal that has no room for a fifth.
fn cornered() -> Vec<NearMiss> {
    let mut misses = Vec::new();
    for shape in [SMALLEST, LARGEST] {
        for Line { direction, cells } in Line::all(shape, FIVE - 1) {
            let beyond = |steps| direction.walk(shape, cells[0], steps);
            if beyond(-1).is_none() && beyond(cells.len() as i64).is_none() {
                misses.push(NearMiss { shape, stones: cells, blocks: vec![] });
            }
        }
    }
    misses
}
