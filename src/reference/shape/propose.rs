//! Inputs of the examples' kind, from the simplest to the most varied.

use std::collections::{BTreeSet, HashSet};

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::Shape;
use super::domain::Domain;
use super::draw::Style;
use super::facts::Fact;
use super::tree::{Part, Tree};
use crate::assignment::Beyond;
use crate::dialogue::transcript::{Given, Setup};

/// How often an input is drawn again, if it breaks a fact or is not new.
const DRAWS: usize = 25;
/// A line may have to fit an array, so few are made longer than the examples'.
const USUAL_LONGEST_LINE: usize = 60;
const STYLES: [Style; 12] = [
    Style::OneItem,
    Style::Ties,
    Style::Edges,
    Style::Negative,
    Style::Mixed,
    Style::Rising,
    Style::Falling,
    Style::ManyItems,
    Style::Ties,
    Style::Edges,
    Style::Mixed,
    Style::Mixed,
];

pub struct Proposal {
    /// Its cases are named after this.
    pub kind: String,
    pub given: Given,
    /// In a dialogue, the prompt for which each line is meant.
    pub prompts: Vec<String>,
    pub beyond: Option<Beyond>,
}

impl Proposal {
    pub(super) fn of(kind: &str, tree: &Tree) -> Proposal {
        let (given, prompts) = (tree.given(), tree.prompts());
        Proposal { kind: kind.into(), given, prompts, beyond: None }
    }
}

impl Shape {
    /// At most so many, all different.
    pub fn propose(&self, most: usize, rng: &mut ChaCha8Rng) -> Vec<Proposal> {
        let mut known: HashSet<Given> =
            self.trees.iter().map(Tree::given).collect();
        let mut is_good = |tree: &Tree| {
            self.has_usual_lines(tree)
                && self.broken_facts(tree).is_empty()
                && known.insert(tree.given())
        };
        let mut all = Vec::new();
        for (kind, mut trees, share) in [
            ("boundary", self.boundaries(), 4),
            ("same-value", self.echoes(), 8),
            ("rearranged", self.rearrangements(), 8),
        ] {
            trees.shuffle(rng);
            let good = trees.iter().filter(|it| is_good(it)).take(most / share);
            all.extend(good.map(|tree| Proposal::of(kind, tree)));
        }
        let styles =
            STYLES.iter().filter(|it| self.suits(it)).cycle().take(most);
        let mut misses = 0;
        for style in self.orderings().iter().chain(styles) {
            if all.len() >= most || misses > 2 * STYLES.len() + 24 {
                break;
            }
            let mut draws = (0..DRAWS).filter_map(|_| self.draw(style, rng));
            let tree = draws.find(|it| is_good(it));
            misses = if tree.is_some() { 0 } else { misses + 1 };
            all.extend(tree.map(|it| Proposal::of(self.name(style), &it)));
        }
        all
    }

    fn has_lists(&self) -> bool {
        self.trees.iter().any(|tree| !tree.lists().is_empty())
    }

    /// Whether a list has items of several forms.
    fn has_commands(&self) -> bool {
        let form = |item: &Vec<Part>| {
            let tree =
                Tree { setup: Setup::default(), texts: vec![item.clone()] };
            Vec::from_iter(tree.values().into_iter().map(|it| it.slot.clone()))
        };
        let mut lists = self.trees.iter().flat_map(Tree::lists);
        lists.any(|list| {
            BTreeSet::from_iter(list.items.iter().map(form)).len() > 1
        })
    }

    fn suits(&self, style: &Style) -> bool {
        let is_signed =
            |it: &Domain| matches!(it, Domain::Number(it) if it.low < 0.0);
        match style {
            Style::Negative => self.domains.values().any(is_signed),
            Style::Rising | Style::Falling => self.has_lists(),
            Style::Ties => self.trees.iter().any(|it| it.values().len() > 1),
            _ => true,
        }
    }

    fn name(&self, style: &Style) -> &'static str {
        match style {
            Style::OneItem if self.has_lists() => "one-item",
            Style::ManyItems if self.has_lists() => "many-items",
            Style::Ordering(_) => "ordering",
            Style::Ties => "ties",
            Style::Edges => "edges",
            Style::Negative => "negative",
            Style::Rising | Style::Falling => "sorted",
            Style::OneItem | Style::ManyItems | Style::Mixed => "mixed",
        }
    }

    fn has_usual_lines(&self, tree: &Tree) -> bool {
        let longest = |tree: &Tree| {
            let given = tree.given();
            given.texts().flat_map(|it| it.lines()).map(str::len).max()
        };
        let seen = self.trees.iter().filter_map(longest).max().unwrap_or(0);
        longest(tree) <= Some(seen.max(USUAL_LONGEST_LINE))
    }

    /// Every way to order two or three numbers of a kind, with ties, and every
    /// way without ties for four.
    fn orderings(&self) -> Vec<Style> {
        let numbers =
            self.domains.iter().filter(|it| matches!(it.1, Domain::Number(_)));
        let in_one_input = |family: &String| {
            let own = |tree: &Tree| {
                let values = tree.values().into_iter();
                values.filter(|it| self.families[it.slot] == *family).count()
            };
            self.trees.iter().map(own).max()
        };
        let length: usize =
            match numbers.filter_map(|it| in_one_input(it.0)).max() {
                None | Some(0 | 1) => return Vec::new(),
                Some(length @ 2..=4) if !self.has_lists() => length,
                Some(_) if self.has_commands() => return Vec::new(),
                Some(_) => 3,
            };
        let ranks = |code: usize| -> Vec<usize> {
            (0..length as u32)
                .map(|at| code / length.pow(at) % length)
                .collect()
        };
        let has_no_gap = |ranks: &Vec<usize>| {
            let used: BTreeSet<usize> = ranks.iter().copied().collect();
            used.iter().copied().eq(0..used.len())
                && (length < 4 || used.len() == length)
        };
        let all = (0..length.pow(length as u32)).map(ranks);
        all.filter(has_no_gap).map(Style::Ordering).collect()
    }

    /// Drawn inputs that break only facts which can be offered.
    pub(super) fn breaking_facts(
        &self,
        rng: &mut ChaCha8Rng,
    ) -> Vec<(Beyond, Tree)> {
        let styles =
            [Style::Mixed, Style::Ties].into_iter().cycle().take(2 * DRAWS);
        let trees: Vec<_> =
            styles.filter_map(|it| self.draw(&it, rng)).collect();
        let broken = |tree: Tree| {
            let kinds: Vec<_> = self
                .broken_facts(&tree)
                .into_iter()
                .map(Fact::beyond)
                .collect();
            let kind = (*kinds.first()?)?;
            kinds.iter().all(|it| *it == Some(kind)).then_some((kind, tree))
        };
        trees
            .into_iter()
            .filter(|it| self.has_usual_lines(it))
            .filter_map(broken)
            .collect()
    }
}
