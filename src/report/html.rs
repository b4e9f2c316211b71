//! The report as one page, with tests to step through.

use minijinja::{Value, context};
use serde::Serialize;

use super::given;
use super::pages::{self, value};
use super::{ExerciseReport, Report, Words, criteria};
use crate::check::Finding;
use crate::dialogue::model::{Diagram, MarkedCell};
use crate::dialogue::transcript::Feed;
use crate::support::text::{common_prefix, escape_line};

/// A line being typed, with what the player sees while typing it.
#[derive(Serialize)]
struct Step<'a> {
    printed: &'a str,
    typed: Option<String>,
    board: Vec<Vec<Square>>,
}

#[derive(Serialize)]
struct Square {
    content: char,
    is_marked: bool,
}

pub fn render(report: &Report) -> String {
    let (each, rest) = match report.is_of_a_sheet() {
        true => (report.of_each_exercise(), Some(report.of_the_rest())),
        false => (Vec::new(), None),
    };
    let has_case = report.findings().any(|(_, it)| it.case.is_some());
    let values = context! {
        assignment => escape_line(&report.assignment),
        student => value(&report.student),
        verdict => value(report.verdict()),
        error => value(&report.error),
        score => value(report.grade.as_ref().map(|it| it.score)),
        cases => report.cases().count(),
        is_for_a_kit => report.command.is_for_a_kit && has_case,
        exercises => Vec::from_iter(each.iter().map(details)),
        whole => details(rest.as_ref().unwrap_or(report)),
    };
    pages::render("feedback.html", values, &report.words)
}

/// Of one exercise, or of what is left of a sheet without its exercises.
fn details(report: &Report) -> Value {
    let (words, grade) = (&report.words, report.grade.as_ref());
    let tests = report
        .findings()
        .map(|(exercise, it)| shown(it, report.repeat(exercise, it), words));
    let told = |mark| criteria::told(mark, words);
    let marks = grade.iter().flat_map(|grade| &grade.marks);
    let to_mend = grade.into_iter().flat_map(criteria::to_mend);
    context! {
        name => &report.assignment,
        state => value(report.exercises.first().map(ExerciseReport::state)),
        has_news => report.has_news(),
        score => value(grade.map(|it| it.score)),
        marks => Vec::from_iter(marks.map(told)),
        to_mend => Vec::from_iter(to_mend.map(told)),
        comments => value(grade.map(|it| criteria::line_comments(it, words))),
        tests => Vec::from_iter(tests),
        notes => value(words.all(&report.all_notes())),
    }
}

pub fn shown(
    finding: &Finding,
    repeat: Option<String>,
    words: &Words,
) -> Value {
    let Finding { expected, actual, .. } = finding;
    context! {
        summary => words.of(&finding.summary),
        location => value(&finding.location),
        is_hidden => finding.is_hidden,
        has_example => finding.has_example(),
        given => value(given::sections(finding, words)),
        steps => value(steps(finding)),
        difference => difference(expected, actual),
        stderr => &finding.stderr,
        log => if actual.is_empty() { expected } else { actual },
        repeat,
    }
}

fn steps(finding: &Finding) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    let turns = finding.input.iter().zip(&finding.turns);
    for (typed, turn) in
        turns.filter(|_| finding.setup.feed == Feed::LineByLine)
    {
        let board = squares(turn.board.as_ref());
        steps.push(Step {
            printed: &turn.printed,
            typed: Some(escape_line(typed)),
            board,
        });
    }
    let last = finding
        .board
        .as_ref()
        .or(finding.turns.last().and_then(|it| it.board.as_ref()));
    steps.push(Step { printed: "", typed: None, board: squares(last) });
    steps
}

/// Two texts, as what they start with, how each goes on, and the lines that
/// they end with.
fn difference(expected: &str, actual: &str) -> Value {
    let (agreed, expected) = expected.split_at(common_prefix(expected, actual));
    let actual = &actual[agreed.len()..];
    let again = common_last_lines(expected, actual);
    let visible = |text: &str| {
        let text = &text[..text.len() - again];
        match text.split_once('\n') {
            Some((line, more)) => {
                format!("{}⏎\n{more}", line.replace(' ', "·"))
            }
            None => text.replace(' ', "·"),
        }
    };
    context! {
        agreed,
        expected => visible(expected),
        actual => visible(actual),
        agreed_again => &expected[expected.len() - again..],
    }
}

/// The length of the whole lines that both texts end with, after their first.
fn common_last_lines(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(|text| {
        let later = text.split_once('\n').map_or("", |(_, later)| later);
        later.split_inclusive('\n').rev()
    });
    let same = one.zip(other).take_while(|(one, other)| one == other);
    same.map(|(line, _)| line.len()).sum()
}

fn squares(diagram: Option<&Diagram>) -> Vec<Vec<Square>> {
    let Some(Diagram { rows, marked }) = diagram else { return Vec::new() };
    let row = |(row, cells): (usize, &String)| {
        let square = |(column, content)| Square {
            content,
            is_marked: marked.contains(&MarkedCell { row, column }),
        };
        (1..).zip(cells.chars()).map(square).collect()
    };
    (1..).zip(rows).map(row).collect()
}
