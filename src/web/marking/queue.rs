//! What awaits a person, by student, by exercise or by criterion.

use minijinja::{Value, context};

use super::{Asked, Page, Site, shown_focus};
use crate::assignment::{Criterion, Exercise};
use crate::class::marking::Focus;
use crate::report::pages::value;

impl Site {
    pub(super) fn queue(&self, asked: &Asked) -> Page {
        let (rows, focus) =
            (&self.marking.rows, asked.focus(&self.marking.sheet));
        let line = |at: usize| {
            let awaited = rows[at].asked.iter().filter(|own| own.is_awaited);
            let awaited = awaited.map(|asked| asked.criterion.clone());
            context! {
                who => value(self.who(at)),
                state => value(rows[at].state),
                points => value(rows[at].points),
                is_waiting => rows[at].is_waiting(focus),
                awaited => Vec::from_iter(awaited),
            }
        };
        let (queued, others): (Vec<usize>, _) =
            (0..rows.len()).partition(|&at| rows[at].is_queued(focus));
        let criteria = self.marking.rubric().markable();
        let has_queue = |Criterion { id, .. }: &&Criterion| {
            rows.iter().any(|row| row.is_queued(Focus::Criterion(id)))
        };
        let queue = |Criterion { id, title, .. }: &Criterion| {
            let title = self.words.title(id, title);
            let progress = self.progress(Focus::Criterion(id));
            context! { id, title, progress }
        };
        let queues = criteria.iter().filter(has_queue).map(queue);
        let first = rows.iter().position(|row| row.is_waiting(focus));
        // One can go through an exercise in which nothing waits.
        let is_exercise = matches!(focus, Focus::Exercise(_));
        let start = queued.first().filter(|_| is_exercise);
        let exercises = self
            .marking
            .sheet
            .exercises
            .iter()
            .filter(|it| !it.name.is_alone());
        let exercise = |Exercise { name, .. }: &Exercise| {
            let progress = self.progress(Focus::Exercise(name));
            context! { name => value(name), progress }
        };
        let values = context! {
            focus => shown_focus(focus),
            start => start.map(|at| at + 1),
            exercises => Vec::from_iter(exercises.map(exercise)),
            first => first.map(|at| at + 1),
            queues => Vec::from_iter(queues),
            queued => Vec::from_iter(queued.into_iter().map(line)),
            others => Vec::from_iter(others.into_iter().map(line)),
            notices => self.notices(&self.marking.notices()),
            disagreements => value(self.disagreements()),
        };
        Ok(Some(self.render("queue.html", values)))
    }

    pub(super) fn progress(&self, focus: Focus) -> Value {
        let queued =
            self.marking.rows.iter().filter(|row| row.is_queued(focus));
        let done = queued.clone().filter(|row| !row.is_waiting(focus));
        context! { done => done.count(), all => queued.count() }
    }

    /// The numbers of the submissions around one in a queue. From one that is
    /// in no queue, they are simply the next ones.
    pub(super) fn neighbours(&self, at: usize, focus: Focus) -> Value {
        let rows = &self.marking.rows;
        let is_in_turn = |other: &usize| {
            rows[*other].is_queued(focus) || !rows[at].is_queued(focus)
        };
        let (before, after) = (0..at, at + 1..rows.len());
        let mut others = after.clone().chain(before.clone());
        // It may be an earlier one.
        let waiting = others.find(|&other| rows[other].is_waiting(focus));
        let number = |index: Option<usize>| index.map(|index| index + 1);
        context! {
            previous => number(before.rev().find(is_in_turn)),
            next => number(after.into_iter().find(is_in_turn)),
            next_waiting => number(waiting),
        }
    }
}
