//! Tells a colleague's journal for this class from one for something else.
//! Ids alone cannot, since the same students do every assignment.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Marking;
use crate::class::error::{ClassError, Result};
use crate::class::marks::entry::Entry;
use crate::class::marks::journal::{JOURNAL, Journal};
use crate::class::marks::{MOST_RESUBMITTED, Stamps};
use crate::support::text::{count, quote};

impl Marking {
    /// Adds the marks of other copies of the results, or of their journals.
    /// Returns how many changes were new in each.
    pub fn join(&mut self, paths: &[PathBuf]) -> Result<Vec<usize>> {
        let new = |path: &PathBuf| match path.is_dir() {
            true => self.new_entries(&path.join(JOURNAL)),
            false => self.new_entries(path),
        };
        let all = paths.iter().map(new).collect::<Result<Vec<_>>>()?;
        if all.iter().any(|entries| !entries.is_empty()) {
            self.add(all.concat())?;
            self.renew()?;
        }
        Ok(all.iter().map(Vec::len).collect())
    }

    /// The entries in that file which this journal lacks.
    fn new_entries(&self, path: &Path) -> Result<Vec<Entry>> {
        let mut entries = Journal::read(path)?.into_entries();
        let doubt = self.other_uploads(&entries);
        entries.retain(|entry| self.marks.journal.get(&entry.id).is_none());
        match self.other_assignment(&entries).or(doubt) {
            None => Ok(entries),
            Some(why) => Err(ClassError::about(
                path,
                format!(
                    "{why}, so nothing was joined. Give the marks of a copy of \
                     these results"
                ),
            )),
        }
    }

    fn other_assignment(&self, entries: &[Entry]) -> Option<String> {
        let mut names = entries.iter().flat_map(|entry| &entry.assignment);
        let other = names.find(|name| **name != self.sheet.name)?;
        Some(format!(
            "its marks are for the assignment {}, and these results are for {}",
            quote(other),
            quote(&self.sheet.name)
        ))
    }

    /// Two assignments may have one name, and older entries give none.
    fn other_uploads(&self, entries: &[Entry]) -> Option<String> {
        let no_sources = &Stamps::of_no_sources(self.rubric());
        let marked = uploads_in(entries, no_sources);
        let mut known = uploads_in(self.marks.journal.entries(), no_sources);
        for (at, record) in self.results.records.iter().enumerate() {
            for upload in self.stamps(at).all() {
                let ids = record.students.iter().map(|student| &student.id[..]);
                known.extend(ids.map(|id| (id, upload.clone())));
            }
        }
        let students = BTreeSet::from_iter(marked.iter().map(|(id, _)| id));
        let is_named = entries.iter().any(|entry| entry.assignment.is_some());
        let allowed = if is_named { MOST_RESUBMITTED } else { 0 };
        (students.len() > allowed && marked.is_disjoint(&known)).then(|| {
            format!(
                "it has marks for {}, and none of them is on code that was \
                 handed in here. It seems to be for another assignment or \
                 class",
                count(students.len(), "student")
            )
        })
    }
}

/// Without the stamp of no sources, which every class has.
fn uploads_in<'a>(
    entries: &'a [Entry],
    no_sources: &Stamps,
) -> BTreeSet<(&'a str, String)> {
    let own = entries.iter().filter(|entry| {
        !entry.student.is_empty()
            && !entry.upload.is_empty()
            && !no_sources.has(&entry.upload)
    });
    own.map(|entry| (&entry.student[..], entry.upload.clone())).collect()
}
