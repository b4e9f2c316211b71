//! Keeps a child's end from making a fork fail.
//!
//! A fork waits for the supervisor, and a signal can interrupt that wait,
//! which never happens outside the sandbox. So a program that handles
//! `SIGCHLD`, as `dash` does in every pipeline, would see forks fail at random.
//! With `SA_RESTART` on its handler, the kernel tries the fork again.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;

/// In the kernel's `sigaction`, the flags come after the handler's address.
const FLAGS_AT: u64 = 8;

/// Adds the flag to the handler that a waiting `rt_sigaction` call is to set.
pub fn add_to_handler(
    request: &libc::seccomp_notif,
    listener: &OwnedFd,
) -> io::Result<()> {
    let path = format!("/proc/{}/mem", request.pid);
    let memory = File::options().read(true).write(true).open(path)?;
    // Had the caller ended, its id could by now be another process's.
    // SAFETY: the id is of the type that this ioctl reads.
    super::check(unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_ID_VALID,
            &raw const request.id,
        )
    })?;
    let at = request.data.args[1].saturating_add(FLAGS_AT);
    let mut flags = [0; 8];
    memory.read_exact_at(&mut flags, at)?;
    let flags = u64::from_ne_bytes(flags) | libc::SA_RESTART as u64;
    memory.write_all_at(&flags.to_ne_bytes(), at)
}
