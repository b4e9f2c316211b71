//! Reads the rows of a marks file.

use std::path::{Path, PathBuf};

use super::{COLUMNS, Cells, FORMAT};
use crate::assignment::{Criterion, Points, Rubric};
use crate::class::error::{ClassError, Result};
use crate::class::marks::entry::Verdict;
use crate::class::spreadsheet::{Spreadsheet, ambiguity, is_digits, number};
use crate::support::text::{printable, quote};

#[derive(Clone)]
pub(super) struct Typed {
    pub file: PathBuf,
    pub line: u64,
    pub id: String,
    pub name: String,
    /// Empty for a comment on the whole.
    pub criterion: String,
    pub verdict: Verdict,
    /// The stamp of the sources that it was typed for, if it says.
    pub upload: String,
    /// The entries that it showed when it was written out.
    pub version: String,
    pub cells: Cells,
}

pub(super) fn read_sheet(path: &Path, rubric: &Rubric) -> Result<Spreadsheet> {
    let sheet = Spreadsheet::read(path)?;
    sheet.required("id")?;
    let (criterion, deduction) =
        (sheet.required("criterion")?, sheet.required("deduction")?);
    sheet.refuse_rows_in_cells(|cells| {
        let row = cells.get(criterion).zip(cells.get(deduction));
        row.is_some_and(|(id, points)| {
            looks_like_a_mark(id, points.trim(), rubric)
        })
    })?;
    Ok(sheet)
}

/// Tells a row from a line of a comment that happens to have commas in it.
fn looks_like_a_mark(id: &str, deduction: &str, rubric: &Rubric) -> bool {
    let is_it = |it: &Criterion| it.id.eq_ignore_ascii_case(id.trim());
    let is_known = rubric.markable().iter().any(is_it);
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
pub(super) fn notices_of(sheet: &Spreadsheet) -> impl Iterator<Item = String> {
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

impl Typed {
    /// Every row, with as yet nothing decided.
    pub(super) fn all_in(sheet: &Spreadsheet) -> impl Iterator<Item = Typed> {
        let columns = COLUMNS.map(|name| sheet.column(name));
        sheet.rows.iter().map(move |row| {
            let cells = columns.map(|column| row.at(column).to_owned());
            let [id, name, criterion, .., upload, _, version] = cells.clone();
            Typed {
                file: sheet.path.clone(),
                line: row.line,
                id,
                name,
                criterion,
                verdict: Verdict::default(),
                upload,
                version,
                cells,
            }
        })
    }

    pub(super) fn is_blank(&self) -> bool {
        let [_, _, _, _, deduction, comment, ..] = &self.cells;
        deduction.is_empty() && comment.is_empty()
    }

    pub(super) fn place(&self) -> String {
        format!("line {} of {}", self.line, self.file.display())
    }

    pub(super) fn error(&self, problem: String) -> ClassError {
        ClassError::Line { path: self.file.clone(), line: self.line, problem }
    }

    /// `criteria` are those of the rubric that can be marked.
    pub(super) fn read(
        &mut self,
        sheet: &Spreadsheet,
        (rubric, criteria): (&Rubric, &[Criterion]),
    ) -> Result<(), String> {
        let [_, _, id, _, points, comment, _, _, format, _] = &self.cells;
        if number(format).is_some_and(|it| Some(it) > number(FORMAT)) {
            return Err(
                "these marks are of a later format. Use a newer gridjudge"
                    .into(),
            );
        }
        let criterion =
            criteria.iter().find(|it| it.id.eq_ignore_ascii_case(id));
        let deduction = match (criterion, &points[..]) {
            (Some(_), "") => None,
            (None, "") if id.is_empty() => None,
            (Some(criterion), typed) => {
                Some(deduction(typed, rubric.most_for(criterion))?)
            }
            (None, _) if id.is_empty() => {
                return Err("a deduction needs a criterion".into());
            }
            (None, _) => {
                let ids = Vec::from_iter(criteria.iter().map(|it| &it.id[..]));
                let ids = ids.join(", ");
                return Err(format!(
                    "`{id}` is not a criterion. Write one of {ids}"
                ));
            }
        };
        if sheet.dialect.separator == b',' {
            self.refuse_split_number()?;
        }
        self.criterion = criterion.map_or(String::new(), |it| it.id.clone());
        let comment = printable(&comment.replace("\r\n", "\n"));
        self.verdict = Verdict { deduction, comment };
        Ok(())
    }

    /// With no cell after `1,5`, no check of the row's width can see it.
    fn refuse_split_number(&self) -> Result<(), String> {
        let [_, _, _, _, whole, comment, ..] = &self.cells;
        if !(self.version.is_empty() && is_digits(whole) && is_digits(comment))
        {
            return Ok(());
        }
        Err(format!(
            "this may be the deduction {whole},{comment}, or {whole} with the \
             comment `{comment}`. Write {whole}.{comment}, or put the comment \
             in words"
        ))
    }
}

pub fn deduction(typed: &str, most: Points) -> Result<Points, String> {
    let thousands = number(&typed.replace([',', '.'], ""));
    if let Some(why) = ambiguity(typed)
        && thousands.is_some_and(|points| points <= most.as_f64())
    {
        return Err(format!("{why}. Write it so that it has one meaning"));
    }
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
