//! The changes to comments on lines.

use serde::Deserialize;

use super::Marking;
use super::change::{Edit, Result, comment, gone, points, refuse};
use crate::assignment::Points;
use crate::class::marks::Comment;
use crate::class::marks::entry::{Entry, Item, Place, Value, Words};
use crate::support::digest::random_id;

#[derive(Deserialize)]
pub struct TypedWords {
    criterion: String,
    pub(super) text: String,
    cost: String,
    is_saved: bool,
}

#[derive(Deserialize)]
pub struct Lines {
    record: usize,
    /// The file's number among the sources.
    file: usize,
    line: usize,
    last_line: usize,
}

impl Marking {
    /// Those of one submission, in the order of their lines.
    pub fn comments(&self, at: usize) -> Vec<Comment<'_>> {
        self.marked(at).comments(self.sources(at))
    }

    pub(super) fn words(&self, id: String, typed: &TypedWords) -> Result<Edit> {
        let criterion = self.criterion(&typed.criterion)?;
        let most = criterion.filter(|it| !it.is_gate).map(|it| it.up_to);
        let cost = match most {
            Some(most) => points(&typed.cost, most)?,
            None => points(&typed.cost, Points::ZERO).or_else(|_| {
                refuse(
                    "To give it a cost, choose the criterion to take that from",
                )
            })?,
        };
        let text = comment(&typed.text)?;
        if text.is_empty() {
            return refuse(
                "The comment is empty. Write what the student should know",
            );
        }
        let value = Value::Words(Words {
            criterion: typed.criterion.clone(),
            text,
            cost: cost.unwrap_or_default(),
            is_saved: typed.is_saved,
        });
        Ok(Edit { record: None, item: Item::Words(id), value })
    }

    pub(super) fn place(&self, lines: &Lines, words: String) -> Result<Edit> {
        let &Lines { record, file, line, last_line } = lines;
        let file =
            self.sources(self.known(record)?).get(file).ok_or_else(gone)?;
        let all: Vec<&str> = file.text.lines().collect();
        let own = line.checked_sub(1).and_then(|at| all.get(at..last_line));
        let first = own.and_then(|it| it.first()).ok_or_else(gone)?;
        let (file, source) = (file.path.clone(), first.trim().to_owned());
        let place = Place { words, file, line, last_line, source };
        self.own(record, Item::Comment(random_id()), Value::Place(place))
    }

    pub(super) fn removal(&self, at: usize, id: &str) -> Result<Vec<Edit>> {
        let comments = self.comments(at);
        Ok(removed(at, with_id(&comments, id)?).collect())
    }

    pub(super) fn restoration(&self, at: usize) -> Result<Edit> {
        match self.marked(at).last_removed() {
            Some((item, place)) => self.own(at, item, place),
            None => refuse("No comment has been removed here"),
        }
    }

    /// Twins count once only while they say the same, so before these words are
    /// changed, one comment that has them takes the place of its twins.
    pub(super) fn removal_of_twins(&self, words: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        let users = (0..self.rows.len())
            .filter(|&at| self.rows[at].comments.contains(words));
        for at in users {
            let placed = self.marked(at).placed();
            if placed.len() < 2 {
                continue;
            }
            for comment in self.comments(at) {
                let has_them = |id: &&String| {
                    placed.contains(&((*id).clone(), words.to_owned()))
                };
                let Some(kept) = comment.ids().find(has_them) else { continue };
                let kept = Item::Comment(kept.clone());
                edits.extend(
                    removed(at, &comment).filter(|edit| edit.item != kept),
                );
            }
        }
        edits
    }

    /// A comment that is brought back is as it was, with the same rivals.
    pub(super) fn note_what_was_in_view(&self, at: usize, new: &mut Entry) {
        let marks = self.marked(at);
        let is_removed = marks.versions(&new.item).all.is_empty();
        let mut history = marks.history(&new.item).into_iter();
        match history.rfind(|old| is_removed && old.value == new.value) {
            Some(old) => {
                (new.by, new.beside) = (old.by.clone(), old.beside.clone())
            }
            None => {
                let placed = marks.placed().into_iter();
                new.beside = Some(placed.map(|(id, _)| id).collect());
            }
        }
    }

    /// A comment that is put in its place again has seen all the others.
    pub(super) fn kept(
        &self,
        at: usize,
        id: &str,
        with_rivals: bool,
    ) -> Result<Vec<Edit>> {
        let comments = self.comments(at);
        let (chosen, mut edits) = (with_id(&comments, id)?, Vec::new());
        let rivals =
            comments.iter().filter(|it| chosen.rivals.contains(&it.id));
        for rival in rivals {
            match with_rivals {
                true => edits.push(placed_again(at, rival)),
                false => edits.extend(removed(at, rival)),
            }
        }
        Ok(edits)
    }
}

fn with_id<'a>(all: &'a [Comment<'a>], id: &str) -> Result<&'a Comment<'a>> {
    let has_it = |comment: &&Comment| comment.ids().any(|own| own == id);
    all.iter().find(has_it).ok_or_else(gone)
}

/// Its twins go first, so that it is the one that an undo brings back.
fn removed(at: usize, comment: &Comment) -> impl Iterator<Item = Edit> {
    comment.ids().rev().map(move |id| Edit {
        record: Some(at),
        item: Item::Comment(id.clone()),
        value: Value::Nothing,
    })
}

fn placed_again(at: usize, comment: &Comment) -> Edit {
    let (item, value) =
        (comment.entry.item.clone(), comment.entry.value.clone());
    Edit { record: Some(at), item, value }
}
