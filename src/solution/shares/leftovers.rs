//! Finds what an upload has that may be a solution, and that no exercise uses.

use itertools::Itertools;

use super::claims::{Claim, is_like};
use super::nearness::{is_of_a_test, stem};
use super::{Sharing, is_version, name_of, words_in};
use crate::assignment::Exercise;
use crate::language::{self, Solution};
use crate::support::text::decode;
use crate::upload::names::{is_aside, is_test};
use crate::upload::{
    OtherFile, SourceFile, Upload, extension, has_archive_name, reads_like_code,
};

/// Code may have been pasted into one of these, which are not read.
const DOCUMENTS: [&str; 7] =
    ["ipynb", "doc", "docx", "odt", "pages", "pdf", "rtf"];

/// These may read like code, but are no solution.
const PROJECT_FILES: [&str; 7] = [
    "readme",
    "license",
    "makefile",
    "cmakelists",
    "cmakecache",
    "requirements",
    "gridjudge-kit",
];

impl<'a> Sharing<'a> {
    /// `parts` has what each exercise got.
    pub(super) fn leftovers(&self, parts: &[Option<Upload>]) -> Vec<&'a str> {
        let upload = self.upload;
        let mut files = Vec::from_iter(
            upload.files.iter().filter(|file| self.may_be_meant(file)),
        );
        for (part, Exercise { assignment, .. }) in
            parts.iter().zip(self.exercises)
        {
            let Some(part) = part.as_ref().filter(|_| !files.is_empty()) else {
                continue;
            };
            if let Ok(mut solution) = Solution::find(part, assignment) {
                solution.settle_units_by_calls();
                let used = solution.own_files();
                files.retain(|file| {
                    used.iter().all(|own| own.text != file.text)
                });
            }
        }
        let others = upload.others.iter().filter(|it| may_hold_code(it));
        let unread = others
            .map(|other| &other.path[..])
            .filter(|path| !self.is_provided(name_of(path)))
            .chain(upload.unread_sources())
            .filter(|_| upload.chosen.is_none());
        files
            .into_iter()
            .map(|file| &file.path[..])
            .chain(unread)
            .unique()
            .collect()
    }

    /// Whether a file could be a solution under a wrong name.
    fn may_be_meant(&self, file: &SourceFile) -> bool {
        let is_code = self.upload.is_code(file)
            || is_note(&file.path) && reads_like_code(&file.text);
        let is_beside_the_named =
            self.upload.chosen.as_ref().is_some_and(|it| *it != file.path);
        is_code
            && !(is_beside_the_named
                || file.text.trim().is_empty()
                || self.is_claimed(file)
                || self.is_given(file)
                || self.is_a_test_of_another(file)
                || self.is_put_aside(file))
    }

    fn main_files(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.claims.iter().filter_map(|claim| match claim {
            Claim::File { file, .. } => Some(*file),
            _ => None,
        })
    }

    fn is_claimed(&self, file: &SourceFile) -> bool {
        let is_among = |claim: &Claim| match claim {
            Claim::Several(paths) => {
                paths.iter().any(|it| file.path.starts_with(it))
            }
            _ => false,
        };
        self.claims.iter().any(is_among)
            || self
                .main_files()
                .any(|main| main.text == file.text || is_version(file, main))
    }

    fn is_provided(&self, name: &str) -> bool {
        self.exercises.iter().any(|it| it.assignment.is_provided(name))
    }

    fn is_given(&self, file: &SourceFile) -> bool {
        let mut given = self.exercises.iter().flat_map(
            |Exercise { assignment, .. }| {
                assignment.starter.iter().chain(assignment.task().unit_tests)
            },
        );
        self.is_provided(file.name()) || given.any(|it| it.text == file.text)
    }

    /// A solution may be called `test.py` too, but then it names no other file.
    fn is_a_test_of_another(&self, file: &SourceFile) -> bool {
        let is_named = |other: &SourceFile| {
            other.path != file.path
                && words_in(&file.text).contains(&stem(other.name()))
        };
        (is_test(file.folder()) || is_of_a_test(file.name()))
            && self.upload.files.iter().any(is_named)
    }

    /// As `old/leap.py` is, unless all the work is in a folder of such a name.
    fn is_put_aside(&self, file: &SourceFile) -> bool {
        is_aside(file.folder())
            && self.exercises.iter().any(|it| is_like(file.name(), it))
            && self.main_files().all(|main| main.folder() != file.folder())
    }
}

/// An archive, a document, or a source that no exercise reads.
fn may_hold_code(file: &OtherFile) -> bool {
    let path = &file.path;
    has_archive_name(path)
        || language::is_code(path)
        || DOCUMENTS.contains(&&extension(path)[..])
        || is_note(path)
            && file.bytes().is_some_and(|it| reads_like_code(&decode(it)))
}

/// An editor saves code under such a name if it is not told the language.
fn is_note(path: &str) -> bool {
    let name = name_of(path).to_lowercase();
    (name.ends_with(".txt") || !name.contains('.'))
        && !PROJECT_FILES.contains(&stem(&name))
}
