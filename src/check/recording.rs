//! What a program has printed in one run, and how it stopped.

use std::time::Duration;

use crate::dialogue::transcript::UnseenBlanks;
use crate::process::{
    Certainty, Heard, Limit, MachineFault, Output, ProcessError, Session, Stop,
    Until,
};

/// How long a program may run on after its input is closed. Most never end.
pub const AFTER_CLOSING: Duration = Duration::from_millis(200);
/// Typed at a program that does not end: a key for `cin.get()`, then words
/// for `cin >> key`. A test that is still going on answers the words.
pub const KEYS: [&str; 2] = ["", "0 0 0"];

/// Listens until it reads, with no answer that would cut the wait short.
pub const NEXT_READ: Until = Until::NextLine { is_whole: &|_| false };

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
    /// Whether it is known to have printed its last answer only after a key.
    pub has_held_back_last_answer: bool,
    /// What may be to blame instead of the program, if the test has failed.
    pub machine_fault: Option<MachineFault>,
    /// Its processor time and time asleep, in all.
    pub spent: Duration,
}

/// What a program did after the test, if it was still waiting for input.
#[derive(Clone, Default)]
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
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Buffer {
    All,
    /// All but blank space at its end.
    AllWords,
    AllButLastAnswer,
    /// It owed nothing, or keeps its text in some other form.
    #[default]
    Unknown,
}

/// Gets a program to end: with keys, or if it still owes text, by closing
/// its input, since ending is what flushes it.
pub fn after_test(
    session: &mut Session,
    owes_text: bool,
) -> Result<AfterTest, ProcessError> {
    let mut after_test = AfterTest::default();
    for key in &KEYS[..if owes_text { 1 } else { KEYS.len() }] {
        session.type_line(key)?;
        let heard = session.listen(NEXT_READ)?;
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
            stop: Stop::Waiting(Certainty::Unknown),
            after_test: None,
            files: Vec::new(),
            uses_crlf: false,
            unseen_blanks: UnseenBlanks::default(),
            has_held_back_last_answer: false,
            machine_fault: None,
            spent: Duration::ZERO,
        }
    }
}

impl Recording {
    /// How the run stopped, after any keys.
    pub fn last_stop(&self) -> Stop {
        self.after_test
            .as_ref()
            .and_then(|after| after.stop)
            .unwrap_or(self.stop)
    }

    /// Whether it was stopped at a limit that is slow to reach.
    pub fn was_costly(&self) -> bool {
        matches!(self.last_stop(), Stop::Exceeded(it) if it != Limit::Output)
    }

    pub fn stdout(&self) -> Vec<u8> {
        self.turns.iter().flat_map(|turn| &turn.stdout).copied().collect()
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
        self.add(heard)
    }

    /// The same, to the last turn.
    pub fn add(&mut self, heard: Heard) -> bool {
        let Output { stdout, stderr } = heard.output;
        if let [.., earlier, last] = &mut self.turns[..]
            && last.stdout.is_empty()
            && stdout.starts_with(b"\n")
        {
            // A full buffer was flushed between a CR and its LF.
            earlier.stdout.pop_if(|byte| *byte == b'\r');
        }
        if let Some(last) = self.turns.last_mut() {
            self.uses_crlf |= append_text(&mut last.stdout, &stdout);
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
