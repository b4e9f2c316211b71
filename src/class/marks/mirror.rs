//! Shows the browser's marks in `marks.csv`. Such a row names its entry in the
//! column `version`, so that an edit of it can be told from an outdated copy.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::copies::Mark;
use super::entry::{Entry, Item, Value, Verdict};
use super::journal::Journal;
use super::owner::owner;
use super::versions::Versions;
use super::{COLUMNS, Cells, FORMAT, cells_of, is_typed, read_sheet};
use crate::assignment::{Criterion, Rubric};
use crate::class::cohort::Student;
use crate::class::error::Result;
use crate::class::sheet::{Row, Sheet, as_text, number};
use crate::support::digest::lasting_digest;
use crate::support::save;

/// The number of a record, and the id of a criterion in lower case.
type Key = (usize, String);

/// Keeps a spreadsheet from taking an id for a number.
pub(super) const VERSION_PREFIX: &str = "v";

/// Names what a row says, for an entry to replace.
pub(super) fn key_of(cells: &Cells) -> String {
    let [.., version] = cells;
    lasting_digest((Mark::of(cells), version))
}

impl Journal {
    /// Whether the row only shows an entry, or an entry has replaced it.
    pub(super) fn supersedes(&self, cells: &Cells) -> bool {
        let [_, _, _, _, deduction, comment, _, upload, _, version] = cells;
        let shows = |entry: &Entry| {
            let [own_deduction, own_comment] = typed_cells(&entry.value);
            number(deduction) == number(&own_deduction)
                && *comment == own_comment
                && *upload == entry.upload
        };
        let entry = version.strip_prefix(VERSION_PREFIX);
        entry.and_then(|id| self.get(id)).is_some_and(shows)
            || self.has_replaced(&key_of(cells))
    }

    /// Leaves the file alone if it cannot be read, and never changes what a
    /// person has typed and the browser has not seen.
    pub fn mirror_in(
        &self,
        path: &Path,
        students: &[(usize, &Student)],
        rubric: &Rubric,
    ) -> Result<()> {
        let verdicts = self.verdicts(students);
        let sheet = (!verdicts.is_empty()).then(|| read_sheet(path, rubric));
        let Some(Ok(mut sheet)) = sheet else { return Ok(()) };
        let (rows, mut has_changed) = (rows_by_key(&sheet, students), false);
        for (key, (student, entries)) in verdicts {
            let own = rows.get(&key).map_or(&[][..], |it| it);
            let is_new = |&at: &usize| {
                let cells = cells_of(&sheet, &sheet.rows[at]);
                is_typed(&cells) && !self.supersedes(&cells)
            };
            let versions = Versions::of(entries.iter().copied());
            // A mark that was taken back has a version too. Without it, the
            // same mark typed again would pass for the one that is gone.
            let counts = |it: &&&Entry| {
                versions.all.first().is_none_or(|first| first.entry == it.id)
            };
            let shown = entries.iter().find(counts).copied();
            if own.iter().any(is_new)
                || own.is_empty() && versions.all.is_empty()
            {
                continue;
            }
            let first = (own.first().copied()).unwrap_or_else(|| {
                add_row(&mut sheet, student, &key.1, rubric)
            });
            has_changed |= show(&mut sheet, first, shown);
            for &other in own.iter().skip(1) {
                has_changed |= show(&mut sheet, other, None);
            }
        }
        if has_changed {
            save::file(&super::real(path), written(sheet))?;
        }
        Ok(())
    }

    fn verdicts<'a>(
        &'a self,
        students: &[(usize, &'a Student)],
    ) -> BTreeMap<Key, (&'a Student, Vec<&'a Entry>)> {
        let mut all = BTreeMap::new();
        for &(record, student) in students {
            for item in self.items(&student.id) {
                let Item::Criterion(id) = item else { continue };
                let known = all.entry((record, id.to_lowercase()));
                let (_, entries) = known.or_insert((student, Vec::new()));
                entries.extend(self.latest(&student.id, item));
            }
        }
        all
    }
}

/// The deduction and the comment. On one line, no comment can pass for a row.
fn typed_cells(value: &Value) -> [String; 2] {
    let Value::Verdict(Verdict { deduction, comment }) = value else {
        return Default::default();
    };
    let deduction = deduction.map(|it| it.to_string()).unwrap_or_default();
    [deduction, as_text(&comment.replace('\n', " "))]
}

fn rows_by_key(
    sheet: &Sheet,
    students: &[(usize, &Student)],
) -> HashMap<Key, Vec<usize>> {
    let columns = ["id", "name", "criterion"].map(|it| sheet.column(it));
    let (mut rows, mut owners) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
    for (at, row) in sheet.rows.iter().enumerate() {
        let [id, name, criterion] = columns.map(|it| row.at(it));
        let known = owners.entry((id, name));
        if let Some(record) = known.or_insert_with(|| owner(id, name, students))
        {
            rows.entry((*record, criterion.to_lowercase()))
                .or_default()
                .push(at);
        }
    }
    rows
}

fn add_row(
    sheet: &mut Sheet,
    student: &Student,
    criterion: &str,
    rubric: &Rubric,
) -> usize {
    let at = sheet.rows.len();
    sheet.rows.push(Row { line: 0, cells: Vec::new() });
    let is_it = |it: &Criterion| it.id.to_lowercase() == criterion;
    let found = rubric.markable().into_iter().find(is_it);
    let up_to = found.map(|it| rubric.most_for(&it).to_string());
    for (name, text) in [
        ("id", &student.id[..]),
        ("name", &student.name),
        ("criterion", criterion),
        ("up_to", &up_to.unwrap_or_default()),
        ("format", FORMAT),
    ] {
        set(sheet, at, name, &as_text(text));
    }
    at
}

/// Returns whether that changed anything.
fn show(sheet: &mut Sheet, at: usize, entry: Option<&Entry>) -> bool {
    let before = cells_of(sheet, &sheet.rows[at]);
    let typed = entry.map(|entry| typed_cells(&entry.value));
    let [deduction, comment] = typed.unwrap_or_default();
    set(sheet, at, "deduction", &deduction);
    set(sheet, at, "comment", &comment);
    let version = entry.map(|it| format!("{VERSION_PREFIX}{}", it.id));
    set(sheet, at, "version", &version.unwrap_or_default());
    if let Some(entry) = entry {
        set(sheet, at, "upload", &entry.upload);
    }
    before != cells_of(sheet, &sheet.rows[at])
}

/// Adds the column if the file lacks it.
fn set(sheet: &mut Sheet, at: usize, name: &str, text: &str) {
    debug_assert!(COLUMNS.contains(&name));
    let column = sheet.column(name).unwrap_or_else(|| {
        sheet.header.push(name.into());
        sheet.header.len() - 1
    });
    let cells = &mut sheet.rows[at].cells;
    cells.resize(cells.len().max(column + 1), String::new());
    cells[column] = text.into();
}

/// In the file's own style, if that can hold every letter.
fn written(Sheet { mut dialect, header, rows, .. }: Sheet) -> Vec<u8> {
    if dialect.encoding == WINDOWS_1252 {
        (dialect.encoding, dialect.has_bom) = (UTF_8, true);
    }
    let width = header.len();
    let rows = rows.into_iter().map(|Row { mut cells, .. }| {
        cells.resize(width, String::new());
        cells
    });
    dialect.write([header].into_iter().chain(rows))
}
