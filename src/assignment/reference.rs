//! The `[reference]` of `assignment.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::InputRule;
use crate::language::CommandLine;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub command: Option<CommandLine>,
    /// A source file, or a folder of them.
    pub sources: Option<PathBuf>,
    /// What it may read in the sandbox, beside what a submission may.
    #[serde(default)]
    pub allow_read: Vec<PathBuf>,
    #[serde(default)]
    pub prompts: Vec<PromptValues>,
    /// By the name of a value of the input.
    #[serde(default)]
    pub inputs: BTreeMap<String, Spanned<InputRule>>,
    /// What is graded although no example shows it.
    #[serde(default)]
    pub accept: Vec<Beyond>,
    /// The names of generated cases that are not run.
    #[serde(default)]
    pub skip: Vec<String>,
    /// Whether the cases in `generated` stand in for new ones.
    #[serde(default)]
    pub frozen: bool,
}

impl Reference {
    /// Its source, or the first path in its command that is no interpreter's.
    pub fn file(&self) -> Option<&str> {
        let words = self.command.iter().flat_map(|command| &command.0);
        let mut paths = words.map(String::as_str).filter(|word| is_path(word));
        let first = paths.next();
        let in_command = match first.is_some_and(is_installed) {
            true => paths.next().or(first),
            false => first,
        };
        self.sources.as_deref().and_then(Path::to_str).or(in_command)
    }
}

/// A word that starts with `./` or `../` is a path from the assignment.
pub fn is_path(word: &str) -> bool {
    word.starts_with("./")
        || word.starts_with("../")
        || Path::new(word).is_absolute()
}

/// Whether the program is a part of an installation, and cannot leave it.
pub fn is_installed(path: &str) -> bool {
    Path::new(path).parent().is_some_and(|folder| folder.ends_with("bin"))
}

/// A way in which an input goes beyond what the examples show.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Beyond {
    SmallerNumbers,
    Zero,
    NegativeNumbers,
    LargerNumbers,
    EvenNumbers,
    OtherOrder,
    NoItems,
    NegativeCount,
    RepeatedKeys,
    TextForNumber,
    LetterCase,
    NewCharacters,
    NewWords,
    UnknownWord,
    Unlisted,
    OtherLength,
    EmptyText,
    MoreLines,
    EmptyInput,
    MissingArgument,
    MissingFile,
    /// The input is of the examples' kind, but the reference fails on it.
    NewErrors,
    /// The same, but the reference prints nothing.
    NoOutput,
    /// The same, but the answer does not fit an `int`.
    LargeResults,
    /// The same, but the answer is below 0.
    NegativeResults,
    /// The same, but the answer names one of two equal items.
    Ties,
}

impl Beyond {
    pub fn name(self) -> String {
        let value = clap::ValueEnum::to_possible_value(&self);
        value.map(|it| it.get_name().to_owned()).unwrap_or_default()
    }
}

/// More lines to type at one prompt.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct PromptValues {
    /// A part of the prompt's line.
    pub prompt: String,
    values: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    prompt: String,
    #[serde(default)]
    values: Vec<toml::Value>,
    range: Option<[i64; 2]>,
}

/// A line, in which `{1..6}` is any of those numbers.
#[derive(Clone, Debug)]
struct Value {
    /// Each number, with the text before it.
    numbers: Vec<(String, RangeInclusive<i64>)>,
    end: String,
}

impl TryFrom<Written> for PromptValues {
    type Error = String;

    fn try_from(
        Written { prompt, values, range }: Written,
    ) -> Result<PromptValues, String> {
        let texts = values
            .iter()
            .map(|it| it.as_str().map_or_else(|| it.to_string(), String::from));
        let texts =
            texts.chain(range.map(|[low, high]| format!("{{{low}..{high}}}")));
        let values: Vec<Value> =
            texts.map(|it| Value::parse(&it)).collect::<Result<_, _>>()?;
        match values.is_empty() {
            true => Err("give `values` or a `range` for this prompt".into()),
            false => Ok(PromptValues { prompt, values }),
        }
    }
}

impl PromptValues {
    pub fn is_at(&self, prompt: &str) -> bool {
        prompt.contains(self.prompt.trim())
    }

    pub fn draw(&self, rng: &mut ChaCha8Rng) -> String {
        self.values.choose(rng).map(|it| it.draw(rng)).unwrap_or_default()
    }
}

/// Reads `1..6}`, and returns the text after it too.
fn range_at_start(text: &str) -> Option<(RangeInclusive<i64>, &str)> {
    let (inside, after) = text.split_once('}')?;
    let (low, high) = inside.split_once("..")?;
    Some((low.trim().parse().ok()?..=high.trim().parse().ok()?, after))
}

impl Value {
    fn parse(text: &str) -> Result<Value, String> {
        if text.contains('\n') {
            return Err("a value is one line; remove its line break".into());
        }
        let mut pieces = text.split('{');
        let mut value = Value {
            numbers: Vec::new(),
            end: pieces.next().unwrap_or_default().into(),
        };
        for piece in pieces {
            let Some((range, after)) = range_at_start(piece) else {
                value.end += &format!("{{{piece}");
                continue;
            };
            if range.is_empty() {
                return Err(
                    "a range goes from low to high; turn it around".into()
                );
            }
            let before = std::mem::replace(&mut value.end, after.into());
            value.numbers.push((before, range));
        }
        Ok(value)
    }

    /// Faults gather at the ends of a range, and around 0.
    fn draw(&self, rng: &mut ChaCha8Rng) -> String {
        let mut number = |range: &RangeInclusive<i64>| {
            let (low, high) = (*range.start(), *range.end());
            let telling =
                [low, high, low.saturating_add(1), high.saturating_sub(1), 0];
            let chosen = telling
                .get(rng.random_range(0..16_u32) as usize)
                .filter(|it| range.contains(it));
            chosen.copied().unwrap_or_else(|| rng.random_range(range.clone()))
        };
        self.numbers
            .iter()
            .map(|(before, range)| format!("{before}{}", number(range)))
            .collect::<String>()
            + &self.end
    }
}
