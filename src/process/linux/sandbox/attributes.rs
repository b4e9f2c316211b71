//! The calls that change a file's mode, owner or times by its path.
//!
//! Landlock does not see them, so none is ever carried out. Copying a file
//! makes them, so they seem to succeed inside the program's own folder. Only
//! the answer depends on the path, which the program could change at any time.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Component, Path};

use libc::c_long;

/// Each with the place of the path among its arguments.
const CALLS: &[(c_long, usize)] = &[
    (libc::SYS_fchmodat, 1),
    (libc::SYS_fchownat, 1),
    (libc::SYS_utimensat, 1),
    (libc::SYS_setxattr, 0),
    (libc::SYS_lsetxattr, 0),
    (libc::SYS_removexattr, 0),
    (libc::SYS_lremovexattr, 0),
];
#[cfg(target_arch = "x86_64")]
const OLD_CALLS: &[(c_long, usize)] = &[
    (libc::SYS_chmod, 0),
    (libc::SYS_chown, 0),
    (libc::SYS_lchown, 0),
    (libc::SYS_utime, 0),
    (libc::SYS_utimes, 0),
    (libc::SYS_futimesat, 1),
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_CALLS: &[(c_long, usize)] = &[];

pub fn calls() -> impl Iterator<Item = c_long> {
    CALLS.iter().chain(OLD_CALLS).map(|&(call, _)| call)
}

/// Whether the call is about a file in the folder. `None` if it is another
/// call.
pub fn is_inside(request: &libc::seccomp_notif, folder: &Path) -> Option<bool> {
    let number = c_long::from(request.data.nr);
    let &(_, at) = CALLS.iter().chain(OLD_CALLS).find(|it| it.0 == number)?;
    let mut bytes = [0; libc::PATH_MAX as usize];
    // With no path, the call is about a file that is open.
    let _ = File::open(format!("/proc/{}/mem", request.pid))
        .and_then(|memory| memory.read_at(&mut bytes, request.data.args[at]));
    let text = CStr::from_bytes_until_nul(&bytes).unwrap_or_default();
    let path = Path::new(OsStr::from_bytes(text.to_bytes()));
    let depth = |depth: usize, part| match part {
        Component::ParentDir => depth.checked_sub(1),
        Component::Normal(_) => Some(depth + 1),
        _ => Some(depth),
    };
    let whole = folder.join(path);
    let inside = whole.strip_prefix(folder).ok();
    Some(inside.is_some_and(|it| it.components().try_fold(0, depth).is_some()))
}
