//! Texts that are made of words, numbers and signs, as the examples' are.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::learn::Context;
use super::pattern::{Pattern, Piece, pieces, skeleton};
use super::style::{Style, between, one_of};
use crate::assignment::Beyond;
use crate::language::probes::ReadAs;

/// More digits than any integer type holds.
const LONGEST_DIGITS: usize = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Words {
    pub pattern: Pattern,
    /// The small ones.
    pub letters: Vec<char>,
    pub cases: BTreeSet<Case>,
    pub digits: Vec<char>,
    pub most_digits: usize,
    has_leading_zero: bool,
    /// Pairs such as `\"`, which may stand for any letter.
    pub escapes: Vec<String>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Case {
    Small,
    Capitalised,
    Capitals,
    Mixed,
}

impl Case {
    const ALL: [Case; 4] =
        [Case::Small, Case::Capitalised, Case::Capitals, Case::Mixed];

    fn of(word: &str) -> Case {
        Case::ALL
            .into_iter()
            .find(|case| case.fits(word))
            .unwrap_or(Case::Mixed)
    }

    fn fits(self, word: &str) -> bool {
        let fits = |(at, letter): (usize, char)| {
            self.has_capital_at(at).is_none_or(|it| it == letter.is_uppercase())
        };
        word.chars().enumerate().all(fits)
    }

    fn has_capital_at(self, at: usize) -> Option<bool> {
        match self {
            Case::Small => Some(false),
            Case::Capitalised => Some(at == 0),
            Case::Capitals => Some(true),
            Case::Mixed => None,
        }
    }
}

fn escapes_in(texts: &[&str]) -> Vec<String> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\W").expect("it is fixed"));
    let all = texts.iter().flat_map(|text| ESCAPE.find_iter(text));
    all.map(|found| found.as_str().to_owned()).unique().collect()
}

/// With a letter in place of each escape.
fn plain(text: &str, escapes: &[String]) -> String {
    // Those of the backslash itself go first, or they would be cut in two.
    let all = escapes.iter().sorted_by_key(|escape| !escape.ends_with('\\'));
    all.fold(text.into(), |text, escape| text.replace(escape, "a"))
}

fn runs<'a>(
    texts: &[&'a str],
    kind: Piece,
) -> impl Iterator<Item = &'a str> + Clone {
    let all = texts.iter().flat_map(|text| pieces(text));
    all.filter(move |(piece, _)| *piece == kind).map(|(_, run)| run)
}

/// All of `usual`, unless the examples keep to so few that it is no chance.
fn alphabet(
    text: &str,
    usual: std::ops::RangeInclusive<char>,
    is_part: bool,
) -> Vec<char> {
    let seen: BTreeSet<char> = text.chars().collect();
    let (total, last) = (text.chars().count(), seen.last().copied());
    let place_of_last = usual.clone().position(|it| Some(it) == last);
    let share = place_of_last
        .map_or(1.0, |at| (at + 1) as f64 / usual.clone().count() as f64);
    let is_few =
        seen.len() * 4 <= usual.clone().count() && total >= 4 * seen.len();
    let stops_early =
        share.powi(total.min(99) as i32) < 0.01 && share <= 0.35 || is_part;
    let others =
        usual.filter(|&it| !(is_few || stops_early && Some(it) > last));
    others.chain(seen).sorted().dedup().collect()
}

