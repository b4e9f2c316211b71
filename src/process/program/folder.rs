//! The folder in which one test is run. Each test starts with its own
//! copies of the program's files, and may change them as it likes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::dialogue::transcript::TextFile;
use crate::process::{self, DiskUse};
use crate::support::files::{DataFile, write_file};
use crate::support::lock;
use crate::support::scratch::{self, ScratchError};

/// When every copy was last changed, by its own account. Any other time shows
/// that a test has written to it.
const AGE_OF_COPIES: Duration = Duration::from_secs(1_600_000_000);

/// The folders of one program.
#[derive(Default)]
pub struct RunFolders {
    original: Option<Arc<TempDir>>,
    /// What is in the original: each file with its size, and each folder.
    contents: BTreeMap<PathBuf, Option<u64>>,
    /// Making a folder costs a tenth of a test or more, so one that a test
    /// has left as it was is used again.
    unchanged: Mutex<Vec<TempDir>>,
}

pub struct RunFolder {
    folder: Option<TempDir>,
    owner: Arc<RunFolders>,
    has_own_files: bool,
}

impl RunFolders {
    pub fn copying(original: TempDir) -> Arc<RunFolders> {
        let top = original.path();
        let listed = |entry: walkdir::DirEntry| {
            let path = entry.path().strip_prefix(top).ok()?.to_owned();
            let about = entry.metadata().ok()?;
            Some((path, about.is_file().then_some(about.len())))
        };
        Arc::new(RunFolders {
            contents: scratch::contents(top).filter_map(listed).collect(),
            original: Some(original.into()),
            unchanged: Mutex::default(),
        })
    }

    pub fn holding(
        files: impl IntoIterator<Item = DataFile>,
    ) -> Result<Arc<RunFolders>, ScratchError> {
        Ok(RunFolders::copying(folder_holding(files)?))
    }

    pub fn without(&self, paths: &[&str]) -> Arc<RunFolders> {
        let mut contents = self.contents.clone();
        contents
            .retain(|own, _| paths.iter().all(|path| own != Path::new(path)));
        let original = self.original.clone();
        Arc::new(RunFolders { original, contents, ..RunFolders::default() })
    }

    /// The path of a file of the original, as a test finds its own copy.
    pub fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        let inside = path.strip_prefix(self.original.as_ref()?.path()).ok()?;
        self.contents.contains_key(inside).then(|| Path::new(".").join(inside))
    }

    pub fn given(&self) -> DiskUse {
        // A folder takes up a block.
        let size = |it: &Option<u64>| it.unwrap_or(4096);
        let bytes = self.contents.values().map(size).sum();
        DiskUse { bytes, files: self.contents.len() }
    }

    pub fn take(self: &Arc<Self>) -> Result<RunFolder, ScratchError> {
        let unchanged = lock(&self.unchanged).pop();
        let folder = unchanged.map_or_else(|| self.make(), Ok)?;
        Ok(RunFolder {
            folder: Some(folder),
            owner: self.clone(),
            has_own_files: false,
        })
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
}

/// A new temporary folder. Of two files with one path, the later is kept.
pub fn folder_holding(
    files: impl IntoIterator<Item = DataFile>,
) -> Result<TempDir, ScratchError> {
    let folder = scratch::folder()?;
    for file in files {
        write_file(folder.path(), &file.path, &file.bytes)?;
    }
    Ok(folder)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    mark_as_copy(to)
}

fn mark_as_copy(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(copied_at())
}

fn copied_at() -> SystemTime {
    SystemTime::UNIX_EPOCH + AGE_OF_COPIES
}

impl RunFolder {
    pub fn path(&self) -> &Path {
        self.folder.as_ref().map_or(Path::new(""), TempDir::path)
    }

    /// Adds a file for this test alone, in place of any of that name.
    pub fn add(&mut self, file: &TextFile) -> io::Result<()> {
        self.has_own_files = true;
        write_file(self.path(), &file.name, file.text.as_bytes())?;
        let path = self.path().join(&file.name);
        if path.is_file() { mark_as_copy(&path) } else { Ok(()) }
    }

    /// Adds a file at the top while a server runs, and so follows no link.
    pub fn add_new(&self, file: &TextFile) -> io::Result<()> {
        let mut new = File::create_new(self.path().join(&file.name))?;
        new.write_all(file.text.as_bytes())?;
        new.set_modified(copied_at())
    }

    /// Says whether all is then as it was at the start.
    pub fn remove_new_files(&self) -> bool {
        let entries = self.path().read_dir().into_iter().flatten().flatten();
        for entry in entries {
            if !self.owner.contents.contains_key(Path::new(&entry.file_name()))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        self.owner.is_unchanged(self.path())
    }

    /// The start of a file that the test has written.
    pub fn read(&self, name: &str, most: usize) -> Option<Vec<u8>> {
        let mut options = File::options();
        // A server could put a link or a pipe in its place.
        #[cfg(target_os = "linux")]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            libc::O_NOFOLLOW | libc::O_NONBLOCK,
        );
        let file =
            options.read(true).open(self.written().remove(name)?).ok()?;
        let mut bytes = Vec::new();
        file.take(most as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// The plain files that the test has made or changed, by name. A link is
    /// never followed, since it may lead out of the sandbox.
    pub fn written(&self) -> BTreeMap<String, PathBuf> {
        let named = |entry: walkdir::DirEntry| {
            let about = entry.metadata().ok().filter(|it| it.is_file())?;
            let inside = entry.path().strip_prefix(self.path()).ok()?;
            let parts: Option<Vec<_>> =
                inside.iter().map(|part| part.to_str()).collect();
            (about.modified().ok()? != copied_at())
                .then_some((parts?.join("/"), entry.path().to_owned()))
        };
        scratch::contents(self.path()).filter_map(named).collect()
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        if !self.has_own_files && self.owner.is_unchanged(self.path()) {
            lock(&self.owner.unchanged).extend(self.folder.take());
        }
    }
}
