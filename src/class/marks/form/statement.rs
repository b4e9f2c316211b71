//! What a form says of one student's criterion, and what that changes.

use super::intake::Recording;
use super::owner::Owner;
use super::receipts::RowKey;
use super::row::Typed;
use crate::assignment::Points;
use crate::class::marks::entry::{Entry, Item, MadeFor, Value, Verdict};
use crate::class::marks::{Marked, Versions};
use crate::support::digest::lasting_digest;

/// Comes before each id in the column `version`, and keeps a spreadsheet from
/// taking that for a number.
pub(super) const VERSION_PREFIX: char = 'v';

/// One row, or several whose comments are joined.
pub(super) struct Statement<'a> {
    pub key: RowKey,
    /// The one of its rows that gives the deduction, if any does.
    row: &'a Typed,
    owner: Owner<'a>,
    marked: Marked<'a>,
    verdict: Verdict,
}

/// What has to be done about a statement.
pub(super) enum Effect {
    /// It says what it did before, or what the journal says already. This is
    /// the entry that it stands for, if there is one.
    None(Option<String>),
    /// It takes the place of these entries.
    Replaces(Vec<String>, Verdict),
}

/// What a form shows for these versions. If they disagree, it shows none.
pub(super) fn shown<'a>(versions: &'a Versions) -> (Verdict, &'a str) {
    let first = versions.all.first().filter(|_| !versions.disagree());
    let verdict = first.and(versions.verdict()).cloned().unwrap_or_default();
    (verdict, first.map_or("", |version| &version.upload))
}

impl<'a> Statement<'a> {
    pub fn of(row: &'a Typed, owner: Owner<'a>, marked: Marked<'a>) -> Self {
        let key = RowKey {
            student: owner.student.id.clone(),
            criterion: row.criterion.clone(),
            version: row.version.clone(),
        };
        Statement { key, row, owner, marked, verdict: row.verdict.clone() }
    }

    fn item(&self) -> Item {
        Item::Criterion(self.key.criterion.clone())
    }

    pub fn is_blank(&self) -> bool {
        self.verdict == Verdict::default()
    }

    /// Another row for the same thing, whose deduction is equal if it has one.
    pub fn join(&mut self, other: Statement<'a>) {
        if self.deduction().is_none() && !other.is_blank() {
            self.row = other.row;
        }
        self.verdict.join(&other.verdict);
    }

    /// Whether it has what gridjudge wrote in it, and nothing else.
    pub fn is_as_written(&self) -> bool {
        self.repeats(&Versions::of(self.entries_named(&self.key.version)))
    }

    /// `receipt` is the entry that it stood for when it was last read.
    /// `outranks` tells the entries that it wins over, unseen.
    pub fn effect(
        &self,
        receipt: Option<&String>,
        outranks: impl Fn(&Entry) -> bool,
    ) -> Effect {
        let before = Versions::of(self.entries_before(receipt));
        let latest = self.marked.latest(&self.item());
        let is_overruled = |entry: &&Entry| {
            outranks(entry) && entry.value.cost() != self.verdict.deduction
        };
        if self.repeats(&before) && !latest.iter().any(is_overruled) {
            return Effect::None(before.ids.into_iter().next());
        }
        let verdict = self.verdict_after(&before);
        let value = Value::from(verdict.clone());
        let replaced: Vec<&Entry> = (latest.into_iter())
            .filter(|entry| {
                before.ids.contains(&entry.id)
                    || outranks(entry)
                    || [&value, &Value::Nothing].contains(&&entry.value)
            })
            .collect();
        if let [same] = replaced[..]
            && (&same.value, &same.upload) == (&value, &self.row.upload)
        {
            return Effect::None(Some(same.id.clone()));
        }
        let mut ids = before.ids;
        ids.extend(replaced.iter().map(|entry| entry.id.clone()));
        ids.sort();
        ids.dedup();
        Effect::Replaces(ids, verdict)
    }

