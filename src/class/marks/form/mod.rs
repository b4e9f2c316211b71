//! `marks.csv` and the files like it. A run writes one out, a person fills it
//! in, and a later run reads it whole and records its rows in the journal.
//!
//! A row is compared with the entry that it stood for before. Its receipt names
//! that, or else its `version`. `Statement::effect` then decides:
//!
//! | The row               | Replaces                                   |
//! | --------------------- | ------------------------------------------ |
//! | is unchanged, or gone | nothing                                    |
//! | is edited, or emptied | that entry                                 |
//! | is new                | an entry that says the same                |
//! | is in a named file    | also a different deduction of another file |
//!
//! What is left beside it disagrees with it, unless both are from files and
//! fit together. `Versions` joins those.

mod earlier;
mod intake;
mod owner;
mod reading;
mod receipts;
mod row;
mod statement;
mod write;

use std::fs;
use std::path::{Path, PathBuf};

pub use intake::Intake;
pub use row::deduction;

use crate::assignment::Rubric;
use crate::class::error::{ClassError, Result};
use row::{Typed, notices_of, read_sheet};

pub const FILE: &str = "marks.csv";
/// A copy, which shows whether anybody has touched the form since.
const AS_WRITTEN: &str = "data/marks-as-written.csv";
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

/// In the order of `COLUMNS`.
type Cells = [String; COLUMNS.len()];

/// The forms that a run is asked to record.
#[derive(Default)]
pub struct Forms {
    named: Vec<Form>,
    /// Whether to record those that lie in the results too.
    pub are_wanted: bool,
}

/// A file, as it was when it was read.
struct Form {
    path: PathBuf,
    /// With the blank ones, since a row that has been emptied says something.
    rows: Vec<Typed>,
    /// The rows that are not marks, each with the reason.
    faulty: Vec<(Typed, ClassError)>,
    notices: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// `--marks` names it, so it wins over other files.
    Named,
    /// It lies in the results.
    Found,
    /// So does this, but the run has not been asked to use it.
    Unwanted,
}

impl Forms {
    /// Reads the files that `--marks` names, so that a mistake shows at once.
    pub fn named(paths: &[PathBuf], rubric: &Rubric) -> Result<Forms> {
        let mut forms =
            Forms { named: Vec::new(), are_wanted: !paths.is_empty() };
        for path in paths {
            if forms.names(path) {
                continue;
            }
            let mut form = Form::read(path, rubric)?;
            if let Some((_, error)) = form.faulty.drain(..).next() {
                return Err(error);
            }
            forms.named.push(form);
        }
        Ok(forms)
    }

    /// Only those that lie in the results.
    pub fn in_results() -> Forms {
        Forms { named: Vec::new(), are_wanted: true }
    }

    fn names(&self, path: &Path) -> bool {
        self.named.iter().any(|form| real(&form.path) == real(path))
    }
}

impl Form {
    fn read(path: &Path, rubric: &Rubric) -> Result<Form> {
        let (sheet, is_fresh) = (read_sheet(path, rubric)?, is_untouched(path));
        let (mut rows, mut faulty) = (Vec::new(), Vec::new());
        let criteria = rubric.markable();
        for mut typed in Typed::all_in(&sheet) {
            // The rubric may have changed since gridjudge wrote the row.
            let is_ours = is_fresh && !typed.version.is_empty();
            match typed.read(&sheet, (rubric, &criteria)) {
                Ok(()) => rows.push(typed),
                Err(_) if typed.is_blank() || is_ours => {}
                Err(problem) => {
                    let error = typed.error(problem);
                    faulty.push((typed, error));
                }
            }
        }
        earlier::drop_overruled_copies(path, &mut rows);
        let notices = notices_of(&sheet).collect();
        Ok(Form { path: path.to_owned(), rows, faulty, notices })
    }
}

/// `FILE`, and then where its rows go if it cannot take them.
fn names() -> impl Iterator<Item = String> {
    let numbered = (2..).map(|number| format!("marks-new-{number}.csv"));
    [FILE, "marks-new.csv"].map(String::from).into_iter().chain(numbered)
}

/// The files in a results folder that a person may have typed in.
fn all_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = names().map(|name| folder.join(name)).enumerate();
    let paths = paths.take_while(|(at, path)| *at < 2 || is_there(path));
    paths.map(|(_, path)| path).filter(|path| is_there(path))
}

/// True of a link to a disk that is away for now, and of an empty file, which
/// a spreadsheet may have just begun to save.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_untouched(path: &Path) -> bool {
    let as_written = fs::read(path.with_file_name(AS_WRITTEN));
    as_written.is_ok_and(|copy| fs::read(path).is_ok_and(|now| now == copy))
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
