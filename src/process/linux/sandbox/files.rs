//! The Landlock rules: which files a program can open.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
};

use crate::process::Confinement;

/// The newest that the rules were written for. An older kernel enforces what
/// it knows, and the seccomp filter covers the rest.
const NEWEST: ABI = ABI::V6;

pub fn ruleset(
    confinement: &Confinement,
    folder: &Path,
) -> io::Result<OwnedFd> {
    let ruleset = build(confinement, folder).map_err(io::Error::other)?;
    ruleset.ok_or_else(|| io::ErrorKind::Unsupported.into())
}

fn build(
    confinement: &Confinement,
    folder: &Path,
) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(NEWEST);
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    // No links, so that what it has written is easy to measure.
    let mut own = read | write | AccessFs::MakeReg | AccessFs::RemoveFile;
    if confinement.may_make_folders {
        own |= AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    }
    let rule = |path: &Path, access: BitFlags<AccessFs>| {
        // What does not exist here needs no rule.
        Some(Ok::<_, RulesetError>(PathBeneath::new(
            PathFd::new(path).ok()?,
            access,
        )))
    };
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(
            confinement.readable.iter().filter_map(|path| rule(path, read)),
        )?
        .add_rules(rule("/dev/null".as_ref(), write | AccessFs::ReadFile))?
        .add_rules(rule(folder, own))?;
    Ok(ruleset.into())
}
