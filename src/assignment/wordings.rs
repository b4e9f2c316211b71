//! Texts that are as good as each other, such as a prompt before and after the
//! teacher reworded it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Match, Regex};
use serde::Deserialize;

use crate::dialogue::transcript::{Pattern, Transcript};
use crate::support::text::quote;

const LONGEST: usize = 500;
const MOST: usize = 20;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?\d+(\.\d+)?|\w+").expect("it is fixed"));

/// Each is a part of a line, with no blank space at its ends.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Wordings(pub Vec<String>);

impl TryFrom<Vec<String>> for Wordings {
    type Error = String;

    fn try_from(texts: Vec<String>) -> Result<Wordings, String> {
        let texts =
            texts.iter().map(|text| text.trim().to_owned()).collect_vec();
        let is_fit = |text: &String| {
            (1..=LONGEST).contains(&text.len()) && !text.contains('\n')
        };
        match (2..=MOST).contains(&texts.len()) && texts.iter().all(is_fit) {
            true => Ok(Wordings(texts)),
            false => Err(format!(
                "give from 2 to {MOST} wordings of one text, each a part of a \
                 line and of at most {LONGEST} bytes"
            )),
        }
    }
}

impl Wordings {
    /// Patterns are applied before case and blank space are set aside, so this
    /// one must forgive what the assignment does. It is one for all lists,
    /// since a text of one may be a part of another's.
    pub(super) fn pattern(
        all: &[Wordings],
        ignores_case: bool,
        ignores_blank_space: bool,
    ) -> Option<Pattern> {
        let literal = |text: &String| match ignores_blank_space {
            true => {
                let words = text
                    .split_inclusive(|letter: char| !letter.is_alphanumeric());
                let parts = words.flat_map(|word| {
                    let at =
                        word.find(|letter: char| !letter.is_alphanumeric());
                    <[&str; 2]>::from(word.split_at(at.unwrap_or(word.len())))
                });
                parts
                    .map(str::trim)
                    .filter(|it| !it.is_empty())
                    .map(regex::escape)
                    .join(r"\s*")
            }
            false => regex::escape(text),
        };
        let texts = all.iter().enumerate().flat_map(|(set, wordings)| {
            wordings.0.iter().map(move |text| (text, set))
        });
        let longest_first =
            texts.sorted_by_key(|(text, _)| Reverse(text.len()));
        let flags = if ignores_case { "(?i)" } else { "" };
        let expressions = longest_first
            .map(|(text, set)| (format!("{flags}{}", literal(text)), set));
        (!all.is_empty()).then(|| Pattern::of_sets(expressions.collect()))
    }

    /// What has been reworded between the old runs and the new. It is an error
    /// if a line has changed in more than its words.
    pub fn between(
        runs: &[(&Transcript, &Transcript)],
    ) -> Result<Vec<Wordings>, String> {
        let mut pairs = Vec::new();
        for (old, new) in runs {
            let [before, after] = [old, new].map(|run| lines(run));
            if before.len() != after.len() {
                return Err("lines have been added or removed".into());
            }
            for (before, after) in before.into_iter().zip(after) {
                let parts = paired(before, after, old.typed());
                pairs.extend(parts.ok_or_else(|| became(before, after))?);
            }
        }
        let olds: BTreeSet<&str> = pairs.iter().map(|pair| pair.0).collect();
        let news: BTreeSet<&str> = pairs.iter().map(|pair| pair.1).collect();
        let changed =
            pairs.into_iter().filter(|(old, new)| old != new).unique();
        let wordings = changed.map(|(old, new)| {
            // An answer that has become another answer is no rewording.
            let is_another_answer = news.contains(old) || olds.contains(new);
            let both = Wordings::try_from(vec![new.to_owned(), old.to_owned()]);
            both.ok()
                .filter(|_| !is_another_answer)
                .ok_or_else(|| became(old, new))
        });
        wordings.collect()
    }

