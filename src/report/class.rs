//! The class at a glance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use minijinja::{Value, context};
use serde::Serialize;

use super::Words;
use super::causes::shown_cause;
use super::histogram::{Bar, histogram};
use super::pages::{self, value};
use super::similarity::{found, shown_group};
use crate::assignment::{ExerciseName, Points, Rubric, Sheet};
use crate::class::causes::Shared;
use crate::class::publish::FinishedClass;
use crate::class::standing::Brief;
use crate::class::{Overview, Shard, Standing, State, naming};
use crate::dialogue::model::Cause;
use crate::grade::{ExerciseScore, Mistake};
use crate::solution::shares::Presence;

/// One for each tenth of the points, and one for full marks.
const BARS: usize = 11;

/// A criterion, over some of the students.
#[derive(Default, Serialize)]
struct Criterion<'a> {
    id: &'a str,
    title: &'a str,
    heading: &'a str,
    students: usize,
    lost: Points,
}

pub fn class_page(sheet: &Sheet, class: &FinishedClass) -> String {
    let FinishedClass { shard, overview, comparison, .. } = class;
    let standings = &overview.standings;
    let mut points: Vec<Points> =
        standings.iter().filter_map(|it| it.points).collect();
    points.sort();
    let max = standings.first().map(|it| it.max).unwrap_or_default();
    let middle = |at: usize| points.get(at / 2).map(|it| it.as_f64());
    let median = middle(points.len().saturating_sub(1))
        .zip(middle(points.len()))
        .and_then(|(low, high)| Points::try_from((low + high) / 2.0).ok());
    let changes = naming("Changed since the last run", &class.changes);
    let notices = overview.notices.iter().chain(&changes);
    let causes = overview
        .findings
        .iter()
        .map(|(record, it)| (*record, &it.cause))
        .into_group_map();
    let rows = standings
        .iter()
        .map(|it| row(it, causes.get(&it.record).map_or(&[], Vec::as_slice)));
    let groups = comparison.groups.iter().map(|it| shown_group(it, comparison));
    pages::render(
        "class.html",
        context! {
            assignment => &sheet.name,
            exercises => value(exercises(sheet, standings)),
            shard => (*shard != Shard::WHOLE).then(|| shard.to_string()),
            statuses => value(Vec::from_iter(overview.statuses())),
            median => value(median),
            max => value(max),
            notices => value(Vec::from_iter(notices)),
            bars => value(bars(&points, max)),
            failures => failures(&class.mistakes, overview),
            lost => value(criteria(standings, has_cost)),
            awaited => value(criteria(standings, |mark| mark.is_awaited)),
            rows => Vec::from_iter(rows),
            found => found(comparison),
            groups => Vec::from_iter(groups),
        },
        Words::english(),
    )
}

/// How the class did in one exercise of a sheet.
#[derive(Serialize)]
struct Exercise<'a> {
    name: &'a ExerciseName,
    max: Points,
    /// Of the maximum, over all who have a grade. `None` if nobody has.
    percent: Option<u32>,
    full: usize,
    missing: usize,
    is_worst: bool,
}

fn exercises<'a>(
    sheet: &'a Sheet,
    standings: &[Standing],
) -> Vec<Exercise<'a>> {
    let exercise = |rubric: &'a Rubric| {
        let scores =
            standings.iter().filter_map(|row| row.score_in(&rubric.exercise));
        let earned: Points = scores.clone().map(|own| own.score.points).sum();
        let possible = rubric.points.times(scores.clone().count());
        Exercise {
            name: &rubric.exercise,
            max: rubric.points,
            percent: (possible > Points::ZERO)
                .then(|| (100.0 * earned.as_f64() / possible.as_f64()) as u32),
            full: scores
                .clone()
                .filter(|own| own.score.points == rubric.points)
                .count(),
            missing: scores
                .filter(|own| own.presence == Presence::Missing)
                .count(),
            is_worst: false,
        }
    };
    let rubrics = sheet
        .rubric
        .iter()
        .filter(|_| sheet.alone().is_none())
        .flat_map(Rubric::exercises);
    let mut all = Vec::from_iter(rubrics.map(exercise));
    let least =
        all.iter().filter_map(|own| own.percent).min().filter(|&it| it < 100);
    all.iter_mut()
        .for_each(|own| own.is_worst = least.is_some() && own.percent == least);
    all
}

