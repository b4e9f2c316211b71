//! Types a dialogue line by line, for as long as the program follows it.

use super::recording::{
    AFTER_CLOSING, Buffer, Recording, after_test, append_text,
};
use super::run::TestRun;
use crate::dialogue::transcript::Transcript;
use crate::process::{Exit, Heard, Output, ProcessError, Session, Stop, Until};

pub fn run_test(
    session: &mut Session,
    run: TestRun,
) -> Result<Recording, ProcessError> {
    let test = run.test;
    let mut recording = Recording::default();
    // After a short answer, the rest may be in a buffer that was not flushed.
    // Only the end of the test can tell.
    let mut has_lagged = false;
    for (turn, due) in test.printed().iter().map(String::as_bytes).enumerate() {
        if let Some(previous) = turn.checked_sub(1) {
            session.type_line(&test.typed()[previous])?;
        }
        let is_last = turn == test.last_turn();
        if is_last && test.ends_unseen() {
            return close(session, recording, test);
        }
        let is_whole = |stdout: &[u8]| !is_last && is_same_text(stdout, due);
        let heard = session.listen(Until::NextLine { is_whole: &is_whole })?;
        recording.turns.push(Output::default());
        if !add(&mut recording, heard, test) {
            return Ok(recording);
        }

        let output = &recording.turns[turn];
        if output.stdout != due {
            has_lagged |= due.starts_with(&output.stdout);
            if !has_lagged && !run.is_in_step(turn, output) {
                return Ok(recording);
            }
        }
    }
    let due: usize = test.printed().iter().map(String::len).sum();
    let is_short =
        |recording: &Recording| has_lagged && recording.printed_length() < due;
    if is_short(&recording)
        && !add(&mut recording, session.listen(Until::SurelyReading)?, test)
    {
        return Ok(recording);
    }
    let whole = test.printed().concat();
    let owed = whole.as_bytes().get(recording.printed_length()..);
    let owed = owed.filter(|_| is_short(&recording));
    let buffer =
        owed.map_or(Buffer::Unknown, |owed| buffered(session, owed, test));
    let mut after_test = after_test(session, owed.is_some())?;
    after_test.buffer = buffer;
    after_test.has_line_end = after_test.stdout.contains(&b'\n');
    if owed.is_some() {
        conform(&mut recording, &mut after_test.stdout, test);
    }
    recording.after_test = Some(after_test);
    Ok(recording)
}

/// Takes only the text that is still owed from a buffer. Whatever else a
/// program does at the end of such a test is not judged.
fn close(
    session: &mut Session,
    mut recording: Recording,
    test: &Transcript,
) -> Result<Recording, ProcessError> {
    let (due, given) = (test.printed().concat(), recording.printed_length());
    let owed = (due.len() - test.last_printed().len()).saturating_sub(given);
    recording.turns.push(Output::default());
    if owed > 0 {
        session.limits.time = AFTER_CLOSING;
        add(&mut recording, session.listen(Until::End)?, test);
    }
    let last = &mut recording.turns[test.last_turn()].stdout;
    last.truncate(owed);
    last.extend(test.last_printed().bytes());
    recording.stop = Stop::Ended(Exit::SUCCESS);
    Ok(recording)
}

/// Adds to the last turn, and says whether the program waits for input.
fn add(recording: &mut Recording, heard: Heard, test: &Transcript) -> bool {
    let turn = recording.turns.len() - 1;
    let known = recording.turns[turn].stdout.len();
    let is_waiting = recording.add(heard);
    let mut text = recording.turns[turn].stdout.split_off(known);
    conform(recording, &mut text, test);
    recording.turns[turn].stdout.append(&mut text);
    is_waiting
}

/// Takes out of new text the differences that the test allows.
fn conform(recording: &mut Recording, text: &mut Vec<u8>, test: &Transcript) {
    if (test.leniency().ignore_unseen_blanks || !test.is_exact())
        && let Ok(given) = str::from_utf8(text)
    {
        let (turn, before) = (recording.turns.len() - 1, recording.stdout());
        *text =
            recording.unseen_blanks.conform(test, turn, &before, given).into();
    }
}

fn buffered(session: &Session, owed: &[u8], test: &Transcript) -> Buffer {
    let earlier = &owed[..owed.len().saturating_sub(test.last_printed().len())];
    let may_end_short =
        test.leniency().ignore_unseen_blanks && !earlier.is_empty();
    if session.has_buffered(owed)
        || may_end_short && session.has_buffered(owed.trim_ascii_end())
    {
        Buffer::All
    } else if earlier.contains(&b'\n')
        && session.has_buffered(owed.trim_ascii_end())
    {
        Buffer::AllWords
    } else if test.is_exact()
        && earlier.contains(&b'\n')
        && session.has_buffered(earlier)
    {
        Buffer::AllButLastAnswer
    } else {
        Buffer::Unknown
    }
}

fn is_same_text(printed: &[u8], due: &[u8]) -> bool {
    printed == due || {
        let mut text = Vec::new();
        printed.len() > due.len()
            && append_text(&mut text, printed)
            && text == due
    }
}
