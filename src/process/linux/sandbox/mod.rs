//! Confines a program with Landlock and seccomp. Neither needs root,
//! and root loses its capabilities on the way in.

pub mod attributes;
mod files;
mod filter;
mod restart;
mod supervisor;

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, set_capabilities,
    set_capabilities_secure_bits, set_no_new_privs,
};

pub use supervisor::Supervisor;

use super::spawn::{self, Stage, check};
use crate::process::{Confinement, Launch, Layers, Screen};
use crate::support::left_out::is_left_out;

/// A confinement made ready, so that entering it takes only system calls.
pub struct Sandbox {
    ruleset: Option<OwnedFd>,
    filter: Option<&'static [libc::sock_filter]>,
    pub is_supervised: bool,
}

impl Sandbox {
    pub fn prepare(
        confinement: &Confinement,
        folder: &Path,
    ) -> io::Result<Sandbox> {
        Sandbox::with(layers(), confinement, folder)
    }

    fn with(
        layers: Layers,
        confinement: &Confinement,
        folder: &Path,
    ) -> io::Result<Sandbox> {
        let ruleset = layers.files.then(|| files::ruleset(confinement, folder));
        Ok(Sandbox {
            ruleset: ruleset.transpose()?,
            filter: layers.system_calls.then(|| filter::program(layers)),
            is_supervised: layers.process_limit,
        })
    }

    /// Confines the calling process, and returns the supervisor's descriptor.
    /// Runs between `clone` and `execve`, so it only makes system calls.
    pub fn enter(&self) -> io::Result<Option<c_int>> {
        set_no_new_privs(true)?;
        // Root would otherwise be offered its capabilities again at the start
        // of the program, for which the kernel makes its addresses random.
        let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
        // With no new privileges, root does not get these back from `execve`.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
        if let Some(ruleset) = &self.ruleset {
            let (call, ruleset) =
                (libc::SYS_landlock_restrict_self, ruleset.as_raw_fd());
            // SAFETY: the call takes a descriptor and flags, and no pointer.
            check(unsafe { libc::syscall(call, ruleset, 0) } as c_int)?;
        }
        let Some(filter) = self.filter else { return Ok(None) };
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut(),
        };
        let listen = if self.is_supervised {
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
        } else {
            0
        };
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        // SAFETY: `program` describes a static array, which is only read.
        let listener = unsafe {
            libc::syscall(libc::SYS_seccomp, mode, listen, &raw const program)
        };
        Ok(Some(check(listener as c_int)?).filter(|_| self.is_supervised))
    }
}

/// Finds out by trying, since a container may refuse what its kernel has.
pub fn layers() -> Layers {
    static LAYERS: LazyLock<Layers> = LazyLock::new(|| {
        // Each trial takes as long as twenty tests of a function.
        let all =
            Layers { files: true, system_calls: true, process_limit: true };
        let is_wanted = !["seccomp", "landlock", "notification"]
            .into_iter()
            .any(is_left_out);
        if filter::IS_SUPPORTED && is_wanted && can_enter(all) {
            return all;
        }
        let works = |name, layers| !is_left_out(name) && can_enter(layers);
        let filtered = Layers { system_calls: true, ..Layers::default() };
        let system_calls = filter::IS_SUPPORTED && works("seccomp", filtered);
        Layers {
            files: works(
                "landlock",
                Layers { files: true, ..Layers::default() },
            ),
            system_calls,
            process_limit: system_calls
                && works(
                    "notification",
                    Layers { process_limit: true, ..filtered },
                ),
        }
    });
    *LAYERS
}

/// Starts no program: getting as far as `execve` is the proof.
fn can_enter(layers: Layers) -> bool {
    let launch = Launch {
        program: "".into(),
        name: None,
        arguments: Vec::new(),
        folder: "/".into(),
        environment: Vec::new(),
        runtimes: &[],
        screen: Screen::Pipe,
        confinement: None,
        is_users_own: true,
    };
    let confinement = Confinement {
        readable: Vec::new(),
        address_space: None,
        disk: Default::default(),
        processor_seconds: 1,
    };
    let attempt = || -> io::Result<Option<Stage>> {
        let sandbox = Sandbox::with(layers, &confinement, &launch.folder)?;
        let (_ours, streams) = super::Streams::open(Screen::Pipe)?;
        let spawned = super::family::quietly(|| {
            spawn::spawn(&launch, &streams, Some(&sandbox))
        });
        Ok(spawned.err().map(|failure| failure.stage))
    };
    attempt().is_ok_and(|stage| stage == Some(Stage::Program))
}
