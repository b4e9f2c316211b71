//! The numbers that are of one kind with those of the examples.

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::style::{Mood, Style, one_of};
use crate::assignment::Beyond;
use crate::language::probes::ReadAs;

const USUAL_LONGEST_LIST: f64 = 10.0;
const LONGEST_LIST: f64 = 100.0;
/// Examples that stop below this are only short of imagination.
const LEAST_UPPER_LIMIT: f64 = 5.0;
/// The most that fits an `int` with all its digits.
const LARGEST_LONG: f64 = 999_999_999.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Numbers {
    pub low: f64,
    pub high: f64,
    /// The least and the most in the examples.
    pub least: f64,
    pub most: f64,
    pub decimals: usize,
    /// Zeros fill up the decimals to this many, and the digits before them to
    /// this width.
    pub fewest_decimals: usize,
    pub width: usize,
    /// How many digits each has, if the examples agree on that.
    digits: Option<usize>,
    pub is_long: bool,
    /// Whether the decimals are all quarters, and too many to be so by chance.
    pub has_quarters: bool,
    pub is_odd: bool,
    /// Single values beside the range, such as a 0 that has a case of its own.
    pub extra: Vec<f64>,
}

/// How far a number may stray from the examples'.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Freedom {
    /// It is the same in every example, so the task may fix it.
    None,
    /// The examples go over their range again and again, or the reference has
    /// a case for each value.
    WithinExamples,
    /// It may be a month or a minute, whose limit nothing shows.
    Field,
    /// The input has no other number, and the reference no limit for it.
    Alone,
    Count,
    /// The side of a table, for which a handout's limit is often low.
    Side,
}

/// Only the way in which people write numbers, and not `1e5`, `.5` or `nan`.
pub fn parse(text: &str) -> Option<f64> {
    let parts = text.strip_prefix('-').unwrap_or(text).split('.');
    let is_digits = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    text.parse().ok().filter(|_| parts.into_iter().all(is_digits))
}

/// A handout's limits are mostly 10, 20, 50, 100 and so on. This is the most
/// that surely keeps to the first of those that the number keeps to.
pub fn round_limit(number: f64) -> f64 {
    let tens = (1..20).map(|power| 10_f64.powi(power));
    let mut limits = tens.flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]);
    let limit = limits.find(|&limit| limit >= number);
    limit.map_or(number, |limit| (limit - 1.0).max(number))
}

impl Numbers {
    /// It has the range of the examples until it is `settled`.
    pub fn of(
        texts: &[&str],
        read_as: Option<ReadAs>,
        is_part: bool,
    ) -> Numbers {
        let numbers = || texts.iter().filter_map(|text| parse(text));
        let parts =
            texts.iter().map(|it| it.split_once('.').unwrap_or((it, "")));
        let wholes = parts.clone().map(|(whole, _)| whole);
        let decimals = parts.map(|(_, decimals)| decimals.len());
        let is_padded =
            |whole: &&str| whole.len() > 1 && whole.starts_with('0');
        let fewest = decimals.clone().min().unwrap_or(0);
        let least = numbers().reduce(f64::min).unwrap_or(0.0);
        let most = numbers().reduce(f64::max).unwrap_or(0.0);
        // Two digits are common enough to be chance, unless they are a part of
        // something such as `12:45`.
        let is_telling = |digits: &usize| {
            *digits > 2 && texts.len() > 1 || *digits == 2 && is_part
        };
        let digits = wholes.clone().map(str::len).all_equal_value().ok();
        let needs_decimals = read_as == Some(ReadAs::Fraction) && !is_part;
        Numbers {
            low: least,
            high: most,
            least,
            most,
            decimals: match decimals.clone().max().unwrap_or(0) {
                0 if needs_decimals => 1,
                most => most,
            },
            fewest_decimals: fewest,
            width: wholes.filter(is_padded).map(str::len).min().unwrap_or(0),
            digits: digits.filter(is_telling),
            has_quarters: numbers().all(|it| (it * 4.0).fract() == 0.0)
                && numbers().filter(|it| (it * 2.0).fract() != 0.0).count() > 0
                && numbers().filter(|it| it.fract() != 0.0).count() > 1,
            is_odd: false,
            extra: Vec::new(),
            is_long: read_as == Some(ReadAs::Long),
        }
    }

    pub fn settle(&mut self, freedom: Freedom) {
        let Numbers { least, most, .. } = *self;
        let size = most.max(-least);
        (self.low, self.high) = match freedom {
            Freedom::None | Freedom::WithinExamples => (least, most),
            Freedom::Count => (
                least.min(1.0),
                most.clamp(USUAL_LONGEST_LIST, LONGEST_LIST.max(least)),
            ),
            Freedom::Side => (least.min(1.0), most.max(LEAST_UPPER_LIMIT)),
            // These may be shares, or have to be negative.
            _ if self.is_narrow() || self.decimals > 0 && size < 1.0 => {
                (least, most)
            }
            _ if most < 0.0 => (least, most.max(-1.0)),
            Freedom::Alone if self.is_long && self.digits.is_none() => {
                (self.lowest(size), size.max(LARGEST_LONG))
            }
            Freedom::Alone => (self.lowest(size), round_limit(size)),
            Freedom::Field => (self.lowest(size), size.max(LEAST_UPPER_LIMIT)),
        };
    }

