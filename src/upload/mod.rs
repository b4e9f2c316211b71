//! Reads the source files out of what somebody handed in: a folder, a zip or
//! one file. Nothing in an upload is ever run.

mod archive;
mod checkout;
mod commit;
mod folder;
mod kinds;

use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use archive::{LARGEST_UNPACKED, resolve};
pub use checkout::Checkout;
pub use commit::{GitResult, git_folder};
use kinds::magic;
pub use kinds::{
    Sources, extension, is_clutter, is_program, is_script, is_unit, is_zip,
};

use crate::text;

const LARGEST_SOURCE: u64 = 1 << 20;
const ALL_SOURCES: u64 = 64 << 20;
pub const MOST_ENTRIES: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceFile {
    /// From the top of the upload, with `/` between its parts.
    pub path: String,
    pub text: String,
}

/// A file that is no source. Only its name and size are known.
#[derive(Debug, Hash)]
pub struct OtherFile {
    pub path: String,
    pub size: u64,
}

#[derive(Debug)]
enum Origin {
    Folder(PathBuf),
    Zip(PathBuf),
    /// The repository, and the commit in it.
    Commit(PathBuf, gix::ObjectId),
}

#[derive(Debug, Default)]
pub struct Upload {
    sources: Sources,
    origin: Option<Origin>,
    pub others: Vec<OtherFile>,
    /// In order of path.
    pub files: Vec<SourceFile>,
    /// The one file that was named, if `files` are those beside it.
    pub chosen: Option<String>,
    /// Sources that were left out, each with the reason.
    left_out: Vec<String>,
    bytes_read: u64,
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
    #[error(
        "there is more than one solution: {}. Point at the one to judge",
        .0.join(", ")
    )]
    Ambiguous(Vec<String>),
    #[error("of archives, only zips are read. Unpack {0}, and give its folder")]
    Packed(String),
    #[error(
        "cannot read the commit `{name}`: {cause}. Clone it again in full, or \
         name another commit in the roster"
    )]
    NoCommit { name: String, cause: String },
}

/// What is wrong with the upload itself, as opposed to the machine.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("there is no {1} in it{0}. Hand in the sources themselves")]
    NoSources(String, &'static str),
    #[error("it is a compiled program for Windows. Hand in the sources")]
    WindowsProgram,
    #[error("it is a program, not its source code. Hand in the sources")]
    Executable,
    #[error("the zip cannot be read: {0}. Make it again, without a password")]
    BrokenZip(String),
    #[error(
        "the zip's entry `{0}` points outside it. Make it again, of plain files"
    )]
    Escapes(String),
    #[error("it is over the limit of {0}. Hand in only the solution's folder")]
    TooLarge(String),
}

/// Where it lies is left out: a grade does not depend on that.
impl Hash for Upload {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.files, &self.others, &self.chosen, &self.left_out).hash(state);
    }
}

impl Upload {
    pub fn read(path: &Path, sources: Sources) -> Result<Upload, UploadError> {
        let mut upload = Upload { sources, ..Upload::default() };
        if path.metadata().map_err(|cause| unreadable(path, cause))?.is_dir() {
            folder::read_tree(&mut upload, path)?;
        } else if is_zip(path) {
            archive::read(&mut upload, path)?;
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
        self.files.retain(|it| it.path.starts_with(folder));
        self.others.retain(|it| it.path.starts_with(folder));
        Upload { stands_alone: true, ..self }
    }

    fn sort(&mut self) {
        self.files.sort_by(|one, other| one.path.cmp(&other.path));
        self.others.sort_by(|one, other| one.path.cmp(&other.path));
        self.left_out.sort();
    }

    fn leave_out_as_too_large(&mut self, path: &str) {
        let limit = LARGEST_SOURCE >> 20;
        self.left_out.push(format!("{path} is over the limit of {limit} MB"));
    }

    pub fn no_sources(&self) -> UploadError {
        const ARCHIVES: [&str; 7] =
            ["tar", "gz", "tgz", "xz", "bz2", "rar", "7z"];
        // It may well hold a solution, so it is not given a zero.
        if let Some(it) = self.others.iter().find(|it| {
            it.size > 0 && ARCHIVES.contains(&&extension(&it.path)[..])
        }) {
            return UploadError::Packed(it.path.clone());
        }
        let reasons = self.left_out.iter().take(3).map(|it| format!(" ({it})"));
        let others: Vec<&str> =
            self.others.iter().take(3).map(|it| &it.path[..]).collect();
        let instead = (!others.is_empty())
            .then(|| format!(" (it holds {})", others.join(", ")));
        Unusable::NoSources(
            reasons.chain(instead).collect(),
            if self.sources == Sources::C {
                "C++ source file"
            } else {
                "source file"
            },
        )
        .into()
    }

    fn add(
        &mut self,
        path: String,
        content: impl Read,
    ) -> io::Result<Result<(), Unusable>> {
        let mut bytes = Vec::new();
        self.bytes_read +=
            content.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)? as u64;
        if self.bytes_read > ALL_SOURCES {
            return Ok(Err(Unusable::TooLarge(format!(
                "{} MB of sources",
                ALL_SOURCES >> 20
            ))));
        }
        if bytes.len() as u64 > LARGEST_SOURCE {
            self.leave_out_as_too_large(&path);
        } else if self.sources == Sources::AnyText
            && text::decode(&bytes).contains('\0')
        {
            self.others.push(OtherFile { path, size: bytes.len() as u64 });
        } else {
            self.files.push(SourceFile { path, text: text::decode(&bytes) });
        }
        Ok(Ok(()))
    }
}

impl SourceFile {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Empty at the top of the upload, else with a `/` at its end.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    /// Whether it is compiled, and not just included.
    pub fn is_unit(&self) -> bool {
        is_unit(&self.path)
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
    Unusable::TooLarge(format!("{MOST_ENTRIES} files"))
}

pub fn unreadable(path: &Path, cause: io::Error) -> UploadError {
    UploadError::Unreadable { path: path.to_owned(), cause }
}

/// Whether a file could not be made because of its name, not the disk.
pub fn is_bad_name(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(
        error.kind(),
        InvalidFilename
            | InvalidInput
            | IsADirectory
            | NotADirectory
            | AlreadyExists
    )
}
