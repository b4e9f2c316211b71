//! Runs a program on Linux, where `/proc` shows what it is waiting for.

#![allow(unsafe_code)]

mod blocked;
mod family;
mod spawn;
mod streams;
mod watch;

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{PidfdFlags, pidfd_open};

use super::{Child, Exit, Launch, Output, Usage};
use family::Leader;
pub use family::end_all;
use streams::Streams;
use watch::Watch;
pub use watch::can_watch;

pub struct LinuxChild {
    leader: Leader,
    /// Becomes readable when the program ends. Old kernels have none, and
    /// there the end is noticed at the next look.
    end: Option<OwnedFd>,
    streams: Streams,
    watch: Watch,
}

impl LinuxChild {
    pub fn spawn(launch: &Launch) -> io::Result<LinuxChild> {
        let (streams, theirs) = Streams::open(launch.screen)?;
        let leader = Leader::register(|| spawn::spawn(launch, &theirs))?;
        let end = pidfd_open(leader.pid(), PidfdFlags::empty()).ok();
        let watch = Watch::new(leader.pid(), streams.input_inode()?);
        Ok(LinuxChild { leader, end, streams, watch })
    }

    /// Waits for an event. Says if there is output, errors, and maybe an end.
    fn wait(&self, patience: Duration) -> io::Result<[bool; 3]> {
        let sources = [&self.streams.stdout, &self.streams.stderr, &self.end];
        let open = sources.iter().copied().flatten();
        let mut fds: Vec<_> =
            open.map(|it| PollFd::new(it, PollFlags::IN)).collect();
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut fds, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = fds.iter().map(|it| !it.revents().is_empty());
        Ok(sources.map(|it| it.is_some() && ready.next() == Some(true)))
    }
}

impl Child for LinuxChild {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.streams.write(bytes)
    }

    fn close_input(&mut self) {
        self.streams.close_input();
    }

    fn listen(
        &mut self,
        patience: Duration,
        output: &mut Output,
    ) -> io::Result<Option<Exit>> {
        self.streams.write(&[])?;
        let [stdout, stderr, ended] = self.wait(patience)?;
        let mut exit = None;
        if ended || self.end.is_none() {
            exit = self.leader.reap_if_ended()?;
        }
        if stdout || exit.is_some() {
            streams::drain(&mut self.streams.stdout, &mut output.stdout)?;
        }
        if stderr || exit.is_some() {
            streams::drain(&mut self.streams.stderr, &mut output.stderr)?;
        }
        Ok(exit)
    }

    fn is_plainly_reading(&mut self) -> bool {
        // In this order: a reader seen after the pipe was empty is waiting.
        self.streams.is_input_consumed() && self.watch.leader_is_reading()
    }

    fn usage(&mut self) -> Usage {
        self.watch.usage(self.streams.is_input_consumed())
    }
}
