//! The report as one page, with tests to step through.

use minijinja::context;
use serde::Serialize;

use super::given::{self, Section};
use super::pages::{self, value};
use super::{Report, Words, criteria};
use crate::check::Finding;
use crate::dialogue::model::{Diagram, MarkedCell};
use crate::dialogue::transcript::Feed;
use crate::support::text::{common_prefix, escape_line};

#[derive(Serialize)]
pub struct ShownTest<'a> {
    finding: &'a Finding,
    summary: String,
    given: Vec<Section>,
    steps: Vec<Step<'a>>,
    has_example: bool,
    #[serde(flatten)]
    difference: Difference<'a>,
    repeat: Option<String>,
}

/// Two texts, as what they start with, how each goes on, and the lines that
/// they end with.
#[derive(Serialize)]
struct Difference<'a> {
    agreed: &'a str,
    expected: String,
    actual: String,
    agreed_again: &'a str,
}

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
    let Report { words, judgement, .. } = report;
    let grade = report.grade.as_ref();
    let tests =
        judgement.findings.iter().map(|it| shown(it, report.repeat(it), words));
    let told = |mark| criteria::told(mark, words);
    let marks = grade.iter().flat_map(|grade| &grade.marks);
    let to_mend = grade.into_iter().flat_map(criteria::to_mend);
    let values = context! {
        assignment => escape_line(&report.assignment),
        student => value(&report.student),
        verdict => value(report.verdict()),
        error => value(&report.error),
        score => value(grade.map(|it| it.score)),
        marks => value(Vec::from_iter(marks.map(told))),
        to_mend => value(Vec::from_iter(to_mend.map(told))),
        comments => value(grade.map(|it| criteria::line_comments(it, words))),
        tests => value(Vec::from_iter(tests)),
        cases => judgement.cases.len(),
        notes => value(words.all(&judgement.notes)),
    };
    pages::render("feedback.html", values, words)
}

pub fn shown<'a>(
    finding: &'a Finding,
    repeat: Option<String>,
    words: &Words,
) -> ShownTest<'a> {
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
    ShownTest {
        finding,
        summary: words.of(&finding.summary),
        given: given::sections(finding, words),
        steps,
        has_example: finding.has_example(),
        difference: difference(&finding.expected, &finding.actual),
        repeat,
    }
}

fn difference<'a>(expected: &'a str, actual: &str) -> Difference<'a> {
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
    Difference {
        agreed,
        expected: visible(expected),
        actual: visible(actual),
        agreed_again: &expected[expected.len() - again..],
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
