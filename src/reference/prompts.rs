//! What may be typed at each prompt: what the transcripts type there, and what
//! the teacher adds. Nothing else is ever sent.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::assignment::{PromptValues, Value};
use crate::dialogue::transcript::{END_OF_INPUT, Feed, Transcript, prompt_of};

/// A prompt with a name in it is still the same prompt.
const ALIKE: f64 = 0.7;

pub struct Prompts {
    /// By prompt: each line typed there, with the fewest lines that followed
    /// it.
    typed: BTreeMap<String, BTreeMap<String, usize>>,
    /// Each typed line, after the one that came before it.
    pairs: BTreeSet<(String, String)>,
    added: Vec<PromptValues>,
}

impl Prompts {
    pub fn new(added: &[PromptValues]) -> Prompts {
        Prompts {
            typed: BTreeMap::new(),
            pairs: BTreeSet::new(),
            added: added.to_vec(),
        }
    }

    pub fn add<'a>(&mut self, tests: impl Iterator<Item = &'a Transcript>) {
        for test in tests.filter(|test| test.setup.feed == Feed::LineByLine) {
            for (turn, line) in test.typed().iter().enumerate() {
                let left = test.last_turn() - turn - 1;
                let fewest = self
                    .typed
                    .entry(key(&test.printed()[turn]))
                    .or_default()
                    .entry(line.clone())
                    .or_insert(left);
                *fewest = left.min(*fewest);
                self.pairs.insert((
                    test.typed()[..turn].last().cloned().unwrap_or_default(),
                    line.clone(),
                ));
            }
        }
    }

    /// The lines known at the prompt where this test has got to, nearest the
    /// end of the test first.
    pub fn typed_at(&self, test: &Transcript) -> Vec<&str> {
        let wanted = key(test.last_printed());
        let likeness =
            |known: &String| strsim::normalized_levenshtein(known, &wanted);
        let alike = || {
            let known = self.typed.iter().filter(|it| likeness(it.0) >= ALIKE);
            known
                .max_by(|one, other| {
                    likeness(one.0).total_cmp(&likeness(other.0))
                })
                .map(|it| it.1)
        };
        let mut lines: Vec<_> = self
            .typed
            .get(&wanted)
            .or_else(alike)
            .into_iter()
            .flatten()
            .collect();
        lines.sort_by_key(|&(line, left)| (left, line));
        let mut lines: Vec<&str> =
            lines.into_iter().map(|it| &it.0[..]).collect();
        // Lists of different lengths each belong to the count before them.
        if lines
            .iter()
            .filter_map(|it| numbers_in(it))
            .collect::<BTreeSet<_>>()
            .len()
            > 1
        {
            let before = test.typed().last().cloned().unwrap_or_default();
            lines.retain(|line| {
                numbers_in(line).is_none()
                    || self
                        .pairs
                        .contains(&(before.clone(), (*line).to_owned()))
            });
        }
        lines
    }

    /// One prompt may be for several lines.
    fn added_at(&self, test: &Transcript) -> Vec<&Value> {
        let printed = test
            .printed()
            .iter()
            .rfind(|it| !it.trim().is_empty())
            .map_or("", |it| it);
        self.added
            .iter()
            .filter(|it| it.is_at(prompt_of(printed)))
            .flat_map(|it| &it.values)
            .collect()
    }

    /// Whether the first prompt is the second, with another name in it.
    pub fn are_alike(&self, asked: &str, meant: &str) -> bool {
        asked == meant
            || !self.typed.contains_key(asked)
                && strsim::normalized_levenshtein(asked, meant) >= ALIKE
    }

    pub fn allows(&self, test: &Transcript, line: &str) -> bool {
        self.typed_at(test).contains(&line)
            || self.added_at(test).iter().any(|it| it.allows(line))
    }

    /// A line for this prompt. `is_liked` narrows the choice where it can.
    pub fn choose(
        &self,
        test: &Transcript,
        rng: &mut ChaCha8Rng,
        is_liked: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        let (typed, added) = (self.typed_at(test), self.added_at(test));
        if !added.is_empty() && (typed.is_empty() || rng.random_bool(0.6)) {
            return Some(added.choose(rng)?.draw(rng));
        }
        let liked: Vec<&str> = typed
            .iter()
            .copied()
            .filter(|it| is_liked(it) && *it != END_OF_INPUT)
            .collect();
        Some((*liked.choose(rng).or(typed.choose(rng))?).to_owned())
    }

    /// The teacher's prompts that none of these tests has.
    pub fn unmet<'a>(
        &self,
        tests: impl Iterator<Item = &'a Transcript> + Clone,
    ) -> Vec<&str> {
        let is_met = |values: &PromptValues| {
            tests.clone().any(|test| {
                test.printed()[..test.last_turn()]
                    .iter()
                    .any(|text| values.is_at(prompt_of(text)))
            })
        };
        self.added
            .iter()
            .filter(|it| !is_met(it))
            .map(|it| &it.prompt[..])
            .collect()
    }
}

/// `Round 3: ` is the same prompt as `Round 12: `.
pub fn key(printed: &str) -> String {
    let words = prompt_of(printed)
        .split(|letter: char| letter.is_ascii_digit() || letter == '-');
    words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("#")
}

/// How many, if the line is nothing but numbers.
fn numbers_in(line: &str) -> Option<usize> {
    let words = line.split([' ', ',']).filter(|it| !it.is_empty());
    Some(words.clone().count()).filter(|&number| {
        number > 0 && words.clone().all(|it| it.parse::<f64>().is_ok())
    })
}
