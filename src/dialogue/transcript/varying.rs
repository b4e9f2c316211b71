//! Text that may be anything, such as the time: finding and marking it.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::TestKind;
use super::leniency::{ANY, has_decimals, varying_in};
use super::{Leniency, Matcher, Numbers, Transcript};
use crate::dialogue::calls::Answer;

/// Stands for a number that does not vary, but is another in another test.
const NUMBER: char = '\u{e001}';

/// A line of a transcript in which something varies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VaryingLine {
    pattern: String,
    /// What the line reads like, if the pattern has no word to know it by.
    example: Option<String>,
}

impl VaryingLine {
    /// What varies in another line, if that is like this one.
    fn parts_of(&self, line: &str) -> Option<Vec<Range<usize>>> {
        let is_like = |it: &String| *it == without_numbers(line);
        varying_like(&self.pattern, line)
            .filter(|_| self.example.as_ref().is_none_or(is_like))
    }
}

fn without_numbers(pattern: &str) -> String {
    let mut characters: Vec<char> = pattern
        .chars()
        .map(|it| if it.is_ascii_digit() { NUMBER } else { it })
        .collect();
    characters.dedup_by(|one, before| *one == NUMBER && *before == NUMBER);
    String::from_iter(characters)
        .replace(&format!(" -{NUMBER}"), &format!(" {NUMBER}"))
}

/// Like [`varying_in`], for a pattern that may have `NUMBER`s.
fn varying_like(pattern: &str, line: &str) -> Option<Vec<Range<usize>>> {
    let parts = pattern
        .matches([ANY, NUMBER])
        .zip(varying_in(&pattern.replace(NUMBER, &ANY.to_string()), line)?);
    let (varying, numbers): (Vec<_>, Vec<_>) =
        parts.partition(|it| it.0.starts_with(ANY));
    let are_numbers =
        numbers.into_iter().all(|it| line[it.1].parse::<i128>().is_ok());
    are_numbers.then(|| varying.into_iter().map(|it| it.1).collect())
}

/// An example of varying text is left out: it decides nothing.
impl Hash for Transcript {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let matcher = Matcher::of(self);
        let lines =
            Vec::from_iter(self.lines().map(|line| matcher.pattern(line)));
        let shape = |turn: &String| {
            (turn.matches('\n').count(), turn.ends_with('\n'), turn.is_empty())
        };
        let shapes = Vec::from_iter(self.printed.iter().map(shape));
        (&self.typed, lines, shapes, &self.leniency).hash(state);
        (&self.setup, &self.ending, &self.declared, &self.sketches).hash(state);
    }
}

impl Transcript {
    pub fn with_leniency(mut self, mut leniency: Leniency) -> Transcript {
        for written in self.ending.iter_mut().flat_map(|it| &mut it.written) {
            let text = std::mem::take(&mut written.text);
            written.text = text.with_leniency(leniency.clone());
        }
        // Exact text is compared much faster.
        if !matches!(leniency.numbers, Numbers::Within(_))
            && !self.has_decimals()
        {
            leniency.numbers = Numbers::Exact;
        }
        Transcript { leniency, ..self }
    }

    fn has_decimals(&self) -> bool {
        self.printed.iter().any(|text| has_decimals(text))
            || self.files_written().any(|(_, text)| text.has_decimals())
    }

    pub fn leniency(&self) -> &Leniency {
        &self.leniency
    }

    pub fn has_varying_text(&self) -> bool {
        !self.varying.is_empty()
    }

    pub fn is_exact(&self) -> bool {
        self.varying.is_empty() && self.leniency.is_exact()
    }

    /// Its lines with something that varies, and something to know them by.
    pub fn varying_lines(&self) -> Vec<VaryingLine> {
        let matcher = Matcher::of(self);
        let has_words = |text: &str| text.contains(char::is_alphabetic);
        let varying = |line: Range<usize>| {
            let text = &matcher.due[line.clone()];
            let pattern = without_numbers(&matcher.pattern(line));
            let example = (!has_words(&pattern)).then(|| without_numbers(text));
            // A bare number that varies says nothing of other bare numbers.
            let is_known = text.contains(|it: char| {
                !it.is_ascii_digit() && !" -+.,:".contains(it)
            });
            // What one function returns says nothing of what another does.
            let is_known = is_known
                && (self.kind() == TestKind::Console || Answer::is_print(text));
            (pattern.contains(ANY) && is_known)
                .then_some(VaryingLine { pattern, example })
        };
        let written = self.ending.iter().flat_map(|it| &it.written);
        let written = written.flat_map(|it| it.text.varying_lines());
        self.lines().filter_map(varying).chain(written).collect()
    }

    /// Marks as varying what does so in these lines of other transcripts.
    pub fn marked_like(mut self, patterns: &[VaryingLine]) -> Transcript {
        for written in self.ending.iter_mut().flat_map(|it| &mut it.written) {
            let text = std::mem::take(&mut written.text);
            written.text = text.marked_like(patterns);
        }
        let whole = self.printed.concat();
        let marks = |line: Range<usize>| {
            let (start, text) = (line.start, &whole[line]);
            let parts = patterns.iter().find_map(|like| like.parts_of(text));
            let parts = parts.into_iter().flatten();
            parts.map(move |part| start + part.start..start + part.end)
        };
        self.varying = self.lines().flat_map(marks).collect();
        self
    }

    /// Also marks each word in which another run differs. `None` if the two
    /// differ in more than words.
    pub fn marked_against(mut self, other: &Transcript) -> Option<Transcript> {
        let written = self.ending.iter_mut().flat_map(|it| &mut it.written);
        let again = other.ending.iter().flat_map(|it| &it.written);
        written.zip(again).for_each(|(own, it)| own.text.mark(&it.text));
        self.mark(other);
        self.first_misfit(other).is_none().then_some(self)
    }

    fn mark(&mut self, other: &Transcript) {
        if self.first_misprint(other).is_none() {
            return;
        }
        let (whole, theirs) = (self.printed.concat(), other.printed.concat());
        let mut found = Vec::new();
        for (own, other) in self.lines().zip(other.lines()) {
            let (mut at, mut other) = (own.start, theirs[other].split(' '));
            for word in whole[own].split(' ') {
                let end = at + word.len();
                let mut marks = self.varying.iter();
                let is_marked =
                    marks.any(|mark| mark.start <= end && at <= mark.end);
                if other.next() != Some(word) && !is_marked {
                    found.push(at..end);
                }
                at = end + 1;
            }
        }
        self.varying.extend(found);
        self.varying.sort_by_key(|it| it.start);
    }

    /// Where each line of each turn is in all that is printed, less its end.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let lines =
            self.printed.iter().flat_map(|turn| turn.split_inclusive('\n'));
        lines.scan(0, |at, line| {
            let start = std::mem::replace(at, *at + line.len());
            Some(start..start + line.trim_end_matches('\n').len())
        })
    }
}
