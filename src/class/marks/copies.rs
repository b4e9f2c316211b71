//! Remembers which rows of the results' own marks file are copies from other
//! files, so that they can be told from what a person typed there.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Cells;
use crate::class::error::Result;
use crate::class::sheet::{number, without_zeros};
use crate::support::save;

const FILE: &str = "data/marks-copied.json";
const FORMAT: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Copies {
    format: u32,
    /// Each mark, and the file that it came from.
    rows: BTreeSet<(Mark, String)>,
}

/// What a row says, in a form that survives being saved by a spreadsheet.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mark {
    id: String,
    criterion: String,
    deduction: Option<String>,
    comment: String,
}

impl Mark {
    pub fn of([id, _, criterion, _, deduction, comment, ..]: &Cells) -> Mark {
        Mark {
            id: without_zeros(id).to_owned(),
            criterion: criterion.to_lowercase(),
            deduction: number(deduction).map(|it| it.to_string()),
            comment: comment.clone(),
        }
    }
}

impl Copies {
    /// Without the record, every row counts as typed, and so none is lost.
    pub fn in_results(out: &Path) -> Copies {
        let bytes = fs::read(out.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn has(&self, cells: &Cells) -> bool {
        self.sources(cells).next().is_some()
    }

    pub fn is_from(&self, cells: &Cells, files: &[PathBuf]) -> bool {
        self.sources(cells).any(|source| {
            files.iter().any(|file| file.to_string_lossy() == *source)
        })
    }

    pub fn add(&mut self, cells: &Cells, source: &Path) {
        self.rows.insert((Mark::of(cells), source.to_string_lossy().into()));
    }

    /// Forgets the rows that the file no longer has, which a person may type.
    pub fn save(mut self, out: &Path, present: &BTreeSet<Mark>) -> Result<()> {
        self.rows.retain(|(mark, _)| present.contains(mark));
        if self.rows.is_empty() && !out.join(FILE).exists() {
            return Ok(());
        }
        let json = serde_json::to_vec(&Copies { format: FORMAT, ..self });
        Ok(save::file(&out.join(FILE), json.expect("it has no map"))?)
    }

    fn sources(&self, cells: &Cells) -> impl Iterator<Item = &String> {
        let mark = Mark::of(cells);
        let from_here = self.rows.range((mark.clone(), String::new())..);
        from_here
            .take_while(move |(it, _)| *it == mark)
            .map(|(_, source)| source)
    }
}
