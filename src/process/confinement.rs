//! What a sandboxed program may touch, and which layers this machine has.

use std::path::PathBuf;

use super::messages::Gap;
use crate::support::message::Message;

/// A sandboxed program may read and run these, and keep files and folders in
/// its working folder. Everything else is refused.
#[derive(Clone, Debug)]
pub struct Confinement {
    pub readable: Vec<PathBuf>,
    /// A hard stop behind the watched memory limit. Sanitizers and most
    /// runtimes reserve far more than they use, and cannot have one.
    pub address_space: Option<u64>,
    /// The most that its folder may hold.
    pub disk: DiskUse,
    /// A hard stop behind the watched time limit, for each process.
    pub processor_seconds: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DiskUse {
    pub bytes: u64,
    /// Empty files use up a disk too.
    pub files: usize,
}

/// The parts of the sandbox that work here. Resource limits always do, on
/// Linux.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    Hash,
    serde::Deserialize,
)]
pub struct Layers {
    /// Landlock: which files it can open.
    pub files: bool,
    /// seccomp: no network, and no change to anything outside itself.
    pub system_calls: bool,
    /// seccomp notification: a hard limit on processes and threads.
    pub process_limit: bool,
}

impl Layers {
    pub fn available() -> Layers {
        #[cfg(target_os = "linux")]
        if super::is_native() {
            return super::linux::layers();
        }
        Layers::default()
    }

    /// The gaps, as notes for a report.
    pub fn notes(self) -> Vec<Message> {
        let note = |gap| Gap::IncompleteSandbox { gap }.into();
        self.gaps().into_iter().map(note).collect()
    }

    /// For each layer that is missing, what that leaves open.
    pub fn gaps(self) -> Vec<Message> {
        let layers = [
            (self.files, Gap::NoLandlock),
            (self.system_calls, Gap::NoSeccomp),
            (self.process_limit, Gap::NoNotification),
        ];
        layers
            .into_iter()
            .filter(|(works, _)| !works)
            .map(|(_, gap)| gap.into())
            .collect()
    }
}
