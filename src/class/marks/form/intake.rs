//! Records the rows of forms in the journal. Nothing is saved unless every
//! file that was named passes its checks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::owner::{Owner, Owners};
use super::receipts::{FormReceipts, Receipts, RowKey};
use super::row::Typed;
use super::statement::{Effect, Statement};
use super::{Form, Forms, all_in, earlier, real};
use crate::assignment::Rubric;
use crate::class::error::Result;
use crate::class::marks::entry::{Entry, Value};
use crate::class::marks::journal::Journal;
use crate::class::marks::{Marks, stamp};
use crate::class::results::{Outcome, Record};
use crate::class::{Cache, naming, outdated};
use crate::support::text::count;

pub struct Intake<'a> {
    pub out: &'a Path,
    /// The results that are being merged into `out`.
    pub parts: &'a [PathBuf],
    pub assignment: &'a str,
    pub rubric: &'a Rubric,
    pub records: &'a [Record],
    pub cache: &'a Cache,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// `--marks` names it, so it wins over other files.
    Named,
    /// It lies in the results.
    Found,
    /// So does this, but the run has not been asked to use it.
    Unwanted,
}

/// The first row that gave each record's criterion a deduction.
type Priced = BTreeMap<(usize, String), Typed>;

/// An intake that is under way.
struct Recording<'a> {
    intake: &'a Intake<'a>,
    owners: Owners<'a>,
    marks: Marks,
    receipts: Receipts,
    /// Of all named files together, which must not disagree.
    priced: Priced,
    /// The entries that the named files stand for.
    named: BTreeSet<String>,
}

/// What one form comes to.
#[derive(Default)]
struct Reading {
    entries: Vec<Entry>,
    receipts: FormReceipts,
    /// The ids of those whose rows cannot be used.
    passed_over: Vec<String>,
    unclaimed: Vec<String>,
    notices: Vec<String>,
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
        let mut recording = Recording {
            intake: self,
            owners: Owners::of(self.records),
            marks: Marks::from(journal),
            receipts: Receipts::in_results(folders()),
            priced: Priced::new(),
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
    fn is_foreign(&self, row: &Typed, record: &Record) -> bool {
        let mut students = record.students.iter();
        let is_for_other_sources = || {
            let Outcome::Assessed { key, .. } = &record.outcome else {
                return false;
            };
            self.cache.find(key).is_some_and(|(found, _)| {
                !found.sources.is_empty() && stamp(&found.sources) != row.upload
            })
        };
        !row.upload.is_empty()
            && !row.name.is_empty()
            && !students.any(|student| student.may_be_called(&row.name))
            && is_for_other_sources()
    }
}

impl Recording<'_> {
    /// A mistake in a file that nobody named does not stop the run. It keeps
    /// the grades that it concerns from being final.
    fn add_found(&mut self, path: &Path, source: Source) {
        let refusal =
            |error| format!("No mark in this file was used: {error}.");
        let form = match Form::read(path, self.intake.rubric) {
            Ok(form) => form,
            Err(error) => return self.marks.notices.push(refusal(error)),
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
        let mut priced = match source {
            Source::Named => std::mem::take(&mut self.priced),
            Source::Found | Source::Unwanted => Priced::new(),
        };
        let mut reading = Reading { receipts, ..Reading::default() };
        let statements = self.statements(form, &mut priced, &mut reading)?;
        reading.notices.extend(self.notice_of_removed(
            form,
            &statements,
            &reading,
        ));
        for statement in &statements {
            self.weigh(statement, source, &mut reading);
        }
        if source == Source::Named {
            self.priced = priced;
        }
        self.take(form, source, reading);
        Ok(())
    }

    fn take(&mut self, form: &Form, source: Source, reading: Reading) {
        let Marks { journal, passed_over, notices, unclaimed } =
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
            self.named.extend(reading.receipts.values().cloned());
        }
        notices.extend(reading.notices);
        journal.note(reading.entries);
        *self.receipts.of(&form.path) = reading.receipts;
    }

