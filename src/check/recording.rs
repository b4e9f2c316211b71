//! What a program has printed in one run, and how it stopped.

use std::time::Duration;

use crate::dialogue::transcript::Transcript;
use crate::process::{
    Heard, Limit, MachineFault, Output, ProcessError, Session, Stop, Until,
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
    pub fn conform(&mut self, text: &mut Vec<u8>, test: &Transcript) {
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
    pub fn add(&mut self, heard: Heard, test: &Transcript) -> bool {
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
pub fn append_text(text: &mut Vec<u8>, more: &[u8]) -> bool {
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
