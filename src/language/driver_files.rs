//! A driver's own files, compiled once. That takes as long as a whole check, so
//! the user's cache keeps them.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use super::error::Result;
use crate::process::program::folder_holding;
use crate::support::digest::digest;
use crate::support::files::DataFile;
use crate::support::scratch::{self, ScratchError};
use crate::support::{lock, save};

/// Where `compile` leaves what it has made, in the folder of the sources.
pub const COMPILED: &str = ".classes";

/// The folder lasts for the rest of the run. `tool` is the compiler's file.
pub fn compiled(
    sources: &[(&str, &str)],
    tool: &Path,
    compile: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    static FOLDERS: Mutex<BTreeMap<String, PathBuf>> =
        Mutex::new(BTreeMap::new());
    let (key, mut known) = (digest((sources, stamp(tool))), lock(&FOLDERS));
    if let Some(folder) = known.get(&key) {
        return Ok(folder.clone());
    }
    let (folder, cache) = (
        scratch::folder()?,
        save::cache_folder("drivers").map(|it| it.join(&key)),
    );
    let unpack = |bytes: &[u8]| tar::Archive::new(bytes).unpack(folder.path());
    if cache
        .as_ref()
        .is_none_or(|path| fs::read(path).and_then(|it| unpack(&it)).is_err())
    {
        let work = folder_holding(sources.iter().map(|&(path, text)| {
            DataFile { path: path.into(), bytes: text.into() }
        }))?;
        compile(work.path())?;
        let bytes =
            packed(&work.path().join(COMPILED)).map_err(ScratchError)?;
        unpack(&bytes).map_err(ScratchError)?;
        // A cache that cannot be written only costs time.
        cache.inspect(|path| drop(save::file(path, bytes)));
    }
    Ok(known.entry(key).or_insert(folder.keep()).clone())
}

fn stamp(tool: &Path) -> impl Hash {
    (
        tool.canonicalize().ok(),
        tool.metadata().and_then(|it| it.modified()).ok(),
    )
}

fn packed(folder: &Path) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for entry in folder.read_dir()? {
        let entry = entry?;
        archive.append_path_with_name(entry.path(), entry.file_name())?;
    }
    archive.into_inner()
}
