//! Finds the git repository that holds a solution.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use super::archive::{LARGEST_UNPACKED, resolve};
use super::{GitResult, Origin, Upload, commit};
use crate::scratch::{self, ScratchError};

/// All that is needed to read commits. Hooks, configuration, and `alternates`
/// that lead to other repositories, stay in the zip.
const NEEDED: [&str; 5] =
    ["HEAD", "packed-refs", "shallow", "refs/", "objects/"];

pub struct Checkout {
    git_folder: PathBuf,
    /// Where its history ends, if not at `HEAD`.
    pub commit: Option<gix::ObjectId>,
    /// The solution's folder, from the top of the repository.
    pub folder: PathBuf,
    /// Whether the repository is above the upload, and may be someone else's.
    pub is_around_upload: bool,
    _unpacked: Option<TempDir>,
}

impl Checkout {
    pub fn open(&self) -> GitResult<gix::Repository> {
        commit::open(&self.git_folder)
    }
}

impl Upload {
    /// `folder` is the solution's, from the top of the upload.
    pub fn checkout(
        &self,
        folder: &str,
    ) -> Result<Option<Checkout>, ScratchError> {
        match &self.origin {
            Some(Origin::Folder(root)) => Ok(on_disk(root, folder)
                .filter(|it| !(it.is_around_upload && self.stands_alone))),
            Some(Origin::Commit(git_folder, id)) => Ok(Some(Checkout {
                git_folder: git_folder.clone(),
                commit: Some(*id),
                folder: Path::new(folder).components().collect(),
                is_around_upload: false,
                _unpacked: None,
            })),
            Some(Origin::Zip(path)) => in_zip(path, folder),
            None => Ok(None),
        }
    }
}

fn on_disk(root: &Path, folder: &str) -> Option<Checkout> {
    let root = root.canonicalize().ok()?;
    let solution = root.join(folder);
    let top = solution.ancestors().find(|it| it.join(".git").exists())?;
    Some(Checkout {
        git_folder: top.join(".git"),
        commit: None,
        folder: solution.strip_prefix(top).ok()?.components().collect(),
        is_around_upload: !top.starts_with(&root),
        _unpacked: None,
    })
}

fn in_zip(path: &Path, folder: &str) -> Result<Option<Checkout>, ScratchError> {
    let Ok(mut zip) = ZipArchive::new(BufReader::new(File::open(path)?)) else {
        return Ok(None);
    };
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let Ok(entry) = zip.by_index_raw(index) else { continue };
        let name = crate::text::utf8_or_latin1(entry.name_raw());
        let parts = resolve(Vec::new(), &name).filter(|_| entry.is_file());
        names.extend(parts.map(|parts| (index, parts.join("/"))));
    }
    let tops =
        names.iter().filter_map(|(_, name)| name.strip_suffix(".git/HEAD"));
    let Some(top) =
        tops.filter(|it| folder.starts_with(it)).max_by_key(|it| it.len())
    else {
        return Ok(None);
    };

    let unpacked = scratch::folder()?;
    let git_folder = unpacked.path().join("history.git");
    for needed in ["refs", "objects"] {
        fs::create_dir_all(git_folder.join(needed))?;
    }
    let mut room = LARGEST_UNPACKED;
    for (index, name) in &names {
        let Some(name) =
            name.strip_prefix(top).and_then(|it| it.strip_prefix(".git/"))
        else {
            continue;
        };
        let is_needed = NEEDED.iter().any(|it| name.starts_with(it))
            && !name.contains("info/");
        if let Some(entry) = zip.by_index(*index).ok().filter(|_| is_needed) {
            // A gap makes the history unreadable, which costs no points.
            room -=
                unpack(entry.take(room), &git_folder.join(name)).unwrap_or(0);
        }
    }
    let folder = Path::new(&folder[top.len()..]).components().collect();
    Ok(Some(Checkout {
        git_folder,
        commit: None,
        folder,
        is_around_upload: false,
        _unpacked: Some(unpacked),
    }))
}

fn unpack(mut entry: impl Read, to: &Path) -> io::Result<u64> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let copied = io::copy(&mut entry, &mut File::create(to)?);
    copied.inspect_err(|_| drop(fs::remove_file(to)))
}
