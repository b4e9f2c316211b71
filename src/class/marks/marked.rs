//! All the marks of one submission, and the decisions that they come to.

use std::collections::BTreeSet;

use super::Typed;
use super::entry::{Item, Place, Value, Verdict, Words};
use super::journal::Journal;
use super::versions::{Version, Versions};
use crate::assignment::Rubric;
use crate::class::cohort::Student;
use crate::class::standing::{Behaviour, Marking};
use crate::grade::{Assessed, Decision, Decisions, LineComment, Mistake};
use crate::support::digest::lasting_digest;
use crate::support::text::shorten;
use crate::upload::SourceFile;

/// How many of a comment's lines go with it, and how much of each.
const MOST_QUOTED: usize = 40;
const LONGEST_QUOTED: usize = 200;

/// A mark for any member of a group is the group's.
#[derive(Clone)]
pub struct Marked<'a> {
    pub journal: &'a Journal,
    pub students: &'a [Student],
    pub rows: Vec<&'a Typed>,
}

/// A comment on lines, as it now stands.
pub struct Comment {
    pub id: String,
    pub place: Place,
    pub words: Words,
    pub is_disputed: bool,
}

impl Marked<'_> {
    /// All that has had a value for this submission.
    pub fn items(&self) -> BTreeSet<Item> {
        let ids = self.students.iter().map(|student| &student.id);
        let own = ids.flat_map(|id| self.journal.items(id)).cloned();
        let typed = self.rows.iter().map(|it| it.criterion.clone());
        own.chain(typed.map(Item::Criterion)).collect()
    }

    pub fn versions(&self, item: &Item) -> Versions {
        if item.is_for_the_class() {
            return Versions::of(self.journal.latest("", item));
        }
        let is_for_it = |row: &&&Typed| match item {
            Item::Criterion(id) => *id == row.criterion,
            _ => false,
        };
        let rows: Vec<_> = self.rows.iter().filter(is_for_it).collect();
        let ids = self.students.iter().map(|student| &student.id);
        let entries = ids.flat_map(|id| self.journal.latest(id, item));
        // A row that a person has edited replaces the entry that it showed.
        let (edited, kept): (Vec<_>, Vec<_>) = entries
            .partition(|it| rows.iter().any(|row| row.shown_entry() == it.id));
        let mut versions = Versions::of(kept);
        versions.ids.extend(edited.iter().map(|entry| entry.id.clone()));
        versions.ids.extend(rows.iter().map(|row| row.key()));
        if !rows.is_empty() {
            versions.add(joined(rows.into_iter().copied()));
        }
        versions
    }

    /// In the order of their lines.
    pub fn comments(&self, sources: &[SourceFile]) -> Vec<Comment> {
        let comment = |item: Item| {
            let places = self.versions(&item);
            let (Item::Comment(id), Some(place)) = (item, places.place())
            else {
                return None;
            };
            let words = self.versions(&Item::Words(place.words.clone()));
            Some(Comment {
                id,
                place: found_again(place.clone(), sources),
                words: words.words()?.clone(),
                is_disputed: places.is_disputed() || words.is_disputed(),
            })
        };
        let items = self.items().into_iter();
        let mut all: Vec<Comment> = items.filter_map(comment).collect();
        all.sort_by_key(|it| (it.place.file.clone(), it.place.line));
        all
    }

    /// `stamp` is that of the sources.
    pub fn decisions(
        &self,
        assessed: &Assessed,
        stamp: &str,
        rubric: &Rubric,
    ) -> (Decisions, Marking) {
        let (mut decisions, mut dismissed) = (Decisions::new(), Vec::new());
        let (mut is_disputed, mut is_stale) = (false, false);
        for item in self.items() {
            let versions = self.versions(&item);
            is_disputed |= versions.is_disputed();
            is_stale |= versions.all.iter().any(|it| it.is_stale(stamp));
            match (item, versions.value()) {
                (Item::Criterion(id), Value::Verdict(verdict)) => {
                    decisions.insert(id, decision(verdict));
                }
                (Item::Hint(key), Value::Ticked) => dismissed.push(key),
                _ => {}
            }
        }
        for comment in self.comments(&assessed.sources) {
            is_disputed |= comment.is_disputed;
            let own = decisions.entry(comment.words.criterion.clone());
            let comment = comment.on(&assessed.sources);
            own.or_default().line_comments.push(comment);
        }
        for criterion in rubric.criteria().filter(|_| !dismissed.is_empty()) {
            let own = decisions.entry(criterion.id.clone()).or_default();
            own.dismissed.extend(dismissed.iter().cloned());
        }
        let marked = |mistake| {
            let key = cause_key(mistake, assessed);
            let versions = self.versions(&Item::Cause(key));
            is_disputed |= versions.is_disputed();
            (mistake, versions.verdict().map(decision))
        };
        let mistakes = assessed.mistakes(rubric).into_iter().map(marked);
        assessed.add_marks_of_causes(
            rubric,
            mistakes.collect(),
            &mut decisions,
        );
        let marking = match (is_disputed, is_stale) {
            (true, _) => Marking::Disputed,
            (false, true) => Marking::Stale,
            (false, false) => Marking::Sound,
        };
        (decisions, marking)
    }
}

