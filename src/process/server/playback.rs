//! A test that a server has run, made to look like a running program. So the
//! same code listens to both, and judges both alike.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::TURN;
use crate::process::{Certainty, Child, Exit, Output, Usage};

pub struct Playback {
    /// Those that have not been typed yet.
    pieces: VecDeque<String>,
    /// What was printed before each read, and after the last.
    printed: VecDeque<Vec<u8>>,
    /// How many of those it has got far enough to print.
    reached: usize,
    stderr: Vec<u8>,
    /// `None` if it was stopped when it read past the last piece.
    exit: Option<Exit>,
    is_closed: bool,
    /// Whether it has been asked for what the server did not try.
    lacks_answer: Cell<bool>,
}

impl Playback {
    pub fn new(pieces: Vec<String>, output: Output, exit: Exit) -> Playback {
        let (mut printed, mut start) = (VecDeque::new(), 0);
        for at in memchr::memmem::find_iter(&output.stdout, TURN) {
            printed.push_back(output.stdout[start..at].to_vec());
            start = at + TURN.len();
        }
        let has_ended = printed.len() <= pieces.len();
        printed.push_back(output.stdout[start..].to_vec());
        Playback {
            pieces: pieces.into(),
            printed,
            reached: 1,
            stderr: output.stderr,
            exit: has_ended.then_some(exit),
            is_closed: false,
            lacks_answer: Cell::new(false),
        }
    }

    fn take(&mut self, piece: &[u8]) {
        match self.pieces.pop_front_if(|next| next.as_bytes() == piece) {
            Some(_) => self.reached += 1,
            None => self.lacks_answer.set(true),
        }
    }
}

impl Child for Playback {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !bytes.is_empty() {
            self.take(bytes);
        }
        Ok(())
    }

    fn close_input(&mut self) {
        self.is_closed = true;
        self.take(b"");
    }

    fn listen(
        &mut self,
        _: Duration,
        output: &mut Output,
    ) -> io::Result<Option<Exit>> {
        let reached = std::mem::take(&mut self.reached).min(self.printed.len());
        for text in self.printed.drain(..reached) {
            output.stdout.extend(text);
        }
        let exit = self.exit.filter(|_| self.printed.is_empty());
        if self.lacks_answer.get() || self.is_closed && exit.is_none() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        if exit.is_some() {
            output.stderr.append(&mut self.stderr);
        }
        Ok(exit)
    }

    fn is_plainly_reading(&mut self) -> bool {
        true
    }

    fn usage(&mut self) -> Usage {
        Usage::of_reader(Certainty::Certain)
    }

    fn holds(&self, _: &[u8]) -> bool {
        self.lacks_answer.set(true);
        false
    }
}
