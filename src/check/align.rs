//! Decides which text answers which line.
//!
//! Usually that is what came before the next line was typed. A program that
//! does not flush shows its text late, and then it is cut up afresh.

use super::recording::{Buffer, Recording};
use crate::dialogue::transcript::Transcript;
use crate::process::{Exit, Stop};

pub struct Aligned {
    /// One for each recorded turn. `None` is text lost in a buffer.
    pub answers: Vec<Option<Vec<u8>>>,
    /// What it printed after the test was over, in answer to keys.
    pub afterwards: Vec<u8>,
}

pub fn align(test: &Transcript, recording: &Recording) -> Aligned {
    let due: Vec<&[u8]> = test.printed().iter().map(String::as_bytes).collect();
    let heard: Vec<&[u8]> =
        recording.turns.iter().map(|it| &it.stdout[..]).collect();
    let mut answers: Vec<_> =
        heard.iter().map(|it| Some(it.to_vec())).collect();
    let after_test = recording.after_test.as_ref();
    let mut afterwards =
        after_test.map(|it| it.stdout.clone()).unwrap_or_default();

    let is_short = |&turn: &usize| {
        let is_on_stderr = |rest: &[u8]| {
            let (stderr, rest) =
                (&recording.turns[turn].stderr, rest.trim_ascii());
            !rest.is_empty() && stderr.trim_ascii_end().ends_with(rest)
        };
        let rest = due[turn].strip_prefix(heard[turn]);
        rest.is_some_and(|rest| !rest.is_empty() && !is_on_stderr(rest))
    };
    let was_buffered = was_buffered(recording);
    let Some(lag) = (0..heard.len() - 1).find(is_short) else {
        if let Some(Some(last)) = answers.last_mut().filter(|_| was_buffered) {
            last.append(&mut afterwards);
        }
        return Aligned { answers, afterwards };
    };
    let mut text = heard[lag..].concat();
    // A program that shows each line in time, but its last only after a key,
    // is waiting for input. One that holds lines back has just not flushed.
    let takes_later_text = was_buffered || holds_back_lines(test, recording);
    if takes_later_text {
        text.extend(&afterwards);
    }
    let caught_up = text.starts_with(&due[lag..=lag + 1].concat());
    let is_mute =
        heard[..test.last_turn().min(2)].iter().all(|it| it.is_empty());
    if caught_up || is_mute {
        let is_flushed = matches!(recording.stop, Stop::Ended(Exit::Status(_)));
        answers.truncate(lag);
        answers.extend(cut(&text, &due[lag..heard.len()], &due, is_flushed));
        if let Some(Some(last)) =
            answers.last_mut().filter(|_| recording.has_held_back_last_answer)
        {
            last.truncate(last.len().saturating_sub(afterwards.len()));
        }
        if takes_later_text {
            afterwards.clear();
        }
    }
    Aligned { answers, afterwards }
}

/// Whether the last answer counts only because the program never flushes, and
/// so may have printed it before the key that was typed after the test.
pub fn trusts_text_after_key(test: &Transcript, recording: &Recording) -> bool {
    recording.after_test.as_ref().is_some_and(|it| !it.stdout.is_empty())
        && !was_buffered(recording)
        && holds_back_lines(test, recording)
}

/// Whether the program printed its last answer only after that key, going by
/// the same test run into a pipe and at a terminal.
pub fn needed_the_key(
    test: &Transcript,
    piped: &Recording,
    at_terminal: &Recording,
) -> bool {
    let due = test.printed().concat();
    let owed =
        due.as_bytes().get(at_terminal.printed_length()..).unwrap_or_default();
    let is_missing = !owed.trim_ascii().is_empty()
        && at_terminal.after_test.is_some()
        && !was_buffered(at_terminal);
    // A terminal shows a line when it ends, so only a whole line can be late.
    let has_late_line = owed.contains(&b'\n')
        && at_terminal
            .after_test
            .as_ref()
            .is_some_and(|after_test| after_test.has_line_end);
    is_missing
        && match piped.after_test.as_ref().map(|after_test| after_test.buffer) {
            Some(Buffer::AllButLastAnswer) => true,
            Some(Buffer::AllWords) => false,
            _ => has_late_line && !holds_back_lines(test, at_terminal),
        }
}

