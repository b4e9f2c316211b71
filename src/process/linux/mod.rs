//! Runs a program on Linux, where `/proc` shows what it is waiting for.

#![allow(unsafe_code)]

mod blocked;
mod family;
mod memory;
mod sandbox;
mod spawn;
mod streams;
pub mod ulimits;
mod watch;

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    DumpableBehavior, PidfdFlags, pidfd_open, set_dumpable_behavior,
};

pub use family::{end_all, wait_for_starts};
pub use sandbox::layers;
pub use spawn::can_fix_addresses;
pub use ulimits::prepare_harness;
pub use watch::can_watch;

use super::{Child, DiskUse, Exit, Launch, Limit, Output, Supervised, Usage};
use family::Leader;
use sandbox::{Sandbox, Supervisor};
use streams::Streams;
use watch::Watch;

pub struct LinuxChild {
    leader: Leader,
    /// Becomes readable when the program ends. Old kernels have none, and
    /// there the end is noticed at the next look.
    end: Option<OwnedFd>,
    streams: Streams,
    watch: Watch,
    supervisor: Option<Supervisor>,
    /// In the sandbox: its folder, and how much that may hold.
    quota: Option<(PathBuf, DiskUse)>,
    /// Outlasts the supervisor.
    supervised: Supervised,
}

impl LinuxChild {
    pub fn spawn(launch: &Launch) -> io::Result<LinuxChild> {
        be_patient();
        let confinement = launch.confinement.as_ref();
        let sandbox = confinement
            .map(|it| Sandbox::prepare(it, &launch.folder))
            .transpose()?;
        let (streams, theirs) = Streams::open(launch.screen)?;
        let (leader, listener) = family::quietly(|| {
            let spawned = spawn::spawn(launch, &theirs, sandbox.as_ref());
            spawned.map(|(pid, listener)| (Leader::register(pid), listener))
        })
        .map_err(|failure| failure.error)?;
        let pid = leader.pid();
        Ok(LinuxChild {
            leader,
            end: pidfd_open(pid, PidfdFlags::empty()).ok(),
            watch: Watch::new(pid, streams.input_inode()?),
            streams,
            supervised: Supervised {
                has_sent_no_signal: listener.is_some(),
                was_allowed_every_start: listener.is_some(),
            },
            supervisor: listener
                .map(|it| Supervisor::new(it, pid, launch.folder.clone())),
            quota: confinement.map(|it| (launch.folder.clone(), it.disk)),
        })
    }

    /// Waits for output, errors, the end, or a call to supervise, and says
    /// what there is of each.
    fn wait(&self, longest_wait: Duration) -> io::Result<[PollFlags; 4]> {
        let Streams { stdout, stderr, .. } = &self.streams;
        let listener = self.supervisor.as_ref().map(|it| &it.listener);
        let sources =
            [stdout.as_ref(), stderr.as_ref(), self.end.as_ref(), listener];
        let open = sources.into_iter().flatten();
        let mut fds: Vec<_> =
            open.map(|it| PollFd::new(it, PollFlags::IN)).collect();
        let timeout =
            Timespec::try_from(longest_wait).map_err(io::Error::other)?;
        match poll(&mut fds, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = fds.iter().map(PollFd::revents);
        Ok(sources.map(|source| {
            source.and_then(|_| events.next()).unwrap_or(PollFlags::empty())
        }))
    }
}

/// Stops this thread from taking the processor away from its program at each
/// line that the program prints; it reads a whole answer at once instead.
fn be_patient() {
    // SAFETY: all zeros is a valid `sched_param`, and the one that this policy
    // takes. Both calls concern only the calling thread.
    unsafe {
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
        }
    }
}

/// The kernel then keeps this process's memory and open files from the programs
/// that it starts, though they are the same user's.
pub fn become_nobody() -> bool {
    const NOBODY: u32 = 65534;
    // SAFETY: these take numbers, and an empty list. libc applies each to every
    // thread.
    unsafe {
        libc::geteuid() == 0
            && libc::setgroups(0, std::ptr::null()) == 0
            && libc::setresgid(NOBODY, NOBODY, NOBODY) == 0
            && libc::setresuid(NOBODY, NOBODY, NOBODY) == 0
            && become_private()
    }
}

pub fn become_private() -> bool {
    set_dumpable_behavior(DumpableBehavior::NotDumpable).is_ok()
}

/// Of the disk that the folder is on; 0 if it has room for no more files.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    const FEWEST_FILES: u64 = 100;
    let disk = rustix::fs::statvfs(folder).ok().filter(|it| it.f_blocks > 0)?;
    // Some file systems have no limit on files, and give 0 for it.
    let has_room = disk.f_files == 0 || disk.f_favail >= FEWEST_FILES;
    Some(if has_room { disk.f_bavail.saturating_mul(disk.f_frsize) } else { 0 })
}

fn is_over_quota(folder: &Path, most: DiskUse) -> bool {
    let files = crate::support::scratch::contents(folder).take(most.files + 1);
    let sizes: Vec<u64> =
        files.map(|it| it.metadata().map_or(0, |entry| entry.len())).collect();
    sizes.len() > most.files || sizes.iter().sum::<u64>() >= most.bytes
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
        longest_wait: Duration,
        output: &mut Output,
    ) -> io::Result<Option<Exit>> {
        self.streams.write(&[])?;
        let [stdout, stderr, ended, call] = self.wait(longest_wait)?;
        let [stdout, stderr, ended] =
            [stdout, stderr, ended].map(|it| !it.is_empty());
        match &mut self.supervisor {
            Some(it) if call.contains(PollFlags::IN) => {
                it.answer(|| self.watch.count_threads());
                self.supervised = Supervised {
                    has_sent_no_signal: !it.has_seen_a_signal,
                    was_allowed_every_start: !it.has_refused_a_start,
                };
            }
            // The program is ending, and would wake every wait until it has.
            Some(it) if !call.is_empty() && !it.has_refused_a_start => {
                self.supervisor = None
            }
            _ => {}
        }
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
        let mut usage = self.watch.usage(self.streams.is_input_consumed());
        if self.supervisor.as_ref().is_some_and(|it| it.has_refused_a_start) {
            usage.breach = Some(Limit::Processes);
        } else if self
            .quota
            .as_ref()
            .is_some_and(|(it, most)| is_over_quota(it, *most))
        {
            usage.breach = Some(Limit::Files);
        }
        usage
    }

    fn supervised(&self) -> Supervised {
        self.supervised
    }

    fn holds(&self, text: &[u8]) -> bool {
        memory::holds(self.leader.pid(), text)
    }
}
