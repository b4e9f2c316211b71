//! Decides whether a program's raw text is what a transcript expects.
//!
//! [`Matcher::fits`] is the only rule. The rest finds out which text stands for
//! which part: here as it comes, and in `whole` once all of it has.

use std::ops::Range;

use super::Transcript;
use super::leniency::ANY;

pub struct Matcher<'a> {
    pub(super) test: &'a Transcript,
    /// All that is printed up to the end of `turn`.
    pub(super) due: String,
    turn: usize,
}

impl<'a> Matcher<'a> {
    pub fn of(test: &'a Transcript) -> Matcher<'a> {
        Matcher::up_to(test, test.last_turn())
    }

    pub fn up_to(test: &'a Transcript, turn: usize) -> Matcher<'a> {
        Matcher { test, due: test.printed[..=turn].concat(), turn }
    }

    /// Whether the text may stand for this part of what is due.
    pub(super) fn fits(&self, part: Range<usize>, text: &str) -> bool {
        self.test.leniency.fits_as_seen(&self.pattern(part), text)
    }

    /// A part of what is due, with `ANY` for what varies.
    pub(super) fn pattern(&self, part: Range<usize>) -> String {
        let (mut pattern, mut at) = (String::new(), part.start);
        for varying in &self.test.varying {
            if part.start <= varying.start && varying.end <= part.end {
                pattern += &self.due[at..varying.start];
                pattern.push(ANY);
                at = varying.end;
            }
        }
        pattern + &self.due[at..part.end]
    }

    /// Where the last turn starts in what is due.
    pub(super) fn start_of_turn(&self) -> usize {
        self.due.len() - self.test.printed[self.turn].len()
    }

    /// Text that came during the last turn, with what may differ made as it is
    /// due. `before` is all that came earlier, which may lag behind.
    pub fn conform(&self, before: &[u8], given: &str) -> String {
        let whole = &self.due;
        let is_in_step = whole.as_bytes().starts_with(before)
            && whole.is_char_boundary(before.len());
        let mut at =
            if is_in_step { before.len() } else { self.start_of_turn() };
        // Nothing at all is no varying text, but may be blank space.
        let is_missing = given.is_empty() && !whole[at..].trim().is_empty();
        if !is_missing && self.fits(at..whole.len(), given) {
            return whole[at..].to_owned();
        }
        let (mut text, mut rest) = (String::new(), given);
        while !rest.is_empty() {
            let (kept, due_length, given_length) = self.next_piece(at, rest);
            text += kept;
            (at, rest) = (at + due_length, &rest[given_length..]);
        }
        text
    }

    /// What stands for the next prompt or line, and how much that uses up of
    /// what is due and of what is given.
    fn next_piece<'b>(
        &'b self,
        at: usize,
        given: &'b str,
    ) -> (&'b str, usize, usize) {
        if let Some((next, length)) = self.past_prompt(at, given) {
            return (&self.due[at..next], next - at, length);
        }
        let [due, line] = [&self.due[at..], given]
            .map(|text| text.split_inclusive('\n').next().unwrap_or_default());
        let is_free = |line: &str| {
            self.test.leniency.ignore_blank_space
                && !line.is_empty()
                && line.trim().is_empty()
        };
        let fits = self.fits(at..at + due.len(), line);
        match (fits || is_free(due), fits || is_free(line)) {
            (true, true) => (due, due.len(), line.len()),
            (true, false) => (due, due.len(), 0),
            (false, true) => ("", 0, line.len()),
            (false, false) => (line, due.len(), line.len()),
        }
    }

    /// Whether the text may stand for all that is due.
    pub fn fits_whole(&self, text: &str) -> bool {
        self.fits(0..self.due.len(), text)
    }
}

impl Transcript {
    /// The first turn that the other does not print as this one allows. The
    /// last turn includes how the run ends.
    pub fn first_misfit(&self, other: &Transcript) -> Option<usize> {
        let ends_otherwise = || !self.ends_like(other);
        self.first_misprint(other)
            .or_else(|| ends_otherwise().then(|| self.last_turn()))
    }

    /// Whether the other prints and ends alike, however its turns are cut.
    pub fn has_output_of(&self, other: &Transcript) -> bool {
        Matcher::of(self).fits_whole(&other.printed.concat())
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
            [own, theirs].map(|ending| ending.stderr().unwrap_or(&silence));
        own.status == theirs.status
            && own.files().count() == theirs.files().count()
            && files.all(|((name, text), (their_name, their_text))| {
                name == their_name && fits(text, their_text)
            })
            && (!self.leniency.compares_stderr || fits(stderr, their_stderr))
    }

    pub(super) fn first_misprint(&self, other: &Transcript) -> Option<usize> {
        let (matcher, mut at) = (Matcher::of(self), 0);
        let misfit = self.printed.iter().zip(&other.printed).position(
            |(own, theirs)| {
                at += own.len();
                !matcher.fits(at - own.len()..at, theirs)
            },
        );
        let (own, theirs) = (self.printed.len(), other.printed.len());
        misfit.or((own != theirs).then_some(own.min(theirs)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Leniency;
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
        let first = |given| Matcher::up_to(&test, 0).conform(b"", given);
        assert_eq!(first("At 9 pm on day two.\nName? "), test.printed[0]);
        assert_eq!(first("At 9 on 2.\nNom? "), "At 12:03 on Monday.\nNom? ");
        assert_eq!(first("At 9\n on 2.\nName? "), "At 9\n on 2.\nName? ");
        // A program that does not flush shows both turns at its end.
        assert_eq!(
            Matcher::up_to(&test, 1)
                .conform(b"", "At 1 on 2.\nName? Took 45 ms\n"),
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
        assert_eq!(
            Matcher::up_to(&test, 0).conform(b"", " SUM:1\t2 bye"),
            "Sum: 1 2\n\nBye\n"
        );
        assert_eq!(
            Matcher::up_to(&test, 0).conform(b"", "\nsum: 12\nbye\n"),
            "sum: 12\n\nBye\n"
        );
    }
}
