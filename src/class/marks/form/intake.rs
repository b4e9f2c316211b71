//! Records the rows of forms in the journal. Nothing is saved unless every
//! file that was named passes its checks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::owner::{Owner, Owners};
use super::reading::{Priced, Reading};
use super::receipts::Receipts;
use super::row::Typed;
use super::{Form, Forms, Source, all_in, real};
use crate::assignment::Rubric;
use crate::class::error::Result;
use crate::class::marks::journal::Journal;
use crate::class::marks::{Marks, stamp_if_any};
use crate::class::results::{Outcome, Record, Shard};
use crate::class::{Cache, outdated};
use crate::support::text::count;

pub struct Intake<'a> {
    pub out: &'a Path,
    /// The results that are being merged into `out`.
    pub parts: &'a [PathBuf],
    pub assignment: &'a str,
    pub rubric: &'a Rubric,
    pub records: &'a [Record],
    pub shard: Shard,
    pub cache: &'a Cache,
}

/// An intake that is under way.
pub(super) struct Recording<'a> {
    pub intake: &'a Intake<'a>,
    pub owners: Owners<'a>,
    pub marks: Marks,
    /// The entries that the named files stand for.
    pub named: BTreeSet<String>,
    /// Of all named files together, which must not disagree.
    priced: Priced,
    receipts: Receipts,
}

impl Intake<'_> {
    pub fn record(&self, forms: &Forms) -> Result<Marks> {
        let folders = || {
            [self.out].into_iter().chain(self.parts.iter().map(|part| &**part))
        };
        let mut journal = Journal::in_results(self.out)?;
        for part in self.parts {
            journal.note(Journal::in_results(part)?.into_entries());
        }
        let mut marks = Marks::from(journal);
        marks.set_aside_foreign(self.records, |at| self.stamp_of(at));
        let mut recording = Recording {
            intake: self,
            owners: Owners::of(self.records),
            marks,
            receipts: Receipts::in_results(folders()),
            priced: Priced::default(),
            named: BTreeSet::new(),
        };
        let source = match forms.are_wanted {
            true => Source::Found,
            false => Source::Unwanted,
        };
        let mut seen = BTreeSet::new();
        for path in folders().flat_map(all_in) {
            if seen.insert(real(&path)) && !forms.names(&path) {
                recording.add_found(&path, source);
            }
        }
        for form in &forms.named {
            recording.add(form, Source::Named)?;
        }
        recording.save()
    }

    /// A row for other sources is stale. If it is for another name too, it is
    /// likelier to be from another class with the same ids.
    pub(super) fn is_foreign(&self, row: &Typed, owner: Owner) -> bool {
        !row.upload.is_empty()
            && self.records[owner.record].is_other_than(&row.name)
            && self.stamp_of(owner.record).is_some_and(|now| now != row.upload)
    }

    /// `None` if it has no sources. This reads the whole stored result.
    pub(super) fn stamp_of(&self, record: usize) -> Option<String> {
        let Outcome::Assessed { key, .. } = &self.records[record].outcome
        else {
            return None;
        };
        stamp_if_any(&self.cache.find(key)?.0.sources)
    }
}

impl Recording<'_> {
    /// A mistake in a file that nobody named does not stop the run. It keeps
    /// the grades that it concerns from being final.
    fn add_found(&mut self, path: &Path, source: Source) {
        let refusal = |error| {
            format!(
                "No mark in this file was used, so the grades wait until it is \
                 mended or removed: {error}."
            )
        };
        let form = match Form::read(path, self.intake.rubric) {
            Ok(form) => form,
            // Nobody can tell whose marks it holds.
            Err(error) => {
                let records = self.intake.records.iter();
                let all = records.flat_map(|record| &record.students);
                self.marks.passed_over.extend(all.map(|it| it.id.clone()));
                return self.marks.notices.push(refusal(error));
            }
        };
        let mut unused: Vec<&Typed> = Vec::new();
        for (row, error) in &form.faulty {
            self.marks.notices.push(format!("A mark was not used: {error}."));
            unused.push(row);
        }
        if let Err(error) = self.add(&form, source) {
            self.marks.notices.push(refusal(error));
            unused.extend(form.rows.iter().filter(|row| !row.is_blank()));
        }
        let owners = unused.into_iter().filter_map(|row| self.owners.find(row));
        self.marks.passed_over.extend(owners.map(|of| of.student.id.clone()));
    }

    fn add(&mut self, form: &Form, source: Source) -> Result<()> {
        let receipts = self.receipts.of(&form.path).clone();
        let priced = match source {
            Source::Named => self.priced.clone(),
            Source::Found | Source::Unwanted => Priced::default(),
        };
        let mut reading = Reading::new(receipts, priced);
        reading.read(form, source, self)?;
        self.take(form, source, reading);
        Ok(())
    }

    fn take(&mut self, form: &Form, source: Source, reading: Reading) {
        let Marks { journal, passed_over, notices, unclaimed, .. } =
            &mut self.marks;
        passed_over.extend(reading.passed_over);
        unclaimed.extend(reading.unclaimed);
        notices.extend(form.notices.iter().cloned());
        notices.extend(notice_of_use(form, source, reading.entries.len()));
        if source == Source::Unwanted {
            let entries = reading.entries.into_iter();
            return passed_over.extend(entries.map(|entry| entry.student));
        }
        if source == Source::Named {
            self.priced = reading.priced;
            self.named.extend(reading.receipts.values().cloned());
        }
        notices.extend(reading.notices);
        journal.note(reading.entries);
        *self.receipts.of(&form.path) = reading.receipts;
    }

    fn save(mut self) -> Result<Marks> {
        let (out, marks) = (self.intake.out, &mut self.marks);
        if marks.journal.has_unsaved() {
            outdated::withdraw(out, self.intake.shard)?;
            marks.journal.save()?;
        }
        self.receipts.save(out)?;
        Ok(self.marks)
    }
}

fn notice_of_use(form: &Form, source: Source, new: usize) -> Option<String> {
    let (path, marks) = (form.path.display(), count(new, "new mark"));
    match source {
        _ if new == 0 => None,
        Source::Named => None,
        Source::Found => {
            Some(format!("{path} had {marks}, which this run used too."))
        }
        Source::Unwanted => Some(format!(
            "{path} has {marks}, which this run did not use. Add `--marks \
             {path}`."
        )),
    }
}
