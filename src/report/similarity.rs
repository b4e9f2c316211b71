//! The groups of similar solutions, each pair side by side.
//!
//! A page holds each solution once. A script lays out a pair when it is opened,
//! since a ring of copies has far more pairs than members.

use std::collections::BTreeSet;

use minijinja::context;
use serde::Serialize;

use super::Words;
use super::pages::{self, value};
use crate::class::naming;
use crate::similarity::{CLOSE, Comparison, Group, Pair, Place, Work};
use crate::support::text::{count, printable, shorten};

/// If fewer pairs are close, the next are shown too.
const FEWEST_SHOWN: usize = 5;
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 200;
const BARS: usize = 20;

#[derive(Serialize)]
pub struct ShownGroup {
    title: String,
    members: Vec<String>,
    highest: String,
    widespread: Option<ShownWidespread>,
}

#[derive(Serialize)]
struct ShownWidespread {
    id: String,
    copies: usize,
    is_short: bool,
}

#[derive(Serialize)]
pub struct ShownPair {
    number: usize,
    a: usize,
    b: usize,
    score: String,
    /// In JSON: each block's file, first line and last line, in `a` and in `b`.
    blocks: String,
}

#[derive(Serialize)]
pub struct ShownWork {
    number: usize,
    label: String,
    /// Each path, and its text with no control characters but line ends.
    files: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Bar {
    from: String,
    works: usize,
    height: f64,
    is_close: bool,
}

pub fn similarity_page(assignment: &str, comparison: &Comparison) -> String {
    let close = comparison.close_pairs().len();
    let shown = &comparison.pairs
        [..close.max(FEWEST_SHOWN).min(comparison.pairs.len())];
    let pair = |at: usize| value(shown_pair(at + 1, &shown[at], comparison));
    let group = |it: &Group| {
        let pairs = Vec::from_iter(it.pairs.iter().copied().map(pair));
        context! { pairs, ..value(shown_group(it, comparison)) }
    };
    let works = BTreeSet::from_iter(shown.iter().flat_map(|it| [it.a, it.b]));
    let works = works.into_iter().map(|it| value(shown_work(it, comparison)));
    let notices = notices(comparison);
    pages::render(
        "similarity.html",
        context! {
            assignment => printable(assignment),
            threshold => CLOSE.to_string(),
            found => found(comparison),
            notices => value(notices),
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

/// What the teacher should know beside the pairs.
pub fn notices(comparison: &Comparison) -> Vec<String> {
    let id = |work: usize| comparison.works[work].id.clone();
    let groups = comparison.groups.iter();
    let widespread = groups.filter_map(|it| it.widespread.as_ref()).map(|it| {
        format!(
            "{} solutions are nearly the same as that of {id}. If it is a \
             template that you handed out, add `--template {}`.",
            it.copies.len() - 1,
            shlex::try_quote(&id(it.typical)).unwrap_or_default(),
            id = id(it.typical),
        )
    });
    let unparsed = comparison.unparsed.iter();
    let unparsed =
        unparsed.map(|(work, path)| format!("{path} of {}", id(*work)));
    let others = [
        naming(
            "These could not be parsed in full, and were compared as far as \
             they could be",
            unparsed,
        ),
        naming(
            "These are too short, or too like the usual solution, for a copy \
             to stand out",
            comparison.too_short.iter().map(|&it| id(it)),
        ),
        naming(
            "These are much alike, so a disguised copy among them does not \
             stand out",
            comparison.usual.iter().map(|&work| id(work)),
        ),
        naming(
            "--template needs the id of a solution whose code at least five \
             have, so these were not used",
            comparison.unused_templates.iter().cloned(),
        ),
    ];
    widespread.chain(others.into_iter().flatten()).collect()
}

pub fn shown_group(group: &Group, comparison: &Comparison) -> ShownGroup {
    let members = group.works.iter().map(|&it| label(&comparison.works[it]));
    ShownGroup {
        title: count(group.works.len(), "solution"),
        members: members.collect(),
        highest: format!("{:.2}", comparison.pairs[group.pairs[0]].score),
        widespread: group.widespread.as_ref().map(|it| ShownWidespread {
            id: comparison.works[it.typical].id.clone(),
            copies: it.copies.len(),
            is_short: it.is_short,
        }),
    }
}

pub fn shown_pair(
    number: usize,
    pair: &Pair,
    comparison: &Comparison,
) -> ShownPair {
    let numbers = |it: Place| [it.file, *it.lines.start(), *it.lines.end()];
    let blocks = comparison.blocks(pair).into_iter().map(|it| it.map(numbers));
    ShownPair {
        number,
        a: pair.a,
        b: pair.b,
        score: format!("{:.2}", pair.score),
        blocks: serde_json::json!(Vec::from_iter(blocks)).to_string(),
    }
}

pub fn shown_work(number: usize, comparison: &Comparison) -> ShownWork {
    let work = &comparison.works[number];
    let line = |text: &str| {
        printable(&shorten(&text.replace('\t', "    "), LONGEST_LINE))
    };
    let files = work.files.iter().map(|file| {
        let lines = file.text.lines().take(MOST_LINES).map(line);
        (file.path.clone(), Vec::from_iter(lines).join("\n"))
    });
    ShownWork { number, label: label(work), files: files.collect() }
}

fn label(Work { id, name, .. }: &Work) -> String {
    match name.is_empty() || id.ends_with(name) {
        true => id.clone(),
        false => format!("{id} ({name})"),
    }
}

fn bars(scores: &[f32]) -> Vec<Bar> {
    let from = |bar: usize| bar as f32 / BARS as f32;
    let mut works = [0; BARS];
    for &score in scores {
        works[(0..BARS).rfind(|&bar| score >= from(bar)).unwrap_or(0)] += 1;
    }
    let tallest = works.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(bar, works): (usize, usize)| Bar {
        from: format!("{:.2}", from(bar)),
        works,
        height: works as f64 / tallest as f64,
        is_close: from(bar) >= CLOSE,
    };
    works.into_iter().enumerate().map(bar).collect()
}
