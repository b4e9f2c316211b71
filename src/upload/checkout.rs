//! Finds the git repository that holds a solution.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Format, GitResult, Origin, Upload, UploadError, commit};
use crate::support::scratch::{self, ScratchError};

/// All that is needed to read commits. Hooks, configuration, and `alternates`
/// that lead to other repositories, stay in the archive.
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
    ) -> Result<Option<Checkout>, UploadError> {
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
            Some(Origin::Archive(path, format)) => {
                in_archive(path, *format, folder)
            }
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

fn in_archive(
    path: &Path,
    format: Format,
    folder: &str,
) -> Result<Option<Checkout>, UploadError> {
    let mut tops = Vec::new();
    format.each_file_of(path, &mut |entry| {
        tops.extend(entry.path.strip_suffix(".git/HEAD").map(String::from));
        Ok(())
    })?;
    tops.retain(|top| folder.starts_with(top));
    let Some(top) = tops.iter().max_by_key(|it| it.len()) else {
        return Ok(None);
    };
    let unpacked = scratch::folder()?;
    let git_folder = unpacked.path().join("history.git");
    for needed in ["refs", "objects"] {
        fs::create_dir_all(git_folder.join(needed)).map_err(ScratchError)?;
    }
    let inside = format!("{top}.git/");
    let is_needed = |name: &&str| {
        NEEDED.iter().any(|it| name.starts_with(it)) && !name.contains("info/")
    };
    format.unpack(path, &git_folder, &|path| {
        path.strip_prefix(&inside).filter(is_needed).map(String::from)
    })?;
    Ok(Some(Checkout {
        git_folder,
        commit: None,
        folder: Path::new(&folder[top.len()..]).components().collect(),
        is_around_upload: false,
        _unpacked: Some(unpacked),
    }))
}
