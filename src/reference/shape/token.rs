//! Splits text into words, and a word into numbers, letters and signs.

use std::sync::LazyLock;

use regex::Regex;

use super::tree::Part;

/// A minus belongs to a number only at the start of a word.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)(?:^-)?[0-9]+(?:\.[0-9]+)?|\p{L}+|.").expect("it is fixed")
});

/// What a word or a piece of one is, roughly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Empty,
    Number,
    Letters,
    Signs,
}

impl Class {
    pub fn of(word: &str) -> Class {
        if word.is_empty() {
            Class::Empty
        } else if word.contains(char::is_alphabetic) {
            Class::Letters
        } else if word.contains(|it: char| it.is_ascii_digit()) {
            Class::Number
        } else {
            Class::Signs
        }
    }
}

/// Splits at each separator that is not between double quotes.
pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, letter) in text.char_indices() {
        if !is_quoted && at >= start && text[at..].starts_with(separator) {
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
        is_quoted ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
    }
    parts.extend((!text.is_empty()).then(|| &text[start..]));
    parts
}

pub fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix('"')?.strip_suffix('"')
}

/// Words that stand in one place, such as `12:30` and `9:05`, or `Hi!`.
pub fn parse(words: &[&str], slot: &str) -> Vec<Part> {
    if words.iter().all(|it| Class::of(it) == Class::Signs) {
        let value = |word: &&str| Part::Value(slot.into(), (*word).into());
        return words.iter().map(value).collect();
    }
    words.iter().map(|word| pieces(word, slot)).collect()
}

/// Whether the slot's number is a part of a word, such as `12:30` or `B7`.
pub fn is_in_word(slot: &str) -> bool {
    slot.rsplit_once('#').is_some_and(|it| it.1.parse::<usize>().is_ok())
}

fn pieces(word: &str, slot: &str) -> Part {
    let (mut numbers, mut is_escaped) = (0, false);
    let part = |piece: regex::Match| {
        let text = piece.as_str().to_owned();
        let was_escaped = std::mem::replace(&mut is_escaped, text == "\\");
        match Class::of(&text) {
            Class::Number if text == word => {
                Part::Value(format!("{slot}#number"), text)
            }
            Class::Number => {
                numbers += 1;
                Part::Value(format!("{slot}#{numbers}"), text)
            }
            // The `n` of `\n` is no word.
            Class::Letters if !was_escaped => {
                Part::Value(format!("{slot}#word"), text)
            }
            _ => Part::Text(text),
        }
    };
    Part::row("", PIECE.find_iter(word).map(part).collect())
}
