//! The class at a glance.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use minijinja::context;
use serde::Serialize;

use super::html::{Game, game};
use super::pages::{self, value};
use super::similarity::{MOST_SHOWN, heading};
use crate::assignment::Points;
use crate::class::{Overview, Standing, State};
use crate::dialogue::model::Cause;
use crate::grade::Status;
use crate::similarity::Comparison;
use crate::support::text::{count, printable};

/// One for each tenth of the points, and one for full marks.
const BARS: usize = 11;

#[derive(Serialize)]
struct Row<'a> {
    id: String,
    name: String,
    link: String,
    points: Option<Points>,
    status: State,
    lost: String,
    note: String,
    causes: Vec<&'a Cause>,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    students: usize,
    /// From 0 to 1.
    height: f64,
}

#[derive(Serialize)]
struct Failure<'a> {
    cause: &'a Cause,
    game: Game<'a>,
    /// By row.
    students: Vec<usize>,
}

#[derive(Default, Serialize)]
struct Criterion<'a> {
    id: &'a str,
    title: &'a str,
    failed: usize,
    awaited: usize,
}

pub fn class_page(
    assignment: &str,
    shard: Option<String>,
    overview: &Overview,
    comparison: &Comparison,
) -> String {
    let standings = &overview.standings;
    let mut points: Vec<Points> =
        standings.iter().filter_map(|it| it.points).collect();
    points.sort();
    let max = standings.first().map(|it| it.max).unwrap_or_default();
    let middle = |at: usize| points.get(at / 2).map(|it| it.as_f64());
    let median = middle(points.len().saturating_sub(1))
        .zip(middle(points.len()))
        .and_then(|(low, high)| Points::try_from((low + high) / 2.0).ok());
    let close = comparison.close_pairs();
    let notices = overview.notices.iter().map(|it| printable(it));
    let rows = standings.iter().map(|it| row(it, overview));
    let pairs = close.iter().take(MOST_SHOWN).map(|it| heading(it, comparison));
    pages::render(
        "class.html",
        context! {
            assignment => printable(assignment),
            shard => shard,
            statuses => value(Vec::from_iter(overview.statuses())),
            median => value(median),
            max => value(max),
            notices => value(Vec::from_iter(notices)),
            bars => value(bars(&points, max)),
            failures => value(failures(overview)),
            criteria => value(criteria(standings)),
            rows => value(Vec::from_iter(rows)),
            close => count(close.len(), "pair"),
            pairs => value(Vec::from_iter(pairs)),
        },
    )
}

fn row<'a>(standing: &Standing, overview: &'a Overview) -> Row<'a> {
    let lost = standing.marks.iter().filter(|mark| {
        mark.deduction > Points::ZERO && standing.state != State::Unusable
    });
    let own = overview
        .failures
        .iter()
        .filter(|it| it.1.records.contains(&standing.record));
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    Row {
        id: printable(&standing.student.id),
        name: printable(&standing.student.name),
        link: format!(
            "students/{}.html",
            standing.file_stem.bytes().map(encode).collect::<String>()
        ),
        points: standing.points,
        status: standing.state,
        lost: lost
            .map(|it| format!("{}\u{a0}−{}", it.id, it.deduction))
            .collect::<Vec<_>>()
            .join(", "),
        note: printable(&standing.note),
        causes: own.map(|it| it.0).collect(),
    }
}

fn bars(points: &[Points], max: Points) -> Vec<Bar> {
    let mut students = [0; BARS];
    for &it in points {
        students[(0..BARS)
            .rfind(|&tenths| it.times(BARS - 1) >= max.times(tenths))
            .unwrap_or(0)] += 1;
    }
    let tallest = students.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(tenths, students): (usize, usize)| {
        let from = Points::try_from(max.as_f64() * tenths as f64 / 10.0)
            .unwrap_or_default();
        Bar {
            label: format!(
                "{from}{}",
                if tenths + 1 < BARS { "+" } else { "" }
            ),
            students,
            height: students as f64 / tallest as f64,
        }
    };
    students.into_iter().enumerate().map(bar).collect()
}

/// The commonest first.
fn failures(overview: &Overview) -> Vec<Failure<'_>> {
    let rows = || overview.standings.iter().enumerate();
    let mut all = Vec::new();
    for (cause, it) in &overview.failures {
        let students = rows()
            .filter(|(_, row)| it.records.contains(&row.record))
            .map(|it| it.0)
            .collect();
        all.push(Failure { cause, game: game(&it.example, None), students });
    }
    all.sort_by_key(|it| Reverse(it.students.len()));
    all
}

fn criteria(standings: &[Standing]) -> Vec<Criterion<'_>> {
    let mut all: BTreeMap<&str, Criterion> = BTreeMap::new();
    let usable = standings.iter().filter(|it| it.state != State::Unusable);
    for mark in usable
        .flat_map(|it| &it.marks)
        .filter(|it| it.is_awaited || it.status == Status::Fail)
    {
        let it = all.entry(&mark.id).or_insert_with(|| Criterion {
            id: &mark.id,
            title: &mark.title,
            ..Criterion::default()
        });
        it.failed += usize::from(mark.status == Status::Fail);
        it.awaited += usize::from(mark.is_awaited);
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_key(|it| Reverse((it.failed, it.awaited)));
    all
}