fn was_buffered(recording: &Recording) -> bool {
    recording.after_test.as_ref().is_some_and(|it| it.buffer == Buffer::All)
}

/// Whether a whole line was still missing when an earlier line was typed.
fn holds_back_lines(test: &Transcript, recording: &Recording) -> bool {
    let lines = |text: &[u8]| text.iter().filter(|&&it| it == b'\n').count();
    let (mut owed, mut given) = (0, 0);
    (0..recording.turns.len() - 1).any(|turn| {
        owed += lines(test.printed()[turn].as_bytes());
        given += lines(&recording.turns[turn].stdout);
        given < owed
    })
}

/// Cuts the text into one answer for each turn. The last takes the rest.
fn cut(
    mut text: &[u8],
    turns: &[&[u8]],
    whole_test: &[&[u8]],
    is_flushed: bool,
) -> Vec<Option<Vec<u8>>> {
    let mut answers = Vec::new();
    for (index, due) in turns.iter().enumerate() {
        let is_last = index + 1 == turns.len();
        if !is_flushed && text.len() < due.len() && due.starts_with(text) {
            answers.resize(turns.len() - 1, None);
            answers.push(Some(if is_last {
                text.to_vec()
            } else {
                Vec::new()
            }));
            break;
        }
        let length = match text.starts_with(due) {
            _ if is_last => text.len(),
            true => due.len(),
            // With no prompts, only the number of lines marks an answer's end.
            false if whole_test[0].is_empty() => through_lines(text, due),
            false => through_same_words(text, due, turns[index + 1])
                .or_else(|| through_likeness(text, due))
                .or_else(|| through_prompt(text, whole_test))
                .unwrap_or(text.len()),
        };
        answers.push(Some(text[..length].to_vec()));
        text = &text[length..];
    }
    answers
}

/// The length of an answer that differs only in blank space. What follows it
/// is its own, but for as much as the next answer starts with.
fn through_same_words(text: &[u8], due: &[u8], next: &[u8]) -> Option<usize> {
    let blanks = |it: &[u8]| it.len() - it.trim_ascii_start().len();
    let mut end = 0;
    for byte in due.iter().filter(|byte| !byte.is_ascii_whitespace()) {
        end += blanks(&text[end..]) + 1;
        text.get(end - 1).filter(|it| *it == byte)?;
    }
    (end > 0).then(|| end + blanks(&text[end..]).saturating_sub(blanks(next)))
}

/// The length of as many lines of the text as are due.
fn through_lines(text: &[u8], due: &[u8]) -> usize {
    let is_end = |byte: &u8| *byte == b'\n';
    text.split_inclusive(is_end)
        .take(due.split_inclusive(is_end).count())
        .map(<[u8]>::len)
        .sum()
}

/// The length of the text up to the end of the first of the test's prompts.
fn through_prompt(text: &[u8], test: &[&[u8]]) -> Option<usize> {
    let mut prompts: Vec<&[u8]> = test[..test.len() - 1]
        .iter()
        .filter_map(|turn| turn.split_inclusive(|&it| it == b'\n').next_back())
        .collect();
    prompts.sort_unstable();
    prompts.dedup();
    (1..=text.len())
        .find(|&end| prompts.iter().any(|it| text[..end].ends_with(it)))
}

/// The length of an answer that ends about where, and about as, the right one
/// does. This finds the end of a prompt that is misspelt.
fn through_likeness(text: &[u8], due: &[u8]) -> Option<usize> {
    const TAIL: usize = 24;
    const LEEWAY: usize = 12;
    let tail = |text: &[u8]| {
        text[text.len().saturating_sub(TAIL)..].to_ascii_lowercase()
    };
    let due_tail = tail(due);
    let distance = |end: usize| {
        // On macOS, inferring these types recurses without end in objc2's.
        strsim::generic_levenshtein::<Vec<u8>, Vec<u8>, _, _>(
            &tail(&text[..end]),
            &due_tail,
        )
    };
    // At the same distance, the shorter leaves the next answer whole.
    let ends =
        due.len().saturating_sub(LEEWAY)..=text.len().min(due.len() + LEEWAY);
    let (distance, end) = ends.map(|end| (distance(end), end)).min()?;
    (distance <= due_tail.len() / 4).then_some(end)
}
