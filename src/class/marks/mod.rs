//! Reads what a person has decided: in the files that they name, and in those
//! that lie in the results, where the browser's marks are too.

mod copies;
pub mod entry;
mod file;
pub mod journal;
mod marked;
mod mirror;
mod owner;
mod row;
mod versions;

use std::path::{Path, PathBuf};

pub use file::{FILE, all_in as files_in};
pub use marked::{Comment, Marked, cause_key};
pub use owner::Assigned;
pub use row::deduction;
pub use versions::Versions;

use crate::assignment::Rubric;
use crate::class::error::Result;
use crate::grade::Decision;
use crate::support::text::count;
use crate::upload::SourceFile;
use copies::Copies;
use journal::Journal;
use row::{cells_of, is_typed, notices_of, read_sheet, typed_rows};

const FORMAT: &str = "1";
const COLUMNS: [&str; 10] = [
    "id",
    "name",
    "criterion",
    "up_to",
    "deduction",
    "comment",
    "evidence",
    "upload",
    "format",
    "version",
];

/// The rows that have something typed in them.
#[derive(Default)]
pub struct Marks {
    /// The files that have been read, by their real paths.
    files: Vec<PathBuf>,
    pub is_any_named: bool,
    rows: Vec<Typed>,
    /// Those in the results that this run may not, or cannot, use.
    unused: Vec<Typed>,
    copies: Copies,
    pub journal: Journal,
    pub notices: Vec<String>,
}

#[derive(Clone)]
pub struct Typed {
    file: PathBuf,
    line: u64,
    source: Source,
    id: String,
    pub name: String,
    /// Empty for a comment on the whole.
    pub criterion: String,
    pub decision: Decision,
    /// The [`stamp`] of the sources that it was typed for, if it says.
    pub upload: String,
    cells: Cells,
}

/// Where a row is from. Of two for one criterion, the lesser counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// A file that `--marks` names.
    Named,
    /// A file in the results.
    Found,
    /// Another file, from which an earlier run copied it.
    Copied,
}

/// In the order of `COLUMNS`.
type Cells = [String; COLUMNS.len()];

/// Names a version of a solution, in a way that no spreadsheet alters.
pub fn stamp(sources: &[SourceFile]) -> String {
    let mut texts: Vec<&str> = sources.iter().map(|it| &it.text[..]).collect();
    texts.sort_unstable();
    format!("u{}", &blake3::hash(texts.join("\0").as_bytes()).to_hex()[..8])
}

impl Marks {
    pub fn read(paths: &[PathBuf], rubric: &Rubric) -> Result<Marks> {
        let mut marks =
            Marks { is_any_named: !paths.is_empty(), ..Marks::default() };
        for path in paths {
            if marks.files.contains(&real(path)) {
                continue;
            }
            let sheet = read_sheet(path, rubric)?;
            for row in typed_rows(&sheet) {
                let mut typed = Typed::at(&sheet, row, Source::Named);
                typed
                    .read(&sheet, row, rubric)
                    .map_err(|it| sheet.error(row, it))?;
                marks.rows.push(typed);
            }
            marks.notices.extend(notices_of(&sheet));
            marks.files.push(real(path));
        }
        Ok(marks)
    }

    /// All that lie in one results folder, as if each file had been named.
    pub fn in_results(out: &Path, rubric: &Rubric) -> Result<Marks> {
        let mut marks = Marks { is_any_named: true, ..Marks::default() };
        marks.add_those_in(out, &[], rubric)?;
        Ok(marks)
    }

    /// Adds the marks that lie in results folders, of which `out` is written.
    /// The browser's are always used, and the others only if some file was
    /// named.
    pub fn with_those_in(
        mut self,
        out: &Path,
        others: &[PathBuf],
        rubric: &Rubric,
    ) -> Result<Marks> {
        let named = self.files.clone();
        self.add_those_in(out, others, rubric)?;
        let found =
            self.rows.iter().filter(|row| !named.contains(&real(&row.file)));
        self.notices.extend(notices_of_found(found, self.is_any_named));
        if !self.is_any_named {
            self.unused.append(&mut self.rows);
        }
        Ok(self)
    }

    fn add_those_in(
        &mut self,
        out: &Path,
        others: &[PathBuf],
        rubric: &Rubric,
    ) -> Result<()> {
        self.journal = Journal::in_results(out)?;
        for folder in others {
            self.journal.join(Journal::in_results(folder)?)?;
        }
        let folders = [out].into_iter().chain(others.iter().map(|it| &**it));
        for path in folders.flat_map(file::all_in) {
            if !self.files.contains(&real(&path)) {
                self.add_found(&path, rubric);
            }
        }
        self.rows.retain(|row| !self.journal.supersedes(&row.cells));
        self.copies = Copies::in_results(out);
        self.set_copies_apart(out);
        self.notices.extend(self.notice_of_lost_criteria(rubric));
        Ok(())
    }

    fn add_found(&mut self, path: &Path, rubric: &Rubric) {
        let sheet = match read_sheet(path, rubric) {
            Ok(sheet) => sheet,
            Err(error) => {
                return self
                    .notices
                    .push(format!("No mark in this file was used: {error}."));
            }
        };
        for row in typed_rows(&sheet) {
            let mut typed = Typed::at(&sheet, row, Source::Found);
            match typed.read(&sheet, row, rubric) {
                Ok(()) => self.rows.push(typed),
                Err(problem) => {
                    self.notices.push(format!(
                        "A mark was not used: {}.",
                        sheet.error(row, problem)
                    ));
                    self.unused.push(typed);
                }
            }
        }
        self.notices.extend(notices_of(&sheet));
        self.files.push(real(path));
    }

    /// A copy gives way to its original, which may have changed since.
    fn set_copies_apart(&mut self, out: &Path) {
        let own: Vec<PathBuf> =
            file::all_in(out).map(|path| real(&path)).collect();
        let (copies, files) = (&self.copies, &self.files);
        self.rows.retain_mut(|row| {
            let is_own = own.contains(&real(&row.file));
            if is_own && copies.has(&row.cells) {
                row.source = Source::Copied;
            }
            !(is_own && copies.is_from(&row.cells, files))
        });
    }
}

fn notices_of_found<'a>(
    rows: impl Iterator<Item = &'a Typed>,
    are_used: bool,
) -> Vec<String> {
    let rows: Vec<&Typed> = rows.collect();
    let notice = |rows: &[&Typed]| {
        let (path, marks) = (rows[0].file.display(), count(rows.len(), "mark"));
        match are_used {
            true => format!("{path} has {marks}, which this run used too."),
            false => format!(
                "{path} has {marks}, which this run did not use. Add `--marks \
                 {path}`."
            ),
        }
    };
    rows.chunk_by(|one, other| one.file == other.file).map(notice).collect()
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
