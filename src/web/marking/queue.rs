//! What awaits a person, by student or by criterion.

use minijinja::context;
use serde::Serialize;

use super::disagreements::listed;
use super::names::Who;
use super::{Asked, Page, Site};
use crate::assignment::Points;
use crate::class::State;
use crate::report::pages::value;

#[derive(Serialize)]
pub struct Progress {
    done: usize,
    all: usize,
}

#[derive(Serialize)]
struct Line<'a> {
    who: Who,
    state: State,
    points: Option<Points>,
    is_waiting: bool,
    awaited: Vec<&'a str>,
}

#[derive(Serialize)]
struct Queue<'a> {
    id: &'a str,
    title: String,
    progress: Progress,
}

/// The numbers of the submissions around one in a queue.
#[derive(Serialize)]
pub struct Neighbours {
    previous: Option<usize>,
    next: Option<usize>,
    /// It may be an earlier one.
    next_waiting: Option<usize>,
}

impl Site {
    pub(super) fn queue(&self, asked: &Asked) -> Page {
        let (rows, criterion) = (&self.marking.rows, asked.criterion());
        let line = |at: usize| {
            let awaited = rows[at].asked.iter().filter(|it| it.is_awaited);
            Line {
                who: self.who(at),
                state: rows[at].state,
                points: rows[at].points,
                is_waiting: rows[at].is_waiting(criterion),
                awaited: awaited.map(|it| &it.criterion[..]).collect(),
            }
        };
        let (queued, others): (Vec<usize>, _) =
            (0..rows.len()).partition(|&at| rows[at].is_queued(criterion));
        let criteria = self.marking.rubric().markable();
        let queues = criteria.iter().map(|it| Queue {
            id: &it.id,
            title: self.words.title(&it.id, &it.title),
            progress: self.progress(Some(&it.id)),
        });
        let queues = queues.filter(|queue| queue.progress.all > 0);
        let first = rows.iter().position(|row| row.is_waiting(criterion));
        let values = context! {
            criterion,
            first => first.map(|at| at + 1),
            queues => value(Vec::from_iter(queues)),
            queued => value(Vec::from_iter(queued.into_iter().map(line))),
            others => value(Vec::from_iter(others.into_iter().map(line))),
            notices => self.notices(&self.marking.notices()),
            disagreements => value(listed(&self.marking, &self.mask)),
        };
        Ok(Some(self.render("queue.html", values)))
    }

    pub(super) fn progress(&self, criterion: Option<&str>) -> Progress {
        let queued =
            self.marking.rows.iter().filter(|it| it.is_queued(criterion));
        let done = queued.clone().filter(|row| !row.is_waiting(criterion));
        Progress { done: done.count(), all: queued.count() }
    }

    /// From a submission that is in no queue, they are simply the next ones.
    pub(super) fn neighbours(
        &self,
        at: usize,
        criterion: Option<&str>,
    ) -> Neighbours {
        let rows = &self.marking.rows;
        let is_in_turn = |other: &usize| {
            rows[*other].is_queued(criterion) || !rows[at].is_queued(criterion)
        };
        let (before, after) = (0..at, at + 1..rows.len());
        let mut others = after.clone().chain(before.clone());
        let number = |index: Option<usize>| index.map(|index| index + 1);
        Neighbours {
            previous: number(before.rev().find(is_in_turn)),
            next: number(after.into_iter().find(is_in_turn)),
            next_waiting: number(
                others.find(|&it| rows[it].is_waiting(criterion)),
            ),
        }
    }
}