impl Words {
    pub fn of(seen: &[&str], context: &Context) -> Words {
        let escapes = escapes_in(seen);
        let seen =
            Vec::from_iter(seen.iter().map(|text| plain(text, &escapes)));
        let seen = &Vec::from_iter(seen.iter().map(String::as_str))[..];
        let (words, numbers) =
            (runs(seen, Piece::Letters), runs(seen, Piece::Digits));
        let most_digits = numbers.clone().map(str::len).max().unwrap_or(0);
        let is_stream =
            context.read_as == Some(ReadAs::Characters) && most_digits > 0;
        let is_short_part =
            context.is_part && seen.iter().all(|it| it.len() == 1);
        Words {
            escapes,
            pattern: Pattern::of(seen),
            letters: alphabet(
                &words.clone().join("").to_lowercase(),
                'a'..='z',
                is_short_part,
            ),
            cases: words.map(Case::of).collect(),
            digits: alphabet(&numbers.clone().join(""), '0'..='9', false),
            most_digits: if is_stream {
                most_digits.max(LONGEST_DIGITS)
            } else {
                most_digits
            },
            has_leading_zero: numbers.into_iter().any(|it| it.starts_with('0')),
        }
    }

    pub fn admit(&mut self, text: &str) {
        self.escapes.extend(escapes_in(&[text]));
        let text = &plain(text, &self.escapes)[..];
        self.pattern.admit(&skeleton(text));
        self.cases.extend(runs(&[text], Piece::Letters).map(Case::of));
    }

    pub fn breach(&self, text: &str) -> Option<Beyond> {
        let text = &plain(text, &self.escapes)[..];
        let texts = [text];
        let mut words = runs(&texts, Piece::Letters);
        let has_letters = |word: &str| {
            word.to_lowercase().chars().all(|it| self.letters.contains(&it))
        };
        let is_number = |digits: &str| {
            digits.len() <= self.most_digits
                && digits.chars().all(|it| self.digits.contains(&it))
                && (self.has_leading_zero || !digits.starts_with('0'))
        };
        if !self.pattern.allows(&skeleton(text))
            || !words.clone().all(has_letters)
            || !runs(&texts, Piece::Digits).all(is_number)
        {
            return Some(Beyond::NewCharacters);
        }
        let is_usual = |word| self.cases.iter().any(|case| case.fits(word));
        (!words.all(is_usual)).then_some(Beyond::LetterCase)
    }

    pub fn draw(
        &self,
        length: usize,
        style: &Style,
        rng: &mut ChaCha8Rng,
    ) -> String {
        let row = self.pattern.draw(between(1, length * 2 / 3, rng), rng);
        let mut text = String::new();
        for &piece in &row {
            let size = match row.len() {
                1 => length,
                _ => between(
                    1,
                    one_of(&[2, 4, 2 * length / row.len()], rng),
                    rng,
                ),
            };
            match piece {
                Piece::Sign(sign) => text.push(sign),
                Piece::Letters if !self.escapes.is_empty() && rng.random() => {
                    for _ in 0..size {
                        let letter = self.word(1, style, rng);
                        text += self
                            .escapes
                            .choose(rng)
                            .filter(|_| rng.random())
                            .unwrap_or(&letter);
                    }
                }
                Piece::Letters => text += &self.word(size, style, rng),
                Piece::Digits => {
                    text.extend((0..size.min(self.most_digits)).map(|_| {
                        match self.has_leading_zero && rng.random_bool(0.4) {
                            true => '0',
                            false => *style
                                .favourite(&self.digits, style.letters, rng)
                                .unwrap_or(&'1'),
                        }
                    }))
                }
            }
        }
        text
    }

    fn word(&self, size: usize, style: &Style, rng: &mut ChaCha8Rng) -> String {
        let case = Vec::from_iter(&self.cases)
            .choose(rng)
            .map_or(Case::Small, |it| **it);
        let letter = |at| {
            let ends = [self.letters.first(), self.letters.last()];
            let letter = match style.letters > 4 && rng.random_bool(0.15) {
                true => one_of(&ends, rng),
                false => style.favourite(&self.letters, style.letters, rng),
            };
            let letter = *letter.unwrap_or(&'a');
            match case.has_capital_at(at).unwrap_or_else(|| rng.random()) {
                true => letter.to_uppercase().next().unwrap_or(letter),
                false => letter,
            }
        };
        (0..size).map(letter).collect()
    }
}
