//! Types one test into a program, and records what comes back.

use std::time::Duration;

use super::diagnose::Diagnoser;
use super::whole_run;
use crate::check::error::Result;
use crate::dialogue::transcript::Transcript;
use crate::process::program::Program;
use crate::process::{
    Exit, Heard, Limit, MachineFault, Output, ProcessError, Screen, Session,
    Stop, Until,
};
use crate::support::text::common_prefix;

/// How long a program may run on after its input is closed. Most never end.
pub const AFTER_CLOSING: Duration = Duration::from_millis(200);
/// Typed at a program that does not end: a key for `cin.get()`, then words
/// for `cin >> key`. A test that is still going on answers the words.
pub const KEYS: [&str; 2] = ["", "0 0 0"];

#[derive(Clone)]
pub struct Recording {
    /// What came before each line was typed, with CRLF as LF.
    pub turns: Vec<Output>,
    /// How the last of those turns ended.
    pub stop: Stop,
    pub after_test: Option<AfterTest>,
    /// Each file that the test expects, if it was written.
    pub files: Vec<Option<Vec<u8>>>,
    pub uses_crlf: bool,
    pub unseen_blanks: UnseenBlanks,
    /// The blank space that was added to its text, and may yet come from it.
    pub padding: String,
    /// Whether it is known to have printed its last answer only after a key.
    pub has_held_back_last_answer: bool,
    /// What may be to blame instead of the program, if the test has failed.
    pub machine_fault: Option<MachineFault>,
    /// Its processor time and time asleep, in all.
    pub spent: Duration,
}

/// What was forgiven of the blank space that cannot be seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnseenBlanks {
    AsDue,
    Differ,
    /// They came late, in one text with an answer, and so may be the answer's.
    MayBeSeen,
}

/// What a program did after the test, if it was still waiting for input.
#[derive(Clone)]
pub struct AfterTest {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// `None` once its input was closed: what follows that is never judged.
    pub stop: Option<Stop>,
    pub buffer: Buffer,
    /// Whether the program itself ended a line, whatever the test forgives.
    pub has_line_end: bool,
}

/// How much of the text that a program still owed was in its memory, before
/// any key was typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffer {
    All,
    /// All but blank space at its end.
    AllWords,
    AllButLastAnswer,
    /// It owed nothing, or keeps its text in some other form.
    Unknown,
}

impl Buffer {
    fn of(session: &Session, owed: &[u8], test: &Transcript) -> Buffer {
        let earlier =
            &owed[..owed.len().saturating_sub(test.last_printed().len())];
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
}

/// Plays until the test or the program ends, or until a wrong answer leaves no
/// sense in going on.
pub fn replay(
    program: &Program,
    diagnoser: Diagnoser,
    screen: Screen,
) -> Result<Recording> {
    let Diagnoser { test, limits, .. } = diagnoser;
    let expected = files_to_read(diagnoser);
    let has_files = !expected.is_empty() || !test.setup.files.is_empty();
    let mut program = program.with_stack(diagnoser.stack);
    if has_files {
        program = program.moved_to_own_folder();
    }
    let run = program.prepare_for(&test.setup, screen, limits.time)?;
    let mut session = Session::start(&run.launch, limits)?;
    let mut recording = converse(&mut session, diagnoser)?;
    recording.spent = session.spent();
    recording.machine_fault = session.machine_fault();
    drop(session);
    let read = |(name, most)| run.read(name, most);
    Ok(Recording {
        files: expected.into_iter().map(read).collect(),
        ..recording
    })
}

/// Those that the test expects, each with the most bytes that are of interest.
pub fn files_to_read(diagnoser: Diagnoser<'_>) -> Vec<(&str, usize)> {
    let Diagnoser { test, limits, .. } = diagnoser;
    let most = |due: &Transcript| 2 * due.last_printed().len() + limits.output;
    test.files_written().map(|(name, due)| (name, most(due))).collect()
}

pub fn converse(
    session: &mut Session,
    diagnoser: Diagnoser,
) -> Result<Recording, ProcessError> {
    match diagnoser.judges_whole_run() {
        true => whole_run::play(session, diagnoser.test),
        false => play(session, diagnoser.test, &|turn, output| {
            diagnoser.is_in_step(turn, output)
        }),
    }
}

fn play(
    session: &mut Session,
    test: &Transcript,
    is_in_step: &dyn Fn(usize, &Output) -> bool,
) -> Result<Recording, ProcessError> {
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

        if !recording.add(heard, test) {
            return Ok(recording);
        }

        let output = &recording.turns[turn];
        if output.stdout != due {
            has_lagged |= due.starts_with(&output.stdout);
            if !has_lagged && !is_in_step(turn, output) {
                return Ok(recording);
            }
        }
    }
    let due: usize = test.printed().iter().map(String::len).sum();
    let is_short =
        |recording: &Recording| has_lagged && recording.printed_length() < due;
    if is_short(&recording)
        && !recording.add(session.listen(Until::SurelyReading)?, test)
    {
        return Ok(recording);
    }
    let whole = test.printed().concat();
    let owed = whole.as_bytes().get(recording.printed_length()..);
    let owed = owed.filter(|_| is_short(&recording));
    let buffer =
        owed.map_or(Buffer::Unknown, |it| Buffer::of(session, it, test));
    let mut after_test = after_test(session, owed.is_some(), buffer)?;
    after_test.has_line_end = after_test.stdout.contains(&b'\n');
    if owed.is_some() {
        recording.conform(&mut after_test.stdout, test);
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
        recording.add(session.listen(Until::End)?, test);
    }
    let last = &mut recording.turns[test.last_turn()].stdout;
    last.truncate(owed);
    last.extend(test.last_printed().bytes());
    recording.stop = Stop::Ended(Exit::SUCCESS);
    Ok(recording)
}

