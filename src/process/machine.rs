//! The ways in which this machine can make a correct program fail.
//!
//! None of them matters to a program that passes. A failure counts only if
//! none of them can have caused it.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

#[cfg(target_os = "linux")]
use super::linux::{free_bytes, ulimits};
use super::{Launch, Runtimes};

/// As much as a test may write.
const LEAST_FREE: u64 = 16 << 20;
/// What the system says when it cannot start a process or a thread.
const NO_PROCESS: &str = "Resource temporarily unavailable";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MachineFault {
    #[error(
        "the disk is full, or nearly. Free some space, or set TMPDIR to \
         another disk"
    )]
    DiskFull,
    #[error(
        "this shell's `ulimit -{0}` is lower than a program may need, so a \
         failure here proves nothing. Raise it, or use a shell without it"
    )]
    Ulimit(char),
    #[error(
        "a program was killed from outside, most likely for lack of memory. \
         Free some, or use fewer --jobs"
    )]
    Killed,
    /// A signal came while the sandbox held up a fork to count it. The sandbox
    /// prevents this where the kernel lets it write to the program's memory.
    #[error("a shell could not start a process. Try again, with fewer --jobs")]
    FailedFork,
}

impl MachineFault {
    /// Whether another try may well go better.
    pub fn may_pass(self) -> bool {
        matches!(self, MachineFault::Killed | MachineFault::FailedFork)
    }
    /// What is known to be in a program's way before it starts.
    pub fn foreseen_for(launch: &Launch) -> Option<MachineFault> {
        Signs::before(launch)?.fault
    }
}

/// What the sandbox's supervisor can vouch for; without one, nothing.
#[derive(Clone, Copy, Default)]
pub struct Supervised {
    pub has_sent_no_signal: bool,
    pub was_allowed_every_start: bool,
}

/// Gathers, during one run, the signs of a fault of the machine.
pub struct Signs {
    folder: PathBuf,
    runtimes: Runtimes,
    /// Known when the run started.
    fault: Option<MachineFault>,
    mentions_quota: bool,
    lacks_processes: bool,
    mentions_fork: bool,
}

impl Signs {
    /// `None` for the user's own command, which fails as it would in their
    /// shell.
    pub fn before(launch: &Launch) -> Option<Signs> {
        if launch.is_users_own {
            return None;
        }
        let mut signs = Signs {
            folder: launch.folder.clone(),
            runtimes: launch.runtimes,
            fault: ulimits::too_low(launch).map(MachineFault::Ulimit),
            mentions_quota: false,
            lacks_processes: false,
            mentions_fork: false,
        };
        if signs.is_disk_full() {
            signs.fault = Some(MachineFault::DiskFull);
        }
        Some(signs)
    }

    /// A program can say anything, so this only decides what is looked into.
    pub fn read(&mut self, stderr: &[u8]) {
        let said = String::from_utf8_lossy(stderr);
        self.mentions_quota |= said.contains("quota exceeded");
        self.mentions_fork |= said.contains(": Cannot fork");
        let runtimes = self.runtimes.iter();
        let own = runtimes.filter_map(|runtime| runtime.out_of_threads());
        self.lacks_processes |=
            own.chain([NO_PROCESS]).any(|sign| said.contains(sign));
    }

    pub fn fault(
        &self,
        processor_time: Duration,
        seen: Supervised,
        was_killed: bool,
    ) -> Option<MachineFault> {
        if self.is_disk_full() || self.mentions_quota && !self.can_write() {
            Some(MachineFault::DiskFull)
        } else if ulimits::has_used_all_time(processor_time) {
            Some(MachineFault::Ulimit('t'))
        } else if self.lacks_processes && ulimits::allows_few_processes() {
            Some(MachineFault::Ulimit('u'))
        } else if was_killed && seen.has_sent_no_signal {
            Some(MachineFault::Killed)
        } else if self.mentions_fork && seen.was_allowed_every_start {
            Some(MachineFault::FailedFork)
        } else {
            self.fault
        }
    }

    fn is_disk_full(&self) -> bool {
        free_bytes(&self.folder).is_some_and(|free| free < LEAST_FREE)
    }

    /// A user's quota does not show in the disk's free space.
    fn can_write(&self) -> bool {
        tempfile::tempfile_in(&self.folder)
            .and_then(|mut file| file.write_all(&vec![1; LEAST_FREE as usize]))
            .is_ok()
    }
}

#[cfg(not(target_os = "linux"))]
fn free_bytes(_: &std::path::Path) -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
mod ulimits {
    pub fn too_low(_: &super::Launch) -> Option<char> {
        None
    }

    pub fn has_used_all_time(_: super::Duration) -> bool {
        false
    }

    pub fn allows_few_processes() -> bool {
        false
    }
}
