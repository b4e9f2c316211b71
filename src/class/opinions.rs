//! Students' solutions among an assignment's second opinions. People work in
//! those folders too, so only a copy that is exactly as it was made is touched.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::error::Result;
use crate::assignment::{Assignment, Opinion};
use crate::support::digest::lasting_digest;
use crate::support::files::DataFile;
use crate::support::save;
use crate::upload::{self, SourceFile};

const SIDES: [Opinion; 2] = [Opinion::Right, Opinion::Wrong];
const DIGITS_IN_NAME: usize = 10;

/// One solution's copy, which need not be there.
pub struct SolutionCopy {
    assignment: PathBuf,
    /// Made from the files alone, since assignments get shared.
    name: String,
    files: Vec<DataFile>,
}

/// Where `mark` will look for an assignment that can have second opinions.
pub fn folder_of(assignment: &Assignment) -> Option<PathBuf> {
    assignment.config.reference.as_ref().filter(|_| !assignment.is_game())?;
    // The folder of a bare `assignment.toml` is empty.
    let folder = assignment.folder.join(".").canonicalize().ok()?;
    // JSON could not hold any other.
    folder.to_str().is_some().then_some(folder)
}

/// The paths of the second opinions, from an assignment's folder.
pub fn all_in(assignment: &Path) -> BTreeSet<String> {
    let on_side = |side: Opinion| {
        let entries = assignment.join(side.folder()).read_dir();
        let entries = entries.into_iter().flatten().flatten();
        entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .filter(|name| !name.starts_with('.'))
            .map(move |name| format!("{}/{name}", side.folder()))
    };
    SIDES.into_iter().flat_map(on_side).collect()
}

impl SolutionCopy {
    /// `None` if a file's path is not safe to write.
    pub fn of(sources: &[SourceFile], assignment: &Path) -> Option<Self> {
        let mut sources = Vec::from_iter(sources);
        sources.sort_by_key(|file| &file.path);
        let content = sources.iter().map(|file| (&file.path, &file.text));
        let digest = lasting_digest(Vec::from_iter(content));
        sources.iter().all(|file| is_plain(&file.path)).then(|| SolutionCopy {
            assignment: assignment.to_owned(),
            name: format!("marked-{}", &digest[..DIGITS_IN_NAME]),
            files: sources.iter().map(|file| file.as_data()).collect(),
        })
    }

    /// From the assignment's folder.
    pub fn place(&self, side: Opinion) -> String {
        format!("{}/{}", side.folder(), self.name)
    }

    fn path(&self, side: Opinion) -> PathBuf {
        self.assignment.join(self.place(side))
    }

    /// Where something has its name. Only a person can have put it on both.
    pub fn sides(&self) -> Vec<Opinion> {
        let is_there = |&side: &_| self.path(side).symlink_metadata().is_ok();
        SIDES.into_iter().filter(is_there).collect()
    }

    /// Whether what has its name on this side is anything but its files.
    pub fn is_changed(&self, side: Opinion) -> bool {
        let top = self.path(side);
        let mut files = 0;
        for entry in WalkDir::new(&top).follow_root_links(false) {
            match entry {
                Ok(entry) if self.has(&entry, &top) => {
                    files += usize::from(entry.file_type().is_file());
                }
                _ => return true,
            }
        }
        files != self.files.len()
    }

    fn has(&self, entry: &DirEntry, top: &Path) -> bool {
        let (path, kind) = (entry.path(), entry.file_type());
        self.files.iter().any(|file| {
            let own = top.join(&file.path);
            match own == path {
                true => {
                    kind.is_file()
                        && fs::read(path).is_ok_and(|it| it == file.bytes)
                }
                false => kind.is_dir() && own.starts_with(path),
            }
        })
    }

    /// Leaves it only on the wanted side, or on neither. The caller has made
    /// sure that it is not changed on any other.
    pub fn keep_only(&self, wanted: Option<Opinion>) -> Result<()> {
        let mut others = self.sides();
        let missing = wanted.filter(|side| !others.contains(side));
        others.retain(|&side| Some(side) != wanted);
        if let Some(path) = missing.map(|side| self.path(side)) {
            match others.pop() {
                Some(other) => save::move_folder(&self.path(other), &path)?,
                None => save::new_folder(&path, &self.files)?,
            }
        }
        for side in others {
            save::remove_folder(&self.path(side))?;
        }
        Ok(())
    }
}

/// Whether it stays inside a folder on any system, and names nothing hidden,
/// such as `.git`. Stored results may have come from anybody.
fn is_plain(path: &str) -> bool {
    let is_step = |step| matches!(step, Component::Normal(_));
    upload::resolve(Vec::new(), path).is_some_and(|it| it.join("/") == path)
        && path.split('/').all(|it| !it.is_empty() && !it.starts_with('.'))
        && Path::new(path).components().all(is_step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copy_of(paths: &[&str], folder: &Path) -> Option<SolutionCopy> {
        let files = paths.iter().map(|&path| SourceFile::new(path, "text"));
        SolutionCopy::of(&Vec::from_iter(files), folder)
    }

    #[test]
    fn no_path_leads_out_of_the_copy() {
        let is_taken = |path| copy_of(&["a.c", path], "".as_ref()).is_some();
        assert!(is_taken("src/my list (2).c"));
        for path in
            ["", "../a", "a/../../b", "/a", "..\\a", "C:/a", ".git/x", "a//b"]
        {
            assert!(!is_taken(path), "{path}");
        }
    }

    #[test]
    fn a_copy_that_cannot_be_whole_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let copy = copy_of(&["a", "a/b.c"], folder.path()).unwrap();
        assert!(copy.keep_only(Some(Opinion::Right)).is_err());
        let side = folder.path().join(Opinion::Right.folder());
        assert_eq!(side.read_dir().unwrap().count(), 0);
    }

    #[test]
    fn whatever_a_person_adds_or_removes_is_a_change() {
        let changes: [fn(&Path) -> std::io::Result<()>; 4] = [
            |top| fs::write(top.join("src/a.c"), "other"),
            |top| fs::write(top.join(".notes"), "text"),
            |top| fs::create_dir(top.join("empty")),
            |top| fs::remove_file(top.join("b.h")),
        ];
        for change in changes {
            let folder = tempfile::tempdir().unwrap();
            let copy = copy_of(&["src/a.c", "b.h"], folder.path()).unwrap();
            copy.keep_only(Some(Opinion::Wrong)).unwrap();
            assert!(!copy.is_changed(Opinion::Wrong));
            change(&copy.path(Opinion::Wrong)).unwrap();
            assert!(copy.is_changed(Opinion::Wrong));
        }
    }
}
