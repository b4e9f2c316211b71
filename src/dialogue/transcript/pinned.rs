//! The clock and the random seed that a test gives to every program.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// From 1980 to 2200. The runtimes count nanoseconds in 64 bits.
const POSSIBLE_CLOCKS: std::ops::Range<i64> = 315_532_800..7_258_118_400;
const SEEDS: u32 = 1_000_000;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub struct Pinned {
    /// When the program starts, in seconds since 1970.
    pub clock: i64,
    pub seed: u32,
    #[serde(skip)]
    pub pace: Pace,
}

/// How far the clock moves each time that it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pace {
    #[default]
    Usual,
    /// Shows which words tell how long some work has taken.
    Slow,
}

impl Pinned {
    /// What one more in the seed adds to the start, in microseconds.
    pub const MICROS_FOR_A_SEED: i64 = 1001;

    /// The present, with a new seed.
    pub fn now() -> Pinned {
        let seed = getrandom::u32().expect("the system has random numbers");
        let clock = Timestamp::now().as_second();
        Pinned { clock, seed: seed % SEEDS, pace: Pace::Usual }
    }

    /// So many seeds, with its own, have the same date and minute.
    pub const NEAR: usize = 17;

    /// Other luck, also for a program that takes its seed from the clock. Some
    /// engines draw the same at first from seeds that are only seconds apart,
    /// so those after the near ones have other days.
    pub fn other(self, nth: usize) -> Pinned {
        let towards_middle = if self.clock % 60 < 30 { 1 } else { -1 };
        let clock = match nth.checked_sub(Pinned::NEAR) {
            None => self.clock + towards_middle * nth as i64,
            Some(far) => self.on_other_day(far + 1).clock,
        };
        Pinned { clock, seed: self.seed.wrapping_add(nth as u32), ..self }
    }

    /// Each step changes every part of the date and the time. It also moves the
    /// first draw of `std::default_random_engine` by 0.38 of its range.
    pub fn on_other_day(self, steps: usize) -> Pinned {
        const STEP: i64 = ((473 * 24 + 19) * 60 + 17) * 60 + 19;
        Pinned { clock: self.clock + STEP * steps as i64, ..self }
    }

    /// In nanoseconds since 1970. The fraction of a second follows the seed,
    /// since some programs take theirs from that alone.
    pub fn start(self) -> i64 {
        let micros = i64::from(self.seed % 200) * Pinned::MICROS_FOR_A_SEED;
        (self.clock * 1_000_000 + micros) * 1000
    }

    /// In nanoseconds.
    pub fn tick(self) -> i64 {
        match self.pace {
            Pace::Usual => 1000,
            Pace::Slow => 12_345_678,
        }
    }

    /// Such as `2026-03-01T09:30:00Z`.
    pub fn moment(self) -> String {
        Timestamp::from_second(self.clock).unwrap_or_default().to_string()
    }

    pub(super) fn clock_at(moment: &str) -> Option<i64> {
        let clock = moment.parse::<Timestamp>().ok()?.as_second();
        POSSIBLE_CLOCKS.contains(&clock).then_some(clock)
    }
}
