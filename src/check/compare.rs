//! Says how a text differs from the one that is due, line by line.

use super::excerpt::{at_difference, end_of};
use super::messages::Summary;
use super::spelling::says_the_same;
use super::symptom::Symptom;
use crate::dialogue::model::{Cause, Diagnosis, Model};
use crate::dialogue::transcript::{Transcript, prompt_of};
use crate::process::Output;
use crate::support::text::{RECOGNISABLE, common_prefix, escape, likeness};

/// Past this many lines, a difference is not looked into further.
const MOST_LINES: usize = 200;

/// One answer. All three texts are escaped.
pub struct Comparison<'a> {
    pub model: Option<&'a dyn Model>,
    due: String,
    given: String,
    stderr: String,
    /// Whether the program went on to read.
    pub is_waiting: bool,
}

impl Comparison<'_> {
    /// With no rules to go by, for a program that has ended.
    pub fn of(due: &[u8], output: &Output) -> Self {
        let [due, given, stderr] =
            [due, &output.stdout, &output.stderr].map(escape);
        Comparison { model: None, due, given, stderr, is_waiting: false }
    }

    /// At least one fault if the texts differ, and one for each cause.
    pub fn faults(&self) -> Vec<Diagnosis> {
        if squeezed(&self.due) == squeezed(&self.given) {
            return vec![blank_space(&self.due, &self.given, true)];
        }
        let (missing, mut extra) = self.unmatched_lines();
        let is_cut_short = self.due.starts_with(&self.given);
        let mut faults = Vec::new();
        for line in missing {
            faults.push(match self.counterpart(line, &mut extra) {
                _ if self.stderr.contains(line.trim()) => on_stderr(line),
                Some(given) => self.altered(line, given),
                None if is_cut_short && self.is_waiting => {
                    faults.push(waits(line));
                    break;
                }
                None => self.left_out(line),
            });
        }
        faults.extend(extra.first().map(|line| extra_text(line)));
        if faults.is_empty() {
            let summary = Summary::WrongOrder;
            faults.push(Diagnosis::new(Symptom::WrongOrder, summary));
        }
        faults.dedup_by(|one, other| one.cause == other.cause);
        faults
    }

    /// With nothing to say what an answer means, any difference but one of
    /// spelling or layout may be one of substance, and ends the test.
    pub fn faults_without_rules(
        &self,
        test: &Transcript,
        turn: usize,
    ) -> Vec<Diagnosis> {
        let asked = &test.printed()[turn.saturating_sub(1)];
        let input = &test.typed()[..turn];
        self.faults_of_substance(|due, given| {
            wrong_answer(asked, input, due, given)
        })
    }

    /// The chief fault in all that a run with no dialogue has printed.
    pub fn fault_of_output(&self) -> Option<Diagnosis> {
        let faults = self.faults_of_substance(|due, given| {
            let summary = Summary::WrongOutput { given, due };
            Diagnosis::new(Symptom::WrongAnswer, summary)
        });
        faults.into_iter().next()
    }

    /// `wrong` words a line that is due, and the one that came in its place.
    fn faults_of_substance(
        &self,
        wrong: impl Fn(&str, &str) -> Diagnosis,
    ) -> Vec<Diagnosis> {
        let (missing, extra) = self.unmatched_lines();
        let due = missing.iter().find(|due| {
            !self.stderr.contains(due.trim())
                && !extra.iter().any(|given| says_the_same(due, given))
        });
        let given = (extra.iter())
            .find(|given| !missing.iter().any(|due| says_the_same(due, given)));
        if let (Some(due), Some(given)) = (due, given)
            && squeezed(&self.due) != squeezed(&self.given)
        {
            let (given, due) = at_difference(given, due);
            return vec![wrong(&due, &given)];
        }
        let mut faults = self.faults();
        let of_substance =
            [Symptom::Missing(None), Symptom::ExtraText, Symptom::WrongOrder]
                .map(Cause::from);
        match faults.iter().position(|it| of_substance.contains(&it.cause)) {
            Some(at) if faults.iter().all(|it| it.in_step) => {
                vec![Diagnosis { in_step: false, ..faults.swap_remove(at) }]
            }
            _ => faults,
        }
    }

    /// The lines with text that only the one, and only the other, has.
    fn unmatched_lines(&self) -> (Vec<&str>, Vec<&str>) {
        let has_text = |line: &&str| !squeezed(line).is_empty();
        // A long text is compared from where it starts to differ.
        let same = common_prefix(&self.due, &self.given);
        let start = self.due[..same].rfind('\n').map_or(0, |at| at + 1);
        let lines = |text| str::lines(text).filter(has_text).take(MOST_LINES);
        let mut extra: Vec<&str> = lines(&self.given[start..]).collect();
        let mut missing = Vec::new();
        for line in lines(&self.due[start..]) {
            match extra.iter().position(|&it| it == line) {
                Some(at) => drop(extra.remove(at)),
                None => missing.push(line),
            }
        }
        (missing, extra)
    }

    /// Takes the extra line that most likely stands for a missing one.
    fn counterpart<'a>(
        &self,
        line: &str,
        extra: &mut Vec<&'a str>,
    ) -> Option<&'a str> {
        let score = |given: &str| match given.contains(line.trim()) {
            true => 1.0,
            false => likeness(line, given),
        };
        // A line that reads like another line that is due belongs to that.
        let is_free = |given: &str| {
            given.contains(line.trim())
                || self.due.lines().take(MOST_LINES).all(|other| {
                    likeness(other, given)
                        < score(given).max(RECOGNISABLE) + 0.01
                })
        };
        let (at, _) = (extra.iter().enumerate().rev())
            .filter(|(_, given)| is_free(given))
            .max_by(|(_, one), (_, other)| {
                score(one).total_cmp(&score(other))
            })?;
        Some(extra.remove(at))
    }

    fn altered(&self, due: &str, given: &str) -> Diagnosis {
        if squeezed(due) == squeezed(given) {
            // Other lines of this answer are wrong in other ways.
            return blank_space(due, given, false);
        }

        let added = given.replacen(due.trim(), "", 1);
        // A stray full stop is a misspelling; stray words are extra text.
        if given.contains(due.trim()) && added.contains(char::is_alphanumeric) {
            return extra_text(added.trim());
        }
        let (is_board, name) = (self.is_board(due), self.name(due));
        let (given, due) = &at_difference(given, due);
        let (symptom, summary) = match is_board {
            true => (Symptom::BoardLayout, Summary::WrongLayout { given, due }),
            false => {
                (Symptom::Misspelt(name), Summary::Misspelt { given, due })
            }
        };
        Diagnosis::new(symptom, summary).in_step()
    }

    fn left_out(&self, line: &str) -> Diagnosis {
        let is_board = |line: &&str| self.is_board(line);
        let (symptom, what) = if !self.is_board(line) {
            (Symptom::Missing(self.name(line)), Summary::MissingLine { line })
        } else if self.given.lines().filter(is_board).count() > 1 {
            (Symptom::BoardLayout, Summary::MissingLineOfBoard { line })
        } else {
            (Symptom::Missing(Some("board")), Summary::MissingBoard)
        };
        Diagnosis::new(symptom, what).in_step()
    }

    fn name(&self, line: &str) -> Option<&'static str> {
        self.model?.line_name(line)
    }

    /// The rules have a name for every other line.
    fn is_board(&self, line: &str) -> bool {
        self.model.is_some() && self.name(line).is_none()
    }
}

