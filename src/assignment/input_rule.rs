//! One line of `[reference.inputs]`, which corrects what is generated for one
//! value of the input.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputRule {
    pub range: Option<Span<f64>>,
    pub decimals: Option<u8>,
    pub odd: Option<bool>,
    /// Of a text, in characters.
    pub length: Option<Span<u16>>,
    /// Of the list that the value is in.
    pub items: Option<Span<u16>>,
    /// `9` is a digit, `a` a small letter and `A` a capital.
    pub form: Option<String>,
    pub characters: Option<String>,
    pub words: Option<Vec<Word>>,
    pub sorted: Option<Sorted>,
    pub distinct: Option<bool>,
    pub ties: Option<Ties>,
    /// The name of an earlier value.
    pub at_most: Option<String>,
    pub at_least: Option<String>,
    /// Whether to forget how it goes with other values in the examples.
    #[serde(default)]
    pub independent: bool,
}

/// Both ends are a part of it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "[T; 2]", bound = "T: Deserialize<'de> + Copy + Into<f64>")]
pub struct Span<T> {
    pub low: T,
    pub high: T,
}

impl<T: Copy + Into<f64>> TryFrom<[T; 2]> for Span<T> {
    type Error = &'static str;

    fn try_from([low, high]: [T; 2]) -> Result<Span<T>, &'static str> {
        const LARGEST: f64 = 1e15;
        if ![low, high].iter().all(|&end| end.into().abs() <= LARGEST) {
            Err("a range must lie between -1e15 and 1e15")
        } else if low.into() > high.into() {
            Err("a range goes from low to high; turn it around")
        } else {
            Ok(Span { low, high })
        }
    }
}

/// A number may be written without quotes.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "toml::Value")]
pub struct Word(pub String);

impl From<toml::Value> for Word {
    fn from(value: toml::Value) -> Word {
        Word(value.as_str().map_or_else(|| value.to_string(), String::from))
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Sorted {
    #[default]
    No,
    Rising,
    StrictlyRising,
    Falling,
    StrictlyFalling,
}

/// Whether the handout says which of equal items counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ties {
    AsReference,
    Open,
}
