//! A run in short. A test with a seed keeps sketches of what the reference does
//! with other seeds, which show where chance plays a part in it.

use itertools::Itertools;
use strum::{Display, EnumString};

use super::{Pinned, Transcript};
use crate::support::digest::lasting_digest;

const BETWEEN_LINES: &str = " | ";
/// In characters. A digest stands for the rest.
const LONGEST_TEXT: usize = 4000;
/// A line that comes more often in a row is followed by this and the number.
const MOST_REPEATS: usize = 3;
const TIMES: &str = "× ";
/// There is room for the near seeds and the far ones of [`Pinned::other`].
const MOST_SKETCHES: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sketch {
    pub course: Course,
    /// All that it prints and writes, on one line and with single spaces.
    text: String,
}

/// How far a run goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Course {
    pub lines_typed: usize,
    pub close: Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Close {
    Ends,
    /// For more input than the test has.
    Waits,
    Crashes,
}

fn on_one_line(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().join(" "));
    let rows = lines.filter(|line| !line.is_empty()).dedup_with_count();
    let in_short = |(count, line)| match count {
        ..=MOST_REPEATS => vec![line; count],
        _ => vec![line, format!("{TIMES}{count}")],
    };
    rows.flat_map(in_short).join(BETWEEN_LINES)
}

impl Sketch {
    pub fn new(course: Course, printed: &str) -> Sketch {
        let mut text = on_one_line(printed);
        if let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) {
            let rest = lasting_digest(text.split_off(end));
            text += &format!("…{rest}");
        }
        Sketch { course, text }
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split(BETWEEN_LINES).filter(|line| !line.is_empty())
    }

    /// Whether one of its lines only says how often the one before comes.
    pub fn is_count(line: &str) -> bool {
        line.starts_with(TIMES)
    }

    pub fn starts_with(&self, printed: &str) -> bool {
        self.text.starts_with(&on_one_line(printed))
    }

    /// Its numbers, and the words and signs between those.
    pub fn words_of(line: &str) -> impl Iterator<Item = &str> {
        line.split(' ').flat_map(|word| {
            let is_digit = u8::is_ascii_digit;
            let parts = word
                .as_bytes()
                .chunk_by(move |a, b| is_digit(a) == is_digit(b));
            parts.flat_map(str::from_utf8)
        })
    }

    /// Whether the runs differ, and only as their clocks do. The nth has the
    /// nth other seed.
    pub fn show_only_the_clock(all: &[Sketch]) -> bool {
        let Some((own, others)) = all.split_first() else { return false };
        let follows = |(nth, other): (i64, &Sketch)| {
            let is_shifted = |(one, other): (&str, &str)| {
                let numbers = one.parse::<i64>().ok().zip(other.parse().ok());
                let gap = numbers.map(|(a, b): (_, i64)| (a - b).abs());
                let shifts = [nth, nth * Pinned::MICROS_FOR_A_SEED];
                one == other || gap.is_some_and(|gap| shifts.contains(&gap))
            };
            let mut words =
                Sketch::words_of(&own.text).zip(Sketch::words_of(&other.text));
            other != own && other.course == own.course && words.all(is_shifted)
        };
        !others.is_empty() && (1..).zip(others).all(follows)
    }

    /// A line for each that differs, which starts with the numbers of its runs.
    pub(super) fn write_all(all: &[Sketch]) -> String {
        let line = |sketch: &Sketch| {
            let runs = all.iter().positions(|it| it == sketch).join(",");
            let Course { lines_typed, close } = sketch.course;
            format!("{runs} {close} after {lines_typed}: {}", sketch.text)
        };
        all.iter()
            .unique()
            .map(|it| line(it).trim().to_owned() + "\n")
            .collect()
    }

    /// `None` unless the runs are numbered from 0, with none left out.
    pub(super) fn read_all(text: &str) -> Option<Vec<Sketch>> {
        let mut numbered = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty()) {
            let (head, text) = line.split_once(':')?;
            let (runs, close, _, typed) = head.split(' ').collect_tuple()?;
            let course = Course {
                lines_typed: typed.parse().ok()?,
                close: close.parse().ok()?,
            };
            for run in runs.split(',') {
                let sketch = Sketch { course, text: text.trim().into() };
                numbered.push((run.parse::<usize>().ok()?, sketch));
            }
        }
        numbered.sort_by_key(|(run, _)| *run);
        let (runs, all): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
        let is_whole = runs.into_iter().eq(0..all.len());
        (is_whole && all.len() <= MOST_SKETCHES).then_some(all)
    }
}

impl Transcript {
    /// Whether the reference has been seen to run otherwise with another seed.
    pub fn depends_on_chance(&self) -> bool {
        !self.sketches.iter().all_equal()
    }

    /// The same input and answers, with the nth other seed.
    pub fn with_other_seed(&self, nth: usize) -> Transcript {
        let mut test = self.clone();
        test.setup.pinned = self.setup.pinned.map(|own| own.other(nth));
        test
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sketches(texts: &[&str]) -> Vec<Sketch> {
        let course = Course { lines_typed: 1, close: Close::Ends };
        texts.iter().map(|text| Sketch::new(course, text)).collect()
    }

    #[test]
    fn a_clock_is_told_from_a_die() {
        let is_clock = |texts| Sketch::show_only_the_clock(&sketches(texts));
        assert!(is_clock(&["At 9:05:08", "At 9:05:09", "At 9:05:10"]));
        assert!(!is_clock(&["Rolled 3", "Rolled 4", "Rolled 3"]));
        assert!(!is_clock(&["Monday", "Monday", "Monday"]));
    }

    #[test]
    fn only_a_test_with_a_clock_needs_format_3() {
        let mut test = Transcript::opening("Rolled 3\n".into());
        assert!(test.to_file("").contains("format 2\n"));
        test.setup.pinned = Some(Pinned::now());
        let long = "ä ".repeat(LONGEST_TEXT);
        test.sketches = sketches(&["3", "<<a: b>>\n\n@ \\ $", "", "3", &long]);
        let file = test.to_file("");
        assert!(file.contains("format 3\n") && file.contains("\n0,3 ends"));
        assert_eq!(Transcript::parse(file.as_bytes()), Ok(test));
    }
}
