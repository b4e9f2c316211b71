//! What may differ from a transcript: text that is marked as varying, and
//! blank space or letter case where the assignment relaxes them.
//!
//! Output that differs only so is rewritten to the transcript's own text as it
//! arrives. Everything after that compares exactly.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use serde::Deserialize;

use super::Transcript;

/// Stands for varying text in a pattern. It is of Unicode's private use area.
const ANY: char = '\u{e000}';
/// Stands for a number that does not vary, but is another in another game.
const NUMBER: char = '\u{e001}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Leniency {
    /// Blank space then only keeps words and numbers apart.
    ignore_blank_space: bool,
    ignore_case: bool,
}

impl Leniency {
    fn plain(self, text: &str) -> String {
        let text = if self.ignore_case {
            text.to_lowercase()
        } else {
            text.to_owned()
        };
        if !self.ignore_blank_space {
            return text;
        }
        text.split_whitespace().fold(String::new(), |joined, word| {
            let is_between_words = joined.ends_with(char::is_alphanumeric)
                && word.starts_with(char::is_alphanumeric);
            joined + if is_between_words { " " } else { "" } + word
        })
    }

    fn fits(self, pattern: &str, text: &str) -> bool {
        let (pattern, text) = (self.plain(pattern), self.plain(text));
        let (patterns, lines) = (pattern.split('\n'), text.split('\n'));
        patterns.clone().count() == lines.clone().count()
            && patterns
                .zip(lines)
                .all(|(pattern, line)| varying_in(pattern, line).is_some())
    }
}

/// If the line fits the pattern, the parts of it that vary.
fn varying_in(pattern: &str, line: &str) -> Option<Vec<Range<usize>>> {
    let Some((rest, last)) = pattern.rsplit_once(ANY) else {
        return (pattern == line).then(Vec::new);
    };
    let mut fixed = rest.split(ANY);
    let first = fixed.next()?;
    let line = line.strip_suffix(last).filter(|it| it.starts_with(first))?;
    let (mut at, mut parts) = (first.len(), Vec::new());
    for piece in fixed {
        let start = at + line[at..].find(piece)?;
        parts.push(at..start);
        at = start + piece.len();
    }
    parts.push(at..line.len());
    Some(parts)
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
        (&self.typed, lines, shapes, self.leniency).hash(state);
    }
}

impl Transcript {
    pub fn with_leniency(self, leniency: Leniency) -> Transcript {
        Transcript { leniency, ..self }
    }

    pub fn is_exact(&self) -> bool {
        self.varying.is_empty() && self.leniency == Leniency::default()
    }

    /// A part of all that is printed, with `ANY` for what varies.
    fn pattern(&self, whole: &str, part: Range<usize>) -> String {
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
        let (mut text, mut lines) =
            (String::new(), given.split_inclusive('\n').peekable());
        while let Some(&line) = lines.peek() {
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
                lines.next();
            }
        }
        text
    }

    /// The first turn that the other does not print as this one allows.
    pub fn first_misfit(&self, other: &Transcript) -> Option<usize> {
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
    pub fn varying_lines(&self) -> Vec<String> {
        let whole = self.printed.concat();
        let patterns = self.lines().map(|it| self.pattern(&whole, it));
        patterns
            .filter(|it| it.contains(ANY) && it.contains(char::is_alphabetic))
            .map(|it| without_numbers(&it))
            .collect()
    }

    /// Marks as varying what does so in these lines of other transcripts.
    pub fn marked_like(mut self, patterns: &[String]) -> Transcript {
        let whole = self.printed.concat();
        let marks = |line: Range<usize>| {
            let parts = patterns
                .iter()
                .find_map(|it| varying_like(it, &whole[line.clone()]));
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
        self.first_misfit(other).is_none().then_some(self)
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

    fn game(body: &str) -> Transcript {
        Transcript::parse(
            format!("# gridjudge transcript, format 1\n{body}").as_bytes(),
        )
        .unwrap()
    }

    #[test]
    fn varying_text_is_anything_within_its_line() {
        let game =
            game("At \\{12:03} on \\{Monday}.\nName? <<a>>\nTook \\{3} ms\n");
        assert_eq!(
            Transcript::parse(game.to_file("").as_bytes()).as_ref(),
            Ok(&game)
        );
        let first = |given| game.conform(b"", 0, given);
        assert_eq!(first("At 9 pm on day two.\nName? "), game.printed[0]);
        assert_eq!(first("At 9 on 2.\nNom? "), "At 12:03 on Monday.\nNom? ");
        assert_eq!(first("At 9\n on 2.\nName? "), "At 9\n on 2.\nName? ");
        // A program that does not flush shows both turns at its end.
        assert_eq!(
            game.conform(b"", 1, "At 1 on 2.\nName? Took 45 ms\n"),
            game.printed.concat()
        );
    }

    #[test]
    fn relaxed_blank_space_still_keeps_numbers_apart() {
        let leniency = Leniency { ignore_blank_space: true, ignore_case: true };
        let game = game("Sum: 1 2\n\nBye\n").with_leniency(leniency);
        assert_eq!(game.conform(b"", 0, " SUM:1\t2 bye"), "Sum: 1 2\n\nBye\n");
        assert_eq!(
            game.conform(b"", 0, "\nsum: 12\nbye\n"),
            "sum: 12\n\nBye\n"
        );
    }
}
