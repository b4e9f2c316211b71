//! Answers the system calls that the filter cannot decide alone: starting a
//! process or a thread, sending a signal, setting a handler for `SIGCHLD`, and
//! changing a file by its path.
//!
//! `RLIMIT_NPROC` would not do: root ignores it, and for anyone else it counts
//! all their processes, so one submission could starve another.

use std::mem::zeroed;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::PathBuf;

use rustix::process::Pid;

use crate::process::MOST_THREADS;
use crate::process::linux::family::session;

pub struct Supervisor {
    pub listener: OwnedFd,
    leader: Pid,
    folder: PathBuf,
    /// No fewer than the program's threads: those last counted, and one for
    /// each start since.
    threads: usize,
    pub has_refused_a_start: bool,
    pub has_seen_a_signal: bool,
}

impl Supervisor {
    pub fn new(listener: OwnedFd, leader: Pid, folder: PathBuf) -> Supervisor {
        Supervisor {
            listener,
            leader,
            folder,
            threads: 1,
            has_refused_a_start: false,
            has_seen_a_signal: false,
        }
    }

    /// Answers one call, when the listener is readable.
    pub fn answer(&mut self, count_threads: impl FnOnce() -> usize) {
        let listener = self.listener.as_raw_fd();
        // SAFETY: the struct is plain integers, and the kernel wants it zeroed.
        let mut request: libc::seccomp_notif = unsafe { zeroed() };
        // SAFETY: the request is of the type that this ioctl fills in.
        if unsafe {
            libc::ioctl(
                listener,
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &raw mut request,
            )
        } != 0
        {
            // The caller has ended in the meantime.
            return;
        }
        let (error, flags) =
            match super::attributes::is_inside(&request, &self.folder) {
                Some(true) => (0, 0),
                None if self.allows(&request, count_threads) => {
                    (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32)
                }
                Some(false) | None => (-libc::EPERM, 0),
            };
        let response =
            libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
        // SAFETY: the response is of the type that this ioctl reads.
        unsafe {
            libc::ioctl(
                listener,
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &raw const response,
            )
        };
    }

    fn allows(
        &mut self,
        request: &libc::seccomp_notif,
        count_threads: impl FnOnce() -> usize,
    ) -> bool {
        match libc::c_long::from(request.data.nr) {
            libc::SYS_kill | libc::SYS_tgkill => {
                self.has_seen_a_signal = true;
                self.is_its_own(request.data.args[0] as i32)
            }
            libc::SYS_rt_sigaction => {
                // If this fails, see `MachineFault::FailedFork`.
                let _ = super::restart::add_to_handler(request, &self.listener);
                true
            }
            _ => self.has_room(count_threads),
        }
    }

    /// Nothing in the sandbox can leave its session, and nothing can join it.
    fn is_its_own(&self, target: i32) -> bool {
        match Pid::from_raw(target.max(0)) {
            Some(process) => session(process) == Some(self.leader),
            None => {
                target == 0 || target == -self.leader.as_raw_nonzero().get()
            }
        }
    }

    fn has_room(&mut self, count_threads: impl FnOnce() -> usize) -> bool {
        if self.threads >= MOST_THREADS && !self.has_refused_a_start {
            self.threads = count_threads();
            self.has_refused_a_start = self.threads >= MOST_THREADS;
        }
        self.threads += 1;
        !self.has_refused_a_start
    }
}
