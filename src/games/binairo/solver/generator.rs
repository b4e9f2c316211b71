//! Makes puzzles: fills a board at random, then takes away each cell that the
//! difficulty's deductions can restore.
//!
//! A seed must give the same puzzles in every release. So nothing here depends
//! on the order in which the solver deduces or guesses, only on what follows;
//! and chance is taken from ChaCha8's raw words, as `rand` may change how it
//! shuffles.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::Difficulty;
use super::fact::Fact;
use super::search::{Found, Search};
use super::sheet::Sheet;
use crate::games::binairo::rules::{Puzzle, Rules, Symbol};
use crate::games::grid::Shape;

/// So many misses in a row mean that there is no such puzzle left to find.
const MOST_ATTEMPTS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub side: usize,
    pub rules: Rules,
    pub difficulty: Difficulty,
}

impl Recipe {
    /// Smaller boards have no room for the harder deductions, or hardly ever.
    pub fn hardest(side: usize, rules: Rules) -> Difficulty {
        match (side, rules) {
            (4, Rules::DistinctLines) => Difficulty::Medium,
            (..=4, _) => Difficulty::Easy,
            (..=8, _) => Difficulty::Hard,
            _ => Difficulty::Expert,
        }
    }

    /// With no difficulty named, it is medium where the size allows.
    pub fn new(
        side: usize,
        rules: Rules,
        difficulty: Option<Difficulty>,
    ) -> Result<Recipe, String> {
        let hardest = Recipe::hardest(side, rules);
        let difficulty = difficulty.unwrap_or(hardest.min(Difficulty::Medium));
        if difficulty > hardest {
            return Err(format!(
                "{side}×{side} puzzles are at most {hardest}. Choose that, or \
                 a larger size"
            ));
        }
        Ok(Recipe { side, rules, difficulty })
    }
}

/// Different puzzles with exactly one solution each, until it finds no more.
pub struct Generator {
    recipe: Recipe,
    rng: ChaCha8Rng,
    made: HashSet<blake3::Hash>,
}

impl Generator {
    pub fn new(recipe: Recipe, seed: u64) -> Generator {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Generator {
            recipe,
            rng: ChaCha8Rng::from_seed(key),
            made: HashSet::new(),
        }
    }

    fn attempt(&mut self) -> Option<Puzzle> {
        let Recipe { rules, difficulty, .. } = self.recipe;
        let mut givens = self.full_board();
        for at in 1..givens.len() {
            givens.swap(at, self.below(at + 1));
        }
        for at in (0..givens.len()).rev() {
            let given = givens.swap_remove(at);
            if !self.follows(given, &givens) {
                givens.push(given);
            }
        }
        let puzzle = Puzzle { board: self.sheet(&givens).to_board(), rules };
        let name = blake3::hash(puzzle.board.to_line('.').as_bytes());
        (puzzle.difficulty() == difficulty && self.made.insert(name))
            .then_some(puzzle)
    }

    /// Fills cell after cell. At a dead end it goes back, the further the
    /// longer it has been stuck.
    fn full_board(&mut self) -> Vec<Fact> {
        let mut sheet = self.sheet(&[]);
        let (mut guesses, mut furthest, mut stuck) = (Vec::new(), 0, 0);
        while let Some(cell) = { sheet.empty_cells().next() } {
            let fact = Fact::new(cell, Symbol::BOTH[self.below(2)]);
            guesses.push(sheet.steps().len());
            let fits = [fact, fact.opposite()].into_iter().any(|fact| {
                sheet.rewind(guesses[guesses.len() - 1]);
                sheet.suppose(fact);
                sheet.settle().is_ok()
            });
            if !fits {
                stuck += 1;
                let depth = guesses.len().saturating_sub(2 + self.below(stuck));
                sheet.rewind(guesses[depth]);
                guesses.truncate(depth);
            } else if sheet.steps().len() > furthest {
                (furthest, stuck) = (sheet.steps().len(), 0);
            }
        }
        let board = sheet.to_board();
        let cells = Shape::square(self.recipe.side).cells();
        cells.filter_map(|cell| Some(Fact::new(cell, board[cell]?))).collect()
    }

    /// Whether a player of this level could get the fact from the givens.
    fn follows(&self, fact: Fact, givens: &[Fact]) -> bool {
        let difficulty = self.recipe.difficulty;
        let mut sheet = self.sheet(givens);
        // The givens are of one solution, so they never clash.
        let _ = sheet.skim();
        if difficulty > Difficulty::Easy && !sheet.holds(fact) {
            let _ = sheet.settle();
        }
        match difficulty {
            _ if sheet.holds(fact) => true,
            Difficulty::Easy | Difficulty::Medium => false,
            Difficulty::Hard => sheet.refutes(fact.opposite()),
            Difficulty::Expert => {
                sheet.suppose(fact.opposite());
                Search::new(sheet).advance() == Found::NoMore
            }
        }
    }

    fn sheet(&self, givens: &[Fact]) -> Sheet {
        let mut sheet = Sheet::empty(self.recipe.side, self.recipe.rules);
        givens.iter().for_each(|&it| sheet.suppose(it));
        sheet
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }
}

impl Iterator for Generator {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        (0..MOST_ATTEMPTS).find_map(|_| self.attempt())
    }
}
