//! The class at a glance.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use minijinja::context;
use serde::Serialize;

use super::Words;
use super::html::{Game, game};
use super::pages::{self, value};
use super::similarity::{found, shown_group};
use crate::assignment::Points;
use crate::class::standing::Brief;
use crate::class::{Overview, Standing, State};
use crate::dialogue::model::Cause;
use crate::similarity::Comparison;
use crate::support::text::printable;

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
    failed: Vec<&'a str>,
    awaited: Vec<&'a str>,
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
    let notices = overview.notices.iter().map(|it| printable(it));
    let rows = standings.iter().map(|it| row(it, overview));
    let groups = comparison.groups.iter().map(|it| shown_group(it, comparison));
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
            found => found(comparison),
            groups => value(Vec::from_iter(groups)),
        },
        Words::english(),
    )
}

fn row<'a>(standing: &'a Standing, overview: &'a Overview) -> Row<'a> {
    let is_usable = standing.state != State::Unusable;
    let marks = standing.marks.iter().filter(|_| is_usable);
    let failed = marks.clone().filter(|mark| mark.has_failed());
    let awaited = marks.filter(|mark| mark.is_awaited);
    let cost = |mark: &Brief| match mark.deduction {
        Points::ZERO => format!("{}\u{a0}(no\u{a0}cost)", mark.id),
        points => format!("{}\u{a0}−{points}", mark.id),
    };
    let own = overview
        .failures
        .iter()
        .filter(|it| it.1.records.contains(&standing.record));
    Row {
        id: printable(&standing.student.id),
        name: printable(&standing.student.name),
        link: format!("students/{}.html", pages::in_url(&standing.file_stem)),
        points: standing.points,
        status: standing.state,
        lost: failed.clone().map(cost).collect::<Vec<_>>().join(", "),
        failed: failed.map(|mark| &mark.id[..]).collect(),
        awaited: awaited.map(|mark| &mark.id[..]).collect(),
        note: printable(&standing.note),
        causes: own.map(|it| &it.0.cause).collect(),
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
    for (behaviour, it) in &overview.failures {
        let cause = &behaviour.cause;
        let students = rows()
            .filter(|(_, row)| it.records.contains(&row.record))
            .map(|it| it.0)
            .collect();
        all.push(Failure {
            cause,
            game: game(&it.example, None, Words::english()),
            students,
        });
    }
    all.sort_by_key(|it| Reverse(it.students.len()));
    all
}

fn criteria(standings: &[Standing]) -> Vec<Criterion<'_>> {
    let mut all: BTreeMap<&str, Criterion> = BTreeMap::new();
    let usable = standings.iter().filter(|it| it.state != State::Unusable);
    for mark in usable
        .flat_map(|it| &it.marks)
        .filter(|it| it.is_awaited || it.has_failed())
    {
        let it = all.entry(&mark.id).or_insert_with(|| Criterion {
            id: &mark.id,
            title: &mark.title,
            ..Criterion::default()
        });
        it.failed += usize::from(mark.has_failed());
        it.awaited += usize::from(mark.is_awaited);
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_key(|it| Reverse((it.failed, it.awaited)));
    all
}
