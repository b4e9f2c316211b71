//! Finds the values that end a loop of reads, such as `0` or `quit`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::watched::{Asked, Watched};
use crate::dialogue::transcript::END_OF_INPUT;
use crate::reference::probe::Watcher;

/// The examples suggest a mark, and the reference must then bear it out.
pub fn marks_at(
    key: &str,
    examples: &[Watched],
    watcher: &Watcher,
) -> BTreeSet<String> {
    let visits = examples.iter().map(|example| {
        Vec::from_iter(
            example
                .asked
                .iter()
                .filter(|it| it.key == key)
                .map(|it| &it.text[..]),
        )
    });
    let visits = Vec::from_iter(visits.filter(|texts| !texts.is_empty()));
    let mut marks: BTreeSet<&str> = last_values(&visits).collect();
    marks.extend(end_of_inner_loop(key, examples));
    marks.retain(|&mark| {
        mark != END_OF_INPUT
            && visits.iter().any(|texts| texts.len() > 1)
            && ends_loop(mark, key, examples, watcher)
    });
    marks.extend(visits.iter().flatten().filter(|&&text| text == END_OF_INPUT));
    marks.into_iter().map(String::from).collect()
}

/// Those that only ever come last, and that recur or look unlike the rest.
fn last_values<'a>(visits: &[Vec<&'a str>]) -> impl Iterator<Item = &'a str> {
    let earlier = visits.iter().flat_map(|texts| &texts[..texts.len() - 1]);
    let earlier: BTreeSet<&str> = earlier.copied().collect();
    let lasts = visits.iter().map(|texts| texts[texts.len() - 1]).counts();
    let is_amount = |text: &str| text.parse::<f64>().is_ok_and(|it| it > 0.0);
    let stands_out = move |text: &str, earlier: &BTreeSet<&str>| {
        !is_amount(text)
            && (earlier.iter().all(|it| is_amount(it))
                || text.parse::<f64>().is_err())
    };
    let marks = lasts.into_iter().filter(move |&(text, times)| {
        !earlier.contains(text)
            && (times > 1 || visits.len() == 1 || stands_out(text, &earlier))
    });
    marks.map(|(text, _)| text)
}

/// The one value with which every unbroken run of the read ends.
fn end_of_inner_loop<'a>(
    key: &str,
    examples: &'a [Watched],
) -> Option<&'a str> {
    let runs = examples
        .iter()
        .flat_map(|it| it.asked.chunk_by(|one, next| one.key == next.key));
    let lasts =
        runs.filter_map(|run| run.last().filter(|last| last.key == key));
    lasts.map(|last| &last.text[..]).all_equal_value().ok()
}

/// Whether the loop ends at once if the value comes first. A number that ends
/// it only as any other would, such as a valid age, is no mark.
fn ends_loop(
    mark: &str,
    key: &str,
    examples: &[Watched],
    watcher: &Watcher,
) -> bool {
    let is_mark = |it: &Asked| it.key == key && it.text == mark;
    let visits = |example: &Watched| {
        example.asked.iter().positions(|it| it.key == key).collect_vec()
    };
    let after_mark = examples.iter().find_map(|it| {
        Some(it.asked.get(it.asked.iter().position(is_mark)? + 1))
    });
    let usual_next = after_mark.flatten().map(|next| &next.key[..]);
    let Some(example) = examples.iter().max_by_key(|it| visits(it).len())
    else {
        return false;
    };
    let first = visits(example)[0];
    // The rest of a row follows any first field.
    if !is_mark(&example.asked[first])
        && example.asked.get(first + 1).map(|it| &it.key[..]) == usual_next
    {
        return false;
    }
    let leaves = |text: String| {
        let own =
            Asked { text, gap: "\n".into(), ..example.asked[first].clone() };
        let asked = [&example.asked[..first], &[own]].concat();
        let next = example.next_after(&asked, watcher);
        next.is_none_or(|next| next != key && Some(&next[..]) == usual_next)
    };
    let neighbour = mark.parse::<f64>().ok().filter(|it| *it > 0.0);
    leaves(mark.into())
        && !neighbour.is_some_and(|it| {
            leaves((it + 1.0).to_string()) && leaves((it - 1.0).to_string())
        })
}

#[test]
fn a_mark_recurs_or_stands_out() {
    let marks = |visits: &[&[&'static str]]| {
        let visits = Vec::from_iter(visits.iter().map(|texts| texts.to_vec()));
        Vec::from_iter(last_values(&visits).sorted())
    };
    assert_eq!(marks(&[&["4", "99"], &["7", "2", "99"]]), ["99"]);
    assert_eq!(marks(&[&["4", "-1"], &["7", "-5"]]), ["-1", "-5"]);
    assert!(marks(&[&["-1", "35"], &["43"], &["2"]]).is_empty());
    assert!(marks(&[&["0", "0"], &["1", "0"]]).is_empty());
}
