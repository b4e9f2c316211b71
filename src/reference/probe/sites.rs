//! Puts probes into a copy of the reference's source.
//!
//! A probe counts how often its site is reached, and is true if the site is
//! the chosen mutant. So one build serves for coverage and for every mutant.

use serde::{Deserialize, Serialize};

use crate::language::probes::Probes;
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
    /// What stands for `source` in the mutant; `None` if it is only counted.
    pub mutant: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Mutants,
    /// For a reference that does not build with those.
    StatementsOnly,
}

pub struct Prober<'a> {
    probes: &'a Probes,
    depth: Depth,
    pub sites: Vec<Site>,
}

impl Prober<'_> {
    pub fn new(probes: &Probes, depth: Depth) -> Prober<'_> {
        Prober { probes, depth, sites: Vec::new() }
    }

    pub fn probed(&mut self, parsed: &Parsed) -> String {
        let file = parsed.file;
        // By place. What closes comes before what opens, the innermost first.
        let mut insertions = Vec::new();
        for node in parsed.root().descendants() {
            for (before, after) in self.wrappings(node) {
                let order = insertions.len() as i64 + 1;
                insertions.push((node.range().start, order, before));
                insertions.push((node.range().end, -order, after));
            }
        }
        insertions.sort();
        let (mut text, mut done) = (self.probes.declaration.to_owned(), 0);
        for (at, _, inserted) in insertions {
            text += &file.text[done..at];
            text += &inserted;
            done = at;
        }
        text + &file.text[done..]
    }

    /// What goes before the node and after it, for each of its probes.
    fn wrappings(&mut self, node: Node) -> Vec<(String, String)> {
        let probes = self.probes;
        if (probes.is_statement)(node) && self.is_open(node) {
            return vec![(probes.around_statement)(&self.add_site(node, None))];
        }
        let mut all = Vec::new();
        if probes.operations.contains(&node.kind()) {
            let mutants = mutated(node, probes).into_iter();
            all.extend(mutants.chain(with_limit_moved(node)).map(Some));
        }
        all.extend(is_arm(node, probes).then_some(None));
        if self.depth != Depth::Mutants
            || all.is_empty()
            || !self.is_open(node)
            || !(probes.can_wrap)(node)
        {
            return Vec::new();
        }
        let wrapping = |mutant: Option<String>| {
            let other = mutant.clone().unwrap_or_else(|| node.text().into());
            let probe = self.add_site(node, mutant);
            ((probes.before_expression)(&probe, &other), "))".into())
        };
        all.into_iter().map(wrapping).collect()
    }

    /// Returns the call of its probe.
    fn add_site(&mut self, node: Node, mutant: Option<String>) -> String {
        let shown = |text: &str| {
            shorten(
                &text.split_whitespace().collect::<Vec<_>>().join(" "),
                LONGEST_SHOWN,
            )
        };
        self.sites.push(Site {
            file: node.file.path.clone(),
            line: node.line(),
            source: shown(node.text()),
            mutant: mutant.as_deref().map(shown),
        });
        format!("{}({})", self.probes.function, self.sites.len() - 1)
    }

    /// Whether the node is code that runs, and may call a function.
    fn is_open(&self, node: Node) -> bool {
        let Probes { bodies, closes, .. } = self.probes;
        node.is_plain()
            && node.ancestors().any(|outer| bodies.contains(&outer.kind()))
            && !node.ancestors().any(|outer| closes(outer, node))
    }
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