    /// Two copies of the results that read one row make the same entry.
    pub fn entry(
        &self,
        replaces: Vec<String>,
        verdict: Verdict,
        class: &Recording,
    ) -> Entry {
        let (student, upload) =
            (self.key.student.clone(), self.row.upload.clone());
        let (by, name) = (self.file_name(), self.owner.student.name.clone());
        let new =
            Entry::new(self.item(), verdict.into(), class.intake.assignment);
        let whose = (&by, &student, &name, &upload);
        let id = lasting_digest((whose, &new.item, &new.value, &replaces));
        let stamp = (class.stamp_of)(self.owner.record).unwrap_or_default();
        Entry {
            id,
            by,
            out_of: stamp.points_around(&new.item),
            made_for: Some(MadeFor { name, upload: stamp.whole }),
            is_from_a_file: true,
            student,
            upload,
            replaces,
            ..new
        }
    }

    /// Tells of what its new entry does away with, if the person may not know.
    pub fn notice_of(
        &self,
        new: &Entry,
        receipt: Option<&String>,
    ) -> Option<String> {
        let seen = Versions::of(self.entries_before(receipt)).ids;
        let latest = self.marked.latest(&self.item());
        let lost = latest.into_iter().find(|old| {
            new.replaces.contains(&old.id)
                && old.value != Value::Nothing
                && old.value != new.value
                && (self.is_blank() || !seen.contains(&old.id))
        })?;
        let (place, key, was) = (self.row.place(), &self.key, &lost.value);
        Some(match self.is_blank() {
            true => format!(
                "The mark for {key} was taken back, since {place} has been \
                 emptied. It was {was}."
            ),
            false => format!(
                "The mark on {place} was used, and not the one from {}, which \
                 was {was}.",
                lost.by
            ),
        })
    }

    pub fn notice_of_age(&self) -> String {
        format!(
            "The mark on {} was not used, since a file of that name gave it \
             before, and it has been changed since.",
            self.row.place()
        )
    }

    /// Whether it takes the place of another file's mark, if it is named.
    pub fn wins_over(&self, entry: &Entry) -> bool {
        let is_rival = match entry.value.cost() {
            cost if cost == self.deduction() => {
                !self.verdict.comment.is_empty()
            }
            Some(_) => true,
            None => entry.value == Value::Nothing,
        };
        entry.is_from_a_file && self.deduction().is_some() && is_rival
    }

    fn file_name(&self) -> String {
        self.row.file.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn deduction(&self) -> Option<Points> {
        self.verdict.deduction
    }

    /// Those that the row stood for before the person last had it.
    fn entries_before(&self, receipt: Option<&String>) -> Vec<&'a Entry> {
        let named = self.entries_named(receipt.unwrap_or(&self.key.version));
        if !named.is_empty() {
            return named;
        }
        // A file that has been moved has no receipts, but may have been read.
        let history = self.marked.history(&self.item()).into_iter();
        let mut alike = history.filter(|entry| {
            entry.is_from_a_file
                && entry.by == self.file_name()
                && self.repeats(&Versions::of([*entry]))
        });
        alike.rfind(|_| !self.is_blank()).into_iter().collect()
    }

    /// A cell that was sorted on its own may name another student's.
    fn entries_named(&self, ids: &str) -> Vec<&'a Entry> {
        let mut history = self.marked.history(&self.item());
        history
            .retain(|entry| ids.split(VERSION_PREFIX).any(|id| id == entry.id));
        history
    }

    fn repeats(&self, versions: &Versions) -> bool {
        let (verdict, upload) = shown(versions);
        self.verdict.deduction == verdict.deduction
            && is_copy_of(&self.verdict.comment, &verdict.comment)
            && (self.is_blank() || self.row.upload == upload)
    }

    /// A comment that was left alone keeps what its cell could not hold.
    fn verdict_after(&self, before: &Versions) -> Verdict {
        let (mut verdict, old) = (self.verdict.clone(), shown(before).0);
        if is_copy_of(&verdict.comment, &old.comment) {
            verdict.comment = old.comment;
        }
        verdict
    }
}

/// A form has each comment on one line, and a spreadsheet may save a letter
/// that its encoding lacks as a question mark.
fn is_copy_of(cell: &str, original: &str) -> bool {
    let letters = |text: &str| -> Vec<char> {
        text.replace('\n', " ").trim().chars().collect()
    };
    let (cell, original) = (letters(cell), letters(original));
    cell.len() == original.len()
        && cell.iter().zip(original).all(|(&saved, letter)| {
            saved == letter || saved == '?' && !letter.is_ascii()
        })
}
