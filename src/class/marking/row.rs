//! As much of one submission's marks as the queue and the lists need.

use std::collections::BTreeSet;

use super::Marking;
use crate::assignment::{ExerciseName, Points};
use crate::class::causes::cause_key;
use crate::class::marks::entry::Item;
use crate::class::results::Outcome;
use crate::class::standing::{MarksStatus, State};
use crate::grade::{Decision, Decisions, Grade, Mark, Status};
use crate::solution::shares::Presence;

pub struct Row {
    pub state: State,
    pub points: Option<Points>,
    /// The criteria that have been left to a person, decided or not.
    pub asked: Vec<Asked>,
    /// The exercises that it has, or may have.
    handed_in: Vec<ExerciseName>,
    /// The ids of its comments' words.
    pub comments: BTreeSet<String>,
    /// What its own marks disagree on. Rival comments are there once.
    pub disagreeing: Vec<Item>,
    pub unmarked: Unmarked,
}

/// What no mark can change. It is kept, since one comment can renew every row.
#[derive(Clone, Default)]
pub struct Unmarked {
    /// The key of each mistake's cause.
    pub causes: Vec<String>,
    /// The criteria that gridjudge left to a person.
    awaited: Vec<String>,
    /// These are awaited once the failed gates are eased.
    pub behind_gates: Vec<String>,
}

/// What a marker goes through, for everybody.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    All,
    Exercise(&'a ExerciseName),
    Criterion(&'a str),
}

impl Focus<'_> {
    pub fn has(self, criterion: &str) -> bool {
        match self {
            Focus::All => true,
            Focus::Exercise(name) => name.own(criterion).is_some(),
            Focus::Criterion(id) => id == criterion,
        }
    }
}

pub struct Asked {
    pub criterion: String,
    pub is_awaited: bool,
}

impl Row {
    pub(super) fn new(marking: &Marking, at: usize, unmarked: Unmarked) -> Row {
        let feedback = marking.feedback(at);
        let disagreeing = match feedback.marking {
            MarksStatus::Sound => Vec::new(),
            _ => marking.disagreeing_items(at),
        };
        let is_awaited = |mark: &Mark| {
            mark.is_awaited
                || disagreeing.contains(&Item::Criterion(mark.id.clone()))
        };
        let asked = feedback.criteria.iter().filter(|mark| {
            is_awaited(mark)
                || unmarked.awaited.contains(&mark.id)
                || mark.by_person && unmarked.behind_gates.contains(&mark.id)
                || mark.by_person && marking.assessed(at).is_none()
        });
        let asked = asked.map(|mark| Asked {
            criterion: mark.id.clone(),
            is_awaited: is_awaited(mark),
        });
        let comments = feedback.marks.placed().into_iter();
        let handed_in = marking
            .exercises(at)
            .filter(|(own, _)| own.presence != Presence::Missing);
        Row {
            state: feedback.state,
            points: feedback.grade.as_ref().map(|grade| grade.score.points),
            asked: asked.collect(),
            handed_in: handed_in
                .map(|(_, rubric)| rubric.exercise.clone())
                .collect(),
            comments: comments.map(|(_, words)| words).collect(),
            disagreeing,
            unmarked,
        }
    }

    pub fn is_waiting(&self, focus: Focus) -> bool {
        match focus {
            Focus::All => {
                matches!(self.state, State::Provisional | State::Error)
            }
            _ => self
                .asked
                .iter()
                .any(|asked| asked.is_awaited && focus.has(&asked.criterion)),
        }
    }

    /// It stays in a queue once it is done, so that one can go back to it.
    pub fn is_queued(&self, focus: Focus) -> bool {
        match focus {
            Focus::All => self.is_waiting(focus) || !self.asked.is_empty(),
            Focus::Criterion(id) => self.asked(id).is_some(),
            Focus::Exercise(name) => self.handed_in.contains(name),
        }
    }

    pub fn asked(&self, criterion: &str) -> Option<&Asked> {
        self.asked.iter().find(|asked| asked.criterion == criterion)
    }
}

impl Unmarked {
    pub(super) fn of(marking: &Marking, at: usize) -> Unmarked {
        let Some(grade) = marking.unmarked(at) else {
            return Unmarked::default();
        };
        let awaited = |grade: Grade| {
            let marks = grade.marks.into_iter().filter(|mark| mark.is_awaited);
            marks.map(|mark| mark.id).collect()
        };
        let eased: Decisions = (grade.marks.iter())
            .filter(|mark| mark.gate && mark.status == Status::Fail)
            .map(|gate| (gate.id.clone(), Decision::free()))
            .collect();
        let opened =
            (!eased.is_empty()).then(|| marking.graded_with(at, &eased));
        let causes = marking.exercises(at).flat_map(|(assessed, rubric)| {
            let mistakes = assessed.mistakes(rubric).into_iter();
            mistakes.map(|own| cause_key(own, assessed, &rubric.exercise))
        });
        Unmarked {
            causes: causes.collect(),
            awaited: awaited(grade),
            behind_gates: opened.flatten().map(awaited).unwrap_or_default(),
        }
    }
}

impl Marking {
    /// What gridjudge made of it alone, with the hidden tests in view.
    pub fn unmarked(&self, at: usize) -> Option<Grade> {
        self.graded_with(at, &Decisions::new())
    }

    fn graded_with(&self, at: usize, decisions: &Decisions) -> Option<Grade> {
        let Outcome::Assessed { lateness, .. } =
            &self.results.records[at].outcome
        else {
            return None;
        };
        let assessed = self.assessed(at)?;
        Some(assessed.grade(self.rubric(), lateness.as_ref(), decisions))
    }
}
