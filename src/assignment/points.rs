//! Points, kept in hundredths so that sums are exact.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize, Serializer};

const MOST: f64 = 1_000_000.0;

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
    Deserialize,
)]
#[serde(try_from = "f64")]
pub struct Points(u64);

impl Points {
    pub const ZERO: Points = Points(0);

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// Rounded down.
    pub fn share(self, part: usize, whole: usize) -> Points {
        Points(self.times(part).0 / whole.max(1) as u64)
    }

    /// The same share of `to` as it is of `from`, to the nearest hundredth.
    pub fn rescaled(self, from: Points, to: Points) -> Points {
        Points((self.0 * to.0 + from.0 / 2) / from.0.max(1))
    }

    pub fn times(self, number: usize) -> Points {
        Points(self.0.saturating_mul(number as u64))
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Points, String> {
        match (0.0..=MOST).contains(&points) {
            true => Ok(Points((points * 100.0).round() as u64)),
            false => {
                Err(format!("points must be from 0 to {MOST}, not {points}"))
            }
        }
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0.saturating_add(other.0))
    }
}

/// Never goes below zero.
impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        all.fold(Points::ZERO, Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_f64().fmt(out)
    }
}

/// Whole points are written as integers.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => out.serialize_u64(self.0 / 100),
            _ => out.serialize_f64(self.as_f64()),
        }
    }
}
