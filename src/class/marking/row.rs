//! As much of one submission's marks as the queue and the lists need.

use std::collections::BTreeSet;

use super::Marking;
use crate::assignment::Points;
use crate::class::marks::cause_key;
use crate::class::marks::entry::Item;
use crate::class::results::Outcome;
use crate::class::standing::State;
use crate::grade::{Decision, Decisions, Grade, Status};

pub struct Row {
    pub state: State,
    pub points: Option<Points>,
    /// The criteria that have been left to a person, decided or not.
    pub asked: Vec<Asked>,
    /// The key of each mistake's cause.
    pub causes: Vec<String>,
    /// The ids of its comments' words.
    pub comments: BTreeSet<String>,
    /// What its own marks disagree on. Rival comments are there once.
    pub disputed: Vec<Item>,
    /// The criteria that were awaited before anybody marked it.
    first_awaited: Vec<String>,
}

pub struct Asked {
    pub criterion: String,
    pub is_awaited: bool,
}

impl Row {
    pub(super) fn of(marking: &Marking, at: usize) -> Row {
        let causes = marking.assessed(at).into_iter().flat_map(|assessed| {
            let mistakes = assessed.mistakes(marking.rubric()).into_iter();
            mistakes.map(|mistake| cause_key(mistake, assessed))
        });
        let marks = marking.unmarked(at).into_iter().flat_map(|it| it.marks);
        let awaited = marks.filter(|mark| mark.is_awaited).map(|mark| mark.id);
        Row::with_marks(marking, at, causes.collect(), awaited.collect())
    }

    /// Keeps what no mark can change, since one comment can renew every row.
    pub(super) fn renewed(&self, marking: &Marking, at: usize) -> Row {
        let first_awaited = self.first_awaited.clone();
        Row::with_marks(marking, at, self.causes.clone(), first_awaited)
    }

    fn with_marks(
        marking: &Marking,
        at: usize,
        causes: Vec<String>,
        first_awaited: Vec<String>,
    ) -> Row {
        let feedback = marking.feedback(at);
        // Once a gate is eased, what was behind it is asked too.
        let is_for_a_person = |id: &str| {
            let mut all = marking.rubric().criteria();
            all.any(|it| it.id == id && it.rule.is_for_a_person())
        };
        let asked = feedback.criteria.iter().filter(|mark| {
            mark.is_awaited
                || first_awaited.contains(&mark.id)
                || mark.by_person && is_for_a_person(&mark.id)
        });
        let asked = asked.map(|mark| Asked {
            criterion: mark.id.clone(),
            is_awaited: mark.is_awaited,
        });
        let comments = feedback.marks.placed().into_iter();

        Row {
            state: feedback.state,
            points: feedback.grade.as_ref().map(|grade| grade.score.points),
            asked: asked.collect(),
            causes,
            comments: comments.map(|(_, words)| words).collect(),
            disputed: marking.disputed_items(at),
            first_awaited,
        }
    }

    /// For one criterion, or for any.
    pub fn is_waiting(&self, criterion: Option<&str>) -> bool {
        match criterion {
            Some(id) => self.asked(id).is_some_and(|it| it.is_awaited),
            None => matches!(self.state, State::Provisional | State::Error),
        }
    }

    /// It stays in a queue once it is done, so that one can go back to it.
    pub fn is_queued(&self, criterion: Option<&str>) -> bool {
        match criterion {
            Some(id) => self.asked(id).is_some(),
            None => self.is_waiting(None) || !self.asked.is_empty(),
        }
    }

    pub fn asked(&self, criterion: &str) -> Option<&Asked> {
        self.asked.iter().find(|asked| asked.criterion == criterion)
    }
}

impl Marking {
    /// What gridjudge made of it alone, with the hidden tests in view.
    pub fn unmarked(&self, at: usize) -> Option<Grade> {
        self.graded_with(at, &Decisions::new())
    }

    /// The criteria that come to await a person once its gates are eased.
    pub fn behind_gates(&self, at: usize) -> Vec<String> {
        let marks = self.unmarked(at).map(|it| it.marks).unwrap_or_default();
        let failed =
            marks.iter().filter(|it| it.gate && it.status == Status::Fail);
        let eased =
            Decision { deduction: Some(Points::ZERO), ..Decision::default() };
        let eased: Decisions =
            failed.map(|gate| (gate.id.clone(), eased.clone())).collect();
        let grade = self.graded_with(at, &eased).filter(|_| !eased.is_empty());
        let marks = grade.into_iter().flat_map(|grade| grade.marks);
        marks.filter(|mark| mark.is_awaited).map(|mark| mark.id).collect()
    }

    fn graded_with(&self, at: usize, decisions: &Decisions) -> Option<Grade> {
        let Outcome::Assessed { lateness, .. } =
            &self.results.records[at].outcome
        else {
            return None;
        };
        Some(self.assessed(at)?.grade(
            self.rubric(),
            lateness.as_ref(),
            decisions,
        ))
    }
}
