//! How near the name of a file or folder is to one that a sheet asks for.

use itertools::Itertools;

use crate::upload::fits_name;
use crate::upload::names::{has_download_mark, without_download_mark};

/// A shorter name is near too many others.
const FEWEST_LETTERS: usize = 4;

/// The least is the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    Exact,
    /// In another case, or as a download has changed it: `Leap (2).py`.
    Renamed,
    /// `LeapYear.java` or `leap-year.c` for `leap_year.py`.
    SameWords,
    /// With more words or fewer, or with one slip of the finger.
    Near,
}

/// `None` if the two have nothing to do with each other.
pub fn nearness(name: &str, wanted: &str) -> Option<Nearness> {
    if name == wanted {
        return Some(Nearness::Exact);
    }
    let (own, theirs) = (words(name), words(wanted));
    let is_same = own.concat() == theirs.concat();
    // `ex12.py` is not `ex1.py` with a number after it.
    if fits_name(name, wanted)
        && (is_same || has_download_mark(name))
        && starts_with_numbers(&own, &theirs)
    {
        return Some(Nearness::Renamed);
    }
    let unmarked = words(&without_download_mark(name));
    if own == theirs || is_same && numbers(&own) == numbers(&theirs) {
        Some(Nearness::SameWords)
    } else {
        (is_near(&own, &theirs) || is_near(&unmarked, &theirs))
            .then_some(Nearness::Near)
    }
}

/// Whether it is `test_leap.py` or `LeapTest.java`, say.
pub fn is_of_a_test(name: &str) -> bool {
    words(name)
        .iter()
        .any(|word| ["test", "tests", "tester"].contains(&&word[..]))
}

/// Those before its ending, in lower case, and numbers without leading zeros.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let letters = [' '].into_iter().chain(stem(name).chars());
    for (before, letter) in letters
        .tuple_windows()
        .filter(|it: &(char, char)| it.1.is_alphanumeric())
    {
        let starts_word = !before.is_alphanumeric()
            || before.is_numeric() != letter.is_numeric()
            || before.is_lowercase() && letter.is_uppercase();
        match words.last_mut().filter(|_| !starts_word) {
            Some(word) if word == "0" => *word = letter.into(),
            Some(word) => word.extend(letter.to_lowercase()),
            None => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// `task1.2` for `task1.2.py.txt`.
pub fn stem(mut name: &str) -> &str {
    while let Some((before, ending)) = name.rsplit_once('.')
        && ending.starts_with(char::is_alphabetic)
    {
        name = before;
    }
    name
}

/// What tells `ex1` from `ex2`, and `part_a` from `part_b`.
fn numbers(words: &[String]) -> Vec<&String> {
    let is_one = |word: &&String| {
        word.starts_with(char::is_numeric) || word.chars().count() == 1
    };
    words.iter().filter(is_one).collect()
}

fn starts_with_numbers(own: &[String], wanted: &[String]) -> bool {
    numbers(own).starts_with(&numbers(wanted)) || holds(own, wanted)
}

fn holds(longer: &[String], shorter: &[String]) -> bool {
    !shorter.is_empty() && longer.windows(shorter.len()).any(|it| it == shorter)
}

fn has_in_order(longer: &[String], shorter: &[String]) -> bool {
    let mut rest = longer.iter();
    shorter.iter().all(|word| rest.contains(&word))
}

fn is_near(own: &[String], wanted: &[String]) -> bool {
    let (text, due) = (own.concat(), wanted.concat());
    let is_long =
        text.chars().count().min(due.chars().count()) >= FEWEST_LETTERS;
    let is_slip = || {
        text.chars().next() == due.chars().next()
            && strsim::osa_distance(&text, &due) == 1
    };
    holds(own, wanted)
        || is_long
            && numbers(own) == numbers(wanted)
            && (holds(wanted, own)
                || has_in_order(own, wanted)
                || text.starts_with(&due)
                || is_slip())
}

#[test]
fn a_name_is_near_only_if_it_cannot_be_another_exercise_s() {
    use Nearness::*;
    let pairs = [
        ("leap.py", "leap.py", Some(Exact)),
        ("Leap.PY", "leap.py", Some(Renamed)),
        ("leap (2).py", "leap.py", Some(Renamed)),
        ("leap.py.txt", "leap.py", Some(Renamed)),
        ("ex1-2.py", "ex1.py", Some(Renamed)),
        ("LeapYear.java", "leap_year.py", Some(SameWords)),
        ("Ex_01", "ex1.py", Some(SameWords)),
        ("task1_2.py", "task1.2.py", Some(SameWords)),
        ("leap_year.py", "leap.py", Some(Near)),
        ("leapyear.py", "leap.py", Some(Near)),
        ("week1_sum.py", "sum.py", Some(Near)),
        ("leap.py", "leap_year.py", Some(Near)),
        ("laep.py", "leap.py", Some(Near)),
        ("sum_of_list.py", "sum_list.py", Some(Near)),
        ("leap2.py", "leap.py", Some(Near)),
        ("heap.py", "leap.py", None),
        ("summary.py", "sum.py", None),
        ("ex12.py", "ex1.py", None),
        ("ex12 (1).py", "ex1.py", None),
        ("task12.py", "task1_2.py", None),
        ("exercise2.py", "exercise1.py", None),
        ("exercise.py", "exercise1.py", None),
        ("part_b.py", "part_a.py", None),
        ("", "leap.py", None),
    ];
    for (name, wanted, expected) in pairs {
        assert_eq!(nearness(name, wanted), expected, "{name} for {wanted}");
    }
}
