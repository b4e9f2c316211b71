//! What may differ from a transcript: text that is marked as varying, and what
//! the assignment's [`Leniency`] allows.
//!
//! Output that differs only so is rewritten to the transcript's own text as it
//! arrives. Everything after that compares exactly.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::leniency::{ANY, has_decimals, varying_in};
use super::{Leniency, Numbers, Transcript};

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
        let whole = self.printed.concat();
        let lines: Vec<String> =
            self.lines().map(|it| self.pattern(&whole, it)).collect();
        let shapes: Vec<_> = self
            .printed
            .iter()
            .map(|printed| {
                (
                    printed.matches('\n').count(),
                    printed.ends_with('\n'),
                    printed.is_empty(),
                )
            })
            .collect();
        (&self.typed, lines, shapes, &self.leniency).hash(state);
        (&self.setup, &self.ending).hash(state);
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

    /// A part of all that is printed, with `ANY` for what varies.
    pub(super) fn pattern(&self, whole: &str, part: Range<usize>) -> String {
        let (mut pattern, mut at) = (String::new(), part.start);
        for varying in self
            .varying
            .iter()
            .filter(|it| part.start <= it.start && it.end <= part.end)
        {
            pattern += &whole[at..varying.start];
            pattern.push(ANY);
            at = varying.end;
        }
        pattern + &whole[at..part.end]
    }

    /// Text that came during a turn, with what may differ made as it is here.
    /// `before` is all that came earlier, which may lag behind.
    pub fn conform(&self, before: &[u8], turn: usize, given: &str) -> String {
        let whole = self.printed[..=turn].concat();
        let is_in_step = whole.as_bytes().starts_with(before)
            && whole.is_char_boundary(before.len());
        let mut at = if is_in_step {
            before.len()
        } else {
            whole.len() - self.printed[turn].len()
        };
        let fits = |part: Range<usize>, text: &str| {
            self.leniency.fits(&self.pattern(&whole, part), text)
        };
        // Nothing at all is no varying text, but may be blank space.
        let is_missing = given.is_empty() && !whole[at..].trim().is_empty();
        if !is_missing && fits(at..whole.len(), given) {
            return whole[at..].to_owned();
        }
        let (mut text, mut rest) = (String::new(), given);
        while let Some(line) = rest.split_inclusive('\n').next() {
            if let Some((next, length)) = self.past_prompt(&whole, at, rest) {
                text += &whole[at..next];
                (at, rest) = (next, &rest[length..]);
                continue;
            }
            let due =
                whole[at..].split_inclusive('\n').next().unwrap_or_default();
            let is_free = |after: &str| {
                self.leniency.ignore_blank_space
                    && !after.is_empty()
                    && after.trim().is_empty()
            };
            let (takes_due, takes_line) = match fits(at..at + due.len(), line) {
                true => (true, true),
                false => (is_free(due), is_free(line)),
            };
            text += if takes_due {
                due
            } else if takes_line {
                ""
            } else {
                line
            };
            at += if takes_due || !takes_line { due.len() } else { 0 };
            if takes_line || !takes_due {
                rest = &rest[line.len()..];
            }
        }
        text
    }

    /// The first turn that the other does not print as this one allows. The
    /// last turn includes how the run ends.
    pub fn first_misfit(&self, other: &Transcript) -> Option<usize> {
        let ends_otherwise = || !self.ends_like(other);
        self.first_misprint(other)
            .or_else(|| ends_otherwise().then(|| self.last_turn()))
    }

    /// Whether the other prints and ends alike, however its turns are cut.
    pub fn has_output_of(&self, other: &Transcript) -> bool {
        let whole = self.printed.concat();
        let pattern = self.pattern(&whole, 0..whole.len());
        self.leniency.fits(&pattern, &other.printed.concat())
            && self.ends_like(other)
    }

    fn ends_like(&self, other: &Transcript) -> bool {
        let (Some(own), Some(theirs)) = (&self.ending, &other.ending) else {
            return true;
        };
        let fits =
            |one: &Transcript, other| one.first_misprint(other).is_none();
        let mut files = own.files().zip(theirs.files());
        let silence = Transcript::default();
        let [stderr, their_stderr] =
            [own, theirs].map(|it| it.stderr().unwrap_or(&silence));
        own.status == theirs.status
            && own.files().count() == theirs.files().count()
            && files.all(|(one, it)| one.0 == it.0 && fits(one.1, it.1))
            && (!self.leniency.compares_stderr || fits(stderr, their_stderr))
    }

    fn first_misprint(&self, other: &Transcript) -> Option<usize> {
        let (whole, mut at) = (self.printed.concat(), 0);
        (0..self.printed.len().max(other.printed.len())).find(|&turn| {
            let Some((own, theirs)) =
                self.printed.get(turn).zip(other.printed.get(turn))
            else {
                return true;
            };
            at += own.len();
            !self
                .leniency
                .fits(&self.pattern(&whole, at - own.len()..at), theirs)
        })
    }

    /// Its lines with something that varies, and something to know them by.
    pub fn varying_lines(&self) -> Vec<VaryingLine> {
        let whole = self.printed.concat();
        let has_words = |text: &str| text.contains(char::is_alphabetic);
        let varying = |line: Range<usize>| {
            let text = &whole[line.clone()];
            let pattern = without_numbers(&self.pattern(&whole, line));
            let example = (!has_words(&pattern)).then(|| without_numbers(text));
            // A bare number that varies says nothing of other bare numbers.
            let is_known = text.contains(|it: char| {
                !it.is_ascii_digit() && !" -+.,:".contains(it)
            });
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
            let parts = patterns
                .iter()
                .find_map(|it| it.parts_of(&whole[line.clone()]));
            parts
                .into_iter()
                .flatten()
                .map(move |it| line.start + it.start..line.start + it.end)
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
                let is_marked = self
                    .varying
                    .iter()
                    .any(|it| it.start <= at + word.len() && at <= it.end);
                found.extend(
                    (other.next() != Some(word) && !is_marked)
                        .then(|| at..at + word.len()),
                );
                at += word.len() + 1;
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

#[cfg(test)]
mod tests {
    use super::*;

    fn test(body: &str) -> Transcript {
        Transcript::parse(
            format!("# gridjudge transcript, format 1\n{body}").as_bytes(),
        )
        .unwrap()
    }

    #[test]
    fn varying_text_is_anything_within_its_line() {
        let test =
            test("At \\{12:03} on \\{Monday}.\nName? <<a>>\nTook \\{3} ms\n");
        assert_eq!(
            Transcript::parse(test.to_file("").as_bytes()).as_ref(),
            Ok(&test)
        );
        let first = |given| test.conform(b"", 0, given);
        assert_eq!(first("At 9 pm on day two.\nName? "), test.printed[0]);
        assert_eq!(first("At 9 on 2.\nNom? "), "At 12:03 on Monday.\nNom? ");
        assert_eq!(first("At 9\n on 2.\nName? "), "At 9\n on 2.\nName? ");
        // A program that does not flush shows both turns at its end.
        assert_eq!(
            test.conform(b"", 1, "At 1 on 2.\nName? Took 45 ms\n"),
            test.printed.concat()
        );
    }

    #[test]
    fn relaxed_blank_space_still_keeps_numbers_apart() {
        let leniency = Leniency {
            ignore_blank_space: true,
            ignore_case: true,
            ..Leniency::default()
        };
        let test = test("Sum: 1 2\n\nBye\n").with_leniency(leniency);
        assert_eq!(test.conform(b"", 0, " SUM:1\t2 bye"), "Sum: 1 2\n\nBye\n");
        assert_eq!(
            test.conform(b"", 0, "\nsum: 12\nbye\n"),
            "sum: 12\n\nBye\n"
        );
    }
}
