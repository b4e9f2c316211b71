//! Checks each change that a page asks for, and adds it to the journal.

use super::Marking;
use super::request::{Change, TypedVerdict};
use crate::assignment::{Criterion, Points};
use crate::class::ClassError;
use crate::class::marks::entry::{
    Entry, Item, MadeFor, Ruling, Value, Verdict,
};
use crate::class::marks::{self, Versions};
use crate::support::digest::random_id;
use crate::support::text::{printable, quote};

/// In characters.
const LONGEST_COMMENT: usize = 5000;

#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    #[error("{0}.")]
    Refused(String),
    /// With what it says now, and the token that a change to that needs.
    #[error(
        "This has been changed elsewhere, and now {}. Save again to replace \
         that with yours.",
        described(now)
    )]
    Conflict { now: Box<Value>, token: String },
    #[error("{0}.")]
    Failed(#[from] ClassError),
}

pub(super) type Result<T, E = ChangeError> = std::result::Result<T, E>;

/// A new value. `record` is `None` for what concerns the whole class.
pub(super) struct Edit {
    pub record: Option<usize>,
    pub item: Item,
    pub value: Value,
}

pub(super) fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(ChangeError::Refused(why.into()))
}

pub(super) fn gone() -> ChangeError {
    ChangeError::Refused("That is no longer there. Reload the page".into())
}

fn ticked(is_ticked: bool) -> Value {
    if is_ticked { Value::Ticked } else { Value::Nothing }
}

impl Marking {
    /// Returns once the change is on the disk, with the token for the next.
    pub fn change(&mut self, change: Change) -> Result<String> {
        self.refresh()?;
        let edits = self.edits(change)?;
        let entries = edits.iter().map(|edit| self.entry(edit)).collect();
        self.add(entries)?;
        if self.follow_rulings()? {
            self.renew_all_rows();
        }
        self.renew_rows(|at, row| {
            edits.iter().any(|edit| match &edit.item {
                Item::Words(id) => row.comments.contains(id),
                Item::Cause(_) => !row.unmarked.causes.is_empty(),
                _ => edit.record == Some(at),
            })
        });
        let token = |edit| self.versions_of(edit).token();
        Ok(edits.first().map(token).unwrap_or_default())
    }

    fn edits(&self, change: Change) -> Result<Vec<Edit>> {
        let edit = match change {
            Change::Mark { record, criterion, typed } => {
                self.mark(self.known(record)?, criterion, &typed)?
            }
            Change::MarkCause { cause, typed } => {
                self.mark_cause(cause, &typed)?
            }
            Change::AddComment { lines, typed } => {
                let id = random_id();
                let place = self.place(&lines, id.clone())?;
                return Ok(vec![self.words(id, &typed)?, place]);
            }
            Change::ReuseComment { lines, words } => {
                let versions = self.versions(&Item::Words(words.clone()));
                versions.words().ok_or_else(gone)?;
                self.place(&lines, words)?
            }
            Change::EditComment { words, seen, typed } => {
                let twins = self.removal_of_twins(&words);
                let edit =
                    self.unless_changed(self.words(words, &typed)?, &seen)?;
                return Ok([edit].into_iter().chain(twins).collect());
            }
            Change::RemoveComment { record, comment } => {
                return self.removal(self.known(record)?, &comment);
            }
            Change::RestoreComment { record } => {
                self.restoration(self.known(record)?)?
            }
            Change::KeepComment { record, comment, with_rivals } => {
                return self.kept(self.known(record)?, &comment, with_rivals);
            }
            Change::Choose { record, entry, seen } => {
                self.chosen(record, &entry, &seen)?
            }
            Change::Dismiss { record, hint, is_dismissed } => {
                self.own(record, Item::Hint(hint), ticked(is_dismissed))?
            }
            Change::NotePair { pair, is_read } => {
                let item = self.pairs.get(pair).ok_or_else(gone)?.item();
                Edit { record: None, item, value: ticked(is_read) }
            }
            Change::Rule { tests, ruling } => {
                let ruled = |test| self.ruled(test, ruling);
                return tests.into_iter().map(ruled).collect();
            }
            Change::Confirm { record } => {
                return Ok(self.confirmed(self.known(record)?));
            }
        };
        Ok(vec![edit])
    }

