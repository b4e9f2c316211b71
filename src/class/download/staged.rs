//! Reads one attempt as an upload.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Download, Part, Place};
use crate::class::cohort::{Attempt, Platform};
use crate::class::error::Result;
use crate::class::messages::Remark;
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
        let upload = upload.and_then(|it| it.within(usual));
        Ok(Staged {
            upload: upload.map(|it| it.alone(&attempt.within)),
            remarks,
            folder,
        })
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
                .and_then(|it| upload::resolve(Vec::new(), it)?.pop());
            last = name.map_or_else(|| folder.to_owned(), |it| folder.join(it));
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
        let mut tried = ["HEAD", "main", "master"]
            .into_iter()
            .map(|it| Upload::at_commit(&git_folder, it, self.sources));
        match tried.find(|it| !matches!(it, Err(UploadError::NoCommit { .. })))
        {
            None => {
                remarks.push(Remark::NoReadableCommit.into());
                files
            }
            Some(Ok(head))
                if files.is_ok_and(|on_disk| {
                    on_disk.files.iter().any(|saved| {
                        head.files.iter().all(|own| own.text != saved.text)
                    })
                }) =>
            {
                remarks.push(Remark::UncommittedChanges.into());
                Ok(head)
            }
            Some(head) => head,
        }
    }
}

fn only_folder_in(path: &Path) -> Option<PathBuf> {
    let entries = path.read_dir().ok()?.flatten().filter(|entry| {
        !upload::is_clutter(&entry.file_name().to_string_lossy(), true)
    });
    match &entries.collect::<Vec<_>>()[..] {
        [only] if only.file_type().ok()?.is_dir() => Some(only.path()),
        _ => None,
    }
}
