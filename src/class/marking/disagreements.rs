//! Where markers who did not see each other's work have said different things.

use std::collections::BTreeSet;

use super::Marking;
use crate::class::marks::Comment;
use crate::class::marks::entry::{Item, Place, Value};

pub struct Disagreement {
    /// `None` for what concerns the whole class.
    pub record: Option<usize>,
    pub item: Item,
    /// For rival comments.
    pub place: Option<Place>,
    /// Who said what.
    pub sides: Vec<(String, Value)>,
}

impl Marking {
    /// The class's come first, since each may hold up many grades.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        let of_class = self.marks.journal.items("").filter(|item| {
            self.versions(item).disagree() && self.is_in_use(item)
        });
        let own = self.rows.iter().enumerate().flat_map(|(at, row)| {
            row.disagreeing.iter().map(move |item| (Some(at), item))
        });
        let all = of_class.map(|item| (None, item)).chain(own);
        all.map(|(record, item)| self.disagreement(record, item)).collect()
    }

    /// Of rival comments, only the one that counts for now.
    pub(super) fn disagreeing_items(&self, at: usize) -> Vec<Item> {
        let marks = self.marked(at);
        let criteria = marks.items().into_iter().filter(|item| {
            matches!(item, Item::Criterion(_))
                && marks.versions(item).disagree()
        });
        let comments = self.comments(at).into_iter();
        let comments = comments.filter(|it| it.counts && !it.rivals.is_empty());
        criteria.chain(comments.map(|it| Item::Comment(it.id))).collect()
    }

    /// Every comment that has a rival, with its twins.
    pub(super) fn rival_comments(&self, at: usize) -> BTreeSet<Item> {
        let comments = self.comments(at);
        let rivals = comments.iter().filter(|it| !it.rivals.is_empty());
        rivals.flat_map(Comment::ids).cloned().map(Item::Comment).collect()
    }

    fn is_in_use(&self, item: &Item) -> bool {
        let mut rows = self.rows.iter();
        match item {
            Item::Words(id) => {
                rows.any(|row| row.comments.contains(id))
                    || self.versions(item).words().is_some_and(|it| it.is_saved)
            }
            Item::Cause(key) => self.has_cause(key),
            Item::Test(name) => self.tally.is_failed(name),
            _ => false,
        }
    }

    fn disagreement(&self, record: Option<usize>, item: &Item) -> Disagreement {
        let (place, sides) = match (record, item) {
            (Some(at), Item::Comment(id)) => self.rivalry(at, id),
            _ => {
                let sides = self.versions_in(record, item).all.into_iter();
                (
                    None,
                    sides
                        .map(|side| (side.by.clone(), side.value.clone()))
                        .collect(),
                )
            }
        };
        Disagreement { record, item: item.clone(), place, sides }
    }

    fn rivalry(
        &self,
        at: usize,
        id: &str,
    ) -> (Option<Place>, Vec<(String, Value)>) {
        let mut comments = self.comments(at);
        comments.retain(|it| {
            it.id == id || it.rivals.iter().any(|rival| rival == id)
        });
        comments.sort_by_key(|comment| comment.id != id);
        let place = comments.first().map(|comment| comment.place.clone());
        let side = |it: Comment| (it.entry.by.clone(), Value::Words(it.words));
        (place, comments.into_iter().map(side).collect())
    }
}