    pub(super) fn known(&self, record: usize) -> Result<usize> {
        (record < self.rows.len()).then_some(record).ok_or_else(gone)
    }

    pub(super) fn own(
        &self,
        record: usize,
        item: Item,
        value: Value,
    ) -> Result<Edit> {
        Ok(Edit { record: Some(self.known(record)?), item, value })
    }

    fn mark(
        &self,
        at: usize,
        id: String,
        typed: &TypedVerdict,
    ) -> Result<Edit> {
        let criterion = self.criterion(&id)?;
        let most = criterion.as_ref().map(|own| self.rubric().most_for(own));
        let verdict = typed.read(most.unwrap_or_default())?;
        let is_override = verdict.deduction.is_some()
            && criterion.is_some_and(|_| self.is_decided_alone(at, &id));
        if is_override && verdict.comment.is_empty() {
            return refuse(
                "This overrides what gridjudge found. Give the reason as a \
                 comment, which the student will read",
            );
        }
        let edit = self.own(at, Item::Criterion(id), verdict.into())?;
        self.unless_changed(edit, &typed.seen)
    }

    /// Whether gridjudge settled a criterion without asking anybody.
    fn is_decided_alone(&self, at: usize, id: &str) -> bool {
        let mut marks = self.unmarked(at).into_iter().flat_map(|all| all.marks);
        marks.any(|mark| mark.id == id && mark.is_settled())
    }

    fn mark_cause(&self, key: String, typed: &TypedVerdict) -> Result<Edit> {
        if !self.has_cause(&key) {
            return Err(gone());
        }
        let verdict = typed.read(self.rubric().points)?;
        if verdict.deduction.is_some() && verdict.comment.is_empty() {
            return refuse(
                "Give the reason as a comment, which they will read",
            );
        }
        let (item, value) = (Item::Cause(key), verdict.into());
        self.unless_changed(Edit { record: None, item, value }, &typed.seen)
    }

    fn ruled(&self, test: String, ruling: Ruling) -> Result<Edit> {
        if !self.tally.is_failed(&test) {
            let test = quote(&test);
            return refuse(format!(
                "Nobody fails a generated test named {test}"
            ));
        }
        let (item, value) = (Item::Test(test), Value::Ruling(ruling));
        Ok(Edit { record: None, item, value })
    }

    /// `None` for the empty id.
    pub(super) fn criterion(&self, id: &str) -> Result<Option<Criterion>> {
        let found = self.rubric().markable().into_iter().find(|it| it.id == id);
        match found {
            None if !id.is_empty() => Err(gone()),
            found => Ok(found),
        }
    }

    fn chosen(
        &self,
        record: Option<usize>,
        id: &str,
        seen: &str,
    ) -> Result<Edit> {
        let record = record.map(|at| self.known(at)).transpose()?;
        let entry = self.marks.journal.get(id).ok_or_else(gone)?;
        let record = record.filter(|_| !entry.item.is_for_the_class());
        let (item, value) = (entry.item.clone(), Value::Nothing);
        let mut edit = Edit { record, item, value };
        let versions = self.versions_of(&edit);
        let side = versions.all.iter().find(|side| side.id == id);
        let side = side.filter(|_| versions.token() == seen);
        edit.value = side.ok_or_else(gone)?.value.clone();
        Ok(edit)
    }

    /// The words that a change would replace, in each of their versions.
    pub fn texts_before(&self, change: &Change) -> Vec<String> {
        let versions = match change {
            Change::Mark { record, criterion, .. }
                if *record < self.rows.len() =>
            {
                let marks = self.marked(*record);
                marks.versions(&Item::Criterion(criterion.clone()))
            }
            Change::MarkCause { cause, .. } => {
                self.versions(&Item::Cause(cause.clone()))
            }
            Change::EditComment { words, .. } => {
                self.versions(&Item::Words(words.clone()))
            }
            _ => Versions::default(),
        };
        versions.all.iter().map(|side| side.value.text().to_owned()).collect()
    }

