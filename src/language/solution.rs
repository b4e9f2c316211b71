//! The files of an upload that make up one program.

use super::tokens::Functions;
use super::{Data, is_code};
use crate::assignment::Language;
use crate::solution::rivals::Rival;
use crate::support::text::{escape, shorten};
use crate::upload::{SourceFile, names};

#[derive(Clone, Debug, Hash)]
pub struct Solution {
    pub language: Language,
    /// From the top of the upload; empty, or with a `/` at its end.
    pub folder: String,
    /// What the build may use, with paths from the solution's own folder.
    pub files: Vec<SourceFile>,
    /// The files that are always compiled. In Java and Python, the main one is
    /// first.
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

impl Solution {
    /// With no files yet.
    pub(super) fn empty(language: Language, folder: &str) -> Solution {
        Solution {
            language,
            folder: folder.to_owned(),
            files: Vec::new(),
            units: Vec::new(),
            spares: Vec::new(),
            data: Data::default(),
            name: None,
            rivals: Vec::new(),
        }
    }

    /// The paths of the files that its program finds in its folder, but for
    /// its code.
    pub fn data_paths(&self) -> Vec<&str> {
        let texts = self.files.iter().filter(|file| !is_code(file.name()));
        let data = self.data.files.iter().map(|file| &file.path[..]);
        data.chain(texts.map(|file| &file.path[..])).collect()
    }

    /// Takes note of the spares that the build turned out to need.
    pub fn settle_units(&mut self, built: &[String]) {
        self.units
            .extend(self.spares.drain(..).filter(|it| built.contains(it)));
    }

    /// Does that without a build: a spare is needed if it has no `main`, and
    /// defines a function that is called and not yet defined.
    pub fn settle_units_by_calls(&mut self) {
        while let Some(at) = self.needed_spare() {
            self.units.push(self.spares.remove(at));
        }
    }

    fn needed_spare(&self) -> Option<usize> {
        self.spares.first()?;
        let own = Functions::in_files(self.language, self.own_files());
        self.spares.iter().position(|path| {
            let files = self.files.iter().filter(|it| it.path == *path);
            let defined = Functions::in_files(self.language, files).defined;
            let mut missing = own.called.difference(&own.defined);
            !defined.contains("main") && missing.any(|it| defined.contains(it))
        })
    }

    /// The units and all that they include: the files that are graded.
    pub fn own_files(&self) -> Vec<&SourceFile> {
        let at = |path: &str| self.files.iter().find(|it| it.path == path);
        let mut own: Vec<_> =
            self.units.iter().filter_map(|it| at(it)).collect();
        let mut next = 0;
        while let Some(&file) = own.get(next) {
            for wanted in names::included(&file.text) {
                let wanted = wanted.rsplit('/').next().unwrap_or(wanted);
                let rank = |other: &SourceFile| {
                    Some((
                        other.folder() != file.folder(),
                        names::fit(other.name(), wanted)?,
                    ))
                };
                let best = self
                    .files
                    .iter()
                    .filter(|it| rank(it).is_some())
                    .min_by_key(|it| rank(it));
                own.extend(best.filter(|it| !own.contains(it)));
            }
            next += 1;
        }
        own
    }

    /// A line of one of its files, counted from 1, fit for showing.
    pub fn source_line(&self, file: &str, line: usize) -> Option<String> {
        const LONGEST: usize = 200;
        let text = &self.files.iter().find(|it| it.path == file)?.text;
        let text =
            text.lines().nth(line.checked_sub(1)?)?.replace('\t', "    ");
        Some(shorten(&escape(text), LONGEST))
    }
}

/// Headers in `include` belong with sources in `src`.
pub fn top_of(folder: &str) -> &str {
    let parent = folder.strip_suffix("src/");
    parent.filter(|it| it.is_empty() || it.ends_with('/')).unwrap_or(folder)
}
