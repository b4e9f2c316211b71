//! Writes files whole or not at all.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Duration;
use std::{env, fs};

use super::files::DataFile;
use super::scratch::ScratchError;

type Result<T, E = SaveError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot write {}: {cause}. Choose a place that you can write to",
    path.display()
)]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Shared while a file is written, and taken for good by [`stop`].
static WRITING: RwLock<()> = RwLock::new(());

/// Lets the files that are being written finish, and starts no more. Whatever
/// is concluded after an interrupt may be the interrupt's doing.
pub fn stop() {
    std::mem::forget(WRITING.write());
}

/// Makes the folders above it too. A file that is already so is left alone.
pub fn file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let _writing = WRITING.read();
    if fs::read(path).is_ok_and(|it| it == bytes.as_ref()) {
        return Ok(());
    }
    replace(path, bytes.as_ref())
        .map_err(|cause| SaveError { path: path.to_owned(), cause })
}

/// Makes a folder with all of these files, or with a failure makes none.
pub fn new_folder(path: &Path, files: &[DataFile]) -> Result<()> {
    with_spare_name(path, |draft| {
        for file in files {
            let path = draft.join(&file.path);
            fs::create_dir_all(path.parent().unwrap_or(draft))?;
            // Some disks take two names for one, and a file would be lost.
            fs::File::create_new(path)?.write_all(&file.bytes)?;
        }
        fs::rename(draft, path)
    })
}

/// Makes the folders above its new place too. It never replaces a file, or a
/// folder that holds anything.
pub fn move_folder(from: &Path, to: &Path) -> Result<()> {
    let _writing = WRITING.read();
    fs::create_dir_all(folder_of(to))
        .and_then(|()| fs::rename(from, to))
        .map_err(|cause| SaveError { path: to.to_owned(), cause })
}

/// Nobody ever finds only a part of it.
pub fn remove_folder(path: &Path) -> Result<()> {
    with_spare_name(path, |spare| fs::rename(path, spare))
}

/// Lends a hidden name on the same disk, and then removes whatever has it.
fn with_spare_name(
    path: &Path,
    work: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<()> {
    let _writing = WRITING.read();
    fs::create_dir_all(folder_of(path))
        .and_then(|()| tempfile::tempdir_in(folder_of(path)))
        .and_then(|hidden| work(&hidden.path().join("spare")))
        .map_err(|cause| SaveError { path: path.to_owned(), cause })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| *it != "").unwrap_or(".".as_ref())
}

/// Adds lines to a file, and returns only when the disk has them. A line that
/// an earlier crash left unfinished is ended first.
pub fn append_lines(path: &Path, lines: &str) -> Result<()> {
    let _writing = WRITING.read();
    let append = || {
        let mut options = fs::File::options();
        let mut file =
            options.read(true).append(true).create(true).open(path)?;
        let (is_new, mut last) = (file.metadata()?.len() == 0, *b"\n");
        if !is_new {
            file.seek(io::SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let gap = if last == *b"\n" { "" } else { "\n" };
        file.write_all([gap, lines].concat().as_bytes())?;
        file.sync_data()?;
        // A new file's name is in its folder. Not every system can sync that.
        if let Some(folder) = path.parent().filter(|_| is_new) {
            let _ = fs::File::open(folder).and_then(|it| it.sync_all());
        }
        Ok(())
    };
    append().map_err(|cause| SaveError { path: path.to_owned(), cause })
}

/// Adds to a file that is there, and leaves what it has as it is.
pub fn append(path: &Path, bytes: &[u8]) -> Result<()> {
    let _writing = WRITING.read();
    let file = fs::File::options().append(true).open(path);
    file.and_then(|mut file| file.write_all(bytes))
        .map_err(|cause| SaveError { path: path.to_owned(), cause })
}

/// Makes the folder, and fails now if files of these names could not be saved
/// in it after long work.
pub fn check_folder(folder: &Path, names: &[&str]) -> Result<()> {
    let tried = fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .and_then(|mut file| file.write_all(b"\n"));
    tried.map_err(|cause| SaveError { path: folder.to_owned(), cause })?;
    match names.iter().map(|name| folder.join(name)).find(|it| it.is_dir()) {
        Some(path) => {
            Err(SaveError { path, cause: io::ErrorKind::IsADirectory.into() })
        }
        None => Ok(()),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    // Unlike a temporary file's, these permissions follow the umask.
    let mut file = tempfile::Builder::new()
        .make_in(folder, |it| fs::File::create_new(it))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// gridjudge's own folder in the one that an XDG variable names, or else in
/// the `usual` one under the user's home.
pub fn user_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    let set =
        env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
    let base = set.or_else(|| Some(env::home_dir()?.join(usual)))?;
    Some(base.join("gridjudge"))
}

/// One of the user's caches, less what is too old to keep.
pub fn cache_folder(name: &str) -> Option<PathBuf> {
    const KEPT_FOR: Duration = Duration::from_secs(90 * 24 * 60 * 60);
    let folder = user_folder("XDG_CACHE_HOME", ".cache")?.join(name);
    remove_from(&folder, |path| {
        path.metadata()
            .and_then(|it| it.modified())
            .is_ok_and(|it| it.elapsed().is_ok_and(|age| age > KEPT_FOR))
    });
    Some(folder)
}

/// Tidies a folder. What cannot be removed does no harm, and stays.
pub fn remove_from(folder: &Path, is_unwanted: impl Fn(&Path) -> bool) {
    let _writing = WRITING.read();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_unwanted(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A linker in the sandbox cannot do this itself.
pub fn made_executable(path: &Path) -> Result<PathBuf, ScratchError> {
    #[cfg(unix)]
    fs::set_permissions(
        path,
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )?;
    Ok(path.to_owned())
}
