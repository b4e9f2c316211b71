//! Temporary folders, all under one that Ctrl-C can remove.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use tempfile::{Builder, TempDir};

static ROOT: Mutex<Option<TempDir>> = Mutex::new(None);

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot write temporary files: {0}. Free some disk space, or set TMPDIR \
     to a folder that you can write to"
)]
pub struct ScratchError(#[from] pub io::Error);

/// A new, empty folder, which is removed when it is dropped.
pub fn folder() -> Result<TempDir, ScratchError> {
    let mut root = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
    let root = match &mut *root {
        Some(root) => root,
        none => none.insert(Builder::new().prefix("gridjudge-").tempdir()?),
    };
    Ok(Builder::new().prefix("").tempdir_in(root)?)
}

pub fn remove_all() {
    ROOT.lock().unwrap_or_else(PoisonError::into_inner).take();
}

/// An empty folder for one game. Making and removing a folder costs a tenth
/// of a game, so one that was left empty is used again.
pub struct WorkingFolder(Option<TempDir>);

thread_local! {
    static SPARE: Cell<Option<TempDir>> = const { Cell::new(None) };
}

impl WorkingFolder {
    pub fn take() -> Result<WorkingFolder, ScratchError> {
        Ok(WorkingFolder(Some(SPARE.take().map_or_else(folder, Ok)?)))
    }

    pub fn path(&self) -> &Path {
        self.0.as_ref().map_or(Path::new(""), TempDir::path)
    }
}

impl Drop for WorkingFolder {
    fn drop(&mut self) {
        if self.path().read_dir().is_ok_and(|mut it| it.next().is_none()) {
            SPARE.set(self.0.take());
        }
    }
}
