//! Writes `marks.csv`. What has been typed is never lost.

use std::fs;
use std::path::Path;

use super::{COLUMNS, Cells, FORMAT, Marks, cells_of, owner, read_sheet};
use crate::assignment::Rubric;
use crate::class::sheet::{Dialect, Sheet, as_text};
use crate::class::standing::Standing;
use crate::error::Result;
use crate::save;
use crate::text::count;

pub const FILE: &str = "marks.csv";
/// Where new rows go if a person has left `FILE` unreadable.
const SPARE: &str = "marks-new.csv";
/// A copy, which shows whether anybody has touched `FILE` since.
const AS_WRITTEN: &str = "data/marks-as-written.csv";

impl Marks {
    /// Writes the rows that await a person, beside whatever has been typed.
    pub(in crate::class) fn save(
        &self,
        out: &Path,
        standings: &[Standing],
        rubric: &Rubric,
    ) -> Result<Vec<String>> {
        let path = out.join(FILE);
        let old = fs::read(&path).ok().filter(|it| !it.is_empty());
        let earlier = Marks::read(&path, rubric).unwrap_or_default();
        let is_given = self.path != Path::new("");
        let mut notices = Vec::from_iter(
            (!is_given && !earlier.rows.is_empty()).then(|| {
                format!(
                    "{FILE} has {}, which this run did not use. Add `--marks \
                     {}`.",
                    count(earlier.rows.len(), "mark"),
                    path.display()
                )
            }),
        );
        let typed = if is_given { self } else { &earlier };
        let fresh = || {
            let kept: Vec<Cells> =
                typed.rows.iter().map(|it| it.cells.clone()).collect();
            let awaited = awaited(standings, &kept);
            let rows = [COLUMNS.map(String::from)]
                .into_iter()
                .chain(kept)
                .chain(awaited);
            Dialect::PLAIN.write(rows.map(Vec::from))
        };
        let is_untouched = old == fs::read(out.join(AS_WRITTEN)).ok();
        match (old.filter(|_| !is_untouched), read_sheet(&path)) {
            (None, _) => [AS_WRITTEN, FILE]
                .iter()
                .try_for_each(|it| save::file(&out.join(it), fresh()))?,
            (Some(old), Ok(sheet)) => {
                save::file(&path, extended(old, &sheet, standings))?
            }
            (Some(_), Err(error)) => {
                save::file(&out.join(SPARE), fresh())?;
                notices.push(format!(
                    "{FILE} was left as it is, and the rows are in {SPARE}: \
                     {error}."
                ));
            }
        }
        Ok(notices)
    }
}

/// The rows that await a person, but for those that are `present`.
fn awaited(standings: &[Standing], present: &[Cells]) -> Vec<Cells> {
    let students: Vec<_> =
        standings.iter().map(|it| (it.record, &it.student)).collect();
    let mut listed = std::collections::BTreeSet::new();
    for [id, name, criterion, ..] in present {
        let record = owner(
            id.trim_start_matches('\''),
            name.trim_start_matches('\''),
            &students,
        );
        listed.extend(record.map(|it| (it, criterion.clone())));
    }
    let mut rows = Vec::new();
    for Standing { student, record, marks, stamp, .. } in standings {
        for mark in marks.iter().filter(|it| {
            it.is_awaited && listed.insert((*record, it.id.clone()))
        }) {
            let cells: [&str; COLUMNS.len()] = [
                &student.id,
                &student.name,
                &mark.id,
                &mark.up_to.to_string(),
                "",
                "",
                &mark.evidence,
                stamp,
                FORMAT,
            ];
            rows.push(cells.map(as_text));
        }
    }
    rows
}

/// The person's file, byte for byte, and any new rows after it in its style.
fn extended(
    mut old: Vec<u8>,
    sheet: &Sheet,
    standings: &[Standing],
) -> Vec<u8> {
    let present: Vec<Cells> =
        sheet.rows.iter().map(|row| cells_of(sheet, row)).collect();
    let arranged = |cells: Cells| {
        let mut row = vec![String::new(); sheet.header.len()];
        COLUMNS.iter().zip(cells).for_each(|(name, cell)| {
            sheet
                .column(name)
                .into_iter()
                .for_each(|at| row[at].clone_from(&cell))
        });
        row
    };
    let dialect = Dialect { has_bom: false, ..sheet.dialect };
    let new =
        dialect.write(awaited(standings, &present).into_iter().map(arranged));
    if !new.is_empty() && !crate::text::decode(&old).ends_with('\n') {
        old.extend(dialect.encode("\n"));
    }
    [old, new].concat()
}
