//! The shape of the examples, and inputs that vary it.
//!
//! `infer` takes the examples apart into a `tree`. `domain` says which values
//! may stand in each slot, and `facts` what must hold between them. `draw` and
//! `propose` make inputs within that, and `beyond` some that step outside.

mod beyond;
mod domain;
mod draw;
mod facts;
mod infer;
mod nearby;
mod numbers;
mod propose;
mod read;
mod token;
mod tree;
mod unit;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use propose::Proposal;
pub use read::{Example, Sample};

use super::probe::Constants;
use crate::dialogue::transcript::Given;
use domain::{Context, Domain};
use facts::{Fact, Slots, Values};
use tree::{Part, Slot, Tree};

/// Each costs a run or two of the reference.
const MOST_SWAPS: usize = 6;

/// Groups of slots whose values the reference takes in any order.
#[derive(Default, Serialize, Deserialize)]
pub struct Swaps(Vec<Vec<Slot>>);

pub struct Shape {
    sample: Sample,
    trees: Vec<Tree>,
    /// Slots whose values are of one kind share the name of the first.
    families: BTreeMap<Slot, Slot>,
    /// By family.
    domains: BTreeMap<Slot, Domain>,
    counts: BTreeSet<Slot>,
    facts: Vec<Fact>,
}

impl Shape {
    pub fn of(sample: Sample) -> Shape {
        let trees = sample.trees();
        let lists = trees.iter().flat_map(Tree::lists);
        let counts = lists.filter_map(|list| list.count.clone()).collect();
        let slots =
            trees.iter().flat_map(Tree::values).map(|it| it.slot.clone());
        let mut shape = Shape {
            families: slots.map(|slot| (slot.clone(), slot)).collect(),
            domains: BTreeMap::new(),
            facts: Vec::new(),
            counts,
            trees,
            sample,
        };
        shape.join_words();
        shape.learn();
        shape
    }

    /// Values that can change places are of one kind, and need keep no order.
    pub fn free(&mut self, swaps: &Swaps) {
        let is_known = |slots: &&Vec<Slot>| {
            slots.iter().all(|it| self.families.contains_key(it))
        };
        let swaps: Vec<_> = swaps.0.iter().filter(is_known).collect();
        swaps.iter().for_each(|slots| self.join(slots));
        self.learn();
        for slot in swaps.iter().filter_map(|slots| slots.first()) {
            let family = self.members(&self.families[slot]);
            let family = family.iter().collect();
            self.facts.retain(|fact| !fact.orders(&family));
        }
    }

    fn constants(&self) -> &Constants {
        &self.sample.constants
    }

    fn members(&self, family: &Slot) -> Vec<Slot> {
        let members = self.families.iter().filter(|it| it.1 == family);
        members.map(|it| it.0.clone()).collect()
    }

    fn seen(&self, family: &Slot) -> Vec<&str> {
        let values = self.trees.iter().flat_map(Tree::values);
        let own = values.filter(|it| self.families[it.slot] == *family);
        own.map(|it| it.text).collect()
    }

    fn domain(&self, slot: &Slot) -> Option<&Domain> {
        self.domains.get(self.families.get(slot)?)
    }

    fn join(&mut self, slots: &[Slot]) {
        let old: Vec<Slot> =
            slots.iter().map(|it| self.families[it].clone()).collect();
        let members = self.families.values_mut().filter(|it| old.contains(it));
        members.for_each(|family| family.clone_from(&old[0]));
    }

    /// The name after `add` is of one kind with the name after `remove`.
    fn join_words(&mut self) {
        let mut slots: BTreeMap<String, Vec<Slot>> = BTreeMap::new();
        for found in self.trees.iter().flat_map(Tree::values) {
            if found.text.chars().filter(|it| it.is_alphabetic()).count() > 1 {
                slots
                    .entry(found.text.into())
                    .or_default()
                    .push(found.slot.clone());
            }
        }
        slots.values().for_each(|slots| self.join(slots));
    }

    fn learn(&mut self) {
        let families: BTreeSet<&Slot> = self.families.values().collect();
        self.domains = (families.into_iter())
            .map(|family| (family.clone(), self.domain_of(family)))
            .collect();
        let of_kind = |is_it: fn(&Domain) -> bool| {
            let slots = self.families.keys();
            slots
                .filter(|it| self.domain(it).is_some_and(is_it))
                .collect::<BTreeSet<_>>()
        };
        let mut numbers = of_kind(|it| matches!(it, Domain::Number(_)));
        numbers.extend(&self.counts);
        let is_long = |it: &Domain| match it {
            Domain::Word(words) => words.longest > 1,
            Domain::Choice(all) => all
                .iter()
                .all(|it| !it.contains(char::is_alphanumeric) && it.len() > 1),
            Domain::Number(_) => false,
        };
        let slots = Slots {
            numbers: numbers.into_iter().collect(),
            words: of_kind(is_long).into_iter().collect(),
            counts: &self.counts,
        };
        self.facts = Fact::all_of(&self.trees, &slots);
        let is_accepted = |kind| self.sample.accepted.contains(&kind);
        self.facts.retain(|fact| !fact.beyond().is_some_and(is_accepted));
    }

