//! The Landlock rules: which files a program can open.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::ptr::null;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use crate::process::Confinement;

/// The newest that the rules were written for. An older kernel enforces what
/// it knows, and the seccomp filter covers the rest.
const NEWEST: ABI = ABI::V6;

pub fn ruleset(
    confinement: &Confinement,
    folder: &Path,
) -> io::Result<OwnedFd> {
    let readable = confinement.readable.iter().map(|path| open(path));
    let readable =
        readable.filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let ruleset = build(readable, open("/dev/null".as_ref())?, open(folder)?);
    ruleset
        .map_err(io::Error::other)?
        .ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// Before Linux 6.2, Landlock cannot keep a file from being emptied.
pub fn guards_truncation() -> bool {
    const ASK_VERSION: u32 = 1;
    let (call, no_rules) = (libc::SYS_landlock_create_ruleset, null::<u8>());
    // SAFETY: with this flag the call reads nothing, and returns a number.
    unsafe {
        libc::syscall(call, no_rules, 0_usize, ASK_VERSION) >= ABI::V3 as _
    }
}

/// `None` for what is not there, or is closed anyway, and so needs no rule.
fn open(path: &Path) -> io::Result<Option<OwnedFd>> {
    match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
    {
        Err(cause @ (Errno::MFILE | Errno::NFILE | Errno::NOMEM)) => {
            Err(cause.into())
        }
        opened => Ok(opened.ok()),
    }
}

fn build(
    readable: Vec<OwnedFd>,
    null_device: Option<OwnedFd>,
    folder: Option<OwnedFd>,
) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(NEWEST);
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    // No links, so that what it has written is easy to measure.
    let own = read
        | write
        | AccessFs::MakeReg
        | AccessFs::RemoveFile
        | AccessFs::MakeDir
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    let rule = |file, access: BitFlags<AccessFs>| {
        Ok::<_, RulesetError>(PathBeneath::new(file, access))
    };
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(readable.into_iter().map(|it| rule(it, read)))?
        .add_rules(null_device.map(|it| rule(it, write | AccessFs::ReadFile)))?
        .add_rules(folder.map(|it| rule(it, own)))?;
    Ok(ruleset.into())
}
