//! Ids are used again in other years, so a mark may be under the id of somebody
//! whom it was not made for. Such a mark is kept, but does not count.

use super::entry::{Entry, Value};
use super::{Marks, Stamps};
use crate::class::naming;
use crate::class::results::Record;

impl Marks {
    /// `stamp_of` gives the stamps of a record's sources, if it has any.
    pub fn set_aside_foreign(
        &mut self,
        records: &[Record],
        stamp_of: impl Fn(usize) -> Option<Stamps>,
    ) {
        self.with_foreign.clear();
        self.journal.set_aside.clear();
        for (at, record) in records.iter().enumerate() {
            let marked = self.of(record);
            let items = marked.items();
            let all = items.iter().flat_map(|item| marked.history(item));
            let mut foreign: Vec<&Entry> =
                all.filter(|entry| has_other_name(entry, record)).collect();
            if foreign.is_empty() {
                continue;
            }
            // A name may be corrected, and an upload replaced, but seldom both.
            let stamp = stamp_of(at).map(|stamps| stamps.whole);
            foreign.retain(|entry| {
                let made_for = entry.made_for.as_ref().map(|whom| &whom.upload);
                stamp.is_some() && made_for != stamp.as_ref()
            });
            let ids =
                Vec::from_iter(foreign.iter().map(|entry| entry.id.clone()));
            if foreign.iter().any(|entry| entry.value != Value::Nothing) {
                let students = record.students.iter();
                self.with_foreign
                    .extend(students.map(|student| student.id.clone()));
            }
            self.journal.set_aside.extend(ids);
        }
    }

    pub(super) fn notice_of_foreign(&self) -> Option<String> {
        naming(
            "These ids have marks that were made for another name and upload, \
             and which are not used",
            self.with_foreign.iter().cloned(),
        )
    }
}

fn has_other_name(entry: &Entry, record: &Record) -> bool {
    entry.made_for.as_ref().is_some_and(|whom| record.is_other_than(&whom.name))
}
