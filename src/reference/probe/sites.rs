//! Puts probes into a copy of the reference's source.
//!
//! A probe counts how often its site is reached, and is true if the site is
//! the chosen mutant. So one build serves for coverage and for every mutant.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::literals::Constants;
use super::meaning::{
    counts_a_loop, is_counted_up, is_harmless, is_ignored_failure, is_of_main,
    keeps_best,
};
use crate::language::probes::{Probes, Start};
use crate::language::{Node, Parsed};
use crate::support::text::shorten;

/// Each operator, and what a mutant has in its place. Both take the same types.
const MUTATIONS: [(&str, &str); 14] = [
    ("+", "-"),
    ("-", "+"),
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("&&", "||"),
    ("||", "&&"),
    ("and", "or"),
    ("or", "and"),
    ("*", "/"),
    ("%", "*"),
];
const LONGEST_SHOWN: usize = 70;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub file: String,
    pub line: usize,
    pub source: String,
    pub probe: Probe,
    /// Whether it reports a failure to a caller that does not look.
    pub is_ignored_failure: bool,
}

impl Site {
    pub fn keeps_best(&self) -> bool {
        matches!(self.probe, Probe::Comparison(it) if it.other_item.is_some())
    }

    pub fn raises(&self) -> bool {
        let first = self.source.split([' ', '(']).next();
        matches!(first, Some("raise" | "throw"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Probe {
    Statement,
    /// With what stands for the source in it.
    Mutant(String),
    Comparison(Comparison),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Whether it is true if the left is less, if it is equal, and if greater.
    truths: [bool; 3],
    pub is_left_fixed: bool,
    pub is_right_fixed: bool,
    /// Whether an operand is counted up, and so passes a limit by itself.
    pub has_counter: bool,
    /// If it keeps the best item so far, the mutant that takes the other of two
    /// equal ones.
    pub other_item: Option<usize>,
}

impl Comparison {
    pub fn holds(self, left: f64, right: f64) -> bool {
        match left.total_cmp(&right) {
            _ if left == right => self.truths[1],
            Ordering::Less => self.truths[0],
            Ordering::Equal | Ordering::Greater => self.truths[2],
        }
    }

    /// Whether it is `<` or the like, and not `==` or `!=`.
    pub fn is_threshold(self) -> bool {
        self.truths[0] != self.truths[2]
    }
}

/// A reference that does not build with many probes may with fewer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Statements,
    Comparisons,
    Mutants,
}

pub struct Prober<'a> {
    probes: &'a Probes,
    depth: Depth,
    constants: &'a Constants<'a>,
    pub sites: Vec<Site>,
    pub skips_main: bool,
}

/// What goes before a node, and what after it.
type Wrapping = (String, String);

impl<'a> Prober<'a> {
    pub fn new(
        probes: &'a Probes,
        depth: Depth,
        constants: &'a Constants,
    ) -> Prober<'a> {
        Prober {
            probes,
            depth,
            constants,
            sites: Vec::new(),
            skips_main: false,
        }
    }

    pub fn probed(&mut self, parsed: &Parsed) -> String {
        let file = parsed.file;
        // By place. What closes comes before what opens, the innermost first.
        let mut insertions = Vec::new();
        for node in parsed.root().descendants() {
            let range = node.range();
            for (before, after) in self.wrappings(node) {
                let order = insertions.len() as i64 + 1;
                insertions.push((range.start, order, before, range.start));
                insertions.push((range.end, -order, after, range.end));
            }
            if let Some(text) = (self.probes.rewritten)(node) {
                insertions.push((range.start, i64::MAX, text, range.end));
            }
        }
        insertions.sort();
        let (mut text, mut done) = (self.probes.declaration.to_owned(), 0);
        for (at, _, inserted, going_on) in insertions {
            text += &file.text[done..at];
            text += &inserted;
            done = going_on;
        }
        text + &file.text[done..]
    }

    /// The outermost first.
    fn wrappings(&mut self, node: Node) -> Vec<Wrapping> {
        let probes = self.probes;
        let mut all = Vec::new();
        if self.skips_main && is_of_main(node) {
            return all;
        }
        if let Start::Server { call, is_first_statement } = probes.start
            && !self.skips_main
            && is_first_statement(node)
        {
            all.push((call.to_owned(), String::new()));
        }
        if (probes.is_statement)(node) && self.is_open(node) {
            let call = self.add_site(node, Probe::Statement);
            all.push((probes.around_statement)(&call));
        }
        if self.depth != Depth::Statements {
            all.extend(self.around_expression(node));
        }
        if let Start::EachTime { before_read } = probes.start
            && let Some(read) = (probes.read)(node)
            && self.is_in_body(node)
        {
            all.push((before_read(node, &read), ")".into()));
        }
        all
    }

    fn around_expression(&mut self, node: Node) -> Vec<Wrapping> {
        let probes = self.probes;
        let is_operation = probes.operations.contains(&node.kind());
        // A second copy of a line break would move the reads after it.
        if !(is_operation || is_arm(node, probes))
            || node.text().contains('\n')
            || !self.is_open(node)
            || !(probes.can_wrap)(node)
        {
            return Vec::new();
        }
        let (mut calls, mut other_item) = (Vec::new(), None);
        if is_arm(node, probes) {
            calls.push((self.add_site(node, Probe::Statement), None));
        }
        if is_operation && self.depth == Depth::Mutants {
            let changed = mutated(node, probes);
            let is_choosing = changed.is_some() && keeps_best(node);
            other_item = is_choosing.then_some(self.sites.len());
            for mutant in changed.into_iter().chain(with_limit_moved(node)) {
                let probe = Probe::Mutant(shown(&mutant));
                calls.push((self.add_site(node, probe), Some(mutant)));
            }
        }
        // Python can compare three things at once.
        for parts in node.all_children().windows(3).step_by(2) {
            if is_operation && !counts_a_loop(node) {
                calls.extend(
                    self.compare(node, parts, other_item).zip(Some(None)),
                );
            }
        }
        let wrapping = |(call, other): (String, Option<String>)| {
            let other = other.as_deref().unwrap_or(node.text());
            ((probes.before_expression)(&call, other), "))".into())
        };
        calls.into_iter().map(wrapping).collect()
    }

    /// The call that reports the operands, which it works out once more.
    fn compare(
        &mut self,
        node: Node,
        parts: &[Node],
        other_item: Option<usize>,
    ) -> Option<String> {
        let [left, operator, right] = *parts else { return None };
        let sign = operator.text();
        let truths = match sign {
            "!=" => [true, false, true],
            "<" | "<=" | "==" | ">=" | ">" => {
                ['<', '=', '>'].map(|part| sign.contains(part))
            }
            _ => return None,
        };
        let reads = node
            .descendants()
            .into_iter()
            .any(|it| (self.probes.read)(it).is_some());
        if reads || !is_harmless(left) || !is_harmless(right) {
            return None;
        }
        let [is_left_fixed, is_right_fixed] =
            [left, right].map(|operand| self.constants.is_fixed(operand));
        let is_tie =
            truths[0] != truths[2] && !is_left_fixed && !is_right_fixed;
        let other_item = other_item.filter(|_| is_tie);
        let comparison = Comparison {
            truths,
            is_left_fixed,
            is_right_fixed,
            has_counter: is_counted_up(left) || is_counted_up(right),
            other_item,
        };
        self.add_site(node, Probe::Comparison(comparison));
        let site = self.sites.len() - 1;
        Some((self.probes.comparison)(site, left.text(), right.text()))
    }

    /// Returns the call of its probe.
    fn add_site(&mut self, node: Node, probe: Probe) -> String {
        let (file, source) = (node.file.path.clone(), shown(node.text()));
        let is_ignored_failure = is_ignored_failure(node);
        self.sites.push(Site {
            file,
            line: node.line(),
            source,
            probe,
            is_ignored_failure,
        });
        format!("{}({})", self.probes.function, self.sites.len() - 1)
    }

    fn is_in_body(&self, node: Node) -> bool {
        node.is_plain()
            && node
                .ancestors()
                .any(|outer| self.probes.bodies.contains(&outer.kind()))
    }

    /// Whether the node is code that runs, and may call a function.
    fn is_open(&self, node: Node) -> bool {
        self.is_in_body(node)
            && !node.ancestors().any(|outer| (self.probes.closes)(outer, node))
    }
}

fn shown(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    shorten(&words.join(" "), LONGEST_SHOWN)
}

/// One of the two values of `a ? b : c`. A null pointer must stay a constant.
fn is_arm(node: Node, probes: &Probes) -> bool {
    let Some(parent) = node.parent() else { return false };
    let condition =
        parent.field("condition").or_else(|| parent.children().get(1).copied());
    parent.is(probes.conditional)
        && condition != Some(node)
        && !node.is_comment()
        && !["0", "NULL", "null", "nullptr"].contains(&node.text())
}

fn mutated(node: Node, probes: &Probes) -> Option<String> {
    let [left, operator, right] = node.all_children()[..] else { return None };
    let is_number =
        right.text().parse::<f64>().is_ok() && !left.text().contains('"');
    let is_safe = match operator.text() {
        sign @ ("+" | "-") => {
            is_number || probes.swappable_signs.contains(&sign)
        }
        _ => true,
    };
    let (_, other) = MUTATIONS.iter().find(|it| it.0 == operator.text())?;
    let (whole, inner) = (node.range(), operator.range());
    let mut text = node.text().to_owned();
    text.replace_range(
        inner.start - whole.start..inner.end - whole.start,
        other,
    );
    is_safe.then_some(text)
}

/// For `x < 18.5`, the same with a limit a little lower, and a little higher.
fn with_limit_moved(node: Node) -> Vec<String> {
    let [left, operator, right] = node.all_children()[..] else {
        return Vec::new();
    };
    let is_comparison = ["<", "<=", ">", ">="].contains(&operator.text());
    let limit = right
        .text()
        .parse::<f64>()
        .ok()
        .filter(|&it| is_comparison && it > 2.0);
    let step = if right.text().contains('.') { 0.25 } else { 1.0 };
    let moved = limit.into_iter().flat_map(|it| [it - step, it + step]);
    moved
        .map(|it| format!("{} {} {it}", left.text(), operator.text()))
        .collect()
}
