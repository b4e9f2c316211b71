//! Matches all that a run has printed at once, for when the turns cannot be
//! told apart as they come: prompts are free, or lines come in any order.

use std::collections::HashSet;
use std::ops::Range;

use super::{Feed, Matcher, Transcript};
use crate::support::text::common_prefix;

/// In bytes. It bounds the search, and has room for a menu.
const LONGEST_PROMPT: usize = 2000;

/// All that a program has printed.
pub struct Printout<'a> {
    pub text: &'a str,
    /// How much of it had come when each line was typed.
    pub before_lines: &'a [usize],
}

/// The first answer that is not there, and what stands in its place.
#[derive(Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub turn: usize,
    pub due: String,
    pub given: String,
}

/// Where one turn is in all that is expected.
struct Turn {
    answer: Range<usize>,
    prompt: Range<usize>,
}

struct Search<'a> {
    test: &'a Transcript,
    matcher: Matcher<'a>,
    turns: Vec<Turn>,
    printout: &'a Printout<'a>,
}

impl Transcript {
    pub fn mismatch(&self, printout: &Printout) -> Option<Mismatch> {
        let (matcher, turns) = (Matcher::of(self), self.turns());
        let search = Search { test: self, matcher, turns, printout };
        // Each place at which the turns so far may have ended.
        let mut places = vec![0];
        for turn in 0..=self.last_turn() {
            let mut seen = HashSet::new();
            let ends = places.iter().flat_map(|&at| search.ends(turn, at));
            let ends: Vec<usize> = ends.filter(|it| seen.insert(*it)).collect();
            if ends.is_empty() {
                return Some(search.mismatch(turn, &places));
            }
            places = ends;
        }
        None
    }

    fn turns(&self) -> Vec<Turn> {
        let mut start = 0;
        let split = |(turn, text): (usize, &String)| {
            let prompt = start + self.prompt_start(turn);
            let answer = start..prompt;
            start += text.len();
            Turn { answer, prompt: prompt..start }
        };
        self.printed.iter().enumerate().map(split).collect()
    }

    /// Where in a turn's text its prompt starts.
    fn prompt_start(&self, turn: usize) -> usize {
        let text = &self.printed[turn];
        let last = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
        let is_question = text.trim_end().ends_with([':', '?', '>'])
            || turn == 0 && self.setup.is_plain();
        match text.rfind('\n').map_or(0, |at| at + 1) {
            _ if turn == self.last_turn() => text.len(),
            end if end == text.len() && is_question => last,
            end => end,
        }
    }
}

