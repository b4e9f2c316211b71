//! Reads the files out of what somebody handed in: a folder, an archive or one
//! file. Nothing in an upload is ever run.

mod archive;
mod checkout;
mod commit;
mod files;
mod folder;
mod kinds;
mod kit;
mod messages;
pub mod names;
mod packed;
mod part;
mod sources;
mod within;

use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use archive::{
    Format, LARGEST_UNPACKED, resolve, too_large_unpacked, zip_error,
};
pub use checkout::Checkout;
pub use commit::{GitResult, git_folder};
pub use files::{Content, OtherFile, Saved, SourceFile};
pub use kinds::{
    extension, has_archive_name, is_clutter, is_compiled, is_program,
};
pub use kit::{KIT_EXERCISES, KIT_FILE, KIT_NOTE};
pub use messages::Unusable;
pub use names::fits_name;
pub use sources::{SourceKind, Sources, reads_like_code};
pub use within::SolutionFolder;

use crate::support::files::magic;
use crate::support::message::Message;
use crate::support::scratch::ScratchError;
use crate::support::text;
use kinds::may_be_data;
use messages::Detail;

const LARGEST_SOURCE: u64 = 1 << 20;
const ALL_SOURCES: u64 = 64 << 20;
pub const LARGEST_DATA: u64 = 8 << 20;
pub const ALL_DATA: u64 = 32 << 20;
pub const MOST_ENTRIES: usize = 50_000;

#[derive(Clone, Debug)]
enum Origin {
    Folder(PathBuf),
    Archive(PathBuf, Format),
    /// The repository, and the commit in it.
    Commit(PathBuf, gix::ObjectId),
}

#[derive(Default)]
pub struct Upload {
    sources: Sources,
    origin: Option<Origin>,
    pub others: Vec<OtherFile>,
    /// In order of path.
    pub files: Vec<SourceFile>,
    /// The one file that was named, if `files` are those beside it.
    pub chosen: Option<String>,
    /// Whether a sheet chose that file by its name, and no person did.
    pub is_chosen_by_name: bool,
    /// Sources that were left out, each with the reason.
    left_out: Vec<Message>,
    source_bytes: u64,
    data_bytes: u64,
    /// Whether a repository above it is to be left alone.
    stands_alone: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum UploadError {
    #[error(
        "cannot read {}: {cause}. Check the path and its permissions",
        path.display()
    )]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Unusable(#[from] Unusable),
    #[error(transparent)]
    Scratch(#[from] ScratchError),
    #[error(
        "there is more than one solution: {}. Point at the one to judge",
        .0.join(", ")
    )]
    Ambiguous(Vec<String>),
    #[error(
        "{0} was not opened: only one zip, tar, tar.gz or 7z is read. Unpack \
         it, and give its folder"
    )]
    Packed(String),
    #[error(
        "the archive is packed in a way that gridjudge cannot read: {0}. \
         Unpack it, and give its folder"
    )]
    UnknownPacking(String),
    #[error(
        "cannot read the commit `{name}`: {cause}. Clone it again in full, or \
         name another commit in the roster"
    )]
    NoCommit { name: String, cause: String },
    #[error(
        "it has no folder {0}, where the assignment expects the solution. \
         Give the solution's own folder, which in a class is a roster's `path`"
    )]
    NoFolder(String),
}

/// Where it lies is left out: a grade does not depend on that.
impl Hash for Upload {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.files, &self.others, &self.chosen, &self.left_out).hash(state);
        self.is_chosen_by_name.hash(state);
    }
}

impl Upload {
    pub fn read(path: &Path, sources: Sources) -> Result<Upload, UploadError> {
        let mut upload = Upload { sources, ..Upload::default() };
        if path.metadata().map_err(|cause| unreadable(path, cause))?.is_dir() {
            folder::read_tree(&mut upload, path)?;
        } else if let Some(format) = Format::of_file(path) {
            packed::read(&mut upload, path, format)?;
        } else if magic(path).starts_with(b"MZ") {
            return Err(Unusable::WindowsProgram.into());
        } else if sources.is_ready_to_run(path) {
            return Err(Unusable::Executable.into());
        } else {
            folder::read_with_neighbours(&mut upload, path)?;
        }
        upload.sort();
        Ok(upload)
    }

