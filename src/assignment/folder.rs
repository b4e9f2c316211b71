//! Reads an assignment's files, from a disk or from inside the binary.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::AssignmentError;
use crate::support::files::DataFile;
use crate::upload::{is_clutter, read_at_most, unreadable};

/// Only this folder is compiled in; the example solutions lie outside it.
static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/assignments");

pub const LARGEST_FILE: u64 = 4 << 20;

pub enum Folder {
    BuiltIn(&'static Dir<'static>),
    OnDisk(PathBuf),
}

pub struct Entry {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub fn built_in_names() -> Vec<&'static str> {
    BUILT_IN.dirs().filter_map(|dir| dir.path().to_str()).collect()
}

/// Each file of a built-in assignment, with its path inside that.
pub fn built_in_files(name: &str) -> Vec<(&'static Path, &'static [u8])> {
    let top = BUILT_IN.get_dir(name).into_iter();
    let files = top.clone().chain(top.flat_map(Dir::dirs)).flat_map(Dir::files);
    files
        .filter_map(|entry| {
            Some((entry.path().strip_prefix(name).ok()?, entry.contents()))
        })
        .collect()
}

impl Folder {
    /// A built-in name wins, since a student's own folder is often called
    /// `binairo`. `./binairo` is always the folder.
    pub fn find(name: &Path) -> Folder {
        let is_named = |dir: &&Dir| dir.path().as_os_str() == name.as_os_str();
        match BUILT_IN.dirs().find(is_named) {
            Some(dir) => Folder::BuiltIn(dir),
            None if name.ends_with(super::CONFIG) => {
                Folder::OnDisk(name.parent().unwrap_or(name).to_owned())
            }
            None => Folder::OnDisk(name.to_owned()),
        }
    }

    pub fn file(&self, name: &str) -> Result<Option<Entry>, AssignmentError> {
        match self {
            Folder::BuiltIn(dir) => {
                Ok(dir.get_file(dir.path().join(name)).map(embedded))
            }
            Folder::OnDisk(root) => {
                let path = root.join(name);
                path.is_file().then(|| Entry::read(&path)).transpose()
            }
        }
    }

    /// The files in the folders under a subfolder, each with its path from
    /// that.
    pub fn files_below(
        &self,
        name: &str,
    ) -> Result<Vec<DataFile>, AssignmentError> {
        let Folder::OnDisk(root) = self else { return Ok(Vec::new()) };
        let top = root.join(name);
        let read = |entry: DirEntry| {
            let path = entry.path();
            let inside = path.strip_prefix(&top).unwrap_or(path);
            Ok(DataFile {
                path: inside.iter().map(OsStr::to_string_lossy).join("/"),
                bytes: Entry::read(path)?.bytes,
            })
        };
        let files = files_without_clutter(WalkDir::new(&top));
        files.filter(|entry| entry.depth() > 1).map(read).collect()
    }

    /// The files of a subfolder by name, without hidden ones and backups.
    pub fn files_in(&self, name: &str) -> Result<Vec<Entry>, AssignmentError> {
        let mut entries: Vec<Entry> = match self {
            Folder::BuiltIn(dir) => {
                let subfolder = dir.get_dir(dir.path().join(name)).into_iter();
                subfolder.flat_map(Dir::files).map(embedded).collect()
            }
            Folder::OnDisk(root) => read_all(&root.join(name))?,
        };
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(entries)
    }
}

/// In the order of their names.
pub fn files_without_clutter(walk: WalkDir) -> impl Iterator<Item = DirEntry> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !is_clutter(&name, entry.file_type().is_dir())
    };
    let entries = walk.sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries.flatten().filter(|entry| entry.path().is_file())
}

fn embedded(file: &include_dir::File) -> Entry {
    Entry { path: file.path().to_owned(), bytes: file.contents().to_vec() }
}

fn read_all(folder: &Path) -> Result<Vec<Entry>, AssignmentError> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let paths: io::Result<Vec<PathBuf>> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = paths.map_err(|cause| unreadable(folder, cause))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path.is_file() && !name.starts_with('.') && !name.ends_with('~')
    });
    paths.iter().map(|path| Entry::read(path)).collect()
}

impl Entry {
    pub fn read(path: &Path) -> Result<Entry, AssignmentError> {
        let too_large = || AssignmentError::TooLarge {
            path: path.into(),
            megabytes: LARGEST_FILE >> 20,
        };
        let bytes = read_at_most(path, LARGEST_FILE)?.ok_or_else(too_large)?;
        Ok(Entry { path: path.to_owned(), bytes })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }
}
