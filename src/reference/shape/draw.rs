//! Draws one input at random, in the form of an example.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::Shape;
use super::domain::{Domain, Words};
use super::numbers::Numbers;
use super::tree::{List, Part, Slot, Tree};
use crate::support::text::capitalised;

/// Programs often keep their items in an array of this size.
const USUAL_MOST_ITEMS: usize = 10;

/// What an input is to be like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Style {
    OneItem,
    /// The `n`th number is the `ranks[n]`th smallest.
    Ordering(Vec<usize>),
    Ties,
    /// The ends of ranges, constants of the reference and round numbers.
    Edges,
    Negative,
    Rising,
    Falling,
    ManyItems,
    Mixed,
}

pub struct Drawing<'a> {
    shape: &'a Shape,
    rng: &'a mut ChaCha8Rng,
    style: &'a Style,
    counts: BTreeMap<Slot, usize>,
    /// By family, in order.
    drawn: BTreeMap<&'a Slot, Vec<String>>,
    /// By family, the sorted numbers that an ordering ranks.
    ranked: BTreeMap<&'a Slot, Vec<f64>>,
    /// The few letters, and the one length, that words are to have.
    letters: Option<[usize; 3]>,
    word_length: Option<usize>,
    /// The kinds of item that are left out, so that others come often.
    salt: Option<u64>,
    depth: usize,
}

impl Shape {
    pub(super) fn draw(
        &self,
        style: &Style,
        rng: &mut ChaCha8Rng,
    ) -> Option<Tree> {
        let template = self.trees.choose(rng)?;
        let mut letter = || rng.random_range(0..1000_u32) as usize;
        let letters = [letter(), letter(), letter()];
        let word_length = letter();
        let mut drawing = Drawing {
            letters: rng.random_bool(0.6).then_some(letters),
            word_length: rng.random_bool(0.4).then_some(word_length),
            salt: rng.random_bool(0.4).then(|| rng.random()),
            shape: self,
            rng,
            style,
            counts: BTreeMap::new(),
            drawn: BTreeMap::new(),
            ranked: BTreeMap::new(),
            depth: 0,
        };
        let texts = template.texts.iter().map(|it| drawing.parts(it)).collect();
        Some(Tree { setup: template.setup.clone(), texts })
    }

    /// The fewest and the most items that such a list may have.
    pub(super) fn lengths(&self, like: &List) -> (usize, usize) {
        let lengths =
            self.lists_like(like).into_iter().map(|it| it.items.len());
        let (least, most) =
            (lengths.clone().min().unwrap_or(1), lengths.max().unwrap_or(1));
        (least.min(1), (2 * most + 1).min(USUAL_MOST_ITEMS).max(most))
    }

    fn lists_like(&self, like: &List) -> Vec<&List> {
        let lists = self.trees.iter().flat_map(Tree::lists);
        lists.filter(|it| it.slot == like.slot).collect()
    }

    /// The numbers at which a fault is likeliest, in a range or not.
    pub(super) fn edges(&self, numbers: &Numbers) -> Vec<f64> {
        let step = numbers.step();
        let constants = self.constants().numbers();
        let mut edges: Vec<f64> =
            constants.flat_map(|it| [it, it - step, it + step]).collect();
        edges.extend([numbers.low, numbers.high]);
        edges
    }
}

impl<'a> Drawing<'a> {
    fn parts(&mut self, template: &'a [Part]) -> Vec<Part> {
        template.iter().map(|part| self.part(part)).collect()
    }

    fn part(&mut self, template: &'a Part) -> Part {
        match template {
            Part::Text(_) => template.clone(),
            Part::Value(slot, seen) => {
                Part::Value(slot.clone(), self.value(slot, seen))
            }
            Part::Row { separator, cells, prompt } => Part::Row {
                separator,
                cells: self.parts(cells),
                prompt: prompt.clone(),
            },
            Part::List(list) => Part::List(self.list(list)),
        }
    }

    fn list(&mut self, like: &'a List) -> List {
        let counted =
            like.count.as_ref().and_then(|it| self.counts.get(it)).copied();
        let length = counted.unwrap_or_else(|| self.length(like));
        let lists = self.shape.lists_like(like).into_iter();
        let all: Vec<&Vec<Part>> = lists.flat_map(|it| &it.items).collect();
        let is_liked =
            |&at: &usize| self.salt.is_none_or(|it| it >> (at % 64) & 1 == 1);
        let liked: Vec<usize> = (0..all.len()).filter(is_liked).collect();
        self.depth += 1;
        let mut item = || {
            let template = liked
                .choose(self.rng)
                .map(|&at| &all[at])
                .or(all.choose(self.rng))?;
            Some(self.parts(template))
        };
        let mut items: Vec<_> = (0..length).filter_map(|_| item()).collect();
        self.depth -= 1;
        if matches!(self.style, Style::Rising | Style::Falling) {
            sort(&mut items, *self.style == Style::Falling);
        }
        List { slot: like.slot.clone(), count: like.count.clone(), items }
    }

