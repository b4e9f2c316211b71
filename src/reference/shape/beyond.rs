//! Inputs that differ from an example in one way that no example shows.

use std::collections::{BTreeMap, HashSet};

use rand::rngs::ChaCha8Rng;

use super::domain::{Domain, Words};
use super::draw::Style;
use super::numbers::Numbers;
use super::token::{self, Class};
use super::tree::{Part, Slot, Tree};
use super::{Proposal, Shape};
use crate::assignment::Beyond;
use crate::dialogue::transcript::{Feed, Given};

/// A larger constant is a size or a limit, not a value to try.
const LARGEST_CONSTANT: f64 = 1e6;

impl Shape {
    /// At most so many of each kind.
    pub fn propose_beyond(
        &self,
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Proposal> {
        let mut trees = self.with_odd_values();
        trees.extend(self.with_odd_lists());
        trees.extend(self.breaking_facts(rng));
        let proposal = |(beyond, tree): (Beyond, Tree)| Proposal {
            beyond: Some(beyond),
            ..Proposal::of(&beyond.name(), &tree)
        };
        let mut all: Vec<Proposal> = trees.into_iter().map(proposal).collect();
        all.extend(self.with_something_missing());
        all.extend(self.with_more_lines(most, rng));
        let mut known: HashSet<Given> =
            self.trees.iter().map(Tree::given).collect();
        let mut taken: BTreeMap<Option<Beyond>, usize> = BTreeMap::new();
        all.retain(|it| {
            let taken = taken.entry(it.beyond).or_default();
            // These are the likeliest to be what the reference provides for.
            let is_rich = matches!(
                it.beyond,
                Some(
                    Beyond::LargerNumbers
                        | Beyond::SmallerNumbers
                        | Beyond::Zero
                        | Beyond::NewWords
                        | Beyond::NewCharacters
                )
            );
            let is_taken = *taken < most * if is_rich { 3 } else { 1 }
                && known.insert(it.given.clone());
            *taken += usize::from(is_taken);
            is_taken
        });
        all
    }

    fn with_odd_values(&self) -> Vec<(Beyond, Tree)> {
        let mut all = Vec::new();
        for (slot, places) in self.places() {
            for (round, &(tree, at)) in places.iter().take(3).enumerate() {
                let seen = tree.values()[at].text;
                let odd = self.odd_values(slot, seen).into_iter();
                all.extend(odd.map(|(kind, text)| {
                    (round, kind, tree.with_value(at, &text))
                }));
            }
        }
        // Every slot gets its turn before any gets a second.
        all.sort_by_key(|it| it.0);
        all.into_iter().map(|(_, kind, tree)| (kind, tree)).collect()
    }

    fn odd_values(&self, slot: &Slot, seen: &str) -> Vec<(Beyond, String)> {
        match self.domain(slot) {
            Some(Domain::Number(numbers)) => {
                let mut odd = self.odd_numbers(numbers);
                let changes_form =
                    |it: &String| it.parse::<f64>().map_or(true, |it| it < 0.0);
                odd.retain(|it| {
                    !(token::is_in_word(slot) && changes_form(&it.1))
                });
                odd
            }
            Some(Domain::Word(words)) => self.odd_words(words, seen),
            Some(Domain::Choice(known)) => self.odd_choices(known, seen),
            None => Vec::new(),
        }
    }

    fn odd_numbers(&self, numbers: &Numbers) -> Vec<(Beyond, String)> {
        let mut tried = self.edges(numbers);
        tried.retain(|it| it.abs() <= LARGEST_CONSTANT);
        tried.extend([
            1.0,
            0.0,
            -3.0,
            (numbers.high * 10.0).min(LARGEST_CONSTANT),
        ]);
        let kind = |number: f64| match number {
            _ if numbers.has(number) => None,
            _ if number > numbers.high => Some(Beyond::LargerNumbers),
            ..0.0 => Some(Beyond::NegativeNumbers),
            0.0 => Some(Beyond::Zero),
            _ => Some(Beyond::SmallerNumbers),
        };
        let odd = tried
            .into_iter()
            .filter_map(|it| Some((kind(it)?, numbers.written(it))));
        odd.chain([(Beyond::TextForNumber, "abc".into())]).collect()
    }

    fn odd_words(&self, words: &Words, seen: &str) -> Vec<(Beyond, String)> {
        if Class::of(seen) != Class::Letters {
            return Vec::new();
        }
        let is_shown = |sign: &str| {
            let mut all = self.sample.examples.iter();
            all.any(|it| it.given.texts().any(|text| text.contains(sign)))
        };
        let signs = self.constants().words.iter();
        let signs: Vec<&str> = (signs.map(String::as_str))
            .filter(|it| it.len() == 1 && Class::of(it) != Class::Letters)
            .collect();
        let (start, end) = seen.split_at(seen.ceil_char_boundary(1));
        let plain = signs
            .iter()
            .chain(&["-"])
            .filter(|it| !is_shown(it) && **it != "\\");
        let mut new: Vec<String> =
            plain.map(|sign| format!("{start}{sign}{end}")).collect();
        new.retain(|_| !end.is_empty());
        // A backslash needs something to escape, and may then stand anywhere.
        let has_escapes = signs.contains(&"\\") && !is_shown("\\");
        for escape in
            signs.iter().filter(|_| has_escapes).map(|it| format!("\\{it}"))
        {
            new.extend([
                format!("{start}{escape}{end}"),
                format!("{seen}{escape}"),
                format!("{escape}{escape}{seen}"),
            ]);
        }
        let other_case = other_case(seen);
        let is_new_case =
            other_case.chars().any(|it| !words.alphabet.contains(&it));
        let case = is_new_case.then_some((Beyond::LetterCase, other_case));
        new.into_iter()
            .map(|it| (Beyond::NewCharacters, it))
            .chain(case)
            .collect()
    }

    fn odd_choices(
        &self,
        known: &[String],
        seen: &str,
    ) -> Vec<(Beyond, String)> {
        let is_like = |word: &&String| {
            Class::of(word) == Class::of(seen)
                && (word.len() == 1) == (seen.len() == 1)
                && !known.iter().any(|it| it.eq_ignore_ascii_case(word))
        };
        let words = self.constants().words.iter().filter(is_like);
        let case = Some(other_case(seen)).filter(|it| {
            !known.contains(it) && self.constants().has_word(seen)
        });
        (words.map(|word| (Beyond::NewWords, word.clone())))
            .chain(case.map(|it| (Beyond::LetterCase, it)))
            .collect()
    }

    fn with_odd_lists(&self) -> Vec<(Beyond, Tree)> {
        let mut all = Vec::new();
        for tree in &self.trees {
            for list in tree.lists().into_iter().take(2) {
                let empty = tree.without(list, 0..list.items.len());
                let negative = empty.edited(|part| match part {
                    Part::Value(slot, text)
                        if list.count.as_ref() == Some(slot) =>
                    {
                        *text = "-1".into();
                    }
                    _ => {}
                });
                all.extend(
                    list.count
                        .as_ref()
                        .map(|_| (Beyond::NegativeCount, negative)),
                );
                all.extend(
                    (self.lengths(list).0 > 0)
                        .then_some((Beyond::NoItems, empty)),
                );
            }
        }
        all
    }

    /// For a reference that reads to the end, though each example is one line.
    /// If it looks for line ends, and not to stop there, it is meant to get
    /// them.
    fn with_more_lines(
        &self,
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Proposal> {
        let is_one_line =
            self.sample.examples.iter().all(|it| it.given.typed.len() == 1);
        if !(self.sample.reads_to_the_end && is_one_line) {
            return Vec::new();
        }
        let constants = self.constants();
        let is_meant =
            constants.has_line_end && !constants.reads_up_to_line_end;
        let beyond = (!is_meant).then_some(Beyond::MoreLines);
        let joined = |_| {
            let mut line = || {
                self.draw(&Style::Ties, rng)
                    .filter(|it| self.broken_facts(it).is_empty())
            };
            let mut proposal =
                Proposal::of(&Beyond::MoreLines.name(), &line()?);
            proposal.given.typed.extend(line()?.given().typed);
            Some(Proposal { beyond, ..proposal })
        };
        (0..most).filter_map(joined).collect()
    }

    fn with_something_missing(&self) -> Vec<Proposal> {
        let Some(tree) = self.trees.first() else { return Vec::new() };
        let without = |beyond: Beyond, remove: fn(&mut Given)| {
            let mut proposal = Proposal::of(&beyond.name(), tree);
            remove(&mut proposal.given);
            Proposal { beyond: Some(beyond), ..proposal }
        };
        vec![
            without(Beyond::MissingArgument, |it| {
                drop(it.setup.arguments.pop())
            }),
            without(Beyond::MissingFile, |it| drop(it.setup.files.pop())),
            without(Beyond::EmptyInput, |it| {
                if it.setup.feed != Feed::LineByLine {
                    *it = Given::at_once(it.setup.clone(), "");
                }
            }),
        ]
    }
}

fn other_case(word: &str) -> String {
    match word.contains(char::is_lowercase) {
        true => word.to_uppercase(),
        false => word.to_lowercase(),
    }
}
