//! Temporary folders, all under one that Ctrl-C can remove.

use std::io;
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
