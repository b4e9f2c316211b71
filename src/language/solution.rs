//! The files of an upload that make up one program.

use std::path::Path;

use super::{Data, Language, Task, is_code, of_file};
use crate::support::text::{escape, shorten};
use crate::upload::{SourceFile, Unusable, Upload, UploadError, names};

#[derive(Clone, Debug, Hash)]
pub struct Solution {
    pub language: &'static dyn Language,
    /// From the top of the upload; empty, or with a `/` at its end.
    pub folder: String,
    /// What the build may use, with paths from the solution's own folder.
    pub files: Vec<SourceFile>,
    /// The files that are always compiled. The main one is first, where that
    /// matters.
    pub units: Vec<String>,
    /// Files that are linked in only if those need them, since a folder often
    /// holds an old attempt or a test beside the solution.
    pub spares: Vec<String>,
    pub data: Data,
    /// What its program is told that it is called, if not after its main file.
    pub name: Option<String>,
    /// Files that were passed over, and may be the ones that were meant.
    pub rivals: Vec<Rival>,
}

#[derive(Clone, Debug, Hash)]
pub struct Rival {
    pub path: String,
    pub nearness: Nearness,
}

/// The least is the likeliest to be what was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Nearness {
    /// Another version of a file that is used, as `main(1).py` is.
    Version,
    /// Another program in the solution's folder.
    Beside,
    /// Another program in the upload.
    Elsewhere,
}

impl Solution {
    /// Whether it, or what is provided, may read the clock or draw numbers.
    pub fn may_need_pinning(&self, task: &Task) -> bool {
        let signs = self.language.signs_of_clock_or_chance();
        let mut files = self.built_from().into_iter().chain(task.provided);
        files.any(|file| signs.iter().any(|sign| file.text.contains(sign)))
    }

    /// One in which every file is a unit.
    pub(super) fn of(
        language: &'static dyn Language,
        folder: &str,
        files: Vec<SourceFile>,
    ) -> Solution {
        Solution {
            language,
            folder: folder.to_owned(),
            units: files.iter().map(|file| file.path.clone()).collect(),
            files,
            spares: Vec::new(),
            data: Data::default(),
            name: None,
            rivals: Vec::new(),
        }
    }

    pub(super) fn unit_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.units.iter().filter_map(|unit| self.file(unit))
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.files.iter().find(|file| file.path == path)
    }

    /// The paths of the files that its program finds in its folder, but for
    /// its code.
    pub fn data_paths(&self) -> Vec<&str> {
        let texts = self.files.iter().filter(|file| !is_code(file.name()));
        let data = self.data.files.iter().map(|file| &file.path[..]);
        data.chain(texts.map(|file| &file.path[..])).collect()
    }

    /// The units and all that they include: the files that are graded.
    pub fn own_files(&self) -> Vec<&SourceFile> {
        let mut own = Vec::from_iter(self.unit_files());
        let mut next = 0;
        while let Some(&file) = own.get(next) {
            for wanted in self.language.includes(file) {
                let wanted = wanted.rsplit('/').next().unwrap_or(wanted);
                let ranked = self.files.iter().filter_map(|other| {
                    let fit = names::fit(other.name(), wanted)?;
                    Some(((other.folder() != file.folder(), fit), other))
                });
                let best = ranked.min_by_key(|&(rank, _)| rank);
                let best = best.map(|(_, other)| other);
                own.extend(best.filter(|other| !own.contains(other)));
            }
            next += 1;
        }
        own
    }

    /// Its own files, and those that may be linked in.
    pub fn built_from(&self) -> Vec<&SourceFile> {
        let spares = self.spares.iter().filter_map(|it| self.file(it));
        self.own_files().into_iter().chain(spares).collect()
    }

    /// A line of one of its files, counted from 1, fit for showing.
    pub fn source_line(&self, file: &str, line: usize) -> Option<String> {
        const LONGEST: usize = 200;
        let text = self.file(file)?.text.lines().nth(line.checked_sub(1)?)?;
        Some(shorten(&escape(text.replace('\t', "    ")), LONGEST))
    }
}

/// Headers in `include` belong with sources in `src`.
pub fn top_of(folder: &str) -> &str {
    folder_above(folder, "src/").unwrap_or(folder)
}

/// What is left of a path that ends in these whole parts.
pub(super) fn folder_above<'a>(path: &'a str, end: &str) -> Option<&'a str> {
    path.strip_suffix(end).filter(|rest| rest.is_empty() || rest.ends_with('/'))
}

/// `./greet` for `src/greet.c`, and `./greet.py` for `greet.py`.
pub fn name_for(file: &str) -> String {
    let path = Path::new(file);
    let is_compiled = of_file(file).execution().is_compiled();
    let name = if is_compiled { path.file_stem() } else { path.file_name() };
    format!("./{}", name.map_or("main".into(), |name| name.to_string_lossy()))
}

/// Why no solution in the language was found.
pub(super) fn not_found(
    language: &dyn Language,
    upload: &Upload,
) -> UploadError {
    let mut files = upload.files.iter();
    let foreign = files.find(|file| !language.has_file(&file.path));
    match (upload.no_sources(), foreign) {
        (UploadError::Unusable(_), Some(file)) => {
            let (language, path) = (language.name().into(), file.path.clone());
            Unusable::OtherLanguage { language, path }.into()
        }
        (error, _) => error,
    }
}
