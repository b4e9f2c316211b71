//! The values that are of one kind with those seen in a slot.

use std::collections::BTreeSet;

use super::numbers::Numbers;
use super::token::Class;
use crate::assignment::Beyond;
use crate::reference::probe::Constants;

/// Hexadecimal numbers and genes are words with few letters.
const SMALL_ALPHABETS: [&str; 2] = ["abcdefx", "acgtun"];
/// Most words of these letters are no Roman numerals.
const ROMAN: &str = "ivxlcdmIVXLCDM";
const DIGITS_IN_ANY_INT: usize = 7;
const FEWEST_LETTERS: usize = 5;

#[derive(Clone, Debug)]
pub enum Domain {
    /// Only what has been seen, or what the reference looks for beside that.
    Choice(Vec<String>),
    Number(Numbers),
    /// Made of characters, which may be digits.
    Word(Words),
}

#[derive(Clone, Debug)]
pub struct Words {
    pub alphabet: Vec<char>,
    pub shortest: usize,
    pub longest: usize,
    /// Whether only the first letter is a capital.
    pub is_name: bool,
}

/// What else is known of a slot.
pub struct Context<'a> {
    pub constants: &'a Constants,
    pub accepted: &'a [Beyond],
    /// Whether the input is nothing but this value.
    pub is_alone: bool,
    pub is_in_date: bool,
    pub is_in_list: bool,
    /// Whether it is a part of a word such as `12:30`.
    pub is_in_word: bool,
    /// Whether a text stands in a file, a header or the reference's source.
    pub is_known: &'a dyn Fn(&str) -> bool,
    /// The letters of all the words of more than one letter.
    pub letters: &'a BTreeSet<char>,
}

impl Domain {
    pub fn of(seen: &[&str], examples: usize, context: &Context) -> Domain {
        let distinct: BTreeSet<&str> = seen.iter().copied().collect();
        let choice =
            || Domain::Choice(distinct.iter().map(|&it| it.into()).collect());
        let numbers: Option<Vec<f64>> = (seen.iter())
            .map(|it| {
                it.parse().ok().filter(|_| Class::of(it) == Class::Number)
            })
            .collect();
        // What never changes may not be free to.
        if distinct.len() == 1 && seen.len() > 1 && examples > 1 {
            return choice();
        }
        match numbers {
            Some(_) if !context.is_in_word && are_digit_strings(seen) => {
                Domain::Word(Words::of_digits(seen))
            }
            Some(numbers) => menu(&numbers, context).unwrap_or_else(|| {
                Domain::Number(Numbers::of(seen, &numbers, context))
            }),
            None => Words::of(seen, context).map_or_else(choice, Domain::Word),
        }
    }
}

/// Too long for an `int`, or with zeros in front that are no padding.
fn are_digit_strings(seen: &[&str]) -> bool {
    let has_zero = |it: &&str| it.len() > 1 && it.starts_with('0');
    let is_padded = seen.iter().all(|it| it.len() == 2);
    let is_binary = seen.iter().any(|it| it.len() > 2)
        && seen.iter().all(|it| it.bytes().all(|digit| b"01".contains(&digit)));
    seen.iter().all(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
        && (seen.iter().any(|it| it.len() > 9)
            || is_binary && seen.concat().len() > 8
            || seen.iter().any(has_zero) && !is_padded)
}

/// Small numbers that the reference looks for one by one.
fn menu(numbers: &[f64], context: &Context) -> Option<Domain> {
    let choices = context.constants.choices.iter();
    let small: Vec<f64> =
        choices.copied().filter(|it| (1.0..=12.0).contains(it)).collect();
    let known = numbers.iter().filter(|it| small.contains(it)).count();
    let is_small = |it: &f64| it.fract() == 0.0 && (0.0..=12.0).contains(it);
    if small.len() < 3
        || known * 2 <= numbers.len()
        || !numbers.iter().all(is_small)
    {
        return None;
    }
    let all: BTreeSet<_> =
        small.iter().chain(numbers).map(f64::to_string).collect();
    Some(Domain::Choice(all.into_iter().collect()))
}

impl Words {
    fn of_digits(seen: &[&str]) -> Words {
        let mut words = Words::like(seen, seen.concat().chars().collect());
        if words.alphabet.len() > 2 {
            words.alphabet = ('0'..='9').collect();
        }
        if words.shortest < words.longest {
            words.longest = words.longest.max(DIGITS_IN_ANY_INT);
        }
        words
    }

    fn like(seen: &[&str], alphabet: BTreeSet<char>) -> Words {
        let lengths = seen.iter().map(|it| it.chars().count());
        let (least, most) = (lengths.clone().min(), lengths.max());
        let is_name = |word: &&str| {
            word.starts_with(char::is_uppercase)
                && !word.chars().skip(1).any(char::is_uppercase)
        };
        // Words that are all as long may have to be.
        let is_fixed = least == most && seen.len() > 1;
        Words {
            alphabet: alphabet.into_iter().collect(),
            shortest: if is_fixed { least.unwrap_or(1) } else { 1 },
            longest: most.unwrap_or(1),
            is_name: seen.iter().all(is_name) && most > Some(1),
        }
    }

    /// `None` if the words are a choice among a few.
    fn of(seen: &[&str], context: &Context) -> Option<Words> {
        let mut alphabet: BTreeSet<char> = seen.concat().chars().collect();
        let distinct: BTreeSet<&str> = seen.iter().copied().collect();
        let is_single = seen.iter().all(|it| it.chars().count() == 1);
        if Class::of(seen[0]) == Class::Signs {
            // More than a few signs may have rules of their own, as in a maze.
            let are_brackets =
                alphabet.iter().all(|it| "()[]{}<>".contains(*it));
            let is_free = seen.iter().any(|it| it.len() > 2)
                && (alphabet.len() == 2 || are_brackets);
            return is_free.then(|| Words::like(seen, alphabet));
        }
        let known = distinct.iter().filter(|it| (context.is_known)(it)).count();
        let is_repeated =
            !context.is_in_list && distinct.len() * 2 <= seen.len();
        // A last `else` may stand for the one command that is not looked for.
        let is_compared =
            |it: &&str| it.len() > 1 && context.constants.has_word(it);
        let is_roman =
            !is_single && alphabet.iter().all(|&it| ROMAN.contains(it));
        if known * 2 >= distinct.len()
            || distinct.iter().any(is_compared)
            || is_repeated
            || is_roman
        {
            return None;
        }
        let plain: BTreeSet<char> =
            context.letters.iter().map(char::to_ascii_lowercase).collect();
        let is_small = plain.len() < FEWEST_LETTERS
            || (SMALL_ALPHABETS.iter())
                .any(|small| plain.iter().all(|&it| small.contains(it)));
        if is_small && is_single {
            return None;
        }
        let mut words = Words::like(seen, BTreeSet::new());
        let has_small = alphabet.iter().any(char::is_ascii_lowercase);
        let has_capitals = alphabet.iter().any(char::is_ascii_uppercase);
        alphabet.extend(('a'..='z').filter(|_| has_small && !is_small));
        alphabet.extend(('A'..='Z').filter(|_| has_capitals && !is_small));
        alphabet.retain(|it| !(words.is_name && it.is_uppercase()));
        words.alphabet = alphabet.into_iter().collect();
        Some(words).filter(|it| !it.alphabet.is_empty())
    }
}
