//! Writes the form out. A file that a person has changed is never replaced,
//! since they may be saving it at that very moment.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::owner::Owners;
use super::receipts::Receipts;
use super::row::{Typed, read_sheet};
use super::statement::{VERSION_PREFIX, shown};
use super::{
    AS_WRITTEN, COLUMNS, Cells, FORMAT, is_there, is_untouched, names, real,
};
use crate::assignment::{Criterion, Rubric};
use crate::class::error::Result;
use crate::class::marks::entry::Item;
use crate::class::marks::{Marked, Marks, Versions};
use crate::class::results::Record;
use crate::class::spreadsheet::{Dialect, Spreadsheet, as_text};
use crate::class::standing::Standing;
use crate::support::{save, text};

/// One row of a fresh form.
struct Line {
    record: usize,
    criterion: String,
    /// Whether it asks something of a person, or only shows a mark.
    is_awaited: bool,
    cells: Cells,
}

impl Marks {
    /// Writes the rows that await a person, beside the marks that there are.
    /// Returns the name of the file.
    pub fn write_form(
        &self,
        out: &Path,
        (records, standings): (&[Record], &[Standing]),
        rubric: &Rubric,
    ) -> Result<String> {
        let (mut done, criteria) = (BTreeSet::new(), rubric.markable());
        let firsts = standings.iter().filter(|row| done.insert(row.record));
        let lines = firsts.flat_map(|standing| {
            let marked = self.of(&records[standing.record]);
            let all = criteria.iter().map(Some).chain([None]);
            all.filter_map(move |it| Line::of(standing, marked, it, rubric))
        });
        let (lines, owners) = (Vec::from_iter(lines), Owners::of(records));
        for name in names() {
            if write_in(&out.join(&name), &lines, &owners, rubric)? {
                return Ok(name);
            }
        }
        unreachable!("the names never end")
    }
}

/// Returns whether the file now has every row that awaits a person. A file that
/// is made anew loses the receipts of the one that was removed.
fn write_in(
    path: &Path,
    lines: &[Line],
    owners: &Owners,
    rubric: &Rubric,
) -> Result<bool> {
    let out = path.parent().unwrap_or(path);
    let mut receipts = Receipts::in_results([out].into_iter());
    if !is_there(path) {
        write_fresh(path, lines)?;
        // Its blank rows have not been emptied by anybody.
        receipts.of(path).clear();
        return receipts.save(out).map(|()| true);
    }
    let Ok(sheet) = read_sheet(path, rubric) else { return Ok(false) };
    let rows: Vec<Typed> = Typed::all_in(&sheet).collect();
    // An earlier release may have written marks that no journal has yet.
    let is_in_journal = |row: &Typed| row.is_blank() || !row.version.is_empty();
    let was_ever_filled_in = !receipts.of(path).is_empty();
    if !was_ever_filled_in
        && rows.iter().all(is_in_journal)
        && is_untouched(path)
    {
        return write_fresh(path, lines).map(|()| true);
    }
    let key = |row: &Typed| {
        Some((owners.find(row)?.record, row.criterion.to_lowercase()))
    };
    let listed: BTreeSet<_> = rows.iter().filter_map(key).collect();
    let lacking = lines.iter().filter(|line| {
        let key = (line.record, line.criterion.to_lowercase());
        line.is_awaited && !listed.contains(&key)
    });
    Ok(append(&sheet, lacking.collect()))
}

fn write_fresh(path: &Path, lines: &[Line]) -> Result<()> {
    let rows = lines.iter().map(|line| line.cells.clone());
    let rows = [COLUMNS.map(String::from)].into_iter().chain(rows);
    let bytes = Dialect::PLAIN.write(rows.map(Vec::from));
    save::file(&real(path), &bytes)?;
    Ok(save::file(&path.with_file_name(AS_WRITTEN), bytes)?)
}

/// Adds rows in the file's own style, and returns whether it could. A file that
/// stops in the middle of a row may be half saved.
fn append(sheet: &Spreadsheet, lines: Vec<&Line>) -> bool {
    let arranged = |line: &&Line| {
        let mut row = vec![String::new(); sheet.header.len()];
        for (name, cell) in COLUMNS.iter().zip(&line.cells) {
            sheet.column(name).inspect(|&at| row[at].clone_from(cell));
        }
        row
    };
    let dialect = Dialect { has_bom: false, ..sheet.dialect };
    let is_whole = fs::read(&sheet.path)
        .is_ok_and(|bytes| text::decode(&bytes).ends_with(['\n', '\r']));
    let rows = dialect.write(lines.iter().map(arranged));
    lines.is_empty() || is_whole && save::append(&sheet.path, &rows).is_ok()
}

impl Line {
    /// `None` if there is nothing to ask or to show. With no criterion, it is
    /// for the comment on the whole.
    fn of(
        standing: &Standing,
        marked: Marked,
        criterion: Option<&Criterion>,
        rubric: &Rubric,
    ) -> Option<Line> {
        let id = criterion.map_or("", |criterion| &criterion.id);
        let versions = marked.versions(&Item::Criterion(id.to_owned()));
        let found = standing.marks.iter().find(|mark| mark.id == id);
        let is_awaited =
            found.is_some_and(|mark| mark.is_awaited) || versions.disagree();
        if !is_awaited && versions.all.is_empty() {
            return None;
        }
        let (verdict, upload) = shown(&versions);
        let is_blank = verdict == Default::default();
        let up_to = criterion.map(|criterion| rubric.most_for(criterion));
        let [up_to, deduction] = [up_to, verdict.deduction]
            .map(|points| points.map(|it| it.to_string()).unwrap_or_default());
        let ids = versions.ids.iter().map(|id| format!("{VERSION_PREFIX}{id}"));
        let cells: [&str; COLUMNS.len()] = [
            &standing.student.id,
            &standing.student.name,
            id,
            &up_to,
            &deduction,
            // On one line, no comment can pass for a row.
            &verdict.comment.replace('\n', " "),
            &evidence(&versions, found.map_or("", |mark| &mark.evidence)),
            if is_blank { standing.stamps.of_criterion(id) } else { upload },
            FORMAT,
            &String::from_iter(ids),
        ];
        Some(Line {
            record: standing.record,
            criterion: id.to_owned(),
            is_awaited,
            cells: cells.map(as_text),
        })
    }
}

fn evidence(versions: &Versions, found: &str) -> String {
    if !versions.disagree() {
        return found.to_owned();
    }
    let sides =
        versions.all.iter().map(|side| format!("{}: {}", side.by, side.value));
    let sides = Vec::from_iter(sides).join("; ");
    format!("These disagree, so type the one that is to count. {sides}.")
}