    fn domain_of(&self, family: &Slot) -> Domain {
        let values: Vec<_> = self.trees.iter().flat_map(Tree::values).collect();
        let is_year = |text: &str| text.parse().is_ok_and(numbers::is_year);
        let words = values.iter().filter(|it| it.text.chars().count() > 1);
        let letters = words.flat_map(|it| it.text.chars());
        let own =
            || values.iter().filter(|it| self.families[it.slot] == *family);
        let context = Context {
            constants: self.constants(),
            accepted: &self.sample.accepted,
            is_alone: self.trees.iter().all(|it| it.values().len() <= 1),
            is_in_date: values.iter().any(|it| is_year(it.text)),
            is_in_list: own().any(|it| !it.path.is_empty()),
            is_in_word: token::is_in_word(family),
            is_known: &|word| self.is_known(word),
            letters: &letters.filter(|it| it.is_alphabetic()).collect(),
        };
        Domain::of(&self.seen(family), self.trees.len(), &context)
    }

    /// Whether a word is likely to name something, and not to be any text.
    fn is_known(&self, word: &str) -> bool {
        let is_in_every_file = |example: &Example| {
            let mut headers = example
                .given
                .setup
                .files
                .iter()
                .map(|it| it.text.lines().next());
            headers.any(|line| {
                line.is_some_and(|it| read::words(it).any(|it| it == word))
            })
        };
        self.constants().has_word(word)
            || word.len() > 1 && self.constants().vocabulary.contains(word)
            || self.sample.examples.iter().all(is_in_every_file)
    }

    /// `answers_alike` says whether the reference answers two inputs with the
    /// same words.
    pub fn swaps(
        &self,
        answers_alike: &dyn Fn(&Given, &Given) -> bool,
    ) -> Swaps {
        let is_number = |slot: &&Slot| {
            matches!(self.domain(slot), Some(Domain::Number(_)))
                && !self.counts.contains(*slot)
                && !token::is_in_word(slot)
        };
        let fullest = self.trees.iter().map(Tree::values).max_by_key(Vec::len);
        let singles = fullest.iter().flatten().filter(|it| it.path.is_empty());
        let singles: Vec<&Slot> =
            singles.map(|it| it.slot).filter(is_number).collect();
        let pairs =
            singles.windows(2).map(|it| vec![it[0].clone(), it[1].clone()]);
        let sorted = self.facts.iter().filter_map(|fact| match fact {
            Fact::Rising(slot) | Fact::Falling(slot) => {
                Some(vec![slot.clone()])
            }
            _ => None,
        });
        let is_free = |slots: &Vec<Slot>| {
            let both = self
                .trees
                .iter()
                .map(|it| (it.given(), reversed(it, slots).given()));
            let both: Vec<_> =
                both.filter(|(one, other)| one != other).take(3).collect();
            !both.is_empty()
                && both.iter().all(|(one, other)| answers_alike(one, other))
        };
        Swaps(pairs.chain(sorted).take(MOST_SWAPS).filter(is_free).collect())
    }

    fn broken_facts(&self, tree: &Tree) -> Vec<&Fact> {
        let values = Values::of(tree);
        self.facts.iter().filter(|fact| values.breaks(fact)).collect()
    }

    /// Inputs of the same kind with fewer items, the boldest first.
    pub fn smaller(&self, run: Example) -> Vec<Given> {
        let Some(tree) = self.sample.tree_of(run, &self.trees) else {
            return Vec::new();
        };
        let mut smaller = Vec::new();
        for list in tree.lists() {
            let (length, fewest) = (list.items.len(), self.lengths(list).0);
            let sizes = [length / 2, 1].into_iter();
            for size in sizes.filter(|&it| {
                it > 0 && length - it.min(length) >= fewest && it <= length
            }) {
                let starts = (0..=length - size).step_by(size);
                smaller
                    .extend(starts.map(|at| tree.without(list, at..at + size)));
            }
        }
        smaller.retain(|it| self.broken_facts(it).is_empty());
        smaller.iter().map(Tree::given).collect()
    }
}

/// With the values of these slots in the opposite order.
fn reversed(tree: &Tree, slots: &[Slot]) -> Tree {
    let values = tree.values().into_iter().filter(|it| slots.contains(it.slot));
    let mut texts: Vec<&str> = values.map(|it| it.text).collect();
    tree.edited(|part| match part {
        Part::Value(slot, text) if slots.contains(slot) => {
            *text = texts.pop().unwrap_or_default().into();
        }
        _ => {}
    })
}

#[cfg(test)]
mod tests;
