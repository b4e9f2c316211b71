//! Inputs that differ from an example in one place, and stay of its kind.

use std::collections::BTreeSet;

use super::Shape;
use super::domain::Domain;
use super::tree::{List, Part, Tree};

/// Pairs of values and of items grow with the square of this.
const MOST_PLACES: usize = 12;

impl Shape {
    /// One value is moved to a constant that the reference compares with, or
    /// next to one, or to an end of its range.
    pub(super) fn boundaries(&self) -> Vec<Tree> {
        let mut all = Vec::new();
        for (slot, places) in self.places() {
            let texts = match self.domain(slot) {
                Some(Domain::Number(numbers)) => {
                    (self.edges(numbers).into_iter())
                        .filter(|&it| numbers.has(it))
                        .map(|it| numbers.written(it))
                        .collect()
                }
                Some(Domain::Choice(all)) => all.clone(),
                _ => Vec::new(),
            };
            let texts = BTreeSet::from_iter(texts).into_iter();
            let moved = texts.zip(places.iter().cycle());
            all.extend(
                moved.map(|(text, (tree, at))| tree.with_value(*at, &text)),
            );
        }
        all
    }

    /// One number is made the same as one of another slot, as when all that was
    /// put in is taken out.
    pub(super) fn echoes(&self) -> Vec<Tree> {
        let mut all = Vec::new();
        for tree in &self.trees {
            let values = tree.values();
            let values = &values[..values.len().min(2 * MOST_PLACES)];
            for (at, own) in values.iter().enumerate() {
                let Some(Domain::Number(numbers)) = self.domain(own.slot)
                else {
                    continue;
                };
                let others = values.iter().filter(|it| it.slot != own.slot);
                let others = others.filter_map(|it| it.text.parse().ok());
                let fitting = others.filter(|&it| {
                    numbers.has(it) && !self.counts.contains(own.slot)
                });
                all.extend(
                    fitting.map(|it| tree.with_value(at, &numbers.written(it))),
                );
            }
        }
        all
    }

    /// One item of a list comes twice, or changes places with the next.
    pub(super) fn rearrangements(&self) -> Vec<Tree> {
        let mut all = Vec::new();
        for tree in &self.trees {
            for list in tree.lists().into_iter().take(2) {
                let last = list.items.len().min(MOST_PLACES);
                let swapped = (1..last)
                    .map(|at| edited(tree, list, |it| it.swap(at - 1, at)));
                all.extend(swapped);
                let repeated = (0..last).filter(|_| list.count.is_none());
                all.extend(repeated.map(|at| {
                    edited(tree, list, |it| it.insert(at, it[at].clone()))
                }));
            }
        }
        all
    }

    /// Where the values of each slot but a count are, short examples first.
    pub(super) fn places(&self) -> Vec<(&String, Vec<(&Tree, usize)>)> {
        let mut trees: Vec<&Tree> = self.trees.iter().collect();
        trees.sort_by_key(|tree| tree.given().size());
        let places = |slot: &String| {
            let mut places = Vec::new();
            for &tree in &trees {
                let values = tree.values().into_iter().enumerate();
                places.extend(
                    values
                        .filter(|it| it.1.slot == slot)
                        .map(|it| (tree, it.0)),
                );
            }
            places
        };
        let slots =
            self.families.keys().filter(|it| !self.counts.contains(*it));
        slots.map(|slot| (slot, places(slot))).collect()
    }
}

fn edited(
    tree: &Tree,
    list: &List,
    edit: impl Fn(&mut Vec<Vec<Part>>),
) -> Tree {
    tree.edited(|part| match part {
        Part::List(own) if own == list => edit(&mut own.items),
        _ => {}
    })
}
