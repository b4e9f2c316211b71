//! The lines, fields and words of the examples, and which of them are alike.

use std::collections::BTreeSet;

use super::token::{self, Class};
use super::tree::Part;
use crate::dialogue::transcript::END_OF_INPUT;
use crate::reference::probe::Constants;

const FIELD_SEPARATORS: [&str; 5] = [", ", ",", ";", "\t", "|"];
/// Of the units of a list of text, in tenths, that must look like the rest.
const MAJORITY_IN_TENTHS: usize = 6;
/// A list's end mark, and the lines after it.
const LONGEST_TAIL: usize = 3;

/// A line, a field, a word or an argument.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub text: &'a str,
    /// Of a line that is typed in a dialogue.
    pub prompt: &'a str,
}

/// What a text is divided into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// Which the reference reads until there are no more, as from a file.
    LinesToTheEnd,
    /// After the last of which the reference ends by itself.
    Lines,
    Arguments,
    Fields(&'static str),
    Words,
}

/// The words that mean something to the reference.
pub struct Vocabulary<'a> {
    pub constants: &'a Constants,
    pub file_names: BTreeSet<&'a str>,
    /// Where the reference's source is not known: words that start many lines.
    pub frequent: BTreeSet<&'a str>,
    /// The rows of boards, whose rules the examples cannot show.
    pub boards: BTreeSet<&'a str>,
}

impl<'a> Unit<'a> {
    pub fn bare(text: &'a str) -> Unit<'a> {
        Unit { text, prompt: "" }
    }

    pub fn as_text(&self) -> Part {
        let cells = vec![Part::Text(self.text.into())];
        Part::Row { separator: "", cells, prompt: self.prompt.into() }
    }

    fn first_word(&self) -> &'a str {
        self.text.split([' ', ',', ';']).next().unwrap_or_default()
    }
}

impl Level {
    pub fn is_lines(self) -> bool {
        matches!(self, Level::Lines | Level::LinesToTheEnd)
    }

    pub fn separator(self) -> &'static str {
        match self {
            Level::Fields(separator) => separator,
            _ => " ",
        }
    }

    /// What units of this level are divided into; `None` for words.
    pub fn inside(self, texts: &[&str]) -> Option<Level> {
        let filled = texts.iter().filter(|it| !it.is_empty());
        let divides = |separator: &&str| {
            let divided = filled
                .clone()
                .filter(|it| token::split(it, separator).len() > 1);
            divided.count() * 10 > filled.clone().count() * MAJORITY_IN_TENTHS
        };
        match self {
            Level::Words => None,
            Level::Fields(_) => Some(Level::Words),
            _ => {
                let separator = FIELD_SEPARATORS.into_iter().find(divides);
                Some(separator.map_or(Level::Words, Level::Fields))
            }
        }
    }

    /// Whether there could be more units, even if all examples have as many.
    pub fn is_open_ended(self, words: &Vocabulary, units: &[Unit]) -> bool {
        let commands =
            units.iter().filter(|it| words.is_command(it.first_word()));
        let is_asked_again = |(at, unit): (usize, &Unit)| {
            !unit.prompt.is_empty()
                && units[..at].iter().any(|it| it.prompt == unit.prompt)
        };
        match self {
            Level::LinesToTheEnd => units.len() > 1,
            Level::Lines => {
                commands.count() > 1
                    || units.iter().enumerate().any(is_asked_again)
            }
            _ => false,
        }
    }
}

