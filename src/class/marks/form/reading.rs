//! What one form comes to, before any of it is recorded.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::intake::Recording;
use super::owner::Owner;
use super::receipts::{FormReceipts, RowKey};
use super::row::Typed;
use super::statement::{Effect, Statement};
use super::{AS_WRITTEN, Form, Source, earlier};
use crate::class::error::{ClassError, Result};
use crate::class::marks::MOST_RESUBMITTED;
use crate::class::marks::entry::{Entry, Value};
use crate::class::naming;

/// Starts with the receipts of the form, and the deductions of those that it
/// must not disagree with.
#[derive(Default)]
pub(super) struct Reading {
    pub entries: Vec<Entry>,
    pub receipts: FormReceipts,
    pub priced: Priced,
    /// The ids of those whose rows cannot be used.
    pub passed_over: Vec<String>,
    /// The rows that are for nobody in the class.
    pub unclaimed: Vec<String>,
    pub notices: Vec<String>,
}

/// The first row that gave each record's criterion a deduction.
#[derive(Clone, Default)]
pub(super) struct Priced(BTreeMap<(usize, String), Typed>);

impl Reading {
    pub fn read(
        &mut self,
        form: &Form,
        source: Source,
        class: &Recording,
    ) -> Result<()> {
        let statements = self.statements(form, class)?;
        self.notices.extend(self.notice_of_removed(form, &statements, class));
        for statement in statements.values() {
            self.weigh(statement, source, class);
        }
        match self.entries.is_empty() {
            true => Ok(()),
            false => check_uploads(form, class),
        }
    }

    /// Without the rows that only show what gridjudge wrote in them.
    fn statements<'a>(
        &mut self,
        form: &'a Form,
        class: &'a Recording,
    ) -> Result<BTreeMap<RowKey, Statement<'a>>> {
        let mut all: BTreeMap<RowKey, Statement> = BTreeMap::new();
        for row in &form.rows {
            if earlier::is_replaced(row, &class.marks.journal) {
                continue;
            }
            let Some(owner) = self.owner(row, class)? else { continue };
            let marked = class.marks.of(&class.intake.records[owner.record]);
            let statement = Statement::of(row, owner, marked);
            if statement.is_as_written()
                && !self.receipts.contains_key(&statement.key)
            {
                continue;
            }
            self.priced.add(row, owner)?;
            match all.get_mut(&statement.key) {
                Some(first) => first.join(statement),
                None => _ = all.insert(statement.key.clone(), statement),
            }
        }
        Ok(all)
    }

    /// `None` if the row is not to be recorded.
    fn owner<'a>(
        &mut self,
        row: &Typed,
        class: &'a Recording,
    ) -> Result<Option<Owner<'a>>> {
        let owner = class.owners.find(row);
        if row.is_blank() {
            return Ok(owner);
        }
        let Some(owner) = owner else {
            self.unclaimed.push(format!("{} on {}", row.id, row.place()));
            return Ok(None);
        };
        class.owners.check_name(row, owner)?;
        // A row for other sources is stale. If it is for another name too, it
        // is likelier to be from another class with the same ids.
        if !row.upload.is_empty()
            && class.intake.records[owner.record].is_other_than(&row.name)
            && (class.stamp_of)(owner.record)
                .is_some_and(|now| !now.has(&row.upload))
        {
            self.passed_over.push(owner.student.id.clone());
            return Ok(None);
        }
        Ok(Some(owner))
    }

    fn weigh(&mut self, said: &Statement, source: Source, class: &Recording) {
        let outranks = |entry: &Entry| {
            source == Source::Named
                && !class.named.contains(&entry.id)
                && said.wins_over(entry)
        };
        let receipt = self.receipts.get(&said.key);
        match said.effect(receipt, outranks) {
            Effect::None(entry) => {
                let is_replaced =
                    |id: &String| class.marks.journal.has_replaced(id);
                if receipt.is_none() && entry.as_ref().is_some_and(is_replaced)
                {
                    self.notices.push(said.notice_of_age());
                }
                let receipt = entry.map(|entry| (said.key.clone(), entry));
                self.receipts.extend(receipt);
            }
            Effect::Replaces(ids, verdict) => {
                let entry = said.entry(ids, verdict, class);
                self.notices.extend(said.notice_of(&entry, receipt));
                self.receipts.insert(said.key.clone(), entry.id.clone());
                self.entries.push(entry);
            }
        }
    }

    /// A file may have been replaced by one for other students, so a row that
    /// is gone takes nothing back.
    fn notice_of_removed(
        &self,
        form: &Form,
        statements: &BTreeMap<RowKey, Statement>,
        class: &Recording,
    ) -> Option<String> {
        let journal = &class.marks.journal;
        let removed = self.receipts.iter().filter(|(key, id)| {
            let entry = journal.get(id).filter(|_| journal.is_latest(id));
            !statements.contains_key(key)
                && entry.is_some_and(|entry| entry.value != Value::Nothing)
        });
        let what = format!(
            "These marks are no longer in {}, and still count. To take one \
             back, give its row with no deduction and no comment",
            form.path.display()
        );
        let keys = removed.map(|(key, _)| key.to_string());
        naming(&what, BTreeSet::from_iter(keys))
    }
}

/// Refuses the form of another assignment, which has the same ids and names.
fn check_uploads(form: &Form, class: &Recording) -> Result<()> {
    let stamped = form.rows.iter().filter(|row| !row.upload.is_empty());
    let uploads: BTreeMap<usize, &str> = stamped
        .filter_map(|row| {
            Some((class.owners.find(row)?.record, &row.upload[..]))
        })
        .collect();
    let written = fs::read_to_string(class.intake.out.join(AS_WRITTEN));
    let entries = class.marks.journal.entries();
    let is_known = |(&record, &upload): (&usize, &&str)| {
        written.as_ref().is_ok_and(|form| form.contains(upload))
            || entries.iter().any(|entry| entry.upload == upload)
            || (class.stamp_of)(record).is_some_and(|now| now.has(upload))
    };
    if uploads.len() <= MOST_RESUBMITTED || uploads.iter().any(is_known) {
        return Ok(());
    }
    Err(ClassError::about(
        &form.path,
        "none of its rows is for code that was handed in here, so it seems to \
         be for another assignment. If it is not, clear its column `upload`",
    ))
}

impl Priced {
    /// Two rows must not give one criterion different deductions.
    fn add(&mut self, row: &Typed, owner: Owner) -> Result<()> {
        if row.verdict.deduction.is_none() {
            return Ok(());
        }
        let first = self.0.entry((owner.record, row.criterion.clone()));
        let first = first.or_insert_with(|| row.clone());
        if first.verdict.deduction == row.verdict.deduction {
            return Ok(());
        }
        let file = (first.file != row.file)
            .then(|| format!(" of {}", first.file.display()));
        Err(row.error(format!(
            "line {}{} gives this submission another deduction for `{}`. Keep \
             one of them",
            first.line,
            file.unwrap_or_default(),
            row.criterion
        )))
    }
}
