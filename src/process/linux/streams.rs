//! The harness's ends of a program's standard input, output and error.

use std::io;
use std::os::fd::OwnedFd;

use rustix::buffer::spare_capacity;
use rustix::fs::{OFlags, fcntl_setfl, fstat};
use rustix::io::{Errno, ioctl_fionread};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::process::Screen;

/// More than a pipe holds, so that one drain empties it.
const MOST_AT_ONCE: usize = 1 << 20;

/// Each stream is `None` once it is closed.
pub struct Streams {
    stdin: Option<OwnedFd>,
    /// Typed, but not yet taken by the pipe.
    unsent: Vec<u8>,
    /// Whether the input ends once that is sent.
    is_closing: bool,
    pub stdout: Option<OwnedFd>,
    pub stderr: Option<OwnedFd>,
}

impl Streams {
    /// Also returns the program's three ends.
    pub fn open(screen: Screen) -> io::Result<(Streams, [OwnedFd; 3])> {
        let pipe = || pipe_with(PipeFlags::CLOEXEC);
        let (their_stdin, stdin) = pipe()?;
        let (stdout, their_stdout) = match screen {
            Screen::Pipe => pipe()?,
            Screen::Terminal => terminal().or_else(|_| pipe())?,
        };
        let (stderr, their_stderr) = pipe()?;
        for ours in [&stdin, &stdout, &stderr] {
            fcntl_setfl(ours, OFlags::NONBLOCK)?;
        }
        let streams = Streams {
            stdin: Some(stdin),
            unsent: Vec::new(),
            is_closing: false,
            stdout: Some(stdout),
            stderr: Some(stderr),
        };
        Ok((streams, [their_stdin, their_stdout, their_stderr]))
    }

    /// Identifies the input pipe among a process's open files.
    pub fn input_inode(&self) -> io::Result<u64> {
        Ok(fstat(self.stdin.as_ref().ok_or(Errno::BADF)?)?.st_ino)
    }

    pub fn is_input_consumed(&self) -> bool {
        let is_empty = |stdin| ioctl_fionread(stdin) == Ok(0);
        self.unsent.is_empty() && self.stdin.as_ref().is_some_and(is_empty)
    }

    /// Sends what the pipe has room for, and keeps the rest for next time.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unsent.extend(bytes);
        let Some(stdin) =
            self.stdin.as_ref().filter(|_| !self.unsent.is_empty())
        else {
            return Ok(());
        };
        match rustix::io::write(stdin, &self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(Errno::PIPE) => self.stdin = None,
            Err(error) => return Err(error.into()),
        }
        if self.is_closing {
            self.close_input();
        }
        Ok(())
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.stdin.take_if(|_| self.unsent.is_empty());
    }
}

/// Appends all that is waiting in the stream.
pub fn drain(stream: &mut Option<OwnedFd>, to: &mut Vec<u8>) -> io::Result<()> {
    let most = to.len() + MOST_AT_ONCE;
    while let Some(fd) = stream.as_ref().filter(|_| to.len() < most) {
        to.reserve(1024);
        match rustix::io::read(fd, spare_capacity(to)) {
            // A terminal reports its other end's closing as an I/O error.
            Ok(0) | Err(Errno::IO) => *stream = None,
            Ok(_) | Err(Errno::INTR) => {}
            Err(Errno::AGAIN) => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// A pseudo-terminal that passes bytes on unchanged.
fn terminal() -> rustix::io::Result<(OwnedFd, OwnedFd)> {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let ours = openpt(flags)?;
    unlockpt(&ours)?;
    let theirs = ioctl_tiocgptpeer(&ours, flags)?;
    let mut settings = tcgetattr(&theirs)?;
    settings.make_raw();
    tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}
