//! Where the lines end, between words that the reference reads one by one. It
//! does not care, but a student's program may read by lines.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::watched::Asked;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spacing {
    /// What most often follows the word, by the key of the next read.
    before: BTreeMap<String, String>,
    /// Where one read takes the rows of a table.
    row: Option<Width>,
    /// The words that are never last on their line, if others are.
    going_on: Vec<String>,
    may_end_line: bool,
}

#[derive(Clone, Serialize, Deserialize)]
enum Width {
    Fixed(usize),
    /// The key of the read that gets it.
    Given(String),
}

/// What one run of a read is given, and all that came before it.
struct Run<'a> {
    earlier: &'a [Asked],
    own: &'a [Asked],
}

impl Width {
    fn after(&self, earlier: &[Asked]) -> Option<usize> {
        match self {
            Width::Fixed(width) => Some(*width),
            Width::Given(key) => {
                earlier.iter().rfind(|it| it.key == *key)?.text.parse().ok()
            }
        }
    }
}

fn runs(asked: &[Asked]) -> impl Iterator<Item = Run<'_>> {
    let mut start = 0;
    asked.chunk_by(|one, next| one.key == next.key).map(move |own| {
        start += own.len();
        Run { earlier: &asked[..start - own.len()], own }
    })
}

impl Spacing {
    pub fn of(key: &str, examples: &[&[Asked]]) -> Spacing {
        let own =
            || examples.iter().copied().flatten().filter(|it| it.key == key);
        let pairs =
            examples.iter().flat_map(|asked| asked.iter().tuple_windows());
        let pairs = pairs.filter(|(one, _): &(&Asked, &Asked)| one.key == key);
        let counts = pairs
            .map(|(one, next)| (next.key.clone(), one.gap.clone()))
            .counts();
        let commonest_last = counts
            .into_iter()
            .sorted_by_key(|(pair, times)| (*times, pair.clone()));
        let (inner, last): (Vec<_>, Vec<_>) =
            own().partition(|it| it.gap == " ");
        let is_word = |text: &String| {
            text.parse::<f64>().is_err()
                && last.iter().all(|it| it.text != *text)
        };
        Spacing {
            before: commonest_last.map(|(pair, _)| pair).collect(),
            row: row_width(key, examples),
            going_on: inner
                .iter()
                .map(|it| it.text.clone())
                .filter(is_word)
                .unique()
                .collect(),
            may_end_line: !last.is_empty(),
        }
    }

    /// While the next read is not known. It matters only if that takes a line.
    pub fn gap_after(&self, word: &str) -> &'static str {
        match self.may_end_line && !self.going_on.iter().any(|it| it == word) {
            true => "\n",
            false => " ",
        }
    }
}

fn row_width(key: &str, examples: &[&[Asked]]) -> Option<Width> {
    let own = examples
        .iter()
        .flat_map(|asked| runs(asked))
        .filter(|run| run.own[0].key == key);
    let own: Vec<Run> = own.collect();
    let mut inner = own
        .iter()
        .flat_map(|run| run.own[..run.own.len() - 1].iter().enumerate());
    let (last_of_row, _) = inner.find(|(_, it)| it.gap != " ")?;
    let fits = |width: &Width| {
        own.iter().all(|run| {
            let mut inner = run.own[..run.own.len() - 1].iter().enumerate();
            let width = width.after(run.earlier).filter(|&it| it > 0);
            width.is_some_and(|width| {
                inner.all(|(at, it)| (it.gap != " ") == ((at + 1) % width == 0))
            })
        })
    };
    let given = own[0].earlier.iter().rev().map(|it| &it.key).unique();
    let given =
        given.map(|key| Width::Given(key.clone())).filter(|_| last_of_row > 0);
    given.chain([Width::Fixed(last_of_row + 1)]).find(fits)
}

/// Gives each word the gap that the examples have there. `spacing_of` has none
/// for a read whose gap must stay.
pub fn joined<'a>(
    asked: &[Asked],
    spacing_of: impl Fn(&Asked, &Asked) -> Option<&'a Spacing>,
) -> String {
    let mut text = String::new();
    for Run { earlier, own } in runs(asked) {
        for (at, one) in
            own.iter().enumerate().filter(|(_, it)| !it.is_end_of_input())
        {
            let next = asked
                .get(earlier.len() + at + 1)
                .filter(|it| !it.is_end_of_input());
            let usual = next.and_then(|next| {
                let spacing = spacing_of(one, next)?;
                match spacing.row.as_ref().and_then(|row| row.after(earlier)) {
                    Some(width) if next.key == one.key => {
                        Some(if (at + 1) % width.max(1) == 0 {
                            "\n"
                        } else {
                            " "
                        })
                    }
                    _ => spacing.before.get(&next.key).map(String::as_str),
                }
            });
            text += &one.text;
            text +=
                usual.unwrap_or(if next.is_some() { &one.gap } else { "\n" });
        }
    }
    text
}

#[test]
fn a_table_s_rows_are_as_wide_as_its_size_says() {
    let asked = |pieces: &[(&str, &str, &str)]| {
        let one = |&(key, text, gap): &(&str, &str, &str)| Asked {
            key: key.into(),
            text: text.into(),
            gap: gap.into(),
            ..Asked::default()
        };
        Vec::from_iter(pieces.iter().map(one))
    };
    let example = asked(&[
        ("n", "2", "\n"),
        ("x", "1", " "),
        ("x", "2", "\n"),
        ("x", "3", " "),
        ("x", "4", "\n"),
    ]);
    let spacings = ["n", "x"].map(|key| Spacing::of(key, &[&example]));
    let made =
        asked(&[&[("n", "3", " ")][..], &[("x", "0", "\n"); 6]].concat());
    let text =
        joined(&made, |one, _| Some(&spacings[usize::from(one.key == "x")]));
    assert_eq!(text, "3\n0 0 0\n0 0 0\n");
}
