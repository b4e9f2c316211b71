//! The texts that are of one kind with those of the examples.

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::learn::Context;
use super::numbers::round_limit;
use super::pattern::{Piece, skeleton};
use super::style::{Style, between, one_of};
use super::words::Words;
use crate::assignment::Beyond;
use crate::language::probes::Unit;
use crate::reference::probe::Literals;

/// A word may be this long, whatever the examples' are.
const USUAL_LONGEST_WORD: usize = 8;
/// Unless no shorter text is allowed.
const LONGEST_DRAWN: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texts {
    pub shortest: usize,
    pub longest: usize,
    pub shape: Shape,
    /// Other characters that the reference looks for.
    pub others: Vec<char>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shape {
    /// These characters, in any order.
    Free(Vec<char>),
    Words(Words),
    /// A code with rules of its own, so only stretches of the examples.
    PartsOf(Vec<String>),
    /// The teacher's, in which `9` is a digit, and `a` and `A` are letters.
    Form(String),
}

impl Texts {
    pub fn of(seen: &[&str], context: &Context, literals: &Literals) -> Texts {
        let lengths = seen.iter().map(|text| text.chars().count());
        let (least, most) = lengths.minmax().into_option().unwrap_or((1, 1));
        let words = Words::of(seen, context);
        let usual = match words.pattern.is_one_piece() {
            true => USUAL_LONGEST_WORD,
            false => round_limit(most as f64) as usize,
        };
        let longest = most.max(usual).max(words.most_digits);
        let members = literals.groups.iter().flat_map(|group| &group.members);
        let looked_for = members.filter_map(|it| it.chars().exactly_one().ok());
        let is_new = |it: &char| !seen.iter().any(|text| text.contains(*it));
        // Texts that are all as long may have to be.
        let is_fixed = least == most && (seen.len() > 1 || most == 1);
        Texts {
            shortest: if is_fixed { least } else { 1 },
            longest: if is_fixed { most } else { longest },
            others: looked_for.filter(is_new).unique().collect(),
            shape: match free_characters(seen, context, &words) {
                _ if is_code(seen, literals) => Shape::PartsOf(
                    seen.iter().unique().map(|&it| it.into()).collect(),
                ),
                Some(characters) => Shape::Free(characters),
                None => Shape::Words(words),
            },
        }
    }

    /// Whether its signs may have rules that the examples do not show.
    pub fn has_form(&self) -> bool {
        let Shape::Words(words) = &self.shape else { return true };
        !words.pattern.is_one_piece()
    }

    pub fn breach(&self, text: &str) -> Option<Beyond> {
        match text.chars().count() {
            0 if self.shortest > 0 => Some(Beyond::EmptyText),
            0 => None,
            length if (self.shortest..=self.longest).contains(&length) => {
                self.shape.breach(text)
            }
            _ => self.shape.breach(text).or(Some(Beyond::OtherLength)),
        }
    }

    pub fn admit(&mut self, text: &str) {
        let length = text.chars().count();
        self.shortest = self.shortest.min(length);
        self.longest = self.longest.max(length);
        match &mut self.shape {
            Shape::Free(all) => {
                *all = all.drain(..).chain(text.chars()).unique().collect()
            }
            Shape::Words(words) => words.admit(text),
            Shape::PartsOf(all) => all.push(text.into()),
            Shape::Form(_) => {}
        }
    }

    /// It may break the rule, and is then drawn again.
    pub fn draw(
        &self,
        length: Option<usize>,
        style: &Style,
        rng: &mut ChaCha8Rng,
    ) -> String {
        let longest =
            one_of(&[style.size + 1, 2 * style.size, self.longest], rng);
        let drawn = between(
            self.shortest,
            longest.min(self.longest).min(LONGEST_DRAWN),
            rng,
        );
        let length = length.unwrap_or(drawn);
        let text: String = match &self.shape {
            Shape::Free(all) => (0..length)
                .flat_map(|_| style.favourite(all, style.letters, rng))
                .collect(),
            Shape::Words(words) => words.draw(length, style, rng),
            Shape::PartsOf(all) => {
                part_of(all.choose(rng).map_or("", |it| it), length, rng)
            }
            Shape::Form(form) => {
                let any = |sign| rng.random_range(stands_for(sign));
                form.chars().map(any).collect()
            }
        };
        if !rng.random_bool(0.2) {
            return text;
        }
        // What reads the same both ways, or nearly, seldom comes by chance.
        let half: Vec<char> = text.chars().take(length.div_ceil(2)).collect();
        let mirrored = String::from_iter(
            half.iter().chain(half.iter().rev().skip(length % 2)),
        );
        if rng.random_bool(0.5) {
            mirrored
        } else {
            tweaked(&mirrored, &text, rng)
        }
    }

    /// A text that has much in common with another.
    pub fn draw_like(&self, other: &str, rng: &mut ChaCha8Rng) -> String {
        let longest = self.longest.min(one_of(&[2, 3, self.longest], rng));
        match rng.random_bool(0.6) {
            true => part_of(other, between(self.shortest, longest, rng), rng),
            false => tweaked(other, other, rng),
        }
    }
}

impl Shape {
    fn breach(&self, text: &str) -> Option<Beyond> {
        let unless = |fits: bool, kind| (!fits).then_some(kind);
        match self {
            Shape::Free(all) => unless(
                text.chars().all(|it| all.contains(&it)),
                Beyond::NewCharacters,
            ),
            Shape::Words(words) => words.breach(text),
            Shape::PartsOf(all) => unless(
                all.iter().any(|it| it.contains(text)),
                Beyond::UnknownWord,
            ),
            Shape::Form(form) => {
                let mut pairs = form.chars().zip(text.chars());
                let fits =
                    pairs.all(|(sign, own)| stands_for(sign).contains(&own));
                unless(fits, Beyond::NewCharacters)
            }
        }
    }
}

fn stands_for(sign: char) -> std::ops::RangeInclusive<char> {
    match sign {
        '9' => '0'..='9',
        'a' => 'a'..='z',
        'A' => 'A'..='Z',
        _ => sign..=sign,
    }
}

pub fn part_of(text: &str, length: usize, rng: &mut ChaCha8Rng) -> String {
    let last = text.chars().count().saturating_sub(length);
    let start = one_of(&[0, last, between(0, last, rng)], rng);
    text.chars().skip(start).take(length).collect()
}

/// With one small change. A new character comes from `source`.
pub fn tweaked(text: &str, source: &str, rng: &mut ChaCha8Rng) -> String {
    let mut all: Vec<char> = text.chars().collect();
    let Some(&new) =
        Vec::from_iter(source.chars()).choose(rng).filter(|_| !all.is_empty())
    else {
        return source.into();
    };
    let at = between(0, all.len() - 1, rng);
    match rng.random_range(0..7) {
        0 => drop(all.remove(at)),
        1 => all.insert(at, new),
        2 => all.push(new),
        3 => all.reverse(),
        4 if all[at].is_uppercase() => all[at].make_ascii_lowercase(),
        4 => all[at].make_ascii_uppercase(),
        _ => all[at] = new,
    }
    String::from_iter(all)
}

/// The reference has a meaning for each letter, so most words of those letters
/// may mean nothing.
fn is_code(seen: &[&str], literals: &Literals) -> bool {
    let is_it = |letters: String| {
        (5..20).contains(&letters.len())
            && seen
                .iter()
                .all(|text| text.chars().all(|it| letters.contains(it)))
    };
    let mut groups = literals.groups.iter().map(|group| {
        let short = group.members.iter().filter(|member| member.len() <= 2);
        short
            .flat_map(|it| it.chars())
            .filter(|it| it.is_alphabetic())
            .unique()
            .collect()
    });
    seen.iter().any(|text| text.len() > 1) && groups.any(is_it)
}

/// Its characters, if the examples have them in no order.
fn free_characters(
    seen: &[&str],
    context: &Context,
    words: &Words,
) -> Option<Vec<char>> {
    let kinds = words.pattern.pieces();
    let signs = kinds.iter().filter_map(|piece| match piece {
        Piece::Sign(sign) => Some(*sign),
        Piece::Letters | Piece::Digits => None,
    });
    let mut all: Vec<char> = signs.collect();
    let (has_signs, has_letters) =
        (!all.is_empty(), kinds.contains(&Piece::Letters));
    let has_digits = kinds.contains(&Piece::Digits);
    let cells = seen.iter().flat_map(|it| it.chars()).unique().collect_vec();
    if !has_letters && !has_digits
        || has_signs && cells.len() == 2 && !cells.contains(&' ')
    {
        return Some(cells);
    }
    // A sign that is in every example, or a blank, is a part of some form.
    let is_in_all = |sign: &char| seen.iter().all(|text| text.contains(*sign));
    let skeletons = seen.iter().map(|text| skeleton(text)).sorted().dedup();
    if !has_letters
        || !has_digits
        || all.contains(&' ')
        || all.iter().any(is_in_all)
        || skeletons.count() < seen.len().clamp(2, 3)
    {
        return None;
    }
    let capitals = words.letters.iter().map(char::to_ascii_uppercase);
    let has =
        |test: fn(char) -> bool| seen.iter().any(|text| text.contains(test));
    all.extend(words.letters.iter().filter(|_| has(char::is_lowercase)));
    all.extend(capitals.filter(|_| has(char::is_uppercase)));
    all.extend(&words.digits);
    // Several of each, so that signs and blanks are about as common as letters.
    let is_line =
        has_signs && context.unit == Unit::Line && context.is_whole_read;
    all.extend([' '; 6].into_iter().filter(|_| is_line));
    Some(all)
}
