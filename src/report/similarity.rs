//! The groups of similar solutions, each pair side by side.
//!
//! A page holds each solution once. A script lays out a pair when it is opened,
//! since a ring of copies has far more pairs than members.

use std::collections::BTreeSet;

use minijinja::{Value, context};

use super::Words;
use super::histogram::{Bar, histogram};
use super::pages::{self, value};
use crate::class::publish::notices;
use crate::similarity::{CLOSE, Comparison, Group, Pair, Place, Work};
use crate::support::text::{count, printable, shorten};

/// If fewer pairs are close, the next are shown too.
const FEWEST_SHOWN: usize = 5;
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 200;
const BARS: usize = 20;

pub fn similarity_page(assignment: &str, comparison: &Comparison) -> String {
    let close = comparison.close_pairs().len();
    let shown = &comparison.pairs
        [..close.max(FEWEST_SHOWN).min(comparison.pairs.len())];
    let pair = |at: usize| shown_pair(at + 1, &shown[at], comparison);
    let group = |it: &Group| {
        let pairs = Vec::from_iter(it.pairs.iter().copied().map(pair));
        context! { pairs, ..shown_group(it, comparison) }
    };
    let works = BTreeSet::from_iter(shown.iter().flat_map(|it| [it.a, it.b]));
    let works = works.into_iter().map(|it| shown_work(it, comparison));
    pages::render(
        "similarity.html",
        context! {
            assignment,
            threshold => CLOSE.to_string(),
            found => found(comparison),
            notices => value(notices::of_comparison(comparison)),
            bars => value(bars(&comparison.highest)),
            labels => Vec::from_iter(comparison.works.iter().map(label)),
            groups => Vec::from_iter(comparison.groups.iter().map(group)),
            next => Vec::from_iter((close..shown.len()).map(pair)),
            works => Vec::from_iter(works),
        },
        Words::english(),
    )
}

/// "3 pairs worth a look, in 2 groups".
pub fn found(comparison: &Comparison) -> String {
    let pairs = count(comparison.close_pairs().len(), "pair");
    let untold = comparison.too_short.len() + comparison.usual.len();
    match comparison.groups.len() {
        0 if untold > 0 => format!(
            "{pairs} worth a look, but a copy would not stand out in {}",
            count(untold, "solution")
        ),
        0 => format!("{pairs} worth a look"),
        groups => {
            format!("{pairs} worth a look, in {}", count(groups, "group"))
        }
    }
}

pub fn shown_group(group: &Group, comparison: &Comparison) -> Value {
    let members = group.works.iter().map(|&it| label(&comparison.works[it]));
    let exercise =
        &comparison.works[comparison.pairs[group.pairs[0]].a].exercise;
    let solutions = count(group.works.len(), "solution");
    let widespread = group.widespread.as_ref().map(|copied| {
        context! { copies => copied.copies.len(), is_short => copied.is_short }
    });
    let title = match exercise.is_alone() {
        true => solutions,
        false => format!("{solutions} of {exercise}"),
    };
    context! {
        title,
        exercise => value(exercise),
        members => Vec::from_iter(members),
        highest => format!("{:.2}", comparison.pairs[group.pairs[0]].score),
        widespread,
    }
}

pub fn shown_pair(
    number: usize,
    pair: &Pair,
    comparison: &Comparison,
) -> Value {
    let numbers = |it: Place| [it.file, *it.lines.start(), *it.lines.end()];
    let blocks = comparison.blocks(pair).into_iter().map(|it| it.map(numbers));
    context! {
        number,
        a => pair.a,
        b => pair.b,
        score => format!("{:.2}", pair.score),
        // Each block's file, first line and last line, in `a` and in `b`.
        blocks => serde_json::json!(Vec::from_iter(blocks)).to_string(),
    }
}

/// Its texts have no control characters but line ends.
pub fn shown_work(number: usize, comparison: &Comparison) -> Value {
    let work = &comparison.works[number];
    let line = |text: &str| {
        printable(&shorten(&text.replace('\t', "    "), LONGEST_LINE))
    };
    let files = work.files.iter().map(|file| {
        let lines = file.text.lines().take(MOST_LINES).map(line);
        (file.path.clone(), Vec::from_iter(lines).join("\n"))
    });
    let files = value(Vec::from_iter(files));
    context! { number, label => work.exercise.qualify(&label(work)), files }
}

fn label(Work { id, name, .. }: &Work) -> String {
    match name.is_empty() || id.ends_with(name) {
        true => id.clone(),
        false => format!("{id} ({name})"),
    }
}

fn bars(scores: &[f32]) -> Vec<Bar> {
    let from = |bar: usize| bar as f32 / BARS as f32;
    let reaches = |&score: &f32, bar| score >= from(bar);
    let mut bars = histogram(scores, BARS, reaches);
    for (at, bar) in bars.iter_mut().enumerate() {
        bar.label = format!("{:.2}", from(at));
        bar.stands_out = from(at) >= CLOSE;
    }
    bars
}
