//! Records the rows of forms in the journal. Nothing is saved unless every
//! file that was named passes its checks.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::owner::Owners;
use super::reading::{Priced, Reading};
use super::receipts::Receipts;
use super::row::Typed;
use super::{Form, Forms, Source, all_in, real};
use crate::assignment::Rubric;
use crate::class::error::Result;
use crate::class::marks::journal::Journal;
use crate::class::marks::{Marks, Stamps};
use crate::class::results::{Record, Shard};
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

/// The stamps of a record's sources, if it has any.
type StampOf<'a> = &'a dyn Fn(usize) -> Option<Stamps>;

/// An intake that is under way.
pub(super) struct Recording<'a> {
    pub intake: &'a Intake<'a>,
    pub stamp_of: StampOf<'a>,
    pub owners: Owners<'a>,
    pub marks: Marks,
    /// The entries that the named files stand for.
    pub named: BTreeSet<String>,
    /// Of all named files together, which must not disagree.
    priced: Priced,
    receipts: Receipts,
}

impl Intake<'_> {
    /// Starts from what is stored, and reads a result only for its stamp.
    pub fn record(&self, forms: &Forms) -> Result<Marks> {
        let mut journal = Journal::in_results(self.out)?;
        for part in self.parts {
            journal.note(Journal::in_results(part)?.into_entries());
        }
        let read = |record: &Record| {
            Stamps::if_any(&self.cache.look_up(record)?, self.rubric)
        };
        let stamps = vec![OnceCell::new(); self.records.len()];
        self.record_in(journal, forms, &|at| {
            stamps[at].get_or_init(|| read(&self.records[at])).clone()
        })
    }

    pub fn record_in(
        &self,
        journal: Journal,
        forms: &Forms,
        stamp_of: StampOf,
    ) -> Result<Marks> {
        let folders = || {
            [self.out].into_iter().chain(self.parts.iter().map(|part| &**part))
        };
        let mut marks = Marks::from(journal);
        marks.set_aside_foreign(self.records, stamp_of);
        let mut recording = Recording {
            intake: self,
            stamp_of,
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
                self.marks
                    .passed_over
                    .extend(all.map(|student| student.id.clone()));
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
        let mut reading = Reading { receipts, priced, ..Reading::default() };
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