    fn length(&mut self, like: &List) -> usize {
        let (least, mut most) = self.shape.lengths(like);
        // Such as the words of a name, which may have to fit a small array.
        if self.depth > 0 && like.count.is_none() {
            let seen = self.shape.lists_like(like).into_iter();
            most = seen.map(|it| it.items.len()).max().unwrap_or(most);
        }
        let wanted = match self.style {
            Style::OneItem => 1,
            Style::Ordering(ranks) => ranks.len(),
            Style::ManyItems => self.rng.random_range(most * 3 / 4..=most),
            Style::Mixed => self.rng.random_range(least..=most),
            _ => self.rng.random_range(2..=5),
        };
        wanted.min(most).max(least)
    }

    fn value(&mut self, slot: &'a Slot, seen: &str) -> String {
        let shape = self.shape;
        let mut lists = shape.trees.iter().flat_map(Tree::lists);
        if shape.counts.contains(slot)
            && let Some(list) = lists.find(|it| it.count.as_ref() == Some(slot))
        {
            let length = self.length(list);
            self.counts.insert(slot.clone(), length);
            return length.to_string();
        }
        let family = &shape.families[slot];
        let text = self.earlier(family).unwrap_or_else(|| {
            match &shape.domains[family] {
                Domain::Choice(all) => {
                    all.choose(self.rng).cloned().unwrap_or_default()
                }
                Domain::Number(numbers) => {
                    numbers.written(self.number(family, numbers, seen))
                }
                Domain::Word(words) => self.word(family, words),
            }
        });
        self.drawn.entry(family).or_default().push(text.clone());
        text
    }

    /// Now and then, a value that the input has already.
    fn earlier(&mut self, family: &Slot) -> Option<String> {
        let domain = &self.shape.domains[family];
        let chance = match (self.style, domain) {
            (Style::Ordering(_), Domain::Number(_))
            | (_, Domain::Choice(_)) => 0.0,
            (Style::Ties, _) => 0.6,
            // A name is of use only if it comes again.
            (_, Domain::Word(_)) if self.shape.members(family).len() > 1 => 0.6,
            _ => 0.1,
        };
        let fits = |(own, text): &(&&Slot, &String)| match domain {
            Domain::Number(numbers) => text.parse().is_ok_and(|number| {
                numbers.has(number) && numbers.written(number) == **text
            }),
            _ => **own == family,
        };
        let all = self
            .drawn
            .iter()
            .flat_map(|(own, it)| it.iter().map(move |it| (own, it)));
        let earlier: Vec<_> = all.filter(fits).collect();
        let chosen = earlier.choose(self.rng).map(|it| it.1.clone());
        chosen.filter(|_| self.rng.random_bool(chance))
    }

    fn number(
        &mut self,
        family: &'a Slot,
        numbers: &Numbers,
        seen: &str,
    ) -> f64 {
        let Numbers { low, high, .. } = *numbers;
        match self.style {
            Style::Ordering(ranks) => {
                let at = self.drawn.get(family).map_or(0, Vec::len);
                let ranked = self.ranked(family, numbers, ranks.len());
                ranked[ranks[at % ranks.len()].min(ranked.len() - 1)]
            }
            Style::Negative if low < 0.0 => {
                -self.any_number(numbers).abs().max(numbers.step())
            }
            Style::Edges if self.rng.random_bool(0.7) => {
                let edge = self.edge(numbers);
                if numbers.has(edge) { edge } else { high }
            }
            Style::Edges | Style::Mixed if self.rng.random_bool(0.2) => {
                seen.parse().ok().filter(|&it| numbers.has(it)).unwrap_or(low)
            }
            _ => self.any_number(numbers),
        }
    }

    fn ranked(
        &mut self,
        family: &'a Slot,
        numbers: &Numbers,
        length: usize,
    ) -> &[f64] {
        if !self.ranked.contains_key(family) {
            let mut distinct = Vec::new();
            for _ in 0..10 * length {
                let number = self.any_number(numbers);
                let is_new = |it: &f64| (it - number).abs() > numbers.step();
                if distinct.len() < length && distinct.iter().all(is_new) {
                    distinct.push(number);
                }
            }
            distinct.sort_by(f64::total_cmp);
            self.ranked.insert(family, distinct);
        }
        &self.ranked[family]
    }