impl Search<'_> {
    fn fits(&self, due: &Range<usize>, given: Range<usize>) -> bool {
        self.matcher.fits(due.clone(), &self.printout.text[given])
    }

    /// Where the turn may end, if it starts at this place.
    fn ends(&self, turn: usize, start: usize) -> Vec<usize> {
        let (text, Turn { answer, prompt }) =
            (self.printout.text, &self.turns[turn]);
        if turn == self.test.last_turn() {
            let fits = self.test.ends_unseen()
                || !self.splits_a_word(answer, start)
                    && self.fits(answer, start..text.len());
            return Vec::from_iter(fits.then_some(text.len()));
        }
        let prompt_ends = |from: usize| {
            let all = text[from..].char_indices().map(move |it| from + it.0);
            let near = all
                .chain([text.len()])
                .take_while(move |&end| end - from <= LONGEST_PROMPT);
            let is_prompt = move |&end: &usize| {
                if self.test.leniency.free_prompts {
                    self.may_be_prompt(turn, from..end)
                } else if self.test.setup.feed != Feed::LineByLine {
                    end == from
                } else {
                    end - from <= 2 * prompt.len() + 40
                        && self.fits(prompt, from..end)
                }
            };
            near.filter(is_prompt)
        };
        let answer_ends = self.answer_ends(answer, start);
        answer_ends.into_iter().flat_map(prompt_ends).collect()
    }

    fn answer_ends(&self, answer: &Range<usize>, start: usize) -> Vec<usize> {
        if answer.is_empty() {
            return vec![start];
        } else if self.splits_a_word(answer, start) {
            return Vec::new();
        }
        let lines = self.matcher.due[answer.clone()].matches('\n').count();
        let ends = self.printout.text[start..].match_indices('\n');
        let ends = ends.map(|it| start + it.0 + 1);
        let (skipped, most) = match self.test.leniency.ignore_blank_space {
            true => (0, 2 * lines + 4),
            false => (lines.saturating_sub(1), 1),
        };
        let tried = ends.skip(skipped).take(most);
        let blank = self.test.leniency.ignore_blank_space
            && self.matcher.due[answer.clone()].trim().is_empty();
        (blank.then_some(start).into_iter().chain(tried))
            .filter(|&end| self.fits(answer, start..end))
            .collect()
    }

    /// A free prompt must not take the `1` of `13`, where `3` is expected.
    fn splits_a_word(&self, answer: &Range<usize>, start: usize) -> bool {
        let (before, after) = self.printout.text.split_at(start);
        let number = before.strip_suffix('.').unwrap_or(before);
        let is_digit = |it: char| it.is_ascii_digit();
        let is_number = after.starts_with(is_digit);
        self.test.leniency.free_prompts
            && !answer.is_empty()
            && !self.printout.before_lines.contains(&start)
            && (is_number
                && (number.ends_with(is_digit) || before.ends_with('-'))
                || before.ends_with(char::is_lowercase)
                    && after.starts_with(char::is_lowercase))
    }

    /// A whole line that came after the typed one is an answer, not a prompt.
    /// A program that shows nothing until its end gives no such sign.
    fn may_be_prompt(&self, turn: usize, part: Range<usize>) -> bool {
        let Printout { text, before_lines } = self.printout;
        let is_mute = before_lines.iter().all(|&it| it == 0);
        let shown = before_lines.get(turn).copied().unwrap_or(text.len());
        let late =
            &text.as_bytes()[shown.clamp(part.start, part.end)..part.end];
        let allowed = usize::from(is_mute && self.prompts_in_lines(turn));
        late.iter().filter(|&&it| it == b'\n').count() <= allowed
    }

    fn prompts_in_lines(&self, turn: usize) -> bool {
        self.matcher.due[self.turns[turn].prompt.clone()].ends_with('\n')
    }

    fn mismatch(&self, turn: usize, places: &[usize]) -> Mismatch {
        let (Printout { text, before_lines }, is_free) =
            (self.printout, self.test.leniency.free_prompts);
        let Turn { answer, prompt } = &self.turns[turn];
        let due =
            if is_free { answer.clone() } else { answer.start..prompt.end };
        let due = self.matcher.due[due].to_owned();
        // After a free prompt, the answer is where the text is most like it.
        let typed = turn.checked_sub(1).and_then(|at| before_lines.get(at));
        let fit = |&&at: &&usize| {
            let is_word_start =
                at == 0 || text[..at].ends_with(char::is_whitespace);
            (
                common_prefix(&due, &text[at..]),
                at < text.len() && is_word_start && Some(&at) >= typed,
                at,
            )
        };
        let start = places.iter().max_by_key(fit).filter(|_| is_free);
        let rest = &text[start.or(places.iter().min()).copied().unwrap_or(0)..];
        let given = match turn == self.test.last_turn() {
            true => rest.to_owned(),
            false => {
                let lines = rest.split_inclusive('\n');
                lines.take(due.split_inclusive('\n').count()).collect()
            }
        };
        Mismatch { turn, due, given }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Leniency;
    use super::*;

    /// `|` marks where a line was typed.
    fn fits(body: &str, leniency: &Leniency, printed: &str) -> bool {
        let file = format!("# gridjudge transcript, format 2\n{body}");
        let test = Transcript::parse(file.as_bytes()).unwrap();
        let marks = printed.match_indices('|').enumerate();
        let before_lines: Vec<_> = marks.map(|(n, it)| it.0 - n).collect();
        let text = &printed.replace('|', "");
        let printout = Printout { text, before_lines: &before_lines };
        test.with_leniency(leniency.clone()).mismatch(&printout).is_none()
    }

    #[test]
    fn a_free_prompt_is_any_text_but_hides_no_wrong_answer() {
        let free = Leniency { free_prompts: true, ..Leniency::default() };
        let test = "First: <<1>>\nSecond: <<2>>\n3\n";
        for (printed, is_right) in [
            ("A? |B? |3\n", true),
            ("||3\n", true),
            ("Hello!\nGive a\n|Give b\n|3\n", true),
            ("||Number 1: Number 2: 3\n", true),
            ("Number 1|Number 2|3\n", true),
            ("A? |B? |13\n", false),
            ("||A? B? -3\n", false),
            ("||A? B? 0.3\n", false),
            ("A? |B? |4\n3\n", false),
            ("A? |B? |3\nBye\n", false),
            ("A? |B? |", false),
        ] {
            assert_eq!(fits(test, &free, printed), is_right, "{printed}");
        }
    }

    #[test]
    fn lines_in_any_order_stay_in_their_turn() {
        let any = Leniency { any_order: true, ..Leniency::default() };
        let test = "> <<list>>\na\nb\n> <<more>>\nc\nd\n";
        assert!(fits(test, &any, "||> b\na\n> d\nc\n"));
        assert!(!fits(test, &any, "||> b\nc\n> d\na\n"));
        assert!(!fits(test, &any, "||? b\na\n? d\nc\n"));
    }
}
