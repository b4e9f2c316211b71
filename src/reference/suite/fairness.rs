//! Decides which answers of the reference a student can be held to.
//!
//! What the reference does with an input that it was not written for is an
//! accident. So an input is graded only if it is of the examples' kind, or if
//! the reference has code of its own for it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;

use super::pool::Entry;
use crate::assignment::{Assignment, Beyond};
use crate::dialogue::transcript::{Feed, Transcript};
use crate::reference::probe::Site;
use crate::reference::runner::ReferenceProgram;

/// An answer may be this many times as long as the longest example's.
const GROWTH: usize = 20;
const USUAL_LONGEST_ANSWER: usize = 8000;

static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        "(?i)error|erro\\b|inv[aá]lid|illegal|usage|must |cannot|can't|\
         unknown|wrong|bad |out of|too (many|few|large|big|small|long)|\
         virhe|fehler|ungültig|erreur",
    )
});
/// What is printed for a sum of nothing divided by nothing, and the like.
static NO_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(?i)\b(nan|inf|infinity)\b"));
static LONG_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"(?:^|[^.0-9])([0-9]{10,})|[0-9][eE]\+?[1-9][0-9]")
});

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is fixed")
}

/// What the examples show of the reference's answers.
pub struct Norms {
    statuses: BTreeSet<i32>,
    /// With their digits left out.
    complaints: BTreeSet<String>,
    has_silence: bool,
    has_no_number: bool,
    has_large_number: bool,
    longest: usize,
}

/// How an answer is unlike any example's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    Useless,
    Offered(Beyond),
}

/// All that a run has written, wherever.
fn output(run: &Transcript) -> String {
    Vec::from_iter(run.texts_written()).join("\n")
}

fn complaints(run: &Transcript) -> BTreeSet<String> {
    let output = output(run);
    let lines = output.lines().filter(|line| COMPLAINT.is_match(line));
    lines
        .map(|it| it.replace(|it: char| it.is_ascii_digit() || it == '-', ""))
        .collect()
}

fn has_large_number(text: &str) -> bool {
    let is_large =
        |digits: &str| digits.parse::<i32>().map_or(true, |it| it == i32::MAX);
    LONG_NUMBER
        .captures_iter(text)
        .any(|it| it.get(1).is_none_or(|it| is_large(it.as_str())))
}

/// In a dialogue, after the last line.
fn is_silent(run: &Transcript) -> bool {
    let has_files = run.files_written().next().is_some();
    run.last_printed().is_empty() && !has_files
}

impl Norms {
    pub fn of(assignment: &Assignment, runner: &ReferenceProgram) -> Norms {
        let examples = || assignment.examples();
        let mut statuses: BTreeSet<_> =
            examples().map(Transcript::status).chain([0]).collect();
        if !assignment.judges_endings() {
            // No example says which statuses are usual, so the reference must.
            let status = |run: &Transcript| {
                Some(runner.run(&run.given()).ok()?.status())
            };
            statuses.par_extend(
                Vec::from_iter(examples()).into_par_iter().filter_map(status),
            );
        }
        Norms {
            statuses,
            complaints: examples().flat_map(complaints).collect(),
            has_silence: examples().any(|it| is_silent(it) && it.status() == 0),
            has_no_number: examples().any(|it| NO_NUMBER.is_match(&output(it))),
            has_large_number: examples()
                .any(|it| has_large_number(&output(it))),
            longest: examples().map(|it| output(it).len()).max().unwrap_or(0),
        }
    }

    /// Whether an example shows nothing but an error.
    pub fn is_only_refused(&self, run: &Transcript) -> bool {
        let lines =
            output(run).lines().filter(|it| !it.trim().is_empty()).count();
        let is_short =
            lines <= 2 + usize::from(run.setup.feed == Feed::LineByLine);
        run.status() != 0 || is_short && !complaints(run).is_empty()
    }

    pub fn oddity(&self, run: &Transcript) -> Option<Oddity> {
        let text = output(run);
        let is_typed = || run.given().texts().any(|it| NO_NUMBER.is_match(it));
        if text.len() > USUAL_LONGEST_ANSWER.max(GROWTH * self.longest)
            || !self.has_no_number && NO_NUMBER.is_match(&text) && !is_typed()
        {
            Some(Oddity::Useless)
        } else if !self.statuses.contains(&run.status()) {
            Some(Oddity::Offered(Beyond::NewErrors))
        } else if !self.has_silence && run.status() == 0 && is_silent(run) {
            Some(Oddity::Offered(Beyond::NoOutput))
        } else if !self.has_large_number && has_large_number(&text) {
            Some(Oddity::Offered(Beyond::LargeResults))
        } else {
            None
        }
    }

    /// Those that are graded, and those that are offered, with their kinds.
    pub fn sort(
        &self,
        entries: Vec<Entry>,
        examples: &[Entry],
        sites: &[Site],
        assignment: &Assignment,
    ) -> (Vec<Entry>, Vec<(Beyond, Entry)>) {
        let mut branches = Branches::default();
        for Entry { beyond, reached, .. } in examples.iter().chain(&entries) {
            match beyond {
                None => branches.usual.extend(reached.keys()),
                Some(Beyond::NegativeNumbers | Beyond::NegativeCount) => {
                    branches.for_negatives.extend(reached.keys());
                }
                Some(_) => {}
            }
        }
        // A comparison that is reached says nothing of what is provided for.
        let mutated = (0..sites.len()).filter(|&at| sites[at].mutant.is_some());
        branches.usual.extend(mutated);
        let (mut fair, mut unfair) = (Vec::new(), Vec::new());
        for mut entry in entries {
            let kind = match (self.oddity(&entry.run), entry.beyond) {
                (Some(Oddity::Useless), _) => continue,
                _ if entry.is_teachers => None,
                (None, Some(kind))
                    if self.is_provided_for(&entry, kind, &branches) =>
                {
                    None
                }
                (_, Some(kind)) | (Some(Oddity::Offered(kind)), None) => {
                    Some(kind)
                }
                (None, None) => None,
            };
            match kind {
                Some(kind) if assignment.reference().accept.contains(&kind) => {
                    (entry.kind, entry.is_teachers) =
                        (kind.name(), entry.beyond.is_some());
                    fair.push(entry);
                }
                Some(kind) => unfair.push((kind, entry)),
                None => fair.push(entry),
            }
        }
        (fair, unfair)
    }

    fn is_provided_for(
        &self,
        entry: &Entry,
        kind: Beyond,
        branches: &Branches,
    ) -> bool {
        use Beyond::*;
        let reached = entry.reached.keys();
        let mut own = reached.filter(|site| !branches.usual.contains(site));
        let complaints = complaints(&entry.run);
        let is_refused = !complaints.is_empty() || entry.run.status() != 0;
        let is_refused_as_shown =
            !complaints.is_empty() && complaints.is_subset(&self.complaints);
        match kind {
            // Only an example could show how far a program must go with these.
            TextForNumber | LetterCase | NegativeCount | MissingFile
            | EmptyInput => false,
            SmallerNumbers | Zero | NegativeNumbers | LargerNumbers
            | MissingArgument
                if is_refused_as_shown =>
            {
                true
            }
            // `if (b == 0)` is a case of the task, and `if (n <= 0)` only care.
            Zero | NoItems if is_refused => {
                own.any(|it| !branches.for_negatives.contains(it))
            }
            _ => !is_refused && own.next().is_some(),
        }
    }
}

/// The sites that some inputs reach.
#[derive(Default)]
struct Branches {
    usual: BTreeSet<usize>,
    for_negatives: BTreeSet<usize>,
}
