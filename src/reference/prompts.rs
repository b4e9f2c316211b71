//! What may be typed at each prompt: what the transcripts type there, and what
//! the teacher adds. Nothing else is ever sent.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::assignment::{PromptValues, Value};
use crate::dialogue::transcript::{END_OF_INPUT, Feed, Transcript, prompt_of};

/// A prompt with a name in it is still the same prompt.
const ALIKE: f64 = 0.7;

#[derive(Default)]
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
        Prompts { added: added.to_vec(), ..Prompts::default() }
    }

    pub fn add<'a>(&mut self, tests: impl Iterator<Item = &'a Transcript>) {
        for test in tests.filter(|test| test.setup.feed == Feed::LineByLine) {
            let mut before = String::new();
            for (turn, line) in test.typed().iter().enumerate() {
                let left = test.last_turn() - turn - 1;
                let prompt = key(&test.printed()[turn]);
                let lines = self.typed.entry(prompt).or_default();
                let fewest = lines.entry(line.clone()).or_insert(left);
                *fewest = left.min(*fewest);
                self.pairs.insert((before, line.clone()));
                before = line.clone();
            }
        }
    }

    /// The lines known at the prompt where this test has got to, nearest the
    /// end of the test first.
    pub fn typed_at(&self, test: &Transcript) -> Vec<&str> {
        let known = self.known_at(&key(test.last_printed())).into_iter();
        let known = known.flatten().sorted_by_key(|&(line, left)| (left, line));
        let mut lines: Vec<&str> = known.map(|(line, _)| &line[..]).collect();
        // Lists of different lengths each belong to the count before them.
        if !lines.iter().filter_map(|line| numbers_in(line)).all_equal() {
            let before = test.typed().last().cloned().unwrap_or_default();
            lines.retain(|&line| {
                numbers_in(line).is_none()
                    || self.pairs.contains(&(before.clone(), line.to_owned()))
            });
        }
        lines
    }

    /// The lines of this prompt, or else of the one that is most like it.
    fn known_at(&self, wanted: &str) -> Option<&BTreeMap<String, usize>> {
        self.typed.get(wanted).or_else(|| {
            let rated = self.typed.iter().map(|(prompt, lines)| {
                (strsim::normalized_levenshtein(prompt, wanted), lines)
            });
            let (likeness, lines) =
                rated.max_by(|(one, _), (other, _)| one.total_cmp(other))?;
            (likeness >= ALIKE).then_some(lines)
        })
    }

    /// One prompt may be for several lines.
    fn added_at(&self, test: &Transcript) -> Vec<&Value> {
        let last = test.printed().iter().rfind(|text| !text.trim().is_empty());
        let prompt = last.map_or("", |text| prompt_of(text));
        let added = self.added.iter().filter(|added| added.is_at(prompt));
        added.flat_map(|added| &added.values).collect()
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
        let mut liked = typed.clone();
        liked.retain(|&line| is_liked(line) && line != END_OF_INPUT);
        Some((*liked.choose(rng).or(typed.choose(rng))?).to_owned())
    }

    /// The teacher's prompts that none of these tests has.
    pub fn unmet<'a>(
        &self,
        tests: impl Iterator<Item = &'a Transcript> + Clone,
    ) -> Vec<&str> {
        let asked = tests.flat_map(|test| &test.printed()[..test.last_turn()]);
        let is_unmet = |added: &&PromptValues| {
            !asked.clone().any(|text| added.is_at(prompt_of(text)))
        };
        let unmet = self.added.iter().filter(is_unmet);
        unmet.map(|added| &added.prompt[..]).collect()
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
