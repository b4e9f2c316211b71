//! Reads a git clone as it was at one commit. The repository is only read:
//! none of its hooks, filters or configuration is run or followed.

use std::io;
use std::path::{Path, PathBuf};

use gix::{ObjectId, Repository};

use super::messages::Detail;
use super::{
    MOST_ENTRIES, Origin, Sources, Unusable, Upload, UploadError, is_clutter,
    too_many_entries,
};

pub type GitResult<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn open(git_folder: &Path) -> GitResult<Repository> {
    Ok(gix::open_opts(git_folder, gix::open::Options::isolated())?)
}

/// The repository of a clone, bare or not.
pub fn git_folder(clone: &Path) -> Option<PathBuf> {
    let is_bare =
        clone.join("HEAD").is_file() && clone.join("objects").is_dir();
    Some(clone.join(".git"))
        .filter(|it| it.exists())
        .or(is_bare.then(|| clone.to_owned()))
}

impl Upload {
    /// `name` is `HEAD`, a branch, a tag, or the start of a commit's id.
    pub fn at_commit(
        git_folder: &Path,
        name: &str,
        sources: Sources,
    ) -> Result<Upload, UploadError> {
        let mut upload = Upload { sources, ..Upload::default() };
        upload.read_commit(git_folder, name).map_err(|error| match error
            .downcast::<Unusable>(
        ) {
            Ok(why) => UploadError::Unusable(*why),
            Err(cause) => UploadError::NoCommit {
                name: name.into(),
                cause: cause.to_string(),
            },
        })?;
        upload.sort();
        Ok(upload)
    }

    /// The commit that it was read from.
    pub fn commit(&self) -> Option<ObjectId> {
        match self.origin {
            Some(Origin::Commit(_, id)) => Some(id),
            _ => None,
        }
    }

    fn read_commit(&mut self, git_folder: &Path, name: &str) -> GitResult<()> {
        let repository = open(git_folder)?;
        let commit = repository
            .find_object(find(&repository, name)?)?
            .peel_to_commit()?;
        self.origin = Some(Origin::Commit(git_folder.to_owned(), commit.id));
        let (mut pending, mut entries) =
            (vec![(String::new(), commit.tree()?.id)], 0);
        while let Some((folder, tree)) = pending.pop() {
            for entry in repository.find_tree(tree)?.iter() {
                let entry = entry?;
                let name =
                    crate::support::text::utf8_or_latin1(entry.filename());
                let (path, mode) = (format!("{folder}{name}"), entry.mode());
                entries += 1;
                if entries > MOST_ENTRIES {
                    return Err(too_many_entries().into());
                } else if name.is_empty() || name.contains(['/', '\\']) {
                    return Err(Unusable::Escapes { entry: path }.into());
                } else if is_clutter(&name, mode.is_tree()) {
                } else if mode.is_tree() {
                    pending.push((path + "/", entry.object_id()));
                } else if mode.is_blob() {
                    self.read_blob(&repository, path, entry.object_id())?;
                } else {
                    self.left_out
                        .push(Detail::LinkOrSubmodule { path: &path }.into());
                }
            }
        }
        Ok(())
    }

    fn read_blob(
        &mut self,
        repository: &Repository,
        path: String,
        id: ObjectId,
    ) -> GitResult<()> {
        let size = repository.find_header(id)?.size();
        let open = || {
            let mut blob =
                repository.find_blob(id).map_err(io::Error::other)?;
            Ok(io::Cursor::new(blob.take_data()))
        };
        Ok(self.add(path, size, open)??)
    }
}

fn find(repository: &Repository, name: &str) -> GitResult<ObjectId> {
    for name in [name, &format!("origin/{name}")] {
        if let Ok(mut reference) = repository.find_reference(name) {
            return Ok(reference.peel_to_commit()?.id);
        }
    }
    let prefix = gix::hash::Prefix::from_hex(&name.to_lowercase()).ok();
    match prefix
        .map(|it| repository.objects.lookup_prefix(it, None))
        .transpose()?
        .flatten()
    {
        Some(Ok(id)) => Ok(id),
        Some(Err(_)) => Err("more than one id starts like that".into()),
        None => Err("the clone does not have it".into()),
    }
}
