//! Blank space that cannot be seen: at the end of a line, a prompt or the
//! output.
//!
//! A program that does not flush shows several turns in one text. The end of a
//! prompt may then be in the middle of a line, and has to be found.

use std::ops::Range;

use super::leniency::ANY;
use super::{Leniency, Matcher, Transcript};
use crate::support::text::common_prefix;

/// Bounds the search for where one turn's blank space ends.
const LONGEST_GAP: usize = 200;

/// What has been forgiven so far in a dialogue.
#[derive(Clone, Default)]
pub struct UnseenBlanks {
    pub forgiven: Forgiven,
    /// The blank space that was added to its text, and may yet come from it.
    padding: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Forgiven {
    #[default]
    Nothing,
    Unseen,
    /// It came late, in one text with an answer, and so may be the answer's.
    MayBeSeen,
}

impl UnseenBlanks {
    /// As [`Matcher::conform`], and notes what that has forgiven.
    pub fn conform(
        &mut self,
        test: &Transcript,
        turn: usize,
        before: &[u8],
        mut given: &str,
    ) -> String {
        if !given.is_empty() {
            let padding = std::mem::take(&mut self.padding);
            given = &given[common_prefix(&padding, given)..];
        }
        let matcher = Matcher::up_to(test, turn);
        let text = matcher.conform(before, given);
        if text != given
            && let Some(exact) = test.with_exact_blank_space()
        {
            let exact = Matcher::up_to(&exact, turn).conform(before, given);
            self.note(&exact, &text, before.len() < matcher.start_of_turn());
        }
        text
    }

