//! Writes `marks.csv`. What has been typed is never lost.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::copies::Mark;
use super::owner::owner;
use super::{
    COLUMNS, Cells, FORMAT, Marks, cells_of, is_typed, read_sheet, real,
};
use crate::assignment::Rubric;
use crate::class::error::Result;
use crate::class::sheet::{Dialect, Sheet, as_text};
use crate::class::standing::Standing;
use crate::support::save;

pub const FILE: &str = "marks.csv";
/// A copy, which shows whether anybody has touched `FILE` since.
const AS_WRITTEN: &str = "data/marks-as-written.csv";

/// `FILE`, and then where its rows go if it cannot be read.
fn names() -> impl Iterator<Item = String> {
    let numbered = (2..).map(|number| format!("marks-new-{number}.csv"));
    [FILE, "marks-new.csv"].map(String::from).into_iter().chain(numbered)
}

/// The files in a results folder that a person may have typed in.
pub fn all_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = names().map(|name| folder.join(name)).enumerate();
    let paths = paths.take_while(|(at, path)| *at < 2 || path.exists());
    paths.map(|(_, path)| path).filter(|path| !is_absent(path))
}

fn is_absent(path: &Path) -> bool {
    path.metadata().map_or_else(
        |it| it.kind() == io::ErrorKind::NotFound,
        |it| it.len() == 0,
    )
}

/// A marks file that can be written, as it is now.
enum Target {
    /// With its rows, none of which a person has typed or changed.
    Untouched(Vec<Cells>),
    Touched(Vec<u8>, Sheet),
}

impl Target {
    fn at(path: &Path, as_written: &Path, rubric: &Rubric) -> Option<Target> {
        if is_absent(path) {
            return Some(Target::Untouched(Vec::new()));
        }
        let (bytes, sheet) =
            (fs::read(path).ok()?, read_sheet(path, rubric).ok()?);
        Some(match fs::read(as_written).is_ok_and(|it| it == bytes) {
            true => Target::Untouched(rows_of(&sheet)),
            false => Target::Touched(bytes, sheet),
        })
    }
}

fn rows_of(sheet: &Sheet) -> Vec<Cells> {
    sheet.rows.iter().map(|row| cells_of(sheet, row)).collect()
}

impl Marks {
    /// Writes the rows that await a person, beside every mark that there is.
    /// Returns the name of the file.
    pub fn save(
        &self,
        out: &Path,
        standings: &[Standing],
        rubric: &Rubric,
    ) -> Result<String> {
        let as_written = out.join(AS_WRITTEN);
        let target = |name: String| {
            Some((Target::at(&out.join(&name), &as_written, rubric)?, name))
        };
        let (target, name) =
            names().find_map(target).expect("the names never end");
        let path = real(&out.join(&name));
        let kept: Vec<Cells> = match &target {
            Target::Touched(_, sheet) => rows_of(sheet),
            Target::Untouched(rows) => rows
                .iter()
                .filter(|row| is_typed(row) && !self.is_copied_again(row))
                .cloned()
                .collect(),
        };
        let copied = self.copy(out, &path, &kept)?;
        let awaited = awaited(standings, &[&kept[..], &copied].concat());
        let new = [copied, awaited].concat();
        let bytes = match target {
            Target::Touched(bytes, sheet) => extended(bytes, &sheet, new),
            Target::Untouched(_) => {
                let rows = [COLUMNS.map(String::from)]
                    .into_iter()
                    .chain(kept)
                    .chain(new);
                let bytes = Dialect::PLAIN.write(rows.map(Vec::from));
                save::file(&as_written, &bytes)?;
                bytes
            }
        };
        save::file(&path, bytes)?;
        let students: Vec<_> =
            standings.iter().map(|it| (it.record, &it.student)).collect();
        self.journal.mirror_in(&path, &students, rubric)?;
        Ok(name)
    }

    fn is_copied_again(&self, row: &Cells) -> bool {
        self.is_any_named && self.copies.is_from(row, &self.files)
    }

    /// The used marks that the file at `path` lacks.
    fn copy(
        &self,
        out: &Path,
        path: &Path,
        kept: &[Cells],
    ) -> Result<Vec<Cells>> {
        let mut present: BTreeSet<Mark> = kept.iter().map(Mark::of).collect();
        let (mut copies, mut copied) = (self.copies.clone(), Vec::new());
        for row in &self.rows {
            let source = real(&row.file);
            if source != path && present.insert(Mark::of(&row.cells)) {
                copies.add(&row.cells, &source);
                copied.push(row.cells.clone());
            }
        }
        copies.save(out, &present)?;
        Ok(copied)
    }
}

/// The rows that await a person, but for those that are `present`.
fn awaited(standings: &[Standing], present: &[Cells]) -> Vec<Cells> {
    let students: Vec<_> =
        standings.iter().map(|it| (it.record, &it.student)).collect();
    let mut listed = BTreeSet::new();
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
        for mark in marks.iter().filter(|mark| {
            mark.is_awaited && listed.insert((*record, mark.id.clone()))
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
                "",
            ];
            rows.push(cells.map(as_text));
        }
    }
    rows
}

/// The person's file, byte for byte, and any new rows after it in its style.
fn extended(mut old: Vec<u8>, sheet: &Sheet, new: Vec<Cells>) -> Vec<u8> {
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
    let new = dialect.write(new.into_iter().map(arranged));
    if !new.is_empty() && !crate::support::text::decode(&old).ends_with('\n') {
        old.extend(dialect.encode("\n"));
    }
    [old, new].concat()
}
