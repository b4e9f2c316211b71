//! What the examples show of the reference's answers, and how another answer
//! is unlike those.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::assignment::Beyond;
use crate::dialogue::calls::Answer;
use crate::dialogue::transcript::{TestKind, Transcript};
use crate::reference::layout::Made;
use crate::reference::probe::{Trace, Watcher, words_in};

/// An answer may be this many times as long as the longest example's.
const GROWTH_OF_TEXT: usize = 20;
const USUAL_LONGEST_ANSWER: usize = 8000;
/// A result that grows faster than this overflows, or takes a plain program
/// too long.
const GROWTH_OF_NUMBERS: f64 = 100.0;
const USUAL_LARGEST_NUMBER: f64 = 1e6;

/// What is printed for nothing divided by nothing, and a zero with a sign.
static NO_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"\b(nan|NaN|inf|Infinity)\b|-0\.0+\b"));
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?"));

static NEGATIVE: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(^|[\s:=(,$])-\$?[0-9]"));

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is fixed")
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Norms {
    statuses: BTreeSet<i32>,
    has_silence: bool,
    has_no_number: bool,
    has_negative: bool,
    largest: f64,
    longest: usize,
    /// The first of the reference's own words in each line.
    openings: BTreeSet<String>,
    /// The statements that every example reaches, and that any does.
    common: BTreeSet<usize>,
    shown: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    Useless,
    Offered(Beyond),
}

/// All that a run has written, wherever.
pub fn output(run: &Transcript) -> String {
    match run.kind() {
        TestKind::Calls => {
            run.answers().map(|(_, answer)| told(&answer)).collect()
        }
        _ => Vec::from_iter(run.texts_written()).join("\n"),
    }
}

/// Less the words around it. What a function with a result leaves of a literal
/// is no part of its answer.
fn told(answer: &Answer) -> String {
    let changes = answer
        .changes
        .iter()
        .filter(|it| it.literal().is_none() || !answer.has_value());
    let values = changes
        .map(|it| &it.after)
        .chain(answer.result())
        .map(|it| format!("{it}\n"));
    answer.printed.clone()
        + &String::from_iter(values)
        + answer.raised().map_or("", |it| it.kind())
}

fn largest_in(text: &str) -> f64 {
    let numbers =
        NUMBER.find_iter(text).filter_map(|it| it.as_str().parse().ok());
    numbers.fold(0.0, f64::max)
}

fn is_silent(run: &Transcript) -> bool {
    run.kind().is_console()
        && run.printed().concat().trim().is_empty()
        && run.files_written().next().is_none()
}

fn opening(line: &str, watcher: &Watcher) -> Option<String> {
    let line = line.to_lowercase();
    words_in(&line)
        .find(|&word| watcher.literals.words.contains(word))
        .map(String::from)
}

impl Norms {
    pub fn of(examples: &[Made], watcher: &Watcher) -> Norms {
        let mut norms = Norms { statuses: [0].into(), ..Norms::default() };
        examples.iter().for_each(|example| norms.show(&example.trace, watcher));
        let usual = examples.iter().filter(|it| it.trace.run.status() == 0);
        let reached =
            usual.map(|it| BTreeSet::from_iter(watcher.statements(&it.trace)));
        norms.common =
            reached.reduce(|one, other| &one & &other).unwrap_or_default();
        let outputs = || examples.iter().map(|it| output(&it.trace.run));
        norms.has_no_number = outputs().any(|it| NO_NUMBER.is_match(&it));
        norms.largest = outputs().map(|it| largest_in(&it)).fold(0.0, f64::max);
        norms.longest = outputs().map(|it| it.len()).max().unwrap_or(0);
        norms
    }

    /// Makes what this run says and reaches usual.
    pub fn show(&mut self, trace: &Trace, watcher: &Watcher) {
        self.has_negative |= NEGATIVE.is_match(&output(&trace.run));
        self.statuses.insert(trace.run.status());
        self.has_silence |= is_silent(&trace.run) && trace.run.status() == 0;
        self.shown.extend(watcher.statements(trace));
        self.openings.extend(
            output(&trace.run).lines().filter_map(|it| opening(it, watcher)),
        );
    }

    pub fn oddity(&self, Made { given, trace, .. }: &Made) -> Option<Oddity> {
        let (run, text) = (&trace.run, output(&trace.run));
        let is_typed = || given.texts().any(|it| NO_NUMBER.is_match(it));
        if text.len() > USUAL_LONGEST_ANSWER.max(GROWTH_OF_TEXT * self.longest)
            || !self.has_no_number && NO_NUMBER.is_match(&text) && !is_typed()
        {
            Some(Oddity::Useless)
        } else if !self.statuses.contains(&run.status()) {
            Some(Oddity::Offered(Beyond::NewErrors))
        } else if !self.has_silence && run.status() == 0 && is_silent(run) {
            Some(Oddity::Offered(Beyond::NoOutput))
        } else {
            let typed =
                given.texts().map(|it| largest_in(it)).fold(0.0, f64::max);
            // The digits of a drawing are no result.
            let is_drawing = run.kind().is_console()
                && text.lines().count() > 3
                && largest_in(&text) < 1e9;
            (!is_drawing && self.is_large(largest_in(&text), typed))
                .then_some(Oddity::Offered(Beyond::LargeResults))
        }
    }

    fn is_large(&self, result: f64, typed: f64) -> bool {
        let usual = self.largest.max(typed);
        let largest_int = f64::from(i32::MAX);
        result > USUAL_LARGEST_NUMBER.max(GROWTH_OF_NUMBERS * usual)
            || result >= largest_int && usual < largest_int
    }

    /// The lines of its answer that start as some line of an example's does.
    pub fn usual_lines(&self, trace: &Trace, watcher: &Watcher) -> Vec<String> {
        let is_usual = |line: &&str| {
            opening(line, watcher).is_none_or(|it| self.openings.contains(&it))
        };
        output(&trace.run).lines().filter(is_usual).map(String::from).collect()
    }

    /// Whether the reference finds that it cannot go on, and goes on anyway.
    pub fn gives_up(&self, trace: &Trace, watcher: &Watcher) -> bool {
        watcher.statements(trace).any(|it| {
            watcher.sites[it].is_ignored_failure && !self.shown.contains(&it)
        })
    }

    /// An end before its start, or a payment below the price, often shows only
    /// as a result below 0 that the reference has no code for.
    pub fn is_unusually_negative(
        &self,
        made: &Made,
        watcher: &Watcher,
    ) -> bool {
        !self.has_negative
            && NEGATIVE.is_match(&output(&made.trace.run))
            && !made.given.texts().any(|text| text.contains('-'))
            && !watcher.statements(&made.trace).any(|site| {
                !self.shown.contains(&site)
                    && watcher.sites[site].source.contains("-1")
            })
    }

    pub fn skips_usual_work(&self, trace: &Trace) -> bool {
        self.common.iter().any(|site| !trace.reached.contains_key(site))
    }

    pub fn says_something_new(&self, trace: &Trace, watcher: &Watcher) -> bool {
        self.usual_lines(trace, watcher).len()
            < output(&trace.run).lines().count()
    }

    /// Whether it says something new in place of what every example does. That
    /// is how a refusal looks in any language.
    pub fn is_refusal(&self, trace: &Trace, watcher: &Watcher) -> bool {
        self.says_something_new(trace, watcher)
            && self.skips_usual_work(trace)
            && watcher.statements(trace).any(|site| !self.shown.contains(&site))
    }
}

#[test]
fn a_result_is_large_by_the_examples_and_by_the_input() {
    let norms = Norms { largest: 120.0, ..Norms::default() };
    assert!(!norms.is_large(largest_in("40320 = 8!"), 8.0));
    assert!(norms.is_large(largest_in("4.8e+08"), 12.0));
    assert!(!norms.is_large(987_654_321.0, 123_456_789.0));
    assert!(norms.is_large(3e9, 2e9));
    assert!(
        NO_NUMBER.is_match("(-0.000,1)") && !NO_NUMBER.is_match("-0.05 banana")
    );
}