impl Version {
    /// Whether it prices, or points into, other sources than these.
    pub fn is_stale(&self, stamp: &str) -> bool {
        let matters = self.value.cost().is_some()
            || matches!(self.value, Value::Place(_));
        matters && !self.upload.is_empty() && self.upload != stamp
    }
}

impl Comment {
    fn on(self, sources: &[SourceFile]) -> LineComment {
        let Place { file, line, last_line, .. } = self.place;
        let found = sources.iter().find(|it| it.path == file);
        let lines = found.into_iter().flat_map(|it| it.text.lines());
        let lines = lines.take(last_line).skip(line.saturating_sub(1));
        let quoted =
            |it: &str| shorten(&it.replace('\t', "    "), LONGEST_QUOTED);
        LineComment {
            source: lines.take(MOST_QUOTED).map(quoted).collect(),
            text: self.words.text,
            cost: self.words.cost,
            file,
            line,
            last_line,
        }
    }
}

/// Names a mistake's cause in the stored marks.
pub fn cause_key(mistake: Mistake, assessed: &Assessed) -> String {
    match mistake {
        Mistake::Finding(it) => Behaviour::of(it, &assessed.judgement).key(),
        Mistake::Function(it, _) => lasting_digest(("function", &it.name)),
    }
}

fn decision(verdict: &Verdict) -> Decision {
    let Verdict { deduction, comment } = verdict.clone();
    Decision { deduction, comment, ..Decision::default() }
}

/// The rows for one criterion, as one version. Their deductions are equal.
fn joined<'a>(rows: impl Iterator<Item = &'a Typed>) -> Version {
    let (mut all, mut upload) = (Decision::default(), String::new());
    for row in rows {
        all.add_comment(&row.decision.comment);
        if row.decision.deduction.is_some() {
            all.deduction = row.decision.deduction;
            upload = upload.max(row.upload.clone());
        }
    }
    let Decision { deduction, comment, .. } = all;
    let value = Verdict { deduction, comment }.into();
    Version { entry: String::new(), by: super::FILE.into(), upload, value }
}

/// After a new upload, a comment follows its first line to the nearest line
/// that reads the same. If its file is gone, that may be in any other.
fn found_again(place: Place, sources: &[SourceFile]) -> Place {
    let is_gone = sources.iter().all(|file| file.path != place.file);
    let files = sources.iter().filter(|it| is_gone || it.path == place.file);
    let alike = files.flat_map(|file| {
        let lines = (1_usize..).zip(file.text.lines());
        let alike = lines.filter(|(_, text)| text.trim() == place.source);
        alike.map(|(line, _)| (file.path.clone(), line))
    });
    match alike.min_by_key(|(_, line)| line.abs_diff(place.line)) {
        Some((file, line)) => {
            let last_line = line + place.last_line.saturating_sub(place.line);
            Place { file, line, last_line, ..place }
        }
        None => place,
    }
}
