//! The closest pairs, side by side.

use minijinja::context;
use serde::Serialize;

use super::pages::{self, value};
use crate::similarity::{CLOSE, Comparison, Pair, Work};
use crate::support::text::{printable, shorten};
use crate::upload::SourceFile;

pub const MOST_SHOWN: usize = 30;
/// However low they score.
const FEWEST_SHOWN: usize = 5;
const MOST_LINES: usize = 1500;
const LONGEST_LINE: usize = 200;

#[derive(Serialize)]
pub struct Shown {
    a: String,
    b: String,
    score: String,
    is_close: bool,
    sides: Vec<Vec<File>>,
}

#[derive(Serialize)]
struct File {
    path: String,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    number: String,
    text: String,
    is_shared: bool,
}

pub fn similarity_page(assignment: &str, comparison: &Comparison) -> String {
    let number = comparison.close_pairs().len().clamp(FEWEST_SHOWN, MOST_SHOWN);
    let shown = |pair: &Pair| {
        let (a, b) = (&comparison.works[pair.a], &comparison.works[pair.b]);
        let side = |(own, other): (&Work, &Work)| {
            own.files.iter().map(|it| file(it, other, comparison)).collect()
        };
        Shown {
            sides: [(a, b), (b, a)].map(side).into(),
            ..heading(pair, comparison)
        }
    };
    let pairs = comparison.pairs.iter().take(number).map(shown);
    pages::render(
        "similarity.html",
        context! {
            assignment => printable(assignment),
            threshold => CLOSE.to_string(),
            pairs => value(Vec::from_iter(pairs)),
        },
    )
}

/// A pair without its sources.
pub fn heading(pair: &Pair, comparison: &Comparison) -> Shown {
    let [a, b] = [pair.a, pair.b].map(|at| {
        let Work { id, name, .. } = &comparison.works[at];
        printable(&if name.is_empty() || id.ends_with(name) {
            id.clone()
        } else {
            format!("{id} ({name})")
        })
    });
    Shown {
        a,
        b,
        score: format!("{:.2}", pair.score),
        is_close: pair.score >= CLOSE,
        sides: Vec::new(),
    }
}

fn file(source: &SourceFile, other: &Work, comparison: &Comparison) -> File {
    let shared = comparison.shared_lines(source, other);
    let line = |(number, text): (usize, &str)| Line {
        number: format!("{number:4}"),
        text: printable(&shorten(&text.replace('\t', "    "), LONGEST_LINE)),
        is_shared: shared.contains(&number),
    };
    File {
        path: printable(&source.path),
        lines: (1..=MOST_LINES).zip(source.text.lines()).map(line).collect(),
    }
}
