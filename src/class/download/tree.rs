//! The files of a bulk download, zipped or unpacked. One upload at a time is
//! laid out as a folder, so that both forms are graded by the same code.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;
use zip::ZipArchive;

use super::item::{Item, Place};
use crate::class::error::{ClassError, Result};
use crate::support::lock;
use crate::support::scratch::{self, ScratchError};
use crate::support::text::utf8_or_latin1;
use crate::upload::{self, Format, MOST_ENTRIES, Unusable, UploadError};

const MOST_IN_A_DOWNLOAD: usize = 300_000;
const LONGEST_LINK: u64 = 4096;

pub struct Tree {
    pub top: Place,
    /// The download itself, or the zips that it is split into.
    zips: Vec<Zip>,
    /// For what cannot be read an entry at a time: a tar, a 7z, a zip in a zip.
    unpacked: Vec<TempDir>,
}

struct Zip {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    /// Each entry's index, by its path. A folder's ends in `/`.
    entries: BTreeMap<String, usize>,
}

impl Tree {
    pub fn open(path: &Path) -> Result<Tree> {
        let unreadable = |cause| upload::unreadable(path, cause);
        let top = Place::OnDisk(path.to_owned());
        let mut tree = Tree { top, zips: Vec::new(), unpacked: Vec::new() };
        if path.metadata().map_err(unreadable)?.is_dir() {
            return Ok(tree);
        }
        tree.top = match Format::of_file(path) {
            Some(Format::Zip) => tree.add_zip(path)?,
            Some(format) => {
                let folder = tree.add_folder()?;
                format.unpack(path, &folder, &|name| Some(name.into()))?;
                Place::OnDisk(folder)
            }
            None => {
                let problem = "this is not an archive or a folder. Give the \
                    bulk download, or use `gridjudge grade` for one file";
                return Err(ClassError::about(path, problem));
            }
        };
        Ok(tree)
    }

    /// Opens a zip that is in the tree, and returns the folder at its top.
    pub fn enter(&mut self, zip: &Place) -> Result<Place> {
        match zip {
            Place::OnDisk(path) if path.is_file() => self.add_zip(path),
            _ => {
                let copy = self.add_folder()?.join("copy.zip");
                self.copy(zip, &copy, &mut { upload::LARGEST_UNPACKED })?;
                self.add_zip(&copy)
            }
        }
    }

    fn add_zip(&mut self, path: &Path) -> Result<Place> {
        self.zips.push(Zip::open(path)?);
        Ok(Place::Zipped(self.zips.len() - 1, String::new()))
    }

    fn add_folder(&mut self) -> Result<PathBuf> {
        let folder = scratch::folder()?;
        let path = folder.path().to_owned();
        self.unpacked.push(folder);
        Ok(path)
    }

    /// In order of name, hidden ones too.
    pub fn items(&self, folder: &Place) -> Result<Vec<Item>, UploadError> {
        let mut items = Vec::new();
        match folder {
            Place::OnDisk(path) => {
                let unreadable = |cause| upload::unreadable(path, cause);
                for entry in fs::read_dir(path).map_err(unreadable)? {
                    let entry = entry.map_err(unreadable)?;
                    items.push(Item::on_disk(entry.path()));
                }
            }
            Place::Zipped(zip, prefix) => {
                let mut firsts: Vec<&str> = self.zips[*zip]
                    .under(prefix)
                    .filter_map(|(rest, _)| rest.split_inclusive('/').next())
                    .collect();
                firsts.dedup();
                items.extend(firsts.into_iter().map(|first| Item {
                    name: first.trim_end_matches('/').to_owned(),
                    is_folder: first.ends_with('/'),
                    place: Place::Zipped(*zip, format!("{prefix}{first}")),
                }));
            }
        }
        items.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(items)
    }

    /// Copies a file to `to`, or a folder's contents into `to`.
    pub fn copy(
        &self,
        from: &Place,
        to: &Path,
        room: &mut u64,
    ) -> Result<(), UploadError> {
        match from {
            Place::Zipped(zip, path) => {
                let zip = &self.zips[*zip];
                if zip.under(path).count() > MOST_ENTRIES {
                    return Err(UploadError::Unusable(
                        upload::too_many_entries(),
                    ));
                }
                let mut archive = lock(&zip.archive);
                zip.under(path).try_for_each(|(rest, index)| {
                    unpack(&mut archive, index, rest, to, room)
                })
            }
            Place::OnDisk(path) => copy_from_disk(path, to, room),
        }
    }
}

