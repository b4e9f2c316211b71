//! Fives among other stones, which can throw a search off its track.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::LARGEST;
use crate::dialogue::model::Input;
use crate::games::gomoku::model::compose::{filling, placing};
use crate::games::gomoku::notation::input;
use crate::games::gomoku::rules::{Direction, FIVE, Line, Player};
use crate::games::grid::{Cell, Shape};

const AMONG_OTHERS: usize = 48;

pub fn all(rng: &mut ChaCha8Rng) -> Vec<Input> {
    let mut games = Vec::new();
    for direction in Direction::ALL {
        let mut lines = Line::all(LARGEST, LARGEST.width);
        lines.retain(|line| line.direction == direction);
        // `+` is the winner's stone and `-` the other's; the five follows.
        for pattern in ["+++ ", "+++-", "++- ", " + -", "----"] {
            for is_backwards in [false, true] {
                let mut cells = lines[games.len() % lines.len()].cells.clone();
                if is_backwards {
                    cells.reverse();
                }
                let player = Player::after(games.len() / 2 + games.len());
                games.extend(after_pattern(rng, &cells, pattern, player));
            }
        }
    }
    games.extend((0..16).filter_map(|it| from_a_ring(rng, it)));
    games.extend((0..AMONG_OTHERS).filter_map(|it| among_others(rng, it)));
    games
}

/// A five that shares its row, column or diagonal with shorter runs.
fn after_pattern(
    rng: &mut ChaCha8Rng,
    cells: &[Cell],
    pattern: &str,
    player: Player,
) -> Option<Input> {
    let marked = |mark: char| -> Vec<Cell> {
        let pairs = cells.iter().zip(pattern.chars());
        pairs.filter(|it| it.1 == mark).map(|it| *it.0).collect()
    };
    let stones = [&marked('+'), &cells[pattern.len()..]].concat();
    placing(rng, LARGEST, player, &stones, &marked('-'))
}

/// A five from the centre outwards, so that its end has room in every other
/// direction too, and a neighbour there: the winner's, or the other player's.
fn from_a_ring(rng: &mut ChaCha8Rng, number: usize) -> Option<Input> {
    let (direction, sign) =
        (Direction::ALL[number % 4], [1, -1][number / 4 % 2]);
    let centre = LARGEST.nth(LARGEST.area() / 2);
    let others = Direction::ALL.into_iter().filter(|&it| it != direction);
    let ring = others
        .flat_map(|it| [1, -1].map(|step| it.walk(LARGEST, centre, step)));
    let ring: Vec<Cell> = ring.flatten().collect();
    let five = (0..FIVE as i64)
        .filter_map(|it| direction.walk(LARGEST, centre, sign * it));
    let (own, blocks) = ring.split_at(if number < 8 { ring.len() } else { 0 });
    let stones: Vec<Cell> = own.iter().copied().chain(five).collect();
    let player = Player::after(number + number / 4);
    placing(rng, LARGEST, player, &stones, blocks)
}

/// One five, on a board with most of the other cells taken at random.
fn among_others(rng: &mut ChaCha8Rng, number: usize) -> Option<Input> {
    let shape = Shape { height: 6 + number / 4 % 2, width: 7 };
    let mut lines = Line::all(shape, FIVE);
    lines.retain(|line| line.direction == Direction::ALL[number % 4]);
    let line = lines.choose(rng)?;
    let moves = filling(rng, shape, &line.cells)?;
    Some(input(shape, &moves[2 * (number / 8)..]))
}