    /// Heights and years keep to a band, which a program may rely on.
    fn is_narrow(&self) -> bool {
        match self.fewest_decimals {
            0 => self.least >= 20.0 && self.most <= 3.0 * self.least,
            _ => self.least > 1.0 && self.most <= 2.0 * self.least,
        }
    }

    fn lowest(&self, size: f64) -> f64 {
        match self.digits {
            _ if self.least < 0.0 => {
                (10.0 * self.least).max(-size.max(LEAST_UPPER_LIMIT))
            }
            Some(digits) if self.width == 0 => 10_f64.powi(digits as i32 - 1),
            _ => self.least.min(1.0),
        }
    }

    pub fn set_range(&mut self, low: f64, high: f64) {
        (self.low, self.high, self.is_odd) = (low, high, false);
        // The minutes of `12:45` are written `05`.
        if self.is_formed() {
            self.width = 2;
        }
    }

    /// Whether it is a field of something like a date or a time.
    pub fn is_formed(&self) -> bool {
        self.digits == Some(2)
    }

    pub fn admit(&mut self, number: f64) {
        self.is_odd &= number % 2.0 != 0.0;
        (self.low, self.high) = (self.low.min(number), self.high.max(number));
    }

    pub fn join(&mut self, other: &Numbers) {
        self.admit(other.low);
        self.admit(other.high);
        self.least = self.least.min(other.least);
        self.most = self.most.max(other.most);
        self.decimals = self.decimals.max(other.decimals);
        self.has_quarters &= other.has_quarters;
    }

    pub fn breach(&self, number: f64) -> Option<Beyond> {
        match number {
            _ if self.extra.contains(&number) => None,
            _ if number > self.high => Some(Beyond::LargerNumbers),
            _ if number >= self.low => (self.is_odd && number % 2.0 == 0.0)
                .then_some(Beyond::EvenNumbers),
            0.0 => Some(Beyond::Zero),
            ..0.0 if self.low >= 0.0 => Some(Beyond::NegativeNumbers),
            _ => Some(Beyond::SmallerNumbers),
        }
    }

    /// The distance between neighbours.
    pub fn step(&self) -> f64 {
        1.0 / self.steps_in_one()
    }

    fn steps_in_one(&self) -> f64 {
        if self.has_quarters { 4.0 } else { 10_f64.powi(self.decimals as i32) }
    }

    pub fn rounded(&self, number: f64) -> f64 {
        // Adding 0 takes the sign from -0.
        (number * self.steps_in_one()).round() / self.steps_in_one() + 0.0
    }

    pub fn written(&self, number: f64) -> String {
        let Numbers { width, fewest_decimals, .. } = *self;
        let text = number.to_string();
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        let whole = match number < 0.0 {
            true => whole.to_owned(),
            false => format!("{whole:0>width$}"),
        };
        match decimals.len().max(fewest_decimals) {
            0 => whole,
            length => format!("{whole}.{decimals:0<length$}"),
        }
    }

    /// It may fall outside the bounds, and is then drawn again.
    pub fn draw(
        &self,
        (low, high): (f64, f64),
        seen: &[f64],
        style: &Style,
        rng: &mut ChaCha8Rng,
    ) -> f64 {
        let high =
            if style.is_negative && low < -1.0 { high.min(-1.0) } else { high };
        if let Some(&extra) =
            self.extra.choose(rng).filter(|_| rng.random_bool(0.15))
        {
            return extra;
        }
        let nearest_zero = 0_f64.max(low).min(high);
        let sign = if low < 0.0 && (high <= 0.0 || rng.random_bool(0.3)) {
            -1.0
        } else {
            1.0
        };
        let mood = match style.mood {
            mood if mood != Mood::Mixed && rng.random_bool(0.85) => mood,
            _ => one_of(
                &[Mood::Small, Mood::Edges, Mood::Spread, Mood::Mixed],
                rng,
            ),
        };
        let span = (high - low).max(0.0);
        let number = match mood {
            Mood::Edges => return self.rounded(edge(low, high, rng)),
            Mood::Small => nearest_zero + sign * rng.random_range(0.0..3.5),
            Mood::Spread => low + span * rng.random::<f64>(),
            Mood::LikeExamples => {
                seen.choose(rng).unwrap_or(&low) * rng.random_range(0.7..1.3)
            }
            // Each number of digits is as likely.
            Mood::Mixed => {
                nearest_zero + sign * (span + 1.0).powf(rng.random())
            }
        };
        // Whole numbers and halves make ties, and are exact in any program.
        let unit = one_of(&[1.0, 0.5, self.step(), self.step()], rng);
        let unit = if span < 2.0 { self.step() } else { unit.max(self.step()) };
        self.rounded((number / unit).round() * unit)
    }
}

/// Faults gather at the ends of a range, around 0, and where digits are added.
fn edge(low: f64, high: f64, rng: &mut ChaCha8Rng) -> f64 {
    let digits = high.abs().max(1.0).log10() as i32;
    let ten = 10_f64.powi(rng.random_range(0..=digits));
    let round = ten * f64::from(rng.random_range(1..10));
    let mut edges = vec![low, low, high, low + 1.0, high - 1.0, 0.0, 0.0];
    edges.extend([1.0, -1.0, ten, ten - 1.0, ten + 1.0, round]);
    edges.retain(|edge| (low..=high).contains(edge));
    edges.choose(rng).copied().unwrap_or(low)
}
