//! What holds in every example, and so may be a rule of the assignment: that
//! one number is never above another, or that a list is sorted. An input that
//! breaks such a fact goes beyond the examples.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{Found, List, Part, Slot, Tree, printed};
use crate::assignment::Beyond;

/// Neighbours in order that make a sorted list unlikely to be chance.
const FEWEST_STEPS: usize = 4;
/// Facts grow with the square of this.
const MOST_SLOTS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    AtMost(Slot, Slot),
    /// As an index is below a count.
    Below(Slot, Slot),
    Rising(Slot),
    Falling(Slot),
    SameLength(Slot, Slot),
    /// The first's length is the second's value.
    HasLength(Slot, Slot),
    /// No two records of this list start alike.
    DistinctKeys(Slot),
}

/// The values of one input, by slot.
pub struct Values<'a> {
    tree: &'a Tree,
    by_slot: BTreeMap<&'a Slot, Vec<Found<'a>>>,
}

pub struct Slots<'a> {
    pub numbers: Vec<&'a Slot>,
    pub words: Vec<&'a Slot>,
    pub counts: &'a BTreeSet<Slot>,
}

impl<'a> Values<'a> {
    pub fn of(tree: &'a Tree) -> Values<'a> {
        let mut by_slot: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for found in tree.values() {
            by_slot.entry(found.slot).or_default().push(found);
        }
        Values { tree, by_slot }
    }

    fn in_slot(&self, slot: &Slot) -> &[Found<'a>] {
        self.by_slot.get(slot).map_or(&[], |it| it)
    }

    /// Values belong together if they are in one item, or one is around it.
    fn related(&self, one: &Slot, other: &Slot) -> Vec<(&str, &str)> {
        let mut pairs = Vec::new();
        for first in self.in_slot(one) {
            let near = self.in_slot(other).iter().filter(|it| {
                it.path.starts_with(&first.path)
                    || first.path.starts_with(&it.path)
            });
            pairs.extend(near.map(|it| (first.text, it.text)));
        }
        pairs
    }

    fn neighbours(&self, slot: &Slot) -> Vec<(&str, &str)> {
        let list =
            |it: &Found<'a>| it.path.split_last().map(|it| it.1.to_vec());
        let pairs = self.in_slot(slot).windows(2);
        let pairs = pairs.filter(|it| list(&it[0]) == list(&it[1]));
        pairs.map(|it| (it[0].text, it[1].text)).collect()
    }

    /// For each thing that the fact speaks of, whether it holds.
    fn trials(&self, fact: &Fact) -> Vec<bool> {
        let number = |text: &str| text.parse::<f64>().unwrap_or(f64::NAN);
        let length = |text: &str| text.chars().count();
        let each = |pairs: Vec<(&str, &str)>,
                    test: &dyn Fn(&str, &str) -> bool| {
            pairs.into_iter().map(|(one, other)| test(one, other)).collect()
        };
        let at_most = |one: &str, other: &str| number(one) <= number(other);
        match fact {
            Fact::AtMost(low, high) => each(self.related(low, high), &at_most),
            Fact::Below(low, high) => {
                each(self.related(low, high), &|a, b| number(a) < number(b))
            }
            Fact::Rising(slot) => each(self.neighbours(slot), &at_most),
            Fact::Falling(slot) => {
                each(self.neighbours(slot), &|a, b| at_most(b, a))
            }
            Fact::SameLength(one, other) => {
                let pairs = match one == other {
                    true => self.neighbours(one),
                    false => self.related(one, other),
                };
                each(pairs, &|a, b| length(a) == length(b))
            }
            Fact::HasLength(word, count) => {
                each(self.related(word, count), &|a, b| {
                    b.parse() == Ok(length(a))
                })
            }
            Fact::DistinctKeys(slot) => {
                let lists =
                    self.tree.lists().into_iter().filter(|it| it.slot == *slot);
                lists.filter_map(has_distinct_keys).collect()
            }
        }
    }

    pub fn breaks(&self, fact: &Fact) -> bool {
        self.trials(fact).contains(&false)
    }
}

/// `None` unless the items are records of several values.
fn has_distinct_keys(list: &List) -> Option<bool> {
    fn key(parts: &[Part]) -> Option<&Part> {
        let is_filled = |it: &&Part| **it != Part::Text(String::new());
        match parts.iter().filter(is_filled).collect::<Vec<_>>()[..] {
            [Part::Row { cells, .. }] => key(cells),
            [first @ Part::Row { .. }, _, ..] => Some(first),
            _ => None,
        }
    }
    let keys = list.items.iter().map(|item| {
        let key = printed(std::slice::from_ref(key(item)?)).concat();
        // Neither a point's coordinate nor an operator names anything.
        let is_name = key.contains(char::is_alphabetic) || key.len() > 2;
        is_name.then_some(key)
    });
    let keys: Vec<String> = keys.collect::<Option<_>>()?;
    (keys.len() > 1).then(|| BTreeSet::from_iter(&keys).len() == keys.len())
}

impl Fact {
    pub fn all_of(examples: &[Tree], slots: &Slots) -> Vec<Fact> {
        let values: Vec<Values> = examples.iter().map(Values::of).collect();
        let lists = examples.iter().flat_map(Tree::lists).map(|it| &it.slot);
        let mut facts = Fact::conceivable(slots);
        facts.extend(
            BTreeSet::from_iter(lists)
                .into_iter()
                .cloned()
                .map(Fact::DistinctKeys),
        );
        facts.retain(|fact| {
            let trials: Vec<bool> =
                values.iter().flat_map(|it| it.trials(fact)).collect();
            let fewest = match fact {
                Fact::Rising(_) | Fact::Falling(_) => FEWEST_STEPS,
                Fact::SameLength(..) | Fact::HasLength(..) => {
                    examples.len().min(2)
                }
                _ => 1,
            };
            trials.len() >= fewest && !trials.contains(&false)
        });
        facts
    }