/// Gets a program to end: with keys, or if it still owes text, by closing
/// its input, since ending is what flushes it.
pub fn after_test(
    session: &mut Session,
    owes_text: bool,
    buffer: Buffer,
) -> Result<AfterTest, ProcessError> {
    let mut after_test = AfterTest {
        stdout: Vec::new(),
        stderr: Vec::new(),
        stop: None,
        buffer,
        has_line_end: false,
    };
    for key in &KEYS[..if owes_text { 1 } else { KEYS.len() }] {
        session.type_line(key)?;
        let heard = session.listen(Until::NextLine { is_whole: &|_| false })?;
        append_text(&mut after_test.stdout, &heard.output.stdout);
        after_test.stderr = heard.output.stderr;
        after_test.stop = Some(heard.stop);
        if !matches!(heard.stop, Stop::Waiting(_)) {
            return Ok(after_test);
        }
    }
    if owes_text {
        session.close_input();
        session.limits.time = AFTER_CLOSING;
        let heard = session.listen(Until::End)?;
        append_text(&mut after_test.stdout, &heard.output.stdout);
        after_test.stop = None;
    }
    Ok(after_test)
}

impl Default for Recording {
    fn default() -> Recording {
        Recording {
            turns: Vec::new(),
            stop: Stop::Waiting(crate::process::Certainty::Unknown),
            after_test: None,
            files: Vec::new(),
            uses_crlf: false,
            unseen_blanks: UnseenBlanks::AsDue,
            padding: String::new(),
            has_held_back_last_answer: false,
            machine_fault: None,
            spent: Duration::ZERO,
        }
    }
}

impl Recording {
    /// How the run stopped, after any keys.
    pub fn last_stop(&self) -> Stop {
        self.after_test.as_ref().and_then(|it| it.stop).unwrap_or(self.stop)
    }

    /// Whether it was stopped at a limit that is slow to reach.
    pub fn was_costly(&self) -> bool {
        matches!(self.last_stop(), Stop::Exceeded(it) if it != Limit::Output)
    }

    pub fn printed_length(&self) -> usize {
        self.turns.iter().map(|turn| turn.stdout.len()).sum()
    }

    pub fn stderr(&self) -> Vec<u8> {
        self.turns.iter().flat_map(|turn| &turn.stderr).copied().collect()
    }

    /// Adds a turn as it came, and says whether the program waits for input.
    pub fn add_turn(&mut self, heard: Heard) -> bool {
        self.turns.push(Output::default());
        self.add(heard, &Transcript::default())
    }

    /// Takes out of new text the differences that the test allows.
    fn conform(&mut self, text: &mut Vec<u8>, test: &Transcript) {
        let forgives_blanks = test.leniency().ignore_unseen_blanks;
        let given = str::from_utf8(text).ok();
        let Some(mut given) =
            given.filter(|_| forgives_blanks || !test.is_exact())
        else {
            return;
        };
        if !given.is_empty() {
            given = &given
                [common_prefix(&std::mem::take(&mut self.padding), given)..];
        }
        let before: Vec<u8> =
            self.turns.iter().flat_map(|it| &it.stdout).copied().collect();
        let turn = self.turns.len() - 1;
        let conformed = test.conform(&before, turn, given);
        if forgives_blanks && conformed != given {
            let exact =
                test.with_exact_blank_space().conform(&before, turn, given);
            let is_late = before.len() < test.printed()[..turn].concat().len();
            self.note_blanks(&exact, &conformed, is_late);
        }
        *text = conformed.into();
    }

    /// Given a text as it would be without them forgiven, and as it is.
    fn note_blanks(&mut self, exact: &str, forgiven: &str, is_late: bool) {
        let found = match exact.trim_end() == forgiven.trim_end() {
            _ if exact == forgiven => return,
            false if is_late => UnseenBlanks::MayBeSeen,
            _ => UnseenBlanks::Differ,
        };
        self.unseen_blanks = self.unseen_blanks.max(found);
        let [own, due] = [exact, forgiven].map(|it| &it[it.trim_end().len()..]);
        self.padding += due.strip_prefix(own).unwrap_or_default();
    }

    /// Adds to the last turn, and says whether the program waits for input.
    fn add(&mut self, heard: Heard, test: &Transcript) -> bool {
        let Output { stdout, stderr } = heard.output;
        if let [.., earlier, last] = &mut self.turns[..]
            && last.stdout.is_empty()
            && stdout.starts_with(b"\n")
        {
            // A full buffer was flushed between a CR and its LF.
            earlier.stdout.pop_if(|byte| *byte == b'\r');
        }
        let mut text = Vec::new();
        self.uses_crlf |= append_text(&mut text, &stdout);
        self.conform(&mut text, test);
        if let Some(last) = self.turns.last_mut() {
            last.stdout.extend(text);
            last.stderr.extend(stderr);
        }
        self.stop = heard.stop;
        matches!(heard.stop, Stop::Waiting(_))
    }
}

/// Appends with CRLF as LF, and says if there was any.
fn append_text(text: &mut Vec<u8>, more: &[u8]) -> bool {
    let mut has_crlf = false;
    for line in more.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(bare) => {
                text.extend([bare, b"\n"].concat());
                has_crlf = true;
            }
            None => text.extend(line),
        }
    }
    has_crlf
}

fn is_same_text(printed: &[u8], due: &[u8]) -> bool {
    printed == due || {
        let mut text = Vec::new();
        printed.len() > due.len()
            && append_text(&mut text, printed)
            && text == due
    }
}
