//! Makes one record into a grade, with what a person has marked.

use super::marks::{Marked, Marks, Stamps};
use super::results::{Outcome, Record};
use super::standing::{MarksStatus, State};
use crate::assignment::{Points, Rubric, Rule};
use crate::check::Judgement;
use crate::class::messages::Remark;
use crate::grade::messages::Reason;
use crate::grade::{AssessedSheet, Assessment, Grade, Mark, Status};
use crate::support::message::Message;

pub const FOLDER: &str = "students";
pub struct Feedback<'a> {
    pub record: &'a Record,
    pub state: State,
    /// These two are fit for the students to read.
    pub grade: Option<Grade>,
    /// One for each exercise.
    pub judgements: Vec<Judgement>,
    pub stamps: Stamps,
    pub remarks: Vec<Message>,
    /// Where there is no grade, the criteria that a person has commented on.
    pub commented: Vec<Mark>,
    pub marks: Marked<'a>,
    pub marking: MarksStatus,
    /// For the teacher, even where there is no grade yet.
    pub criteria: Vec<Mark>,
}

impl<'a> Feedback<'a> {
    /// `assessed` is the record's result, if it has one.
    pub fn new(
        record: &'a Record,
        assessed: Option<&AssessedSheet>,
        marks: &'a Marks,
        rubric: &Rubric,
    ) -> Feedback<'a> {
        let mut feedback = Feedback {
            record,
            state: match record.outcome {
                Outcome::NotGraded(_) => State::Error,
                Outcome::Missing | Outcome::Assessed { .. } => State::Missing,
            },
            grade: None,
            judgements: Vec::new(),
            stamps: Stamps::default(),
            remarks: record.remarks.clone(),
            marks: marks.of(record),
            marking: match marks.has_passed_over(record) {
                true => MarksStatus::PassedOver,
                false => MarksStatus::Sound,
            },
            criteria: Vec::new(),
            commented: Vec::new(),
        };
        match (assessed, &record.outcome) {
            (Some(assessed), Outcome::Assessed { lateness, .. }) => {
                let grade =
                    feedback.marked(assessed, rubric, lateness.as_ref());
                feedback.accept(grade, assessed);
            }
            _ => feedback.grade_by_hand(rubric),
        }
        feedback
    }

    /// With nothing assessed, there is a grade only if a person has decided
    /// every criterion. Their comments reach the student either way.
    fn grade_by_hand(&mut self, rubric: &Rubric) {
        if self.marks.items().is_empty() {
            return;
        }
        let nothing = AssessedSheet::nothing(rubric);
        let unknown = Assessment::because(Status::Skipped, Reason::NotChecked);
        let grade = self.marked(
            &nothing,
            rubric,
            rubric.has(Rule::Late).then_some(&unknown),
        );
        if !grade.score.provisional {
            self.remarks.push(Remark::GradedByPerson.into());
            return self.accept(grade, &nothing);
        }
        let commented =
            grade.marks.iter().filter(|mark| mark.comment.is_some());
        self.commented.extend(commented.cloned());
        if grade.marks.iter().any(|it| it.by_person) {
            self.marking = MarksStatus::Incomplete;
        } else {
            self.criteria.clear();
        }
    }

    fn marked(
        &mut self,
        assessed: &AssessedSheet,
        rubric: &Rubric,
        lateness: Option<&Assessment>,
    ) -> Grade {
        self.stamps = Stamps::of(assessed, rubric);
        let (decisions, marking) =
            self.marks.decisions(assessed, &self.stamps, rubric);
        if self.marking == MarksStatus::Sound {
            self.marking = marking;
        }
        let whole = decisions.get("").map(|it| it.comment.clone());
        let whole = whole.filter(|comment| !comment.is_empty());
        self.remarks.extend(whole.map(Message::Verbatim));
        let mut grade = assessed.grade(rubric, lateness, &decisions);
        grade.score.provisional |= self.marking != MarksStatus::Sound
            || !self.record.doubts.is_empty();
        self.criteria = grade.marks.clone();
        grade
    }

    fn accept(&mut self, mut grade: Grade, assessed: &AssessedSheet) {
        let is_unusable =
            assessed.is_unusable() && grade.score.points == Points::ZERO;
        self.state = match grade.score.provisional {
            true => State::Provisional,
            false if is_unusable => State::Unusable,
            false => State::Final,
        };
        grade.conceal();
        self.grade = Some(grade);
        self.show_tests_of(assessed);
    }

    pub fn show_tests_of(&mut self, assessed: &AssessedSheet) {
        let all = assessed.exercises.iter();
        self.judgements = all.map(|it| it.judgement.clone()).collect();
        self.judgements.iter_mut().for_each(Judgement::conceal);
    }
}
