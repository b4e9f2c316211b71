//! Makes up tests by walking through the reference's prompts at random.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::dialogue::model::Input;
use crate::dialogue::transcript::{Setup, Transcript};
use crate::reference::prompts::key;
use crate::reference::runner::{Trouble, wait_for_the_next_second};
use crate::reference::typist::{Finished, Typist};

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

/// So many walks, less those that are `known`, fail or do not hold.
pub fn recombine(
    typist: &Typist,
    known: &[&Transcript],
    seed: u64,
    most: usize,
) -> Vec<Transcript> {
    let (mut tests, mut avoided, mut hangs) = (Vec::new(), BTreeSet::new(), 0);
    let mut seen: BTreeSet<Input> =
        known.iter().map(|test| test.typed().to_vec()).collect();
    for first in (0..most).step_by(BATCH) {
        let walks: Vec<_> = (first..first + BATCH)
            .into_par_iter()
            .map(|number| walk(typist, seed, number, &avoided))
            .collect();
        let before = (tests.len(), avoided.len());
        for (walk, last_move) in walks {
            let is_new = |test: &Transcript| seen.insert(test.typed().to_vec());
            match walk {
                Ok(test) => tests.extend(test.filter(is_new)),
                Err(failure) => {
                    hangs += usize::from(failure.trouble == Trouble::Hangs);
                    avoided.extend(last_move);
                    typist.dropped.add(failure);
                }
            }
        }
        // A move that has also gone well may be harmless in its next test.
        let sound: BTreeSet<Move> =
            known.iter().copied().chain(&tests).flat_map(moves).collect();
        avoided.retain(|made| !sound.contains(made));
        if before == (tests.len(), avoided.len()) || hangs >= MOST_HANGS {
            break;
        }
    }
    steady_among(typist, tests)
}

/// A reference that tosses a coin agrees with itself half the time. So a move
/// on which it has once disagreed is dropped from every test.
fn steady_among(
    typist: &Typist,
    mut tests: Vec<Transcript>,
) -> Vec<Transcript> {
    if !tests.is_empty() {
        wait_for_the_next_second();
    }
    let unsteady_move = |test: &Transcript| {
        let failure = typist.runner.repeat(test).err()?;
        let turn = failure.given.typed.len();
        typist.dropped.add(failure);
        moves(test).nth(turn)
    };
    let unsteady: BTreeSet<Move> =
        tests.par_iter().filter_map(unsteady_move).collect();
    tests.retain(|test| !moves(test).any(|made| unsteady.contains(&made)));
    tests
}

/// Also returns the last move that was made.
fn walk(
    typist: &Typist,
    seed: u64,
    number: usize,
    avoided: &BTreeSet<Move>,
) -> (Finished, Option<Move>) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number as u64);
    // Short tests come first. Each leaves out some lines, so that the rest
    // come often enough to fill a stack or to reach a limit.
    let length = rng.random_range(1..=LONGEST_WALK.min(4 + number / 2));
    let (salt, share): (u64, u8) = (rng.random(), rng.random_range(1..=3));
    let is_liked = |line: &str| {
        let salted = [&salt.to_le_bytes(), line.as_bytes()].concat();
        blake3::hash(&salted).as_bytes()[0] % 3 < share
    };
    let mut last_move = None;
    let mut walk = || {
        let mut run = typist.runner.start(&Setup::default())?;
        while !run.has_ended() && run.test.last_turn() < length {
            let prompt = key(run.test.last_printed());
            let draw =
                |_| typist.prompts.choose(&run.test, &mut rng, &is_liked);
            let chosen = (0..DRAWS)
                .map_while(draw)
                .map(|line| (prompt.clone(), line))
                .find(|drawn| !avoided.contains(drawn));
            let Some(chosen) = chosen else { break };
            run.type_line(&last_move.insert(chosen).1)?;
        }
        typist.finish(run)
    };
    (walk(), last_move)
}

/// One for each turn; the opening is a move with nothing in it.
fn moves(test: &Transcript) -> impl Iterator<Item = Move> {
    let prompts = test.printed().iter().map(|printed| key(printed));
    let typed = prompts.zip(test.typed().iter().cloned());
    [(String::new(), "\n".to_owned())].into_iter().chain(typed)
}
