//! The report as one page, with games to step through.

use minijinja::context;
use serde::Serialize;

use super::pages::{self, value};
use super::{Report, grade, words};
use crate::check::Finding;
use crate::dialogue::model::{Diagram, Mark};
use crate::support::text::escape_line;

#[derive(Serialize)]
pub struct Game<'a> {
    finding: &'a Finding,
    summary: String,
    steps: Vec<Step<'a>>,
    /// What both texts start with, and how each goes on.
    agreed: &'a str,
    expected: String,
    actual: String,
    repeat: Option<String>,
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
    let grade = report.grade.as_ref();
    let games =
        report.judgement.findings.iter().map(|it| game(it, report.repeat(it)));
    let values = context! {
        assignment => escape_line(&report.assignment),
        student => value(&report.student),
        verdict => value(report.verdict()),
        error => value(&report.error),
        score => value(grade.map(|it| it.score)),
        marks => value(grade.map(|grade| words::marks(&grade.marks))),
        to_mend => value(grade.map(grade::to_mend).map(words::marks)),
        games => value(games.collect::<Vec<_>>()),
        played => report.judgement.cases.len(),
        notes => value(words::all(&report.judgement.notes)),
    };
    pages::render("feedback.html", values)
}

pub fn game(finding: &Finding, repeat: Option<String>) -> Game<'_> {
    let mut steps = Vec::new();
    for (typed, turn) in finding.input.iter().zip(&finding.turns) {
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
    let at =
        crate::support::text::common_prefix(&finding.expected, &finding.actual);
    let rest = |text: &str| {
        let (line, more) = text[at..]
            .split_once('\n')
            .map_or((&text[at..], None), |it| (it.0, Some(it.1)));
        line.replace(' ', "·")
            + &more.map_or(String::new(), |it| format!("⏎\n{it}"))
    };
    let (expected, actual) = (rest(&finding.expected), rest(&finding.actual));
    Game {
        finding,
        summary: finding.summary.to_string(),
        steps,
        agreed: &finding.expected[..at],
        expected,
        actual,
        repeat,
    }
}

fn squares(diagram: Option<&Diagram>) -> Vec<Vec<Square>> {
    let Some(Diagram { rows, marked }) = diagram else { return Vec::new() };
    let row = |(row, cells): (usize, &String)| {
        let square = |(column, content)| Square {
            content,
            is_marked: marked.contains(&Mark { row, column }),
        };
        (1..).zip(cells.chars()).map(square).collect()
    };
    (1..).zip(rows).map(row).collect()
}
