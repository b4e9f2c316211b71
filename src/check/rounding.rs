//! Decimals that are one off in their last place, in generated tests.
//!
//! A made-up input can put a result exactly between two printed values, where
//! two correct programs round differently. That is forgiven. A program that
//! cuts digits off is one short in many tests, and never one over.

use super::outcome::Outcome;
use super::test_runner::TestRunner;
use crate::check::error::Result;
use crate::dialogue::transcript::{Leniency, Numbers, Transcript};

const FEWEST_TESTS: usize = 5;
/// One in so many tests.
const RAREST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NearMiss {
    Short,
    Other,
}

/// How a failed test is off, if it is only in the last place.
pub fn near_miss(
    runner: &TestRunner,
    test: &Transcript,
    outcome: &Outcome,
) -> Result<Option<NearMiss>> {
    if test.leniency().numbers != Numbers::AsFloats
        || outcome.has_passed()
        || !outcome.cost.stopped_tests.is_empty()
    {
        return Ok(None);
    }
    let passes = |numbers| -> Result<bool> {
        let leniency = Leniency { numbers, ..test.leniency().clone() };
        let relaxed = test.clone().with_leniency(leniency);
        Ok(runner.run_test(&relaxed)?.has_passed())
    };
    if !passes(Numbers::OneOff)? {
        return Ok(None);
    }
    let is_short = passes(Numbers::OneLess)?;
    Ok(Some(if is_short { NearMiss::Short } else { NearMiss::Other }))
}

pub fn are_forgiven(misses: &[NearMiss], tests: usize) -> bool {
    misses.contains(&NearMiss::Other)
        || misses.len() < FEWEST_TESTS.max(tests / RAREST)
}