    /// Half of the time, a small number is as likely as a large one.
    fn any_number(&mut self, numbers: &Numbers) -> f64 {
        let Numbers { low, high, .. } = *numbers;
        let share: f64 = self.rng.random();
        if self.rng.random_bool(0.5) || high < 20.0 {
            return low + share * (high - low);
        }
        // Only plain arithmetic gives the same numbers on every machine.
        let size = low.max(0.0) + share * share * share * (high - low.max(0.0));
        if low < 0.0 && self.rng.random_bool(0.4) { -size } else { size }
    }

    fn edge(&mut self, numbers: &Numbers) -> f64 {
        let mut edges = self.shape.edges(numbers);
        edges.extend([0.0, 1.0, -1.0]);
        let divisors = self.shape.constants().divisors.iter().copied();
        let number = self.any_number(numbers);
        for divisor in divisors.chain([10.0, 100.0, 1000.0]) {
            let multiple = (number / divisor).round() * divisor;
            edges.extend([multiple, multiple, multiple - 1.0, divisor]);
        }
        edges.push(number.abs().sqrt().round().powi(2));
        edges.retain(|&it| numbers.has(it));
        edges.choose(self.rng).copied().unwrap_or(number)
    }

    fn word(&mut self, family: &Slot, words: &Words) -> String {
        let Words { shortest, longest, .. } = *words;
        if *self.style != Style::OneItem && self.rng.random_bool(0.15) {
            let seen = self.shape.seen(family);
            return seen.choose(self.rng).copied().unwrap_or_default().into();
        }
        let length = match (self.style, self.word_length) {
            (Style::OneItem, _) => shortest,
            (Style::ManyItems, _) => longest,
            (_, Some(it)) => shortest + it % (longest - shortest + 1),
            _ => self.rng.random_range(shortest..=longest),
        };
        let mut word: Vec<char> =
            (0..length).map(|_| self.letter(words)).collect();
        match self.rng.random_range(0..8) {
            0 | 1 => mirror(&mut word),
            2 => {
                mirror(&mut word);
                word[self.rng.random_range(0..length)] = self.letter(words);
            }
            // Differs from the word before it in one place.
            3 => {
                let before = self.drawn.values().flatten().last();
                let before = before.filter(|it| it.chars().count() == length);
                if let Some(before) = before.filter(|it| {
                    it.chars().all(|it| words.alphabet.contains(&it))
                }) {
                    word = before.chars().collect();
                    word[self.rng.random_range(0..length)] = self.letter(words);
                }
            }
            _ => {}
        }
        let word = String::from_iter(word);
        let has_both_cases =
            words.alphabet.contains(&'a') && words.alphabet.contains(&'A');
        match self.rng.random_range(0..6) {
            _ if words.is_name => capitalised(&word),
            0 if has_both_cases => word.to_ascii_uppercase(),
            1 if has_both_cases => word.to_ascii_lowercase(),
            _ => word,
        }
    }

    fn letter(&mut self, words: &Words) -> char {
        let alphabet = &words.alphabet;
        let ends = alphabet.iter().filter(|it| "azAZ09".contains(**it));
        let compared = alphabet.iter().filter(|it| {
            self.shape.constants().has_word(it.encode_utf8(&mut [0; 4]))
        });
        let edges: Vec<char> = ends.chain(compared).copied().collect();
        let chance = if *self.style == Style::Edges { 0.7 } else { 0.1 };
        let edge = edges
            .choose(self.rng)
            .copied()
            .filter(|_| self.rng.random_bool(chance));
        let few = self.letters.and_then(|it| it.choose(self.rng).copied());
        let any = self.rng.random_range(0..alphabet.len());
        edge.unwrap_or(alphabet[few.map_or(any, |it| it % alphabet.len())])
    }
}

fn mirror(word: &mut [char]) {
    for at in 0..word.len() / 2 {
        word[word.len() - 1 - at] = word[at];
    }
}

/// By the last number in each item, or else by its text.
fn sort(items: &mut [Vec<Part>], is_falling: bool) {
    let key = |item: &Vec<Part>| {
        let text = super::tree::printed(item).join(" ");
        let mut words = text.rsplit([' ', ',', ';']);
        let number = words.find_map(|it| it.parse::<f64>().ok());
        (number.unwrap_or_default(), text)
    };
    items.sort_by(|one, other| {
        let (one, other) = (key(one), key(other));
        one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))
    });
    if is_falling {
        items.reverse();
    }
}
