//! The games that look for faults.

mod crowded;
mod near_misses;
mod refusals;
mod wins;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::compose::filling;
use crate::dialogue::model::{Input, Scenario, Search};
use crate::games::gomoku::dialogue::SIDES;
use crate::games::gomoku::notation::{input, typed};
use crate::games::gomoku::rules::{FIVE, Game};
use crate::games::grid::{Cell, Shape};

const RANDOM_GAMES_PER_EFFORT: usize = 40;
const SMALLEST: Shape = Shape::square(5);
const LARGEST: Shape = Shape::square(9);

pub fn families(search: Search) -> Vec<Vec<Scenario>> {
    // The systematic games are the same whatever the seed; chance only picks
    // their filler moves. The generator is named so that it never changes.
    let fixed = || ChaCha8Rng::seed_from_u64(0);
    let mut rng = ChaCha8Rng::seed_from_u64(search.seed);
    let random = RANDOM_GAMES_PER_EFFORT * search.effort;
    vec![
        Scenario::family("typing", refusals::typing()),
        Scenario::family("bounds", refusals::on_each_shape(&mut fixed())),
        Scenario::family("five", wins::lines(&mut fixed(), search.effort > 1)),
        Scenario::family("several-wins", wins::crossings(&mut fixed())),
        Scenario::family("last-cell-win", wins::on_last_cell(&mut fixed())),
        Scenario::family("crowded", crowded::all(&mut fixed())),
        Scenario::family("near-miss", near_misses::all(&mut fixed())),
        Scenario::family("last-cell-draw", draws(&mut fixed())),
        Scenario::family("random", (0..random).flat_map(|_| game(&mut rng))),
    ]
}

fn shapes() -> impl Iterator<Item = Shape> {
    SIDES.flat_map(|height| SIDES.map(move |width| Shape { height, width }))
}

/// Each cell as the last one of a draw, on the smallest board that has it.
fn draws(rng: &mut ChaCha8Rng) -> Vec<Input> {
    let draw = |cell: Cell| {
        let shape = Shape {
            height: SMALLEST.height.max(cell.row + 1),
            width: SMALLEST.width.max(cell.column + 1),
        };
        Some(input(shape, &filling(rng, shape, &[cell])?))
    };
    LARGEST.cells().filter_map(draw).collect()
}

/// Random moves, a few of them refused, that put off the win for a while.
fn game(rng: &mut ChaCha8Rng) -> Option<Input> {
    let shape = shapes().choose(rng)?;
    let mut game = Game::new(shape);
    let mut lines = input(shape, &[]);
    let patience = rng.random_range(0..shape.area());
    while game.ending.is_none() {
        if rng.random_ratio(1, 10) {
            let [row, column] = [(); 2].map(|()| rng.random_range(-1..12));
            let cell = shape.cell(row - 1, column - 1);
            if cell.is_none_or(|it| game.board[it].is_some()) {
                lines.push(format!("{row} {column}"));
            }
        }
        let mut cells: Vec<Cell> = game.board.empty_cells().collect();
        cells.shuffle(rng);
        let wins = |cell: Cell| game.board.wins(cell, game.to_move());
        // With only six in a line left to play, the game is given up.
        cells.retain(|&at| wins(at).iter().all(|it| it.cells.len() == FIVE));
        let is_early = game.moves.len() < patience;
        let quiet = cells.iter().find(|&&at| is_early && wins(at).is_empty());
        let &cell = quiet.or(cells.first())?;
        game.place(cell).ok()?;
        lines.push(typed(cell));
    }
    Some(lines)
}

/// One game for each thing that the course leaves open.
pub fn open() -> Vec<Scenario> {
    let row = ["1 1", "2 1", "1 2", "2 2", "1 3", "2 3", "1 4", "2 4", "1 5"];
    let game =
        |name, start: &[&str]| Scenario::new(name, &[start, &row].concat());
    let six = [&["5", "6", "1 6", "5 5"], &row[..]].concat();
    vec![
        Scenario::new("six-in-a-line", &six),
        game("side-that-is-no-number", &["five", "5", "5"]),
        game("move-that-is-no-number", &["5", "5", "a b"]),
        game("number-above-2147483647", &["5", "5", "99999999999 1"]),
    ]
}
