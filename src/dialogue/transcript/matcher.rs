//! Decides whether what a program has printed is what a transcript expects.

use std::ops::Range;

use super::Transcript;
use super::leniency::ANY;

impl Transcript {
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

    pub(super) fn first_misprint(&self, other: &Transcript) -> Option<usize> {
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
