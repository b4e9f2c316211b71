//! Reads one attempt as an upload.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Download;
use super::item::{Part, Place};
use crate::class::cohort::{Attempt, Platform};
use crate::class::error::Result;
use crate::class::messages::Remark;
use crate::class::only;
use crate::support::message::Message;
use crate::support::scratch;
use crate::upload::{self, LARGEST_UNPACKED, Upload, UploadError};

pub struct Staged {
    pub upload: Result<Upload, UploadError>,
    pub remarks: Vec<Message>,
    /// History is read from here, after the sources.
    pub folder: TempDir,
}

impl Download {
    pub fn stage(&self, attempt: &Attempt) -> Result<Staged> {
        let (folder, mut remarks) = (scratch::folder()?, Vec::new());
        let upload = self
            .lay_out(&attempt.parts, folder.path())
            .and_then(|path| self.read(&path, attempt, &mut remarks));
        // A roster's path into a clone wins over the assignment's folder.
        let usual = self.folder.as_ref().filter(|_| attempt.within.is_empty());
        let upload = upload.and_then(|upload| upload.within(usual));
        let upload = upload.map(|upload| upload.alone(&attempt.within));
        Ok(Staged { upload, remarks, folder })
    }

    /// A file is always copied, since its neighbours are other students'.
    pub(super) fn lay_out(
        &self,
        parts: &[Part],
        folder: &Path,
    ) -> Result<PathBuf, UploadError> {
        if let [Part { place: Place::OnDisk(path), file_name: None }] = parts {
            return Ok(path.clone());
        }
        let (mut room, mut last) = (LARGEST_UNPACKED, folder.to_owned());
        for Part { place, file_name } in parts {
            let name = file_name
                .as_deref()
                .and_then(|name| upload::resolve(Vec::new(), name)?.pop());
            last = name
                .map_or_else(|| folder.to_owned(), |name| folder.join(name));
            self.tree.copy(place, &last, &mut room)?;
        }
        // One file is read as itself, which tells a program from a source.
        let is_telling = parts.len() == 1
            && last.exists()
            && (upload::Format::of_file(&last).is_some()
                || upload::is_program(&last)
                    && !crate::support::files::is_script(&last));
        Ok(if is_telling { last } else { folder.to_owned() })
    }

    fn read(
        &self,
        path: &Path,
        attempt: &Attempt,
        remarks: &mut Vec<Message>,
    ) -> Result<Upload, UploadError> {
        let git_folder = upload::git_folder(path)
            .or_else(|| upload::git_folder(&only_folder_in(path)?));
        if let Some(name) = &attempt.commit {
            let no_clone = || UploadError::NoCommit {
                name: name.clone(),
                cause: "the upload is not a git clone".into(),
            };
            return Upload::at_commit(
                &git_folder.ok_or_else(no_clone)?,
                name,
                self.sources,
            );
        }
        let files = Upload::read(path, self.sources);
        // What was sent to a platform is graded as it was sent.
        let Some(git_folder) =
            git_folder.filter(|_| self.platform == Platform::Plain)
        else {
            return files;
        };
        // A server's `HEAD` may name a branch that was never pushed.
        let at = |name| Upload::at_commit(&git_folder, name, self.sources);
        let mut tried = ["HEAD", "main", "master"].into_iter().map(at);
        let Some(head) = tried
            .find(|read| !matches!(read, Err(UploadError::NoCommit { .. })))
        else {
            remarks.push(Remark::NoReadableCommit.into());
            return files;
        };
        let head = head?;
        let mut on_disk = files.iter().flat_map(|upload| &upload.files);
        if on_disk
            .any(|file| head.files.iter().all(|own| own.text != file.text))
        {
            remarks.push(Remark::UncommittedChanges.into());
        }
        Ok(head)
    }
}

fn only_folder_in(path: &Path) -> Option<PathBuf> {
    let entries = path.read_dir().ok()?.flatten().filter(|entry| {
        !upload::is_clutter(&entry.file_name().to_string_lossy(), true)
    });
    let entry = only(entries)?;
    entry.file_type().ok()?.is_dir().then(|| entry.path())
}