impl Vocabulary<'_> {
    /// A word such as `add`, or an option such as `-r`.
    pub fn is_command(&self, word: &str) -> bool {
        let is_option =
            word.trim_start_matches('-').starts_with(char::is_alphabetic)
                && word.starts_with('-');
        is_option
            || self.frequent.contains(word)
            || Class::of(word) == Class::Letters
                && self.constants.has_word(word)
    }

    /// A number that the reference looks for, as in a menu.
    pub fn is_choice(&self, word: &str) -> bool {
        word.parse().is_ok_and(|it: f64| self.constants.choices.contains(&it))
            || word.len() == 1
                && Class::of(word) == Class::Number
                && self.constants.has_word(word)
    }

    pub fn is_fixed(&self, unit: &Unit) -> bool {
        let name = unit.text.trim_start_matches("./");
        let is_file_name = name.rsplit_once('.').is_some_and(|(stem, end)| {
            !stem.is_empty()
                && !name.contains(' ')
                && ["txt", "csv", "dat", "out", "log", "json"].contains(&end)
        });
        let is_size =
            !self.boards.is_empty() && unit.text.parse::<usize>().is_ok();
        unit.text == END_OF_INPUT
            || is_size
            || self.boards.contains(unit.text)
            || is_file_name
            || self.file_names.contains(name)
    }

    /// Its prompt, and the kinds of its words with repeats left out.
    pub fn form(&self, unit: &Unit, level: Level) -> (String, Vec<Class>) {
        let words = unit.text.split([' ', ',', ';', '\t', '|']);
        let mut classes: Vec<_> = match level {
            Level::Words => vec![Class::of(unit.text)],
            _ => words.filter(|it| !it.is_empty()).map(Class::of).collect(),
        };
        classes.dedup();
        (unit.prompt.into(), classes)
    }

    /// Whether these could be the items of one list, in any order.
    pub fn are_alike(&self, units: &[Unit], level: Level) -> bool {
        let most_are = |test: &dyn Fn(&Unit) -> bool| {
            units.iter().filter(|it| test(it)).count() * 10
                >= units.len() * MAJORITY_IN_TENTHS
        };
        let has_form_of = |one: &Unit, other: &Unit| {
            self.form(one, level) == self.form(other, level)
        };
        let is_command = |it: &Unit| self.is_command(it.first_word());
        let has_letters = |it: &Unit| Class::of(it.text) == Class::Letters;
        let is_board = |it: &Unit| self.boards.contains(it.text);
        if units.iter().any(|it| it.prompt != units[0].prompt || is_board(it)) {
            false
        } else if !level.is_lines() {
            // Words cannot change places if brackets or options tie them.
            let is_tied = |it: &Unit| {
                it.text.contains(['(', '[', '{'])
                    && !it.text.contains([')', ']', '}'])
                    || level == Level::Arguments && self.is_command(it.text)
            };
            !units.iter().any(is_tied)
                && (units.iter().all(|it| has_form_of(it, &units[0]))
                    || level == Level::Words && most_are(&has_letters))
        } else if !units[0].prompt.is_empty() {
            true
        } else if units.iter().any(is_command) && most_are(&is_command) {
            // An unknown command is one too, but a bare number is an operand.
            units.iter().all(|it| has_letters(it) || it.text.is_empty())
        } else if units.iter().all(|it| has_form_of(it, &units[0])) {
            !self.mixes_choices_and_operands(units)
        } else {
            level == Level::LinesToTheEnd
                && (units
                    .iter()
                    .all(|it| has_letters(it) || it.text.is_empty())
                    || units.iter().take(3).any(|usual| {
                        has_letters(usual)
                            && most_are(&|it| has_form_of(it, usual))
                    }))
        }
    }

    fn mixes_choices_and_operands(&self, units: &[Unit]) -> bool {
        let texts = units.iter().map(|it| it.text);
        let (choices, others): (BTreeSet<_>, BTreeSet<_>) =
            texts.partition(|it| self.is_choice(it));
        choices.len() > 1 && others.iter().any(|it| it.parse::<f64>().is_ok())
    }

    /// Whether a line starts the next item of a list that starts with `first`.
    pub fn starts_command(&self, unit: &Unit, first: &Unit) -> bool {
        match first.prompt {
            "" => self.is_command(unit.first_word()),
            prompt => unit.prompt == prompt,
        }
    }

    /// Whether all start with a line that comes only there, such as a header.
    pub fn starts_with_heading(&self, all: &[&[Unit]], level: Level) -> bool {
        let Some(first) = all[0].first().filter(|_| level.is_lines()) else {
            return false;
        };
        let later = || all.iter().flat_map(|units| units.iter().skip(1));
        let is_same = |it: &Unit| it.first_word() == first.first_word();
        let is_of_its_own =
            |it: &Unit| self.form(it, level) != self.form(first, level);
        let words = |it: &Unit| it.text.split_whitespace().count();
        let is_key_before_text = all
            .iter()
            .all(|it| it.first().map(words) == Some(1))
            && later().filter(|it| words(it) > 1).count() * 2 > later().count()
            && !self.is_command(first.text);
        is_key_before_text
            || all.iter().all(|units| units.first().is_some_and(is_same))
                && Class::of(first.first_word()) == Class::Letters
                && !later().any(is_same)
                && (all.len() > 1 || later().all(is_of_its_own))
    }

    /// How many units are left when a list of any length is over. The first of
    /// them is the mark that ends it.
    pub fn tail(&self, all: &[&[Unit]], level: Level) -> Option<usize> {
        let has_mark = |&length: &usize| {
            let at = |units: &&[Unit]| {
                Some(units[units.len().checked_sub(length)?].text.to_owned())
            };
            let Some(mark) = at(&all[0]) else { return false };
            let is_once = |units: &&[Unit]| {
                units.iter().filter(|it| it.text == mark).count() == 1
            };
            let is_usual = ["0", "-1", "", END_OF_INPUT].contains(&&mark[..])
                || self.constants.has_word(&mark)
                || self.is_choice(&mark);
            all.iter().all(|it| at(it).as_ref() == Some(&mark) && is_once(it))
                && (is_usual || all.len() > 2)
        };
        match level {
            Level::Lines => (1..=LONGEST_TAIL)
                .find(has_mark)
                .or(all.iter().all(|it| !it.is_empty()).then_some(1)),
            _ => Some(usize::from(has_mark(&1))),
        }
    }
}