impl Zip {
    fn open(path: &Path) -> Result<Zip> {
        let unreadable = |cause| upload::unreadable(path, cause);
        let refuse = |problem: String| ClassError::about(path, problem);
        let broken = |cause| {
            refuse(format!(
                "the zip cannot be read: {cause}. Download it again"
            ))
        };
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        let mut archive = ZipArchive::new(file).map_err(broken)?;
        if archive.len() > MOST_IN_A_DOWNLOAD {
            return Err(refuse(format!(
                "it is over the limit of {MOST_IN_A_DOWNLOAD} entries. Unpack \
                 it, and give the folder"
            )));
        }
        let mut entries = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(broken)?;
            let name = utf8_or_latin1(entry.name_raw()).replace('\\', "/");
            entries.insert(name.trim_start_matches("./").to_owned(), index);
        }
        Ok(Zip { archive: Mutex::new(archive), entries })
    }

    /// The entries at or below a path, each with the rest of its own.
    fn under<'a>(
        &'a self,
        path: &'a str,
    ) -> impl Iterator<Item = (&'a str, usize)> {
        let is_folder = path.is_empty() || path.ends_with('/');
        let found = self.entries.range(path.to_owned()..).map_while(
            move |(name, &index)| Some((name.strip_prefix(path)?, index)),
        );
        found.filter(move |(rest, _)| is_folder || rest.is_empty())
    }
}

fn unpack(
    archive: &mut ZipArchive<BufReader<File>>,
    index: usize,
    path: &str,
    to: &Path,
    room: &mut u64,
) -> Result<(), UploadError> {
    let escapes =
        || UploadError::Unusable(Unusable::Escapes { entry: path.to_owned() });
    let mut parts = upload::resolve(Vec::new(), path).ok_or_else(escapes)?;
    let entry = archive.by_index(index).map_err(upload::zip_error)?;
    if entry.is_symlink() {
        let target = io::read_to_string(entry.take(LONGEST_LINK))
            .map_err(|cause| Format::Zip.broken(cause))?;
        parts.pop();
        return upload::resolve(parts, &target).map(drop).ok_or_else(escapes);
    }
    let target = parts.iter().fold(to.to_owned(), |path, part| path.join(part));
    if entry.is_dir() {
        // Only git needs a folder that is empty, and reports its lack.
        let _ = fs::create_dir_all(target);
        return Ok(());
    }
    let size = entry.size();
    write(entry, size, &target, room)
}

/// A link inside a folder may lead to another student's work, so it is left.
fn copy_from_disk(
    from: &Path,
    to: &Path,
    room: &mut u64,
) -> Result<(), UploadError> {
    for (count, entry) in walkdir::WalkDir::new(from).into_iter().enumerate() {
        let entry =
            entry.map_err(|error| upload::unreadable(from, error.into()))?;
        let (path, is_top) = (entry.path(), entry.depth() == 0);
        if count > MOST_ENTRIES {
            return Err(upload::too_many_entries().into());
        }
        // A pipe or a device is never opened.
        if path.is_file() && (is_top || !entry.path_is_symlink()) {
            let unreadable = |cause| upload::unreadable(path, cause);
            let file = File::open(path).map_err(unreadable)?;
            let size = file.metadata().map_err(unreadable)?.len();
            let steps = path.strip_prefix(from).into_iter().flatten();
            let to: PathBuf = to.iter().chain(steps).collect();
            write(file, size, &to, room)?;
        }
    }
    Ok(())
}

fn write(
    content: impl Read,
    size: u64,
    to: &Path,
    room: &mut u64,
) -> Result<(), UploadError> {
    *room = room
        .checked_sub(size)
        .ok_or_else(|| UploadError::Unusable(upload::too_large_unpacked()))?;
    let copied = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| {
        io::copy(&mut content.take(size), &mut File::create(to)?)
    });
    match copied {
        Err(cause)
            if matches!(
                cause.kind(),
                io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof
            ) =>
        {
            Err(Format::Zip.broken(cause))
        }
        Err(cause) if !crate::support::files::is_bad_name(&cause) => {
            Err(ScratchError(cause).into())
        }
        _ => Ok(()),
    }
}
