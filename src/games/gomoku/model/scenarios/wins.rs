//! Every way to win.

use rand::rngs::ChaCha8Rng;

use super::{LARGEST, SMALLEST, shapes};
use crate::dialogue::model::Input;
use crate::games::gomoku::model::compose::{filling, placing};
use crate::games::gomoku::notation::input;
use crate::games::gomoku::rules::{Direction, FIVE, Line, Player};
use crate::games::grid::{Cell, Shape};

/// Between them, these have every position and both kinds of oblong.
const IN_FULL: [Shape; 3] =
    [LARGEST, Shape { height: 5, width: 9 }, Shape { height: 9, width: 5 }];

/// A game for each line of the shapes above and each corner line of the
/// others, the players taking turns to win. Or all lines, for both players.
pub fn lines(rng: &mut ChaCha8Rng, all: bool) -> Vec<Input> {
    let others = shapes().filter(|shape| !IN_FULL.contains(shape));
    let mut games = Vec::new();
    for (offset, shape) in IN_FULL.into_iter().chain(others).enumerate() {
        for (index, line) in Line::all(shape, FIVE).into_iter().enumerate() {
            let is_cornered = line.cells.iter().any(|&it| is_corner(shape, it));
            if !(all || is_cornered || IN_FULL.contains(&shape)) {
                continue;
            }
            let first = Player::after(index + offset);
            for player in [first].into_iter().chain(all.then(|| first.other()))
            {
                // Each of the five is the last stone in some games.
                let mut stones = line.cells.clone();
                stones.rotate_left(games.len() / 2 % FIVE);
                games.extend(placing(rng, shape, player, &stones, &[]));
            }
        }
    }
    games
}

fn is_corner(shape: Shape, cell: Cell) -> bool {
    [0, shape.height - 1].contains(&cell.row)
        && [0, shape.width - 1].contains(&cell.column)
}

/// The last stone completes lines in two, three or four directions at once.
pub fn crossings(rng: &mut ChaCha8Rng) -> Vec<Input> {
    let mut games = Vec::new();
    let oblong = Shape { height: 6, width: 8 };
    for (shape, last) in [(LARGEST, 40), (oblong, 27), (SMALLEST, 12)] {
        let last = shape.nth(last);
        let lines = Line::all(shape, FIVE);
        for set in (0_u32..16).filter(|set| set.count_ones() > 1) {
            for player in Player::BOTH {
                let mut stones = Vec::new();
                for (bit, direction) in Direction::ALL.into_iter().enumerate() {
                    let through = lines.iter().filter(|line| {
                        line.direction == direction
                            && line.cells.contains(&last)
                    });
                    let line = through.cycle().nth(games.len() + bit);
                    let line = line.filter(|_| set >> bit & 1 == 1);
                    stones.extend(line.iter().flat_map(|it| &it.cells));
                }
                stones.retain(|&cell| cell != last);
                stones.push(last);
                games.extend(placing(rng, shape, player, &stones, &[]));
            }
        }
    }
    games
}

/// A five that fills the board is a win. X has the last move on an odd
/// board, and O on an even one.
pub fn on_last_cell(rng: &mut ChaCha8Rng) -> Vec<Input> {
    let mut games = Vec::new();
    for shape in [SMALLEST, Shape { height: 6, width: 5 }] {
        let lines = Line::all(shape, FIVE);
        for direction in Direction::ALL {
            let line = lines.iter().rfind(|it| it.direction == direction);
            let moves = line.and_then(|it| filling(rng, shape, &it.cells));
            games.extend(moves.map(|moves| input(shape, &moves)));
        }
    }
    games
}
