//! Gomoku's top level against a player that looks one move ahead. That player
//! and the referee share no code with gridjudge.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Bench, median, output, target};

const SIDE: i32 = 15;
const GAMES: usize = 100;

/// What it is worth to add a stone to five cells in a line that hold so many of
/// one's own, or so many of the other's, and nothing else.
const OWN: [u64; 5] = [7, 35, 800, 15_000, 800_000];
const OTHERS: [u64; 5] = [7, 15, 400, 1_800, 100_000];

/// A row and a column, from 1.
type Cell = (i32, i32);

struct Game {
    number: usize,
    moves: Vec<Cell>,
}

pub fn run(bench: &Bench) -> Result<()> {
    println!(
        "\nGomoku, {SIDE}×{SIDE}: the hard level against a pattern player"
    );
    let (mut won, mut seconds) = ([0; 2], Vec::new());
    for number in 0..GAMES {
        let ours = number % 2;
        let winner = Game { number, moves: Vec::new() }.play(
            bench,
            ours,
            &mut seconds,
        )?;
        won[ours] += usize::from(winner == Some(ours));
    }
    println!("  won {} of {} as X, and {} as O", won[0], GAMES / 2, won[1]);
    target("games not won", (GAMES - won[0] - won[1]) as f64, 10.0);
    println!(
        "  {} answers, median {:.3} s with start-up",
        seconds.len(),
        median(&seconds)
    );
    target(
        "slowest answer, in seconds",
        seconds.into_iter().fold(0.0, f64::max),
        1.0,
    );
    Ok(())
}

impl Game {
    /// The winner, 0 for X or 1 for O.
    fn play(
        mut self,
        bench: &Bench,
        ours: usize,
        seconds: &mut Vec<f64>,
    ) -> Result<Option<usize>> {
        while let Some(by_pattern) = self.pattern_move() {
            let (player, mut cell) = (self.moves.len() % 2, by_pattern);
            if player == ours {
                let start = Instant::now();
                cell = self.suggested(bench)?;
                seconds.push(start.elapsed().as_secs_f64());
            }
            ensure!(!self.moves.contains(&cell), "{cell:?} is taken");
            if self.tallies(cell).any(|it| it[player] == 4) {
                return Ok(Some(player));
            }
            self.moves.push(cell);
        }
        Ok(None)
    }

    fn suggested(&self, bench: &Bench) -> Result<Cell> {
        let moves: Vec<_> = self
            .moves
            .iter()
            .map(|(row, column)| format!("{row} {column}"))
            .collect();
        let file = bench.folder.join("game.toml");
        fs::write(
            &file,
            format!(
                "format = 1\ngame = \"gomoku\"\nheight = {SIDE}\nwidth = \
                 {SIDE}\nseed = {}\nmoves = {moves:?}\n",
                self.number
            ),
        )?;
        let (answer, _) = output(bench.gridjudge().arg("suggest").arg(file))?;
        let (row, column) = answer.trim().split_once(' ').context("no move")?;
        Ok((row.parse()?, column.parse()?))
    }

    /// The best cell at sight. Chance, by the game's number, breaks ties.
    fn pattern_move(&self) -> Option<Cell> {
        let player = self.moves.len() % 2;
        let worth = |tally: [usize; 2]| match (tally[player], tally[1 - player])
        {
            (own, 0) => OWN[own],
            (0, others) => OTHERS[others],
            _ => 0,
        };
        let cells = (1..=SIDE)
            .flat_map(|row| (1..=SIDE).map(move |column| (row, column)));
        cells.filter(|it| !self.moves.contains(it)).max_by_key(|&cell| {
            let mut chance = DefaultHasher::new();
            (self.number, self.moves.len(), cell).hash(&mut chance);
            (self.tallies(cell).map(worth).sum::<u64>(), chance.finish())
        })
    }

    /// Each player's stones in each five cells in a line through this one.
    fn tallies(&self, (row, column): Cell) -> impl Iterator<Item = [usize; 2]> {
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
        let lines = directions.flat_map(move |(down, right)| {
            (-4..=0).map(move |first| {
                [0, 1, 2, 3, 4].map(|at| {
                    (row + (first + at) * down, column + (first + at) * right)
                })
            })
        });
        let is_inside = |&(row, column): &Cell| {
            row.min(column) >= 1 && row.max(column) <= SIDE
        };
        lines.filter(move |line| line.iter().all(is_inside)).map(|line| {
            [0, 1].map(|player| {
                self.moves
                    .iter()
                    .skip(player)
                    .step_by(2)
                    .filter(|it| line.contains(it))
                    .count()
            })
        })
    }
}