/// The text less its blank space, escaped tabs and returns included.
fn squeezed(text: &str) -> String {
    let text =
        text.replace("\\t", "").replace("\\r", "").replace("\\u{a0}", "");
    text.split_whitespace().collect()
}

fn blank_space(due: &str, given: &str, is_all: bool) -> Diagnosis {
    let at = common_prefix(due, given);
    let spaces = |text: &str| text[at..].starts_with(' ');
    let what = match (due[at..].chars().next(), given[at..].chars().next()) {
        (_, Some('\\')) => Summary::ExtraBlank,
        _ if spaces(due) => Summary::MissingSpace,
        _ if spaces(given) => Summary::ExtraSpace,
        (Some('\n'), _) => Summary::MissingBreak,
        _ => Summary::ExtraBreak,
    };
    let before = due[..at].lines().rfind(|line| !line.trim().is_empty());
    let before = before.map(end_of);
    let place = (before.as_deref())
        .map_or(Summary::AtStart, |line| Summary::After { line });
    let summary =
        Summary::BlankSpace { is_all, what: what.into(), place: place.into() };
    Diagnosis::new(Symptom::BlankSpace, summary).in_step()
}

fn on_stderr(line: &str) -> Diagnosis {
    let summary = Summary::OnStandardError { line };
    Diagnosis::new(Symptom::OnStandardError, summary).in_step()
}

fn waits(line: &str) -> Diagnosis {
    let summary = Summary::WaitsForInput { line };
    Diagnosis::new(Symptom::WaitsForInput, summary)
}

fn extra_text(line: &str) -> Diagnosis {
    let summary = Summary::ExtraText { line };
    Diagnosis::new(Symptom::ExtraText, summary).in_step()
}

/// Its cause is named after the prompt, so that a class's can be grouped.
fn wrong_answer(
    asked: &str,
    input: &[String],
    due: &str,
    given: &str,
) -> Diagnosis {
    const WORDS: usize = 4;
    let prompt = match prompt_of(asked) {
        _ if input.is_empty() => "start",
        // It is only the last answer, of a program that has no prompts.
        line if asked.ends_with('\n') && !line.ends_with([':', '?', '>']) => "",
        line => line,
    };
    // A player's name would make one prompt into several.
    let is_typed = |word: &str| {
        input.iter().any(|line| {
            line.trim() == word && word.starts_with(char::is_uppercase)
        })
    };
    let words = prompt
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|it| !it.is_empty() && !is_typed(it));
    let words: Vec<String> = words.take(WORDS).map(str::to_lowercase).collect();
    let cause = match words.is_empty() {
        true => Symptom::WrongAnswer.into(),
        false => Cause::named(format!("wrong-answer-at-{}", words.join("-"))),
    };
    Diagnosis::new(
        cause,
        match input.last() {
            Some(typed) => Summary::WrongAnswer { given, typed, due },
            None => Summary::WrongOpening { given, due },
        },
    )
}
