//! Which of a student's attempts counts, and whether it came in time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cohort::{Attempt, Party, Student};
use super::run::Run;
use crate::assignment::{AttemptPolicy, Points};
use crate::class::error::Result;
use crate::class::messages::Remark;
use crate::grade::{Assessment, Punctuality, Status, Times};
use crate::support::digest::digest;
use crate::support::message::Message;
use crate::support::moment::Moment;

/// The greatest is the best. A failed gate costs a sheet only one exercise, so
/// an attempt that fails one may still earn the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    pub points: Points,
    pub passes_gates: bool,
}

impl Run<'_> {
    /// Their places in the party, oldest first. Also returns a doubt, if it is
    /// not known which is the latest.
    pub(super) fn attempts_of(
        &self,
        student: &Student,
        party: &Party,
    ) -> (Vec<usize>, Option<Message>) {
        let attempts = &party.attempts;
        let is_own = |attempt: &&Attempt| attempt.by.contains(&student.id);
        let mut own = Vec::from_iter(attempts.iter().positions(is_own));
        if !own.iter().any(|&at| attempts[at].has_rivals) {
            return (own, None);
        }
        let time = |at: usize| self.times(attempts[at], None).ok()?.submitted;
        let are_dated = own.iter().all(|&at| time(at).is_some());
        let rank = |&at: &usize| {
            (time(at).filter(|_| are_dated), attempts[at].is_chosen)
        };
        own.sort_by_key(rank);
        let tied = own.iter().copied().max_set_by_key(rank);
        let is_in_doubt = tied.len() > 1
            && !tied.iter().map(|&at| self.sources(attempts[at])).all_equal();
        (own, is_in_doubt.then(|| Remark::UnknownOrder.into()))
    }

    /// A digest of them, if they can be read.
    fn sources(&self, attempt: &Attempt) -> Option<String> {
        let files = self.download.stage(attempt).ok()?.upload.ok()?.files;
        Some(digest(Vec::from_iter(files.iter().map(|file| &file.text))))
    }

    /// `merit` is called on each attempt that is considered, the chosen one
    /// too.
    pub(super) fn choose(
        &self,
        party: &Party,
        own: &[usize],
        merit: &mut dyn FnMut(usize) -> Merit,
    ) -> Option<usize> {
        let in_time: Vec<usize> = own
            .iter()
            .copied()
            .filter(|&at| !self.is_late(party.attempts[at]))
            .collect();
        let candidates = match self.materials.rubric.attempt {
            AttemptPolicy::Latest => &own[own.len().saturating_sub(1)..],
            AttemptPolicy::LatestPassing if in_time.is_empty() => own,
            AttemptPolicy::LatestPassing => &in_time,
        };
        let newest_first = candidates.iter().rev().map(|&at| (at, merit(at)));
        let tried = newest_first.take_while_inclusive(|it| !it.1.passes_gates);
        tried.min_by_key(|&(_, merit)| Reverse(merit)).map(|(at, _)| at)
    }

    pub(super) fn explain_choice(
        &self,
        party: &Party,
        own: &[usize],
        chosen: usize,
    ) -> Option<Message> {
        let place = own
            .iter()
            .position(|&it| it == chosen)
            .filter(|_| own.len() > 1)?;
        let later = &own[place + 1..];
        let is_late = |at: usize| self.is_late(party.attempts[at]);
        let choice =
            Remark::ChosenAttempt { number: place + 1, of: own.len() }.into();
        Some(match later.iter().filter(|&&at| is_late(at)).count() {
            _ if later.is_empty() => choice,
            0 => Remark::LaterFailGate { choice }.into(),
            late if late == later.len() && !is_late(chosen) => {
                Remark::LaterWereLate { choice }.into()
            }
            _ => Remark::LaterFailOrLate { choice }.into(),
        })
    }

    fn is_late(&self, attempt: &Attempt) -> bool {
        self.lateness(attempt).is_ok_and(|it| {
            it.0.is_some_and(|lateness| lateness.status == Status::Fail)
        })
    }

    /// Also returns the time of submission. An extension is for the whole
    /// group.
    pub(super) fn lateness(
        &self,
        attempt: &Attempt,
    ) -> Result<(Option<Assessment>, Option<String>)> {
        let policy = &self.materials.rubric.late;
        let students =
            attempt.by.iter().filter_map(|id| self.cohort.students.get(id));
        let extensions: Vec<_> =
            students.map(|it| it.deadline.as_ref()).collect();
        let is_in_roster = extensions.iter().any(Option::is_some);
        let deadlines = match is_in_roster || attempt.deadlines.is_empty() {
            true => extensions,
            false => attempt.deadlines.iter().map(Option::as_ref).collect(),
        };
        let all: Vec<Times> = deadlines
            .into_iter()
            .map(|it| self.times(attempt, it))
            .collect::<Result<_>>()?;
        let Some(times) = all.into_iter().max_by_key(|it| it.deadline.clone())
        else {
            return Ok((None, None));
        };
        let said = match attempt.said {
            Punctuality::Extended if is_in_roster => Punctuality::Unknown,
            _ if !is_in_roster
                && self.may_have_more_time(attempt, &times)? =>
            {
                Punctuality::DueDateUnclear
            }
            said => said,
        };
        Ok((
            times.assess(policy, said),
            times.submitted.map(|it| it.strftime("%F %T%:z").to_string()),
        ))
    }

    /// A teacher's deadline that is later than the platform's may be meant for
    /// everybody. It is not, if it is simply the date that the others have.
    fn may_have_more_time(
        &self,
        attempt: &Attempt,
        own: &Times,
    ) -> Result<bool> {
        let Some(dates) = &attempt.likely_course_dates else {
            return Ok(false);
        };
        let course = self.times(attempt, None)?.deadline;
        for date in dates {
            if self.times(attempt, Some(date))?.deadline == course {
                return Ok(false);
            }
        }
        Ok(course > own.deadline)
    }

    /// `deadline` takes the place of the course's.
    fn times(
        &self,
        attempt: &Attempt,
        deadline: Option<&Moment>,
    ) -> Result<Times> {
        let (policy, submitted) =
            (&self.materials.rubric.late, attempt.submitted.as_ref());
        Ok(Times::resolve(
            policy,
            deadline.or(self.deadline),
            submitted,
            self.zone,
        )?)
    }
}
