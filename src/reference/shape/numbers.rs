//! The numbers that are of one kind with those seen in a slot.

use super::domain::Context;
use crate::assignment::Beyond;

/// A number is not taken past the first of these that the examples keep to,
/// since it may be a digit, a mark, a month, an hour, a day or a percentage.
const EVERYDAY_LIMITS: [f64; 11] =
    [1.0, 9.0, 10.0, 12.0, 20.0, 23.0, 31.0, 50.0, 59.0, 100.0, 255.0];
const LARGEST_INT: f64 = i32::MAX as f64;
const YEARS: (f64, f64) = (1900.0, 2100.0);
/// How far below and above the examples a measurement is taken.
const MARGINS: (f64, f64) = (0.8, 1.15);

#[derive(Clone, Debug)]
pub struct Numbers {
    pub low: f64,
    pub high: f64,
    places: usize,
    /// Zeros fill it up to this, as in a time.
    width: usize,
    /// Whether a decimal may be written without its point.
    has_whole: bool,
}

/// What the examples show.
#[derive(Clone, Copy)]
struct Seen {
    least: f64,
    /// Without its sign.
    most: f64,
    has_decimals: bool,
}

impl Numbers {
    pub fn of(texts: &[&str], numbers: &[f64], context: &Context) -> Numbers {
        let places =
            texts.iter().filter_map(|it| Some(it.split_once('.')?.1.len()));
        let places = places.max().unwrap_or(0);
        let seen = Seen {
            least: numbers.iter().copied().fold(f64::MAX, f64::min),
            most: numbers.iter().map(|it| it.abs()).fold(0.0, f64::max),
            has_decimals: places > 0,
        };
        let accepts = |kind| context.accepted.contains(&kind);
        let scale = if accepts(Beyond::LargerNumbers) { 10.0 } else { 1.0 };
        let high =
            (seen.upper_limit(context) * scale).min(LARGEST_INT.max(seen.most));
        let low = match seen.least {
            _ if seen.least < 0.0 || accepts(Beyond::NegativeNumbers) => -high,
            _ if accepts(Beyond::Zero) => 0.0,
            least if accepts(Beyond::SmallerNumbers) => least.min(1.0),
            _ => seen.lower_limit(context),
        };
        let is_padded =
            texts.iter().any(|it| it.len() == 2 && it.starts_with('0'));
        let unit = 10_f64.powi(places as i32);
        // A limit that is a value of the examples must not be rounded away.
        let inward = |limit: f64, round: fn(f64) -> f64, nudge: f64| {
            round(limit * unit + nudge) / unit
        };
        Numbers {
            low: inward(low, f64::ceil, -1e-6),
            high: inward(high, f64::floor, 1e-6),
            places,
            width: if is_padded { 2 } else { 0 },
            has_whole: texts.iter().any(|it| !it.contains('.')),
        }
    }

    pub fn has(&self, number: f64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// The distance between neighbours.
    pub fn step(&self) -> f64 {
        0.1_f64.powi(self.places as i32)
    }

    pub fn written(&self, number: f64) -> String {
        let Numbers { width, places, .. } = *self;
        // Adding 0 takes the sign from -0.
        let number = (number / self.step()).round() * self.step() + 0.0;
        let text = format!("{number:0width$.places$}");
        match self.has_whole && places > 0 {
            true => text.trim_end_matches('0').trim_end_matches('.').into(),
            false => text,
        }
    }
}

pub fn is_year(number: f64) -> bool {
    (1500.0..2500.0).contains(&number) && number.fract() == 0.0
}

impl Seen {
    fn are_years(self) -> bool {
        is_year(self.least) && is_year(self.most)
    }

    /// Heights and weights keep to a band, which a program may insist on.
    fn are_measurements(self) -> bool {
        match self.has_decimals {
            true => self.least > 1.0 && self.most <= 2.0 * self.least,
            false => self.least >= 20.0 && self.most <= 3.0 * self.least,
        }
    }

    fn lower_limit(self, context: &Context) -> f64 {
        if self.are_years() {
            self.least.min(YEARS.0)
        } else if self.are_measurements() && !context.is_in_word {
            self.least * MARGINS.0
        } else {
            // A size of 1 is often ruled out.
            self.least.min(if context.is_alone { 2.0 } else { 1.0 })
        }
    }

    fn upper_limit(self, context: &Context) -> f64 {
        let most = self.most;
        let everyday = EVERYDAY_LIMITS.into_iter().find(|&it| it >= most);
        let small =
            context.constants.numbers().filter(|it| (3.0..=9.0).contains(it));
        match (everyday, small.reduce(f64::max)) {
            _ if self.are_years() => most.max(YEARS.1),
            // Every month has so many days.
            (Some(20.0..=31.0), _) if context.is_in_date => 28.0,
            _ if self.are_measurements() && !context.is_in_word => {
                let near = everyday.filter(|&it| it <= 1.25 * most);
                near.unwrap_or(most * MARGINS.1)
            }
            // The reference may know no more than these, as with weekdays.
            (Some(9.0), Some(known)) => known.max(most),
            // It may be the roll of a die, or a rating.
            (Some(9.0), None) if !context.is_alone => most.max(5.0),
            (Some(limit), _) => limit,
            (None, _) => 2.0 * most,
        }
    }
}