    /// Given a text as it would be with none forgiven, and as it is.
    fn note(&mut self, exact: &str, forgiven: &str, is_late: bool) {
        let found = match exact.trim_end() == forgiven.trim_end() {
            _ if exact == forgiven => return,
            false if is_late => Forgiven::MayBeSeen,
            _ => Forgiven::Unseen,
        };
        self.forgiven = self.forgiven.max(found);
        let [own, due] =
            [exact, forgiven].map(|text| &text[text.trim_end().len()..]);
        self.padding += due.strip_prefix(own).unwrap_or_default();
    }
}

/// Whether the text fits the pattern, once neither has any such blank space.
pub(super) fn fits_as_seen(
    leniency: &Leniency,
    pattern: &str,
    text: &str,
) -> bool {
    if !leniency.ignore_unseen_blanks {
        return false;
    }
    let [pattern, text] =
        [pattern, text].map(|text| trim_lines(text.trim_end()));
    // Nothing at all is no varying text.
    pattern.is_empty() == text.is_empty() && leniency.fits(&pattern, &text)
}

/// Less the blank space before each line end.
fn trim_lines(text: &str) -> String {
    let trimmed = |line: &str| match line.ends_with('\n') {
        true => format!("{}\n", line.trim_end()),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(trimmed).collect()
}

fn blank_start(text: &str) -> &str {
    &text[..text.len() - text.trim_start().len()]
}

impl Transcript {
    /// The same run, in which that blank space counts. `None` if it does here.
    pub fn with_exact_blank_space(&self) -> Option<Transcript> {
        let mut leniency = self.leniency.clone();
        std::mem::take(&mut leniency.ignore_unseen_blanks)
            .then(|| self.clone().with_leniency(leniency))
    }
}

impl Matcher<'_> {
    /// If only one line of a turn is left at `at`, and the text starts with
    /// that: where the next text is due, and where it is given.
    pub(super) fn past_prompt(
        &self,
        at: usize,
        given: &str,
    ) -> Option<(usize, usize)> {
        let (whole, (end, next)) = (&self.due, self.rest_of_turn(at)?);
        let prompt = whole[at..end].trim_end();
        if !self.test.leniency.ignore_unseen_blanks || prompt.contains('\n') {
            return None;
        }
        let answer = &whole[next..];
        let length = self.length_of(at..at + prompt.len(), given)?;
        let (gap, rest) =
            (blank_start(&given[length..]), given[length..].trim_start());
        let is_glued =
            gap.is_empty() && prompt.ends_with(char::is_alphanumeric);
        let first_word = answer.split_whitespace().next();
        match first_word {
            None => {
                return rest.is_empty().then_some((whole.len(), given.len()));
            }
            // `Sum 12` does not start with `Sum 1`.
            Some(word) if is_glued && !rest.starts_with(word) => return None,
            Some(_) => {}
        }
        // The answer keeps as much of the gap as it should start with.
        let indent = trim_lines(blank_start(answer));
        let starts = gap.char_indices().map(|it| it.0).chain([gap.len()]).rev();
        let own = starts
            .take(LONGEST_GAP)
            .find(|&from| trim_lines(&gap[from..]) == indent);
        Some((next, length + own.unwrap_or(0)))
    }

    /// Where the turn that goes on at `at` ends, and where the next one with
    /// any text starts.
    fn rest_of_turn(&self, at: usize) -> Option<(usize, usize)> {
        let whole = &self.due;
        let ends = self.test.printed.iter().scan(0, |end, turn| {
            *end += turn.len();
            Some(*end)
        });
        let mut ends = ends
            .skip_while(|&end| end <= at)
            .take_while(|&end| end <= whole.len());
        let end = ends.next()?;
        let blank =
            ends.take_while(|&later| whole[end..later].trim().is_empty());
        Some((end, blank.last().unwrap_or(end)))
    }

    /// How much of the text's first line is this prompt.
    fn length_of(&self, prompt: Range<usize>, given: &str) -> Option<usize> {
        let pattern = self.pattern(prompt.clone());
        if given.starts_with(&pattern) {
            return Some(pattern.len());
        } else if self.test.is_exact() || pattern.ends_with(ANY) {
            return None;
        }
        let line = given.split('\n').next()?;
        let ends =
            line.char_indices().map(|(at, letter)| at + letter.len_utf8());
        ends.take(2 * prompt.len() + 40)
            .find(|&end| self.fits(prompt.clone(), &line[..end]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a program that shows all only at its end passes.
    fn passes(body: &str, printed: &str) -> bool {
        let file = format!("# gridjudge transcript, format 2\n{body}");
        let leniency =
            Leniency { ignore_unseen_blanks: true, ..Leniency::default() };
        let test =
            Transcript::parse(file.as_bytes()).unwrap().with_leniency(leniency);
        Matcher::of(&test).conform(b"", printed) == test.printed.concat()
    }

    #[test]
    fn only_blank_space_at_an_end_may_differ() {
        let test = "Hi\n\nA: <<1>>\nB?\n<<2>>\n\n  Sum 3\nBye\n";
        for (printed, is_right) in [
            ("Hi\n\nA: B?\n\n  Sum 3\nBye\n", true),
            ("Hi \n\t\nA:B? \n  Sum 3  \nBye", true),
            ("Hi\n\nA:\nB?\n\n\n  Sum 3\nBye\n\n\n", true),
            ("Hi\nA: B?\n\n  Sum 3\nBye\n", false),
            (" Hi\n\nA: B?\n\n  Sum 3\nBye\n", false),
            ("Hi\n\nA: B?\n\n Sum 3\nBye\n", false),
            ("Hi\n\nA: B?\n\n  Sum  3\nBye\n", false),
            ("Hi\n\nA: B?\n\n  Sum 3 Bye\n", false),
            ("Hi\n\nA: B?\n\n  Sum 3\n\nBye\n", false),
            ("Hi\n\nA: B?\n\n  Sum 3\nBye!\n", false),
        ] {
            assert_eq!(passes(test, printed), is_right, "{printed:?}");
        }
    }

    #[test]
    fn varying_text_is_kept_apart_from_the_prompt() {
        let test = "At \\{9}? <<1>>\nTook \\{3} ms\n";
        assert!(passes(test, "At 10?Took 44 ms"));
        assert!(!passes(test, "At 10?Took 44 s"));
    }
}
