//! Which files of an upload are sources.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::kinds::{is_executable, may_be_data};
use super::{SourceFile, extension};
use crate::support::files::is_script;

const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "gif"];
/// Text that is no program. A name that ends in `.txt` has no extension.
const NOTES: [&str; 6] = ["", "md", "html", "rtf", "json", "csv"];

/// What reading an upload has to know of a language's files.
pub trait SourceKind: Sync {
    /// Of the files that may be a whole program, in lower case.
    fn endings(&self) -> &'static [&'static str];

    /// Of the files that are only ever included in those.
    fn header_endings(&self) -> &'static [&'static str] {
        &[]
    }

    /// How many of the folders around a file are its own packages. `None` if
    /// the language has no packages.
    fn package_depth(&self, file: &SourceFile, folder: &Path) -> Option<usize>;

    /// For a language in which a file can name its own encoding.
    fn read(&self, path: String, bytes: &[u8]) -> SourceFile {
        SourceFile::read(path, bytes)
    }

    fn has_file(&self, name: &str) -> bool {
        let ending = &&extension(name)[..];
        self.endings().contains(ending)
            || self.header_endings().contains(ending)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sources {
    pub kinds: &'static [&'static dyn SourceKind],
    /// Whether every other text file is a source too.
    pub takes_any_text: bool,
}

impl Sources {
    pub fn has(self, name: &str) -> bool {
        match self.takes_any_text {
            true => {
                may_be_data(name) && !PICTURES.contains(&&extension(name)[..])
            }
            false => self.kind_of(name).is_some(),
        }
    }

    pub fn read(self, path: String, bytes: &[u8]) -> SourceFile {
        match self.kind_of(&path) {
            Some(kind) => kind.read(path, bytes),
            None => SourceFile::read(path, bytes),
        }
    }

    /// Whether the path is a program to run as it is. A script that could be a
    /// submission's source is taken as one.
    pub fn is_ready_to_run(self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_executable(path)
            && !(is_script(path) && name.contains('.') && self.has(&name))
    }

    /// `None` if no packages are looked for around this file.
    pub(super) fn package_depth(
        self,
        file: &SourceFile,
        folder: &Path,
    ) -> Option<usize> {
        let kind = self.kind_of(&file.path).filter(|_| !self.takes_any_text)?;
        kind.package_depth(file, folder)
    }

    /// Whether such a file may be a whole program.
    pub(super) fn may_start(self, name: &str) -> bool {
        let is_header = |kind: &dyn SourceKind| {
            kind.header_endings().contains(&&extension(name)[..])
        };
        self.has(name) && !self.kind_of(name).is_some_and(is_header)
    }

    /// Whether it is likelier to be the program than a note that came with it.
    pub(super) fn looks_like_code(self, name: &str) -> bool {
        self.may_start(name) && !NOTES.contains(&&extension(name)[..])
    }

    fn kind_of(self, name: &str) -> Option<&'static dyn SourceKind> {
        self.kinds.iter().copied().find(|kind| kind.has_file(name))
    }
}

/// Whether a text has a statement, a block, an assignment, or a call that
/// prints or reads.
pub fn reads_like_code(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        let signs = r"#include|\)\s*[;{]|\w\s*=\s*\S|\bdef \w+\(";
        let calls = r"\b(print\w*|input|puts)\s*\(";
        Regex::new(&format!("{signs}|{calls}")).expect("the pattern is fixed")
    });
    SIGNS.is_match(text)
}