fn row(standing: &Standing, causes: &[&Cause]) -> Value {
    let is_usable = standing.state != State::Unusable;
    let marks = standing.marks.iter().filter(|_| is_usable);
    let failed = marks.clone().filter(|mark| mark.has_failed);
    let costly = marks.clone().filter(|mark| has_cost(mark));
    let awaited = marks.filter(|mark| mark.is_awaited);
    let cost = |mark: &Brief| match mark.deduction {
        Points::ZERO => format!("{}\u{a0}(no\u{a0}cost)", mark.id),
        points => format!("{}\u{a0}−{points}", mark.id),
    };
    let cell = |own: &ExerciseScore| {
        let presence = value(own.presence);
        context! { presence, ..value(own.score) }
    };
    let stem = pages::in_url(&standing.file_stem);
    context! {
        id => &standing.student.id,
        name => &standing.student.name,
        link => format!("students/{stem}.html"),
        points => value(standing.points),
        status => value(standing.state),
        lost => Vec::from_iter(failed.map(cost)).join(", "),
        costly => Vec::from_iter(costly.map(|mark| mark.id.clone())),
        awaited => Vec::from_iter(awaited.map(|mark| mark.id.clone())),
        note => &standing.note,
        causes => value(causes),
        exercises => Vec::from_iter(standing.exercises.iter().map(cell)),
    }
}

fn bars(points: &[Points], max: Points) -> Vec<Bar> {
    let reaches =
        |own: &Points, tenths| own.times(BARS - 1) >= max.times(tenths);
    let mut bars = histogram(points, BARS, reaches);
    for (tenths, bar) in bars.iter_mut().enumerate() {
        let from = Points::try_from(max.as_f64() * tenths as f64 / 10.0);
        let and_up = if tenths + 1 < BARS { "+" } else { "" };
        bar.label = format!("{}{and_up}", from.unwrap_or_default());
    }
    bars
}

/// The commonest first. Students are given by the numbers of their rows.
fn failures(mistakes: &[Shared], overview: &Overview) -> Vec<Value> {
    let rows_of = |members: &[usize]| {
        let records: BTreeSet<usize> =
            members.iter().map(|&at| overview.findings[at].0).collect();
        let rows = overview.standings.iter().enumerate();
        let own = rows.filter(|(_, row)| records.contains(&row.record));
        Vec::from_iter(own.map(|(at, _)| at))
    };
    let failure = |Shared { heading, members, example, .. }: &Shared| {
        let finding = |at: usize| &overview.findings[at].1;
        let shown = example.map(|at| Mistake::Finding(finding(at)));
        context! {
            cause => value(&finding(example.unwrap_or(members[0])).cause),
            shown => shown_cause(heading, shown, Words::english()),
            students => rows_of(members),
            example => rows_of(example.as_slice()).first().copied(),
        }
    };
    let mut all = Vec::from_iter(mistakes);
    all.sort_by_cached_key(|mistake| Reverse(rows_of(&mistake.members).len()));
    all.into_iter().map(failure).collect()
}

fn has_cost(mark: &Brief) -> bool {
    mark.deduction > Points::ZERO
}

/// Over the marks that count, with the most students first.
fn criteria(
    standings: &[Standing],
    counts: fn(&Brief) -> bool,
) -> Vec<Criterion<'_>> {
    let mut all: BTreeMap<&str, Criterion> = BTreeMap::new();
    let usable = standings.iter().filter(|row| row.state != State::Unusable);
    for mark in usable.flat_map(|row| &row.marks).filter(|mark| counts(mark)) {
        let criterion = all.entry(&mark.id).or_insert_with(|| Criterion {
            id: &mark.id,
            title: &mark.title,
            heading: &mark.heading,
            ..Criterion::default()
        });
        criterion.students += 1;
        criterion.lost = criterion.lost + mark.deduction;
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_key(|criterion| Reverse((criterion.students, criterion.lost)));
    all
}
