//! Temporary folders, all under one that is removed at the end of the run, or
//! after a kill by the next run.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, io};

use tempfile::{Builder, TempDir};
use walkdir::{DirEntry, WalkDir};

use super::lock;

const PREFIX: &str = "gridjudge-";
/// Locked for as long as the run that made the folder is alive.
const LOCK: &str = ".gridjudge-in-use";
/// Of each folder under the root.
const NAME_LENGTH: usize = 6;

static ROOT: Mutex<Option<Root>> = Mutex::new(None);

struct Root {
    path: PathBuf,
    _lock: File,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot write temporary files: {0}. Free some disk space, or set TMPDIR \
     to a folder that you can write to"
)]
pub struct ScratchError(#[from] pub io::Error);

/// Where temporary files go, as a program that asks for its folder sees it.
pub fn place() -> PathBuf {
    env::temp_dir().canonicalize().unwrap_or_else(|_| env::temp_dir())
}

/// A new, empty folder, which is removed when it is dropped.
pub fn folder() -> Result<TempDir, ScratchError> {
    let mut root = lock(&ROOT);
    let root = match &mut *root {
        Some(root) => root,
        none => none.insert(Root::make()?),
    };
    let mut builder = Builder::new();
    Ok(builder.prefix("").rand_bytes(NAME_LENGTH).tempdir_in(&root.path)?)
}

/// Whether the path is in one of these folders.
pub fn holds(path: &Path) -> bool {
    lock(&ROOT).as_ref().is_some_and(|root| path.starts_with(&root.path))
}

pub fn remove_all() {
    if let Some(root) = lock(&ROOT).take() {
        remove(&root.path);
    }
}

/// The text with each path into a temporary folder made relative to that
/// folder. The names are random, and must not reach a report.
pub fn without_paths(text: Vec<u8>) -> Vec<u8> {
    let root = lock(&ROOT);
    let Some(root) = root.as_ref().map(|it| it.path.as_os_str()) else {
        return text;
    };
    let root = root.as_encoded_bytes();
    let (mut clean, mut rest) = (Vec::new(), &text[..]);
    while let Some(at) = memchr::memmem::find(rest, root) {
        clean.extend(&rest[..at]);
        rest = &rest[at + root.len()..];
        if rest.starts_with(b"/") {
            rest = rest.get(1 + NAME_LENGTH..).unwrap_or_default();
        }
        match rest.strip_prefix(b"/./").or(rest.strip_prefix(b"/")) {
            Some(inside) => rest = inside,
            None => clean.push(b'.'),
        }
    }
    if rest.len() == text.len() { text } else { [&clean, rest].concat() }
}

/// All that is under a folder, a parent before its contents. A program can
/// make a folder that its owner cannot list, so each is opened up on the way,
/// and shows its contents at the next call.
pub fn contents(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    WalkDir::new(folder).min_depth(1).into_iter().flatten().inspect(open_up)
}

fn open_up(_entry: &DirEntry) {
    #[cfg(unix)]
    if _entry.file_type().is_dir()
        && let Ok(about) = _entry.path().symlink_metadata()
    {
        use std::os::unix::fs::PermissionsExt;
        if about.permissions().mode() & 0o700 != 0o700 {
            let open = fs::Permissions::from_mode(0o700);
            let _ = fs::set_permissions(_entry.path(), open);
        }
    }
}

fn remove(folder: &Path) {
    const MOST_CLOSED_LEVELS: usize = 8;
    for _ in 0..MOST_CLOSED_LEVELS {
        if fs::remove_dir_all(folder).is_ok() {
            return;
        }
        contents(folder).for_each(drop);
    }
}

impl Root {
    fn make() -> io::Result<Root> {
        let mut builder = Builder::new();
        // It holds students' code and hidden tests.
        #[cfg(unix)]
        builder
            .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir_in(place())?;
        // It gets its name once it is locked, so that another run never takes
        // this folder for an abandoned one.
        let unnamed = folder.path().join(".new");
        let lock = File::create(&unnamed)?;
        if lock.try_lock().is_ok() {
            fs::rename(unnamed, folder.path().join(LOCK))?;
        }
        remove_abandoned(folder.path());
        Ok(Root { path: folder.keep(), _lock: lock })
    }
}

/// Removes the folders that this user's killed runs have left beside `own`.
fn remove_abandoned(own: &Path) {
    for entry in place().read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        let is_alike = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|it| it.is_dir())
            && path != own
            && owner(&path) == owner(own);
        let lock = || File::options().write(true).open(path.join(LOCK));
        if is_alike && lock().is_ok_and(|lock| lock.try_lock().is_ok()) {
            remove(&path);
        }
    }
}

fn owner(_path: &Path) -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::uid(&_path.metadata().ok()?));
    #[cfg(not(unix))]
    None
}