    fn conceivable(slots: &Slots) -> Vec<Fact> {
        let [numbers, words] = [&slots.numbers, &slots.words]
            .map(|it| it.iter().take(MOST_SLOTS).map(|&slot| slot.clone()));
        let mut facts = Vec::new();
        for one in numbers.clone().filter(|it| !slots.counts.contains(it)) {
            facts.extend([
                Fact::Rising(one.clone()),
                Fact::Falling(one.clone()),
            ]);
            for other in numbers.clone().filter(|it| *it != one) {
                if slots.counts.contains(&other) {
                    facts.push(Fact::Below(one.clone(), other.clone()));
                }
                facts.push(Fact::AtMost(one.clone(), other));
            }
        }
        for one in words.clone() {
            let later = words.clone().filter(|it| *it >= one);
            facts.extend(later.map(|it| Fact::SameLength(one.clone(), it)));
            facts.extend(
                numbers.clone().map(|it| Fact::HasLength(one.clone(), it)),
            );
        }
        facts
    }

    /// What an input that breaks it is offered as. With other lengths than the
    /// examples', it would only be malformed.
    pub fn beyond(&self) -> Option<Beyond> {
        match self {
            Fact::DistinctKeys(_) => Some(Beyond::RepeatedKeys),
            Fact::SameLength(..) | Fact::HasLength(..) => None,
            _ => Some(Beyond::OtherOrder),
        }
    }

    /// Whether it says only how the values of these slots are ordered.
    pub fn orders(&self, slots: &BTreeSet<&Slot>) -> bool {
        match self {
            Fact::AtMost(one, other) => {
                slots.contains(one) && slots.contains(other)
            }
            Fact::Rising(slot) | Fact::Falling(slot) => slots.contains(slot),
            _ => false,
        }
    }
}