    /// As one of a class: a repository around it is the teacher's, and only
    /// what is under `folder` counts. That is empty, or has a `/` at its end.
    pub fn alone(mut self, folder: &str) -> Upload {
        self.keep_only(folder);
        Upload { stands_alone: true, ..self }
    }

    fn keep_only(&mut self, folder: &str) {
        self.files.retain(|it| it.path.starts_with(folder));
        self.others.retain(|it| it.path.starts_with(folder));
    }

    fn sort(&mut self) {
        self.leave_out_kits();
        self.files.sort_by(|one, other| one.path.cmp(&other.path));
        self.others.sort_by(|one, other| one.path.cmp(&other.path));
        self.left_out.sort();
    }

    fn may_hold_a_program(&self) -> bool {
        self.files.iter().any(|file| self.sources.looks_like_code(&file.path))
    }

    /// An archive that was not opened may well hold the solution.
    pub fn unopened_archives(&self) -> impl Iterator<Item = &str> {
        let paths =
            self.others.iter().filter(|it| it.size > 0).map(|it| &it.path[..]);
        paths.filter(|path| has_archive_name(path))
    }

    pub fn no_sources(&self) -> UploadError {
        if let Some(path) = self.unopened_archives().next() {
            return UploadError::Packed(path.to_owned());
        }
        let paths: Vec<&str> =
            self.others.iter().take(3).map(|other| &other.path[..]).collect();
        let instead =
            (!paths.is_empty()).then(|| Detail::HoldsInstead { paths }.into());
        let reasons = self.left_out.iter().take(3).cloned().chain(instead);
        let details = reasons
            .fold(Message::Verbatim(String::new()), |before, detail| {
                Detail::Added { before, detail }.into()
            });
        Unusable::no_sources(self.sources, details).into()
    }

    /// `open` is called only if the file is worth reading.
    fn add<R: Read>(
        &mut self,
        path: String,
        size: u64,
        open: impl FnOnce() -> io::Result<R>,
    ) -> io::Result<Result<(), Unusable>> {
        let is_source = self.sources.has(&path) && size <= LARGEST_SOURCE;
        if self.sources.has(&path) && !is_source {
            let megabytes = LARGEST_SOURCE >> 20;
            self.left_out
                .push(Detail::SourceTooLarge { path: &path, megabytes }.into());
        }
        if !is_source {
            self.add_other(path, size, open);
            return Ok(Ok(()));
        }
        let mut bytes = Vec::new();
        self.source_bytes += open()?.take(size).read_to_end(&mut bytes)? as u64;
        if self.source_bytes > ALL_SOURCES {
            return Ok(Err(Unusable::TooMuchSource {
                megabytes: ALL_SOURCES >> 20,
            }));
        }
        if self.sources.takes_any_text && text::decode(&bytes).contains('\0') {
            self.add_other(path, size, || Ok(&bytes[..]));
        } else {
            self.files.push(self.sources.read(path, &bytes));
        }
        Ok(Ok(()))
    }

    /// Most such files are never needed, so none makes an upload unusable.
    fn add_other<R: Read>(
        &mut self,
        path: String,
        size: u64,
        open: impl FnOnce() -> io::Result<R>,
    ) {
        let has_room =
            size <= LARGEST_DATA && self.data_bytes + size <= ALL_DATA;
        let mut bytes = Vec::new();
        let content = if !may_be_data(&path) {
            Content::Unwanted
        } else if !has_room {
            Content::LeftOut
        } else {
            match open().and_then(|it| it.take(size).read_to_end(&mut bytes)) {
                Ok(_) if is_compiled(&bytes) => Content::Unwanted,
                Ok(_) => {
                    self.data_bytes += size;
                    Content::Data(bytes)
                }
                Err(_) => Content::LeftOut,
            }
        };
        self.others.push(OtherFile { path, size, content });
    }
}

/// `None` if the file is over `most` bytes.
pub fn read_at_most(
    path: &Path,
    most: u64,
) -> Result<Option<Vec<u8>>, UploadError> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|it| it.take(most + 1).read_to_end(&mut bytes));
    Ok((read.map_err(|cause| unreadable(path, cause))? as u64 <= most)
        .then_some(bytes))
}

pub fn too_many_entries() -> Unusable {
    Unusable::TooManyFiles { most: MOST_ENTRIES }
}

pub fn unreadable(path: &Path, cause: io::Error) -> UploadError {
    UploadError::Unreadable { path: path.to_owned(), cause }
}
