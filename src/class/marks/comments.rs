//! The comments on a submission's lines. Two markers who did not see each
//! other's work may have commented on one thing, which must not cost twice.

use std::collections::BTreeSet;

use super::Marked;
use super::entry::{Entry, Item, Place, Value, Words};
use crate::assignment::Points;
use crate::grade::LineComment;
use crate::support::text::shorten;
use crate::upload::SourceFile;

/// How many of a comment's lines go with it, and how much of each.
const MOST_QUOTED: usize = 40;
pub const LONGEST_QUOTED: usize = 200;

/// A comment on lines, as it now stands.
pub struct Comment<'a> {
    pub id: String,
    pub place: Place,
    pub words: Words,
    /// The one that put it there.
    pub entry: &'a Entry,
    /// The ids of others that say the same of the same lines. They count as
    /// this one.
    pub twins: Vec<String>,
    /// The ids of others that may be about the same thing.
    pub rivals: Vec<String>,
    /// Of rivals, only the cheapest counts until a person chooses.
    pub counts: bool,
    /// Whether its own words or place have two versions.
    has_versions: bool,
}

impl<'a> Marked<'a> {
    /// In the order of their lines.
    pub fn comments(&self, sources: &[SourceFile]) -> Vec<Comment<'a>> {
        let mut all: Vec<Comment> = Vec::new();
        for item in self.items() {
            let Some(comment) = self.comment(item, sources) else { continue };
            match all.iter_mut().find(|other| other.is_twin_of(&comment)) {
                Some(twin) => twin.twins.push(comment.id),
                None => all.push(comment),
            }
        }
        find_rivals(&mut all);
        all.sort_by_key(|it| (it.place.file.clone(), it.place.line));
        all
    }

    /// The id of each comment that stands, twins too, with that of its words.
    pub fn placed(&self) -> Vec<(String, String)> {
        let placed = |item: Item| {
            let words = self.versions(&item).place()?.words.clone();
            let Item::Comment(id) = item else { return None };
            Some((id, words))
        };
        self.items().into_iter().filter_map(placed).collect()
    }

    /// The comment that was removed last, with the place that it had.
    pub fn last_removed(&self) -> Option<(Item, Value)> {
        let removed = self.items().into_iter().filter(|item| {
            matches!(item, Item::Comment(_))
                && *self.versions(item).value() == Value::Nothing
        });
        let removals = removed.flat_map(|item| self.latest(&item));
        let last = removals.max_by_key(|entry| self.journal.position(entry))?;
        let mut history = self.history(&last.item).into_iter();
        let placed = history.rfind(|entry| entry.value != Value::Nothing)?;
        Some((placed.item.clone(), placed.value.clone()))
    }

    fn comment(&self, item: Item, files: &[SourceFile]) -> Option<Comment<'a>> {
        let places = self.versions(&item);
        let (Item::Comment(id), Some(place)) = (item, places.place()) else {
            return None;
        };
        let words = self.versions(&Item::Words(place.words.clone()));
        Some(Comment {
            id,
            place: found_again(place.clone(), files),
            words: words.words()?.clone(),
            entry: self.journal.get(&places.all.first()?.id)?,
            twins: Vec::new(),
            rivals: Vec::new(),
            counts: true,
            has_versions: places.disagree() || words.disagree(),
        })
    }
}

/// Lets the cheapest count first, and then those that clash with none that do.
fn find_rivals(all: &mut [Comment]) {
    all.sort_by_key(|comment| (comment.words.cost, comment.id.clone()));
    let mut counting = BTreeSet::new();
    for at in 0..all.len() {
        let rivals = all.iter().filter(|other| other.is_rival_of(&all[at]));
        let rivals: Vec<String> =
            rivals.map(|rival| rival.id.clone()).collect();
        let comment = &mut all[at];
        comment.counts = rivals.iter().all(|id| !counting.contains(id));
        comment.rivals = rivals;
        counting.extend(comment.counts.then(|| comment.id.clone()));
    }
}

impl Comment<'_> {
    pub fn has_disagreement(&self) -> bool {
        self.has_versions || !self.rivals.is_empty()
    }

    /// Its own, and then its twins'.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = &String> {
        [&self.id].into_iter().chain(&self.twins)
    }

    fn is_twin_of(&self, other: &Comment) -> bool {
        let facts = |Comment { place, words, .. }: &Comment| {
            let lines = (place.file.clone(), place.line, place.last_line);
            (lines, words.criterion.clone(), words.cost)
        };
        facts(self) == facts(other) && self.says_the_same_as(other)
    }

    fn is_rival_of(&self, other: &Comment) -> bool {
        let (own, theirs) = (&self.place, &other.place);
        let costs = [self, other].map(|it| it.words.cost > Points::ZERO);
        self.id != other.id
            && own.file == theirs.file
            && own.line <= theirs.last_line
            && theirs.line <= own.last_line
            && (costs == [true; 2] || self.says_the_same_as(other))
            && !self.has_seen(other)
            && !other.has_seen(self)
    }

    fn says_the_same_as(&self, other: &Comment) -> bool {
        let plain = |comment: &Comment| {
            let text = comment.words.text.to_lowercase();
            let words = text.trim_end_matches(['.', '!']).split_whitespace();
            Vec::from_iter(words).join(" ")
        };
        plain(self) == plain(other)
    }

    fn has_seen(&self, other: &Comment) -> bool {
        match &self.entry.beside {
            Some(seen) => other.ids().any(|id| seen.contains(id)),
            None => self.entry.by == other.entry.by,
        }
    }

    pub(super) fn on(self, sources: &[SourceFile]) -> LineComment {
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
