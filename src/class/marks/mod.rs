//! Reads what a person has decided: in the files that they name, and in those
//! that lie in the results.

mod copies;
mod file;
mod owner;

use std::path::{Path, PathBuf};

pub use file::FILE;
pub use owner::Assigned;

use super::sheet::{Row, Sheet, as_text, number};
use crate::assignment::{Criterion, Points, Rubric};
use crate::class::error::Result;
use crate::grade::Decision;
use crate::support::text::{count, quote};
use crate::upload::SourceFile;
use copies::Copies;

const FORMAT: &str = "1";
const COLUMNS: [&str; 9] = [
    "id",
    "name",
    "criterion",
    "up_to",
    "deduction",
    "comment",
    "evidence",
    "upload",
    "format",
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
    pub notices: Vec<String>,
}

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

    /// Adds the marks that lie in results folders, of which `out` is written.
    /// They are used only if some file was named.
    pub fn with_those_in(
        mut self,
        out: &Path,
        others: &[PathBuf],
        rubric: &Rubric,
    ) -> Marks {
        let named = self.files.clone();
        let folders = [out].into_iter().chain(others.iter().map(|it| &**it));
        for path in folders.flat_map(file::all_in) {
            if !self.files.contains(&real(&path)) {
                self.add_found(&path, rubric);
            }
        }
        self.copies = Copies::in_results(out);
        self.set_copies_apart(out);
        let found =
            self.rows.iter().filter(|row| !named.contains(&real(&row.file)));
        self.notices.extend(notices_of_found(found, self.is_any_named));
        if !self.is_any_named {
            self.unused.append(&mut self.rows);
        }
        self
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

fn typed_rows(sheet: &Sheet) -> impl Iterator<Item = &Row> {
    sheet.rows.iter().filter(|row| is_typed(&cells_of(sheet, row)))
}

fn is_typed([_, _, _, _, deduction, comment, ..]: &Cells) -> bool {
    !deduction.is_empty() || !comment.is_empty()
}

fn read_sheet(path: &Path, rubric: &Rubric) -> Result<Sheet> {
    let sheet = Sheet::read(path)?;
    ["id", "criterion", "deduction"]
        .iter()
        .try_for_each(|it| sheet.required(it).map(drop))?;
    let (criterion, deduction) =
        (sheet.required("criterion")?, sheet.required("deduction")?);
    sheet.refuse_rows_in_cells(|cells| {
        match (cells.get(criterion), cells.get(deduction)) {
            (Some(id), Some(deduction)) => {
                looks_like_a_mark(id, deduction.trim(), rubric)
            }
            _ => false,
        }
    })?;
    Ok(sheet)
}

/// Tells a row from a line of a comment that happens to have commas in it.
fn looks_like_a_mark(id: &str, deduction: &str, rubric: &Rubric) -> bool {
    let unpriced = Criterion::unpriced_lateness(rubric);
    let is_known = rubric
        .criteria()
        .chain(&unpriced)
        .any(|criterion| criterion.id.eq_ignore_ascii_case(id.trim()));
    match deduction {
        "" => is_known || id.is_empty(),
        // A criterion may be misspelt; a sentence has a space after a comma.
        _ => {
            number(deduction).is_some()
                && (is_known || id.starts_with(char::is_alphabetic))
        }
    }
}

/// Warnings about how a file was read.
fn notices_of(sheet: &Sheet) -> impl Iterator<Item = String> {
    let known: Vec<usize> =
        COLUMNS.iter().filter_map(|name| sheet.column(name)).collect();
    let is_unread = |at: &usize| {
        !known.contains(at)
            && sheet.rows.iter().any(|row| !row.at(*at).is_empty())
    };
    let unread = (0..sheet.header.len())
        .find(is_unread)
        .filter(|_| sheet.column("comment").is_none());
    let notice = |at: usize| {
        format!(
            "The column {} of {} was not read. If it holds comments, call it \
             `comment`.",
            quote(&sheet.header[at]),
            sheet.path.display()
        )
    };
    sheet.encoding_notice().into_iter().chain(unread.map(notice))
}

fn cells_of(sheet: &Sheet, row: &Row) -> Cells {
    COLUMNS.map(|it| as_text(row.at(sheet.column(it))))
}

impl Typed {
    /// A row, with as yet nothing decided.
    fn at(sheet: &Sheet, row: &Row, source: Source) -> Typed {
        let cell = |name| row.at(sheet.column(name)).to_owned();
        Typed {
            file: sheet.path.clone(),
            line: row.line,
            source,
            id: cell("id"),
            name: cell("name"),
            criterion: String::new(),
            decision: Decision::default(),
            upload: cell("upload"),
            cells: cells_of(sheet, row),
        }
    }

    fn read(
        &mut self,
        sheet: &Sheet,
        row: &Row,
        rubric: &Rubric,
    ) -> Result<(), String> {
        let cell = |name| row.at(sheet.column(name));
        if number(cell("format")).is_some_and(|it| Some(it) > number(FORMAT)) {
            return Err(
                "these marks are of a later format. Use a newer gridjudge"
                    .into(),
            );
        }
        let unpriced = Criterion::unpriced_lateness(rubric);
        let all: Vec<&Criterion> = rubric.criteria().chain(&unpriced).collect();
        let criterion =
            all.iter().find(|it| it.id.eq_ignore_ascii_case(cell("criterion")));
        let deduction = match (criterion, cell("deduction")) {
            (Some(_), "") => None,
            (None, "") if cell("criterion").is_empty() => None,
            (Some(criterion), typed) => Some(deduction(
                typed,
                if criterion.is_gate { rubric.points } else { criterion.up_to },
            )?),
            (None, _) => {
                let ids: Vec<&str> = all.iter().map(|it| &it.id[..]).collect();
                return Err(format!(
                    "`{}` is not a criterion. Write one of {}",
                    cell("criterion"),
                    ids.join(", ")
                ));
            }
        };
        self.criterion = criterion.map_or(String::new(), |it| it.id.clone());
        let comment = crate::support::text::printable(
            &cell("comment").replace("\r\n", "\n"),
        );
        self.decision = Decision { deduction, comment };
        Ok(())
    }
}

fn deduction(typed: &str, most: Points) -> Result<Points, String> {
    let points = number(typed)
        .and_then(|it| Points::try_from(it).ok())
        .filter(|it| *it <= most);
    points.ok_or_else(|| {
        format!(
            "{} is not a deduction from 0 to {most}. Write the points to take \
             off, with no sign; 0 takes none",
            quote(typed)
        )
    })
}