    /// Every mark that is for another upload, once more. A disagreement is
    /// left as it is, for a person to choose.
    fn confirmed(&self, at: usize) -> Vec<Edit> {
        let feedback = self.feedback(at);
        let rivals = self.rival_comments(at);
        let again = |item: Item| {
            let versions = feedback.marks.versions(&item);
            let is_stale = versions.all.first()?.is_stale(&feedback.stamps);
            let value = versions.value().clone();
            let is_rivalled = rivals.contains(&item)
                || versions.disagree() && value.cost().is_some();
            let edit = Edit { record: Some(at), item, value };
            (is_stale && !is_rivalled).then_some(edit)
        };
        feedback.marks.items().into_iter().filter_map(again).collect()
    }

    /// Refuses to replace what the page never showed.
    fn unless_changed(&self, edit: Edit, seen: &str) -> Result<Edit> {
        let versions = self.versions_of(&edit);
        let is_same = *versions.value() == edit.value && !versions.disagree();
        if versions.token() == seen || is_same {
            return Ok(edit);
        }
        Err(ChangeError::Conflict {
            now: versions.value().clone().into(),
            token: versions.token(),
        })
    }

    fn versions_of(&self, edit: &Edit) -> Versions<'_> {
        self.versions_in(edit.record, &edit.item)
    }

    fn entry(&self, edit: &Edit) -> Entry {
        let (item, value) = (edit.item.clone(), edit.value.clone());
        let mut entry = Entry::new(item, value, &self.sheet.name);
        entry.replaces = self.versions_of(edit).ids;
        entry.by.clone_from(&self.marker);
        if let Item::Test(test) = &edit.item {
            entry.upload = self.tally.stamp(test, &self.results.setting);
        }
        let Some(at) = edit.record else { return entry };
        let stamps = self.stamps(at);
        entry.out_of = stamps.points_around(&edit.item);
        entry.upload.clone_from(match (&edit.item, &edit.value) {
            (Item::Criterion(id), _) => stamps.of_criterion(id),
            (_, Value::Place(place)) => stamps.of_file(&place.file),
            _ => &stamps.whole,
        });
        if let Some(student) = self.results.records[at].students.first() {
            let (name, upload) = (student.name.clone(), stamps.whole);
            entry.student.clone_from(&student.id);
            entry.made_for = Some(MadeFor { name, upload });
        }
        if let Value::Place(_) = edit.value {
            self.note_what_was_in_view(at, &mut entry);
        }
        entry
    }
}

impl TypedVerdict {
    fn read(&self, most: Points) -> Result<Verdict> {
        let deduction = points(&self.deduction, most)?;
        Ok(Verdict { deduction, comment: comment(&self.comment)? })
    }
}

/// The page shows a minus before each deduction, so one may be typed too.
pub(super) fn points(typed: &str, most: Points) -> Result<Option<Points>> {
    match typed.trim().trim_start_matches(['-', '−']) {
        "" => Ok(None),
        number => marks::deduction(number, most).map(Some).or_else(refuse),
    }
}

pub(super) fn comment(typed: &str) -> Result<String> {
    match typed.chars().nth(LONGEST_COMMENT) {
        None => Ok(printable(
            typed.replace("\r\n", "\n").replace('\t', "    ").trim(),
        )),
        Some(_) => refuse(format!(
            "A comment may have {LONGEST_COMMENT} characters. Shorten it"
        )),
    }
}

fn described(value: &Value) -> String {
    if *value == Value::Nothing {
        return "is empty".into();
    }
    let text = value.text();
    let cost = value.cost().map(|it| format!("takes off {it}"));
    let text = (!text.is_empty()).then(|| format!("says {}", quote(text)));
    cost.into_iter().chain(text).collect::<Vec<_>>().join(" and ")
}