    /// Without those that only show what gridjudge wrote in them.
    fn statements<'a>(
        &'a self,
        form: &'a Form,
        priced: &mut Priced,
        reading: &mut Reading,
    ) -> Result<Vec<Statement<'a>>> {
        let mut all: BTreeMap<RowKey, Statement> = BTreeMap::new();
        for row in &form.rows {
            if earlier::is_replaced(row, &self.marks.journal) {
                continue;
            }
            let Some(owner) = self.owner(row, reading)? else { continue };
            let statement = self.statement(row, owner);
            if statement.is_as_written()
                && !reading.receipts.contains_key(&statement.key)
            {
                continue;
            }
            check_deduction(row, owner, priced)?;
            match all.get_mut(&statement.key) {
                Some(first) => first.join(statement),
                None => _ = all.insert(statement.key.clone(), statement),
            }
        }
        Ok(all.into_values().collect())
    }

    /// `None` if the row is not to be recorded.
    fn owner(
        &self,
        row: &Typed,
        reading: &mut Reading,
    ) -> Result<Option<Owner<'_>>> {
        let owner = self.owners.find(row);
        if row.is_blank() {
            return Ok(owner);
        }
        let Some(owner) = owner else {
            reading.unclaimed.push(format!("{} on {}", row.id, row.place()));
            return Ok(None);
        };
        self.owners.check_name(row, owner)?;
        if self.intake.is_foreign(row, &self.intake.records[owner.record]) {
            reading.passed_over.push(owner.student.id.clone());
            return Ok(None);
        }
        Ok(Some(owner))
    }

    fn statement<'a>(&'a self, row: &'a Typed, owner: Owner) -> Statement<'a> {
        Statement {
            key: RowKey {
                student: owner.student.id.clone(),
                criterion: row.criterion.clone(),
                version: row.version.clone(),
            },
            row,
            marked: self.marks.of(&self.intake.records[owner.record]),
            verdict: row.verdict.clone(),
            upload: row.upload.clone(),
        }
    }

    fn weigh(&self, said: &Statement, source: Source, reading: &mut Reading) {
        let outranks = |entry: &Entry| {
            source == Source::Named
                && said.deduction().is_some()
                && entry.is_from_a_file
                && (entry.value.cost().is_some()
                    || entry.value == Value::Nothing)
                && !self.named.contains(&entry.id)
        };
        let receipt = reading.receipts.get(&said.key);
        match said.effect(receipt, outranks) {
            Effect::None(entry) => {
                let receipt = entry.map(|entry| (said.key.clone(), entry));
                reading.receipts.extend(receipt);
            }
            Effect::Replaces(ids, verdict) => {
                let entry = said.entry(ids, verdict, self.intake.assignment);
                reading.notices.extend(said.notice_of(&entry, receipt));
                reading.receipts.insert(said.key.clone(), entry.id.clone());
                reading.entries.push(entry);
            }
        }
    }

    /// A file may have been replaced by one for other students, so a row that
    /// is gone takes nothing back.
    fn notice_of_removed(
        &self,
        form: &Form,
        statements: &[Statement],
        reading: &Reading,
    ) -> Option<String> {
        let listed =
            BTreeSet::from_iter(statements.iter().map(|said| &said.key));
        let journal = &self.marks.journal;
        let removed = reading.receipts.iter().filter(|(key, id)| {
            let entry = journal.get(id).filter(|_| !journal.has_replaced(id));
            !listed.contains(key)
                && entry.is_some_and(|entry| entry.value != Value::Nothing)
        });
        let what = format!(
            "These marks are no longer in {}, and still count. To take one \
             back, give its row with no deduction and no comment",
            form.path.display()
        );
        naming(&what, removed.map(|(key, _)| key.to_string()))
    }

    fn save(mut self) -> Result<Marks> {
        let (out, marks) = (self.intake.out, &mut self.marks);
        if marks.journal.has_unsaved() {
            outdated::withdraw(out)?;
            marks.journal.save()?;
        }
        self.receipts.save(out)?;
        Ok(self.marks)
    }
}

/// Two rows must not give one criterion different deductions.
fn check_deduction(row: &Typed, owner: Owner, all: &mut Priced) -> Result<()> {
    if row.verdict.deduction.is_none() {
        return Ok(());
    }
    let first = all.entry((owner.record, row.criterion.clone()));
    let first = first.or_insert_with(|| row.clone());
    if first.verdict.deduction == row.verdict.deduction {
        return Ok(());
    }
    let file = (first.file != row.file)
        .then(|| format!(" of {}", first.file.display()));
    Err(row.error(format!(
        "line {}{} gives this submission another deduction for `{}`. Keep one \
         of them",
        first.line,
        file.unwrap_or_default(),
        row.criterion
    )))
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
