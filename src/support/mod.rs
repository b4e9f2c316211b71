//! Text, time and files. Nothing here knows of grading.

pub mod console;
pub mod digest;
pub mod files;
pub mod left_out;
pub mod linked;
pub mod message;
mod messages;
pub mod moment;
pub mod progress;
pub mod save;
pub mod scratch;
pub mod text;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// For what is still of use after another thread has panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same cases on every run, and no files of past failures.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
