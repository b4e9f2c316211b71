//! Decimals that are one off in their last place, in generated games.
//!
//! A made-up input can put a result exactly between two printed values, where
//! two correct programs round differently. That is forgiven. A program that
//! cuts digits off is one short in many games, and never one over.

use super::diagnose::Outcome;
use super::game_runner::GameRunner;
use crate::check::error::Result;
use crate::dialogue::transcript::{Leniency, Numbers, Transcript};

const FEWEST_GAMES: usize = 5;
/// One in so many games.
const RAREST: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NearMiss {
    Short,
    Other,
}

/// How a failed game is off, if it is only in the last place.
pub fn near_miss(
    runner: &GameRunner,
    game: &Transcript,
    outcome: &Outcome,
) -> Result<Option<NearMiss>> {
    if game.leniency().numbers != Numbers::AsFloats
        || outcome.has_passed()
        || !outcome.cost.stopped_games.is_empty()
    {
        return Ok(None);
    }
    let passes = |numbers| -> Result<bool> {
        let leniency = Leniency { numbers, ..game.leniency().clone() };
        let relaxed = game.clone().with_leniency(leniency);
        Ok(runner.play(&relaxed)?.has_passed())
    };
    if !passes(Numbers::OneOff)? {
        return Ok(None);
    }
    let is_short = passes(Numbers::OneLess)?;
    Ok(Some(if is_short { NearMiss::Short } else { NearMiss::Other }))
}

pub fn are_forgiven(misses: &[NearMiss], games: usize) -> bool {
    misses.contains(&NearMiss::Other)
        || misses.len() < FEWEST_GAMES.max(games / RAREST)
}
