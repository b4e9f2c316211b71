//! `marking.jsonl`: every change to the marks, one a line.
//! Lines are only ever added, so a crash loses none that was saved, and two
//! copies are joined by adding the lines that one of them lacks.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::entry::{Entry, Item};
use crate::class::error::{ClassError, Result};
use crate::class::results::numbered::{self, LATER_FORMAT, Unreadable};
use crate::support::save;
use crate::upload;

pub const JOURNAL: &str = "marking.jsonl";
const FORMAT: u32 = 2;
const LARGEST: u64 = 256 << 20;

#[derive(Clone, Default)]
pub struct Journal {
    path: PathBuf,
    entries: Vec<Entry>,
    /// How many of them the file has.
    saved: usize,
    by_id: HashMap<String, usize>,
    by_student: HashMap<String, BTreeMap<Item, Vec<usize>>>,
    replaced: HashSet<String>,
    /// These are left out of everything but the file.
    pub(super) set_aside: HashSet<String>,
}

impl Journal {
    /// Empty if nothing has been marked there.
    pub fn in_results(out: &Path) -> Result<Journal> {
        let path = out.join(JOURNAL);
        match path.exists() {
            true => Journal::read(&path),
            false => Ok(Journal { path, ..Journal::default() }),
        }
    }

    pub fn read(path: &Path) -> Result<Journal> {
        let too_large = format!(
            "it is over the limit of {} MB. Give a {JOURNAL}",
            LARGEST >> 20
        );
        let bytes = upload::read_at_most(path, LARGEST)?
            .ok_or_else(|| ClassError::about(path, too_large))?;
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        let mut journal = Journal { path: path.into(), ..Journal::default() };
        for (line, text) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            let entry = entry(text.trim_ascii()).map_err(|problem| {
                ClassError::Line { path: path.into(), line, problem }
            })?;
            journal.note(entry);
        }
        journal.saved = journal.entries.len();
        Ok(journal)
    }

    /// Returns once they are on the disk. If it fails, they are not added.
    pub fn add(&mut self, entries: Vec<Entry>) -> Result<()> {
        let line =
            |entry| serde_json::to_string(entry).expect("it has no map") + "\n";
        let unsaved = self.entries[self.saved..].iter().chain(&entries);
        let lines: String = unsaved.map(line).collect();
        if !lines.is_empty() {
            save::append_lines(&self.path, &lines)?;
        }
        self.note(entries);
        self.saved = self.entries.len();
        Ok(())
    }

    /// Adds those that it lacks, but only in memory until it is saved.
    pub fn note(&mut self, entries: impl IntoIterator<Item = Entry>) {
        entries.into_iter().for_each(|entry| self.insert(entry));
    }

    pub fn has_unsaved(&self) -> bool {
        self.saved < self.entries.len()
    }

    pub fn save(&mut self) -> Result<()> {
        self.add(Vec::new())
    }

    /// In the order in which they were added.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn into_entries(self) -> Vec<Entry> {
        self.entries
    }

    fn insert(&mut self, entry: Entry) {
        if self.by_id.contains_key(&entry.id) {
            return;
        }
        let at = self.entries.len();
        let items = self.by_student.entry(entry.student.clone()).or_default();
        items.entry(entry.item.clone()).or_default().push(at);
        self.by_id.insert(entry.id.clone(), at);
        self.replaced.extend(entry.replaces.iter().cloned());
        self.entries.push(entry);
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.by_id.get(id).map(|&at| &self.entries[at])
    }

    pub fn has_replaced(&self, id: &str) -> bool {
        self.replaced.contains(id)
    }

    /// Whether an entry still counts.
    pub fn is_latest(&self, id: &str) -> bool {
        !self.has_replaced(id) && !self.set_aside.contains(id)
    }

    /// All that has ever had a value. The empty id is the class's.
    pub fn items(&self, student: &str) -> impl Iterator<Item = &Item> {
        self.by_student.get(student).into_iter().flat_map(BTreeMap::keys)
    }

    /// Every entry for one thing, the oldest first.
    pub fn history(&self, student: &str, item: &Item) -> Vec<&Entry> {
        let all =
            self.by_student.get(student).and_then(|items| items.get(item));
        let all = all.into_iter().flatten().map(|&at| &self.entries[at]);
        all.filter(|entry| !self.set_aside.contains(&entry.id)).collect()
    }

    /// The entries for one thing that nothing has replaced.
    pub fn latest(&self, student: &str, item: &Item) -> Vec<&Entry> {
        let mut all = self.history(student, item);
        all.retain(|entry| !self.has_replaced(&entry.id));
        all
    }

    /// Later entries have greater numbers.
    pub fn position(&self, entry: &Entry) -> Option<usize> {
        self.by_id.get(&entry.id).copied()
    }

    pub fn all_latest(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.is_latest(&entry.id))
    }
}

/// `None` for a blank line, and for one that a crash cut short: that change
/// was never shown as saved.
fn entry(line: &[u8]) -> Result<Option<Entry>, String> {
    match numbered::read(line, FORMAT, |entry: &Entry| entry.format) {
        Ok(entry) => Ok(Some(entry)),
        Err(Unreadable::Damaged(cause)) if cause.is_eof() => Ok(None),
        Err(Unreadable::Damaged(cause)) => Err(format!(
            "this line is not one of a {JOURNAL} ({cause}). Restore the file \
             from a copy, or remove the line"
        )),
        Err(Unreadable::LaterFormat) => Err(LATER_FORMAT.into()),
    }
}
