//! How a program ended, in words.

use std::process::ExitStatus;

use super::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Exit {
        #[cfg(unix)]
        if let Some(signal) =
            std::os::unix::process::ExitStatusExt::signal(&status)
        {
            return Exit::Signal(signal);
        }
        Exit::Status(status.code().unwrap_or(-1))
    }
}

impl Exit {
    pub const SUCCESS: Exit = Exit::Status(0);
    pub const KILLED: Exit = Exit::Signal(9);

    /// The limit for which the kernel ended it, if that is what happened.
    pub(super) fn limit(self) -> Option<Limit> {
        match self {
            Exit::Signal(24) => Some(Limit::Processor),
            Exit::Signal(25) => Some(Limit::Files),
            _ => None,
        }
    }

    /// What went wrong, for someone who has never heard of signals. The
    /// numbers here are the same on Linux, macOS and the BSDs.
    pub fn in_words(self) -> String {
        let words = match self {
            Exit::Status(status) => return format!("exit status {status}"),
            Exit::Signal(4) => {
                "an illegal instruction (SIGILL), often from a function that \
                 does not return its value"
            }
            Exit::Signal(6) => {
                "an abort (SIGABRT), from an uncaught exception, a failed \
                 assertion or a damaged heap"
            }
            Exit::Signal(7) if cfg!(target_os = "linux") => {
                "a bus error (SIGBUS), from a bad pointer"
            }
            Exit::Signal(8) => {
                "an arithmetic error (SIGFPE), such as a division by zero"
            }
            Exit::Signal(9) => "a kill signal (SIGKILL)",
            Exit::Signal(11) => {
                "a segmentation fault (SIGSEGV), from a bad pointer or index, \
                 or endless recursion"
            }
            Exit::Signal(13) => "a write to a closed pipe (SIGPIPE)",
            Exit::Signal(15) => "a termination signal (SIGTERM)",
            Exit::Signal(other) => return format!("signal {other}"),
        };
        words.to_owned()
    }
}