    /// Joins those that have a text in common, as after a second rewording.
    pub fn add_to(self, all: &mut Vec<Wordings>) {
        let related = all.extract_if(.., |other| {
            other.0.iter().any(|it| self.0.contains(it))
        });
        let theirs = related.flat_map(|other| other.0).collect_vec();
        all.push(Wordings(self.0.into_iter().chain(theirs).unique().collect()));
    }
}

fn became(old: &str, new: &str) -> String {
    format!("{} has become {}", quote(old), quote(new))
}

fn lines(run: &Transcript) -> Vec<&str> {
    run.texts_written().flat_map(str::lines).collect()
}

/// The texts around the values of two lines. `None` unless they have the same
/// values: numbers, and words that were typed.
fn paired<'a>(
    old: &'a str,
    new: &'a str,
    typed: &[String],
) -> Option<Vec<(&'a str, &'a str)>> {
    let is_in = |line: &str, word: &str| {
        WORD.find_iter(line).any(|it| it.as_str() == word)
    };
    let is_value = |word: &str| {
        word.parse::<f64>().is_ok() && word.contains(char::is_numeric)
            || typed.iter().any(|line| is_in(line, word))
                && is_in(old, word)
                && is_in(new, word)
    };
    let cut = |line: &'a str| {
        Vec::from_iter(WORD.find_iter(line).filter(|it| is_value(it.as_str())))
    };
    let (olds, news) = (cut(old), cut(new));
    let is_same =
        |(one, other): &(&Match, &Match)| one.as_str() == other.as_str();
    let first = olds.iter().zip(&news).take_while(is_same).count();
    let rests = olds[first..].iter().rev().zip(news[first..].iter().rev());
    let last = rests.take_while(is_same).count();
    let around = |line, values: &[Match]| {
        let kept = values[..first].iter().chain(&values[values.len() - last..]);
        texts_around(line, kept.map(Match::range))
    };
    let is_only_words = olds.len() == first && news.len() == first;
    // A prompt may come to name its limits, as in `Month (1-12):`.
    let is_prompt = old.trim_end().ends_with([':', '?', '>']);
    let all = |line, values: &[Match]| {
        texts_around(line, values.iter().map(Match::range))
    };
    (is_only_words || is_prompt && all(old, &olds) != all(new, &news)).then(
        || around(old, &olds).into_iter().zip(around(new, &news)).collect(),
    )
}

fn texts_around(
    line: &str,
    values: impl Iterator<Item = Range<usize>>,
) -> Vec<&str> {
    let (mut texts, mut at) = (Vec::new(), 0);
    for value in values {
        texts.push(line[at..value.start].trim());
        at = value.end;
    }
    texts.push(line[at..].trim());
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(
        old: [&str; 2],
        new: [&str; 2],
    ) -> Result<Vec<Vec<String>>, String> {
        let run = |[prompt, answer]: [&str; 2]| {
            let mut run = Transcript::opening(prompt.into());
            run.push("Ada", answer.into());
            run
        };
        let all = Wordings::between(&[(&run(old), &run(new))])?;
        Ok(all.into_iter().map(|it| it.0).collect())
    }

    #[test]
    fn a_rewording_is_found_around_the_values() {
        let found = between(
            ["Name: ", "Hi Ada, 3 letters\n"],
            ["Name (1-9): ", "Hello Ada, 3 letters\n"],
        );
        assert_eq!(found.unwrap(), [["Name (1-9):", "Name:"], ["Hello", "Hi"]]);
    }

    #[test]
    fn a_prompt_may_gain_limits_beside_a_value() {
        let found =
            between(["5 left. Take: ", "\n"], ["5 left. Take (1-3): ", "\n"]);
        assert_eq!(found.unwrap(), [["left. Take (1-3):", "left. Take:"]]);
    }

    #[test]
    fn another_answer_is_no_rewording() {
        let changes = [
            ("3 letters\n", "4 letters\n"),
            ("Odd\nEven\n", "Even\nEven\n"),
            ("Odd\n", "Odd\nBye\n"),
        ];
        for (old, new) in changes {
            assert!(
                between(["Name: ", old], ["Name: ", new]).is_err(),
                "{new}"
            );
        }
    }
}
