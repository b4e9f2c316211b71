//! Ends programs and all that they started, and nothing else.
//!
//! A running program adopts its own orphans. When it ends they pass to the
//! harness, so a child of the harness that it did not start belongs to a
//! program that is over. Only such children, and the groups of programs that
//! are not yet reaped, are ever signalled; neither id can have been reused.

use std::collections::HashSet;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{LazyLock, Mutex, RwLock};
use std::{fs, io};

use rustix::io::retry_on_intr;
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process,
    kill_process_group, set_child_subreaper, waitid, waitpid,
};

use crate::process::Exit;
use crate::support::lock;

/// Shared while a program is started or reaped, and exclusive while strays
/// are picked, so that a program is never taken for one.
static CHANGING: RwLock<()> = RwLock::new(());
static LEADERS: LazyLock<Mutex<HashSet<Pid>>> = LazyLock::new(Mutex::default);
/// Children that came with the process, as `tee` does in `cmd > >(tee log)`.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    let _ = set_child_subreaper(Some(getpid()));
    adopted()
});

/// A program's first process, which leads its session and process group.
pub struct Leader {
    pid: Pid,
    exit: Option<Exit>,
    _ends_with_harness: Option<[OwnedFd; 2]>,
}

impl Leader {
    /// Must be called within `quietly`, together with the start itself.
    pub fn register(pid: Pid) -> Leader {
        lock(&LEADERS).insert(pid);
        Leader { pid, exit: None, _ends_with_harness: kill_on_close(pid) }
    }

    pub fn pid(&self) -> Pid {
        self.pid
    }

    pub fn reap_if_ended(&mut self) -> io::Result<Option<Exit>> {
        let peek = WaitIdOptions::EXITED
            | WaitIdOptions::NOHANG
            | WaitIdOptions::NOWAIT;
        if self.exit.is_none() && waitid(WaitId::Pid(self.pid), peek)?.is_some()
        {
            self.end()?;
        }
        Ok(self.exit)
    }

    fn end(&mut self) -> io::Result<()> {
        {
            let _changing = CHANGING.read();
            let _ = kill_process_group(self.pid, Signal::KILL);
            self.exit = Some(reap(self.pid)?);
            lock(&LEADERS).remove(&self.pid);
        }
        if !strays().is_empty() {
            let _picking = CHANGING.write();
            end_strays();
        }
        Ok(())
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        if self.exit.is_none() {
            let _ = self.end();
        }
    }
}

/// A pipe whose closing makes the kernel kill the group, as it does even when
/// the harness gets `kill -9`. Closing either end signals the other's owner.
/// The kernel keeps the group itself, so a reused id is never signalled.
fn kill_on_close(group: Pid) -> Option<[OwnedFd; 2]> {
    const F_SETSIG: libc::c_int = 10;
    let ends: [OwnedFd; 2] = pipe_with(PipeFlags::CLOEXEC).ok()?.into();
    for end in ends.each_ref().map(AsRawFd::as_raw_fd) {
        // SAFETY: each call takes a descriptor of ours and a number.
        unsafe {
            libc::fcntl(end, libc::F_SETOWN, -group.as_raw_nonzero().get());
            libc::fcntl(end, F_SETSIG, libc::SIGKILL);
            libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC);
        }
    }
    Some(ends)
}

pub fn wait_for_starts() {
    drop(CHANGING.write());
}

/// Starts a child while no strays are being picked.
pub fn quietly<T>(start: impl FnOnce() -> T) -> T {
    LazyLock::force(&INHERITED);
    let _changing = CHANGING.read();
    start()
}

pub fn end_all() {
    // The lock is never given back: the harness is about to exit.
    std::mem::forget(CHANGING.write());
    let running: Vec<Pid> = lock(&LEADERS).drain().collect();
    for pid in running {
        let _ = kill_process_group(pid, Signal::KILL);
        let _ = reap(pid);
    }
    end_strays();
}

/// Ending a stray makes strays of its children, so this goes on until there
/// are none.
fn end_strays() {
    while let strays @ [_, ..] = &strays()[..] {
        for &pid in strays {
            // A group that bears its id is one that it made.
            let _ = kill_process_group(pid, Signal::KILL);
            let _ = kill_process(pid, Signal::KILL);
        }
        if strays.iter().filter(|&&pid| reap(pid).is_ok()).count() == 0 {
            return;
        }
    }
}

fn strays() -> Vec<Pid> {
    let mut children = adopted();
    children.retain(|pid| {
        // No program can join our session, but orphans of `INHERITED` may be.
        !lock(&LEADERS).contains(pid)
            && !INHERITED.contains(pid)
            && session(*pid) != session(getpid())
    });
    children
}

fn reap(pid: Pid) -> io::Result<Exit> {
    let ended = retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()))?;
    let (_, status) = ended.ok_or(io::ErrorKind::NotFound)?;
    Ok(ExitStatus::from_raw(status.as_raw()).into())
}

/// Orphans are given to a process's first thread.
fn adopted() -> Vec<Pid> {
    children(getpid(), getpid())
}

/// The leader of a process's session. There is none if the process is gone,
/// or if the session began outside this container, where its id reads as 0.
/// rustix's `getsid` takes that 0 for a process id, which is undefined.
pub fn session(process: Pid) -> Option<Pid> {
    // SAFETY: the call takes a number and returns one.
    let leader = unsafe { libc::getsid(process.as_raw_nonzero().get()) };
    Pid::from_raw(leader.max(0))
}

/// The children of one thread of a process.
pub fn children(process: Pid, thread: Pid) -> Vec<Pid> {
    let path = format!("/proc/{process}/task/{thread}/children");
    let list = fs::read_to_string(path).unwrap_or_default();
    let pid = |word: &str| Pid::from_raw(word.parse().ok()?);
    list.split_whitespace().filter_map(pid).collect()
}
