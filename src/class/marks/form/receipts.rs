//! Remembers which entry of the journal each row of a form last stood for.
//! That tells a row that a person has edited from one that is merely old.
//!
//! It holds no mark. Without it, an edited row is taken for a second opinion,
//! and a person chooses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use serde::{Deserialize, Serialize};

use super::real;
use crate::class::error::Result;
use crate::class::results::numbered;
use crate::support::save;

const FILE: &str = "data/marks-read.json";
const FORMAT: u32 = 1;

/// Tells one row of a form from the others.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct RowKey {
    pub student: String,
    pub criterion: String,
    pub version: String,
}

/// The id of each row's entry.
pub(super) type FormReceipts = BTreeMap<RowKey, String>;

#[derive(Default)]
pub(super) struct Receipts {
    by_form: BTreeMap<PathBuf, FormReceipts>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// A form in the results is named from there, so that they can be moved.
    forms: BTreeMap<String, Vec<(RowKey, String)>>,
}

impl fmt::Display for RowKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.criterion.is_empty() {
            true => write!(out, "{}", self.student),
            false => write!(out, "{}, `{}`", self.student, self.criterion),
        }
    }
}

impl Receipts {
    /// Where two folders know of one form, the first counts.
    pub fn in_results<'a>(folders: impl Iterator<Item = &'a Path>) -> Receipts {
        let mut by_form = BTreeMap::new();
        for folder in folders {
            let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
            let stored =
                numbered::read(&bytes, FORMAT, |all: &Stored| all.format);
            for (name, rows) in stored.into_iter().flat_map(|all| all.forms) {
                let form = by_form.entry(real(&real(folder).join(name)));
                form.or_insert_with(|| rows.into_iter().collect());
            }
        }
        Receipts { by_form }
    }

    pub fn of(&mut self, form: &Path) -> &mut FormReceipts {
        self.by_form.entry(real(form)).or_default()
    }

    pub fn save(self, out: &Path) -> Result<()> {
        let (home, mut forms) = (real(out), BTreeMap::new());
        for (path, rows) in self.by_form {
            let name = path.strip_prefix(&home).unwrap_or(&path);
            if !rows.is_empty() {
                let name = name.to_string_lossy().into_owned();
                forms.insert(name, Vec::from_iter(rows));
            }
        }
        if forms.is_empty() && !out.join(FILE).exists() {
            return Ok(());
        }
        let json = serde_json::to_vec(&Stored { format: FORMAT, forms });
        Ok(save::file(&out.join(FILE), json.expect("its keys are strings"))?)
    }
}
