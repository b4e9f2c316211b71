//! Reads the files that a command names, and those beside them that they
//! mention. The folder may be anybody's, so nothing else is taken from it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::{ReferenceError, Result};
use crate::assignment::Assignment;
use crate::language::{self, Execution, is_code};
use crate::support::files::DataFile;
use crate::upload::unreadable;

/// For one file or folder. Each run may need a copy of its own.
pub const MOST_MEGABYTES: u64 = 256;
pub const MOST_FILES: usize = 2000;

/// With their paths in the folder that the command runs in.
pub struct Copies<'a> {
    assignment: &'a Assignment,
    pub named: Vec<DataFile>,
    pub neighbours: Vec<DataFile>,
    taken: BTreeSet<PathBuf>,
}

impl<'a> Copies<'a> {
    pub fn new(assignment: &'a Assignment) -> Copies<'a> {
        Copies {
            assignment,
            named: Vec::new(),
            neighbours: Vec::new(),
            taken: BTreeSet::new(),
        }
    }

    /// Returns the word for the copy, which starts with `./`.
    pub fn add_named(&mut self, path: &Path) -> Result<String> {
        let real =
            path.canonicalize().map_err(|cause| unreadable(path, cause))?;
        let name =
            name_of(if path.file_name().is_some() { path } else { &real });
        let files = read(&real, &name)?;
        let files =
            files.ok_or_else(|| ReferenceError::TooLarge(path.into()))?;
        self.taken.insert(real.clone());
        if let (true, Some(folder)) = (real.is_file(), real.parent()) {
            self.add_mentioned(&files, folder);
        }
        self.named.extend(files);
        Ok(format!("./{name}"))
    }

    /// Says whether the name was free.
    pub fn rename(&mut self, from: &str, to: &str) -> bool {
        let mut copies = self.named.iter().chain(&self.neighbours);
        let is_free = copies.all(|file| file.path != to)
            && !self.assignment.is_provided(to);
        let file =
            self.named.iter_mut().find(|file| is_free && file.path == from);
        file.map(|file| file.path = to.into()).is_some()
    }

    /// The teacher's other solutions are no part of any command.
    fn holds_opinions(&self, path: &Path) -> bool {
        let own = self.assignment.folder.join("solutions").canonicalize();
        own.is_ok_and(|own| path.canonicalize().is_ok_and(|it| it == own))
    }

    fn add_mentioned(&mut self, code: &[DataFile], folder: &Path) {
        let texts =
            code.iter().map(|file| String::from_utf8_lossy(&file.bytes));
        let text = Vec::from_iter(texts).join("\n");
        let entries = folder.read_dir().into_iter().flatten().flatten();
        for path in BTreeSet::from_iter(entries.map(|entry| entry.path())) {
            if is_mentioned(&path, &text)
                && !self.holds_opinions(&path)
                && self.taken.insert(path.clone())
            {
                // A word may only happen to be the name of some large folder.
                let files = read(&path, &name_of(&path)).ok().flatten();
                let mut files = files.unwrap_or_default();
                // A test without such a file is about not finding it.
                files.retain(|it| !self.assignment.is_file_of_a_test(&it.path));
                self.neighbours.extend(files.iter().cloned());
                files.retain(|file| is_code(&file.path));
                self.add_mentioned(&files, folder);
            }
        }
    }
}

fn is_mentioned(path: &Path, text: &str) -> bool {
    let name = name_of(path);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let has = |before: &str, word: &str, after: &str| {
        text.contains(&format!("{before}{word}{after}"))
    };
    let is_quoted = |word: &str| {
        ["\"", "'"]
            .iter()
            .any(|quote| has(quote, word, quote) || has("/", word, quote))
    };
    let is_imported = text.lines().any(|line| {
        let mut words =
            line.split(|it: char| !it.is_alphanumeric() && it != '_');
        line.contains("import ") && words.any(|word| word == stem)
    });
    // Code may put `level3.txt` together.
    let series = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if stem.is_empty() {
        false
    } else if path.is_dir() {
        is_imported || is_quoted(&name) || has("", &name, "/")
    } else if ending.is_empty() {
        is_quoted(&name) || has("/", &name, "")
    } else if is_code(&name) {
        let execution = language::of_file(&name).execution();
        text.contains(&name)
            || execution != Execution::MachineCode
                && (is_imported || is_quoted(stem))
    } else {
        text.contains(&name)
            || series != stem
                && !series.is_empty()
                && text.contains(series)
                && has(".", ending, "")
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file, or all in a folder. `None` if that is over the limits.
fn read(path: &Path, name: &str) -> Result<Option<Vec<DataFile>>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !name_of(entry.path()).starts_with('.')
    };
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = walk.filter_entry(is_wanted).flatten().map(|it| it.into_path());
    let paths: Vec<PathBuf> =
        paths.filter(|it| it.is_file()).take(MOST_FILES + 1).collect();
    let bytes: u64 =
        paths.iter().flat_map(fs::metadata).map(|it| it.len()).sum();
    if paths.len() > MOST_FILES || bytes > MOST_MEGABYTES << 20 {
        return Ok(None);
    }
    let copy = |file: PathBuf| {
        let inside = file.strip_prefix(path).into_iter().flatten();
        let steps: String =
            inside.map(|step| format!("/{}", step.display())).collect();
        let bytes =
            fs::read(&file).map_err(|cause| unreadable(&file, cause))?;
        Ok(DataFile { path: format!("{name}{steps}"), bytes })
    };
    paths.into_iter().map(copy).collect::<Result<_>>().map(Some)
}
