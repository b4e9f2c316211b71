//! Makes up tests by walking through the reference's prompts at random.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::dialogue::model::{Input, Search};
use crate::dialogue::transcript::{Given, Transcript};
use crate::reference::oracle::{Failure, Oracle, type_line};
use crate::reference::prompts::key;
use crate::reference::runner::{Trouble, wait_for_the_next_second};

/// What one batch finds out is used from the next on, so that the tests do not
/// depend on which finishes first.
const BATCH: usize = 20;
const LONGEST_WALK: usize = 40;
/// How often a line is drawn again, if it is one to avoid.
const DRAWS: usize = 20;
/// Each costs a time-out.
const MOST_HANGS: usize = 10;

/// A prompt, and a line typed at it.
type Move = (String, String);

impl Oracle {
    pub fn generate(&self, search: Search, most: usize) -> Vec<Transcript> {
        let (mut tests, mut avoided, mut hangs) =
            (Vec::<Transcript>::new(), BTreeSet::new(), 0);
        let mut seen: BTreeSet<Input> =
            self.known.iter().map(|it| it.typed().to_vec()).collect();
        for first in (0..most * search.effort).step_by(BATCH) {
            let walks: Vec<_> = (first..first + BATCH)
                .into_par_iter()
                .map(|it| self.walk(search.seed, it, &avoided))
                .collect();
            let before = (tests.len(), avoided.len());
            for (walk, last_move) in walks {
                match walk {
                    Ok(test) => tests.extend(
                        test.filter(|it| seen.insert(it.typed().to_vec())),
                    ),
                    Err((input, trouble)) => {
                        hangs += usize::from(trouble == Trouble::Hangs);
                        avoided.extend(last_move);
                        self.drop_input(
                            Given { typed: input, ..Given::default() },
                            trouble,
                        );
                    }
                }
            }
            // A move that has also gone well may be harmless in its next test.
            let sound: BTreeSet<Move> =
                self.known.iter().chain(&tests).flat_map(moves).collect();
            avoided.retain(|it| !sound.contains(it));
            if before == (tests.len(), avoided.len()) || hangs >= MOST_HANGS {
                break;
            }
        }
        let tests = self.steady_among(tests);
        let mut memory = self.lock();
        let hung = memory.dropped.get(&Trouble::Hangs).into_iter().flatten();
        memory.lines_that_hang =
            hung.filter_map(|it| it.typed.last().cloned()).collect();
        tests
    }

    /// A reference that tosses a coin agrees with itself half the time. So a
    /// move on which it has once disagreed is dropped from every test.
    fn steady_among(&self, tests: Vec<Transcript>) -> Vec<Transcript> {
        if !tests.is_empty() {
            wait_for_the_next_second();
        }
        let misfits: Vec<_> = tests
            .par_iter()
            .filter_map(|test| Some((test, self.repeat(test).err()?)))
            .collect();
        let mut unsteady = BTreeSet::new();
        for (test, (input, trouble)) in misfits {
            unsteady.insert(moves(test).nth(input.len()));
            self.drop_input(
                Given { typed: input, ..Given::default() },
                trouble,
            );
        }
        self.lock().unsteady.extend(unsteady.into_iter().flatten());
        tests.into_iter().filter_map(|it| self.keep(it)).collect()
    }

    /// Also returns the last move that was made.
    fn walk(
        &self,
        seed: u64,
        number: usize,
        avoided: &BTreeSet<Move>,
    ) -> (Result<Option<Transcript>, Failure>, Option<Move>) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number as u64);
        // Short tests come first. Each leaves out some lines, so that the rest
        // come often enough to fill a stack or to reach a limit.
        let length = rng.random_range(1..=LONGEST_WALK.min(4 + number / 2));
        let (salt, share): (u64, u8) = (rng.random(), rng.random_range(1..=3));
        let is_liked = |line: &str| {
            let hash =
                blake3::hash(&[&salt.to_le_bytes(), line.as_bytes()].concat());
            hash.as_bytes()[0] % 3 < share
        };
        let mut last_move = None;
        let mut walk = || {
            let mut talk = self.runner.play(&self.blank, &[])?;
            while !talk.has_ended() && talk.test.last_turn() < length {
                let printed = talk.test.last_printed();
                let draws = (0..DRAWS).map_while(|_| {
                    self.prompts.choose(&talk.test, &mut rng, &is_liked)
                });
                let mut moves = draws.map(|line| (key(printed), line));
                let Some(chosen) = moves.find(|it| !avoided.contains(it))
                else {
                    break;
                };
                let (_, line) = last_move.insert(chosen);
                type_line(&mut talk, line)?;
            }
            self.play_to_the_end(talk)
        };
        (walk(), last_move)
    }
}

/// One for each turn; the opening is a move with nothing in it.
pub fn moves(test: &Transcript) -> impl Iterator<Item = Move> {
    let typed = test
        .printed()
        .iter()
        .zip(test.typed())
        .map(|(printed, line)| (key(printed), line.clone()));
    [(String::new(), "\n".to_owned())].into_iter().chain(typed)
}
