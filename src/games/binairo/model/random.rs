//! Games made at random, for the faults that nobody thought of.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::scenarios::{
    WRONG_CHARACTERS, WRONG_COORDINATES, WRONG_SYMBOLS, is_good_seed,
};
use crate::dialogue::model::{Input, Scenario, Search};
use crate::games::binairo::dialogue::Binairo;
use crate::games::binairo::playthrough::{from_seed, prepared};
use crate::games::binairo::rules::{Board, Move, SHAPE, Symbol};
use crate::games::binairo::seeds::{BAD_SEEDS, Library};
use crate::games::binairo::solutions::Solution;

const GAMES_PER_EFFORT: usize = 80;
const MOST_MOVES: usize = 45;
/// Too few to fill the board, whichever library draws it.
const MOST_SEEDED_MOVES: usize = 15;

pub fn games(search: Search) -> Vec<Scenario> {
    // A named generator, since a seed must give the same games everywhere.
    let mut rng = ChaCha8Rng::seed_from_u64(search.seed);
    let games = (0..GAMES_PER_EFFORT * search.effort).map(|_| game(&mut rng));
    Scenario::family("random", games.flatten())
}

fn game(rng: &mut ChaCha8Rng) -> Option<Input> {
    let mut input = Vec::new();
    while rng.random_ratio(1, 5) {
        input.extend(rejected_start(rng)?);
    }
    let is_seeded = rng.random_ratio(1, 4);
    input.extend(if is_seeded { seeded(rng) } else { puzzle(rng)? });
    let mut game = Binairo::new();
    for line in &input {
        game.step(line);
    }
    // Half of the games head for a win; the others wander into dead ends.
    let goal = game.board.solutions().next().filter(|_| rng.random());
    for _ in 0..if is_seeded { MOST_SEEDED_MOVES } else { MOST_MOVES } {
        let Some(cell) = game.board.empty_cells().choose(rng) else { break };
        let mut play = Move { cell, symbol: *Symbol::BOTH.choose(rng)? };
        let is_free = |symbol| game.board.allows(Move { cell, symbol });
        let line = match rng.random_range(0..12) {
            0 => out_of_board(rng)?,
            // With another library's board the cell may be filled, and the
            // move then wrong in two ways.
            1 if !is_seeded && Symbol::BOTH.into_iter().all(is_free) => {
                let (column, row) = (cell.column + 1, cell.row + 1);
                let symbol = WRONG_SYMBOLS.choose(rng)?;
                format!("{column} {row} {symbol}").trim().to_owned()
            }
            2 => Move { cell: SHAPE.cells().choose(rng)?, ..play }.to_string(),
            _ => {
                if let Some(goal) = goal.filter(|_| is_free(play.symbol)) {
                    play.symbol = goal.at(cell);
                }
                play.to_string()
            }
        };
        game.step(&line);
        input.push(line);
    }
    Some(input)
}

fn rejected_start(rng: &mut ChaCha8Rng) -> Option<Input> {
    let mut input = puzzle(rng)?;
    let at = rng.random_range(1..=SHAPE.area());
    match rng.random_range(0..4) {
        0 => input = vec!["R".to_owned(), BAD_SEEDS.choose(rng)?.to_string()],
        1 => input[1].replace_range(1..=at, ""),
        2 => input[1].insert_str(at, &" ".repeat(rng.random_range(1..9))),
        _ => {
            let stray = WRONG_CHARACTERS.chars().choose(rng)?;
            input[1].replace_range(at..=at, &stray.to_string());
        }
    }
    Some(input)
}

fn seeded(rng: &mut ChaCha8Rng) -> Input {
    loop {
        let bits = rng.random_range(6..=31);
        let seed = rng.random_range(1..1_u32 << bits);
        if is_good_seed(Library::Gnu, seed) && is_good_seed(Library::Llvm, seed)
        {
            return from_seed(seed);
        }
    }
}

/// Some cells of a winning board, never all.
fn puzzle(rng: &mut ChaCha8Rng) -> Option<Input> {
    let full = Solution::all().choose(rng)?;
    let tenths = rng.random_range(0..8);
    let board = Board::from_fn(SHAPE, |cell| {
        rng.random_ratio(tenths, 10).then(|| full.at(cell))
    });
    Some(prepared(&board.with(SHAPE.cells().choose(rng)?, None)))
}

fn out_of_board(rng: &mut ChaCha8Rng) -> Option<String> {
    let mut words =
        [1..=6, 1..=6, 0..=1].map(|range| rng.random_range(range).to_string());
    words[rng.random_range(0..2)] = (*WRONG_COORDINATES.choose(rng)?).into();
    Some(words.join(" "))
}
