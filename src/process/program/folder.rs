//! The folder in which one game is played. Each game starts with its own
//! copies of the program's files, and may change them as it likes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::process::{self, DiskUse};
use crate::support::files::{DataFile, write_file};
use crate::support::scratch::{self, ScratchError};

/// When every copy was last changed, by its own account. Any other time shows
/// that a game has written to it.
const AGE_OF_COPIES: Duration = Duration::from_secs(1_600_000_000);

/// The folders of one program.
#[derive(Default)]
pub struct GameFolders {
    original: Option<TempDir>,
    /// What is in the original: each file with its size, and each folder.
    contents: BTreeMap<PathBuf, Option<u64>>,
    /// Making a folder costs a tenth of a game or more, so one that a game
    /// has left as it was is used again.
    unchanged: Mutex<Vec<TempDir>>,
}

pub struct GameFolder {
    folder: Option<TempDir>,
    owner: Arc<GameFolders>,
}

impl GameFolders {
    pub fn copying(original: TempDir) -> Arc<GameFolders> {
        let top = original.path();
        let listed = |entry: walkdir::DirEntry| {
            let path = entry.path().strip_prefix(top).ok()?.to_owned();
            let about = entry.metadata().ok()?;
            Some((path, about.is_file().then_some(about.len())))
        };
        Arc::new(GameFolders {
            contents: scratch::contents(top).filter_map(listed).collect(),
            original: Some(original),
            unchanged: Mutex::default(),
        })
    }

    /// Of two files with one path, the later is kept.
    pub fn holding(
        files: impl IntoIterator<Item = DataFile>,
    ) -> Result<Arc<GameFolders>, ScratchError> {
        let original = scratch::folder()?;
        for file in files {
            write_file(original.path(), &file.path, &file.bytes)?;
        }
        Ok(GameFolders::copying(original))
    }

    pub fn given(&self) -> DiskUse {
        // A folder takes up a block.
        let size = |it: &Option<u64>| it.unwrap_or(4096);
        let bytes = self.contents.values().map(size).sum();
        DiskUse { bytes, files: self.contents.len() }
    }

    pub fn take(self: &Arc<Self>) -> Result<GameFolder, ScratchError> {
        let unchanged = self.unchanged().pop();
        let folder = unchanged.map_or_else(|| self.make(), Ok)?;
        Ok(GameFolder { folder: Some(folder), owner: self.clone() })
    }

    fn make(&self) -> Result<TempDir, ScratchError> {
        let folder = scratch::folder()?;
        if let Some(original) = &self.original {
            for (path, size) in &self.contents {
                let to = folder.path().join(path);
                match size {
                    Some(_) => copy(&original.path().join(path), &to)?,
                    None => fs::create_dir(to)?,
                }
            }
        }
        if !self.contents.is_empty() {
            process::wait_for_starts();
        }
        Ok(folder)
    }

    fn is_unchanged(&self, folder: &Path) -> bool {
        let is_as_copied = |entry: &walkdir::DirEntry| {
            let path = entry.path().strip_prefix(folder).ok()?;
            let about = entry.metadata().ok()?;
            Some(match self.contents.get(path)? {
                Some(size) => {
                    about.len() == *size
                        && about.modified().ok()? == copied_at()
                }
                None => about.is_dir(),
            })
        };
        let kept = scratch::contents(folder).try_fold(0, |kept, entry| {
            is_as_copied(&entry)?.then_some(kept + 1)
        });
        kept == Some(self.contents.len()) && folder.is_dir()
    }

    fn unchanged(&self) -> MutexGuard<'_, Vec<TempDir>> {
        self.unchanged.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(copied_at())
}

fn copied_at() -> SystemTime {
    SystemTime::UNIX_EPOCH + AGE_OF_COPIES
}

impl GameFolder {
    pub fn path(&self) -> &Path {
        self.folder.as_ref().map_or(Path::new(""), TempDir::path)
    }
}

impl Drop for GameFolder {
    fn drop(&mut self) {
        if self.owner.is_unchanged(self.path()) {
            self.owner.unchanged().extend(self.folder.take());
        }
    }
}
