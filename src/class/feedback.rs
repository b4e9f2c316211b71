//! Makes one record into a grade, with what a person has marked.

use super::marks::{Assigned, Typed, stamp};
use super::results::{Outcome, Record};
use super::standing::{Marking, State};
use crate::assignment::{Points, Rubric, Rule};
use crate::check::Judgement;
use crate::class::messages::Remark;
use crate::grade::messages::Reason;
use crate::grade::{Assessed, Assessment, Decisions, Grade, Mark, Status};
use crate::support::message::Message;

pub const FOLDER: &str = "students";
pub struct Feedback<'a> {
    pub record: &'a Record,
    pub state: State,
    /// These two are fit for the students to read.
    pub grade: Option<Grade>,
    pub judgement: Judgement,
    pub stamp: String,
    pub remarks: Vec<Message>,
    marks: Vec<&'a Typed>,
    pub marking: Marking,
    /// For the teacher, even where there is no grade yet.
    pub criteria: Vec<Mark>,
}

impl<'a> Feedback<'a> {
    pub fn new(
        index: usize,
        record: &'a Record,
        marks: &Assigned<'a>,
    ) -> Feedback<'a> {
        Feedback {
            record,
            state: match record.outcome {
                Outcome::NotGraded(_) => State::Error,
                Outcome::Missing | Outcome::Assessed { .. } => State::Missing,
            },
            grade: None,
            judgement: Judgement::default(),
            stamp: String::new(),
            remarks: record.remarks.clone(),
            marks: marks.used.get(&index).cloned().unwrap_or_default(),
            marking: match marks.passed_over.contains(&index) {
                true => Marking::PassedOver,
                false => Marking::Sound,
            },
            criteria: Vec::new(),
        }
    }

    pub fn grade(&mut self, assessed: &Assessed, rubric: &Rubric) {
        let Outcome::Assessed { lateness, .. } = &self.record.outcome else {
            return;
        };
        let grade = self.marked(assessed, rubric, lateness.as_ref());
        self.accept(grade, assessed);
    }

    /// With nothing assessed, there is a grade only if a person has decided
    /// every criterion. Their comments reach the student either way.
    pub fn grade_by_hand(&mut self, rubric: &Rubric) {
        if self.marks.is_empty() {
            return;
        }
        let nothing = Assessed::default();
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
        let commented = grade
            .marks
            .iter()
            .filter_map(|it| Some((&it.title, it.comment.as_ref()?)));
        self.remarks.extend(commented.map(|(title, comment)| {
            Message::Verbatim(format!("{title}: {comment}"))
        }));
        if self.marks.iter().any(|it| it.decision.deduction.is_some()) {
            self.marking = Marking::Incomplete;
        } else {
            self.criteria.clear();
        }
    }

    fn marked(
        &mut self,
        assessed: &Assessed,
        rubric: &Rubric,
        lateness: Option<&Assessment>,
    ) -> Grade {
        self.stamp = stamp(&assessed.sources);
        self.set_aside_doubtful_marks(!assessed.sources.is_empty());
        let mut decisions = Decisions::new();
        for Typed { criterion, decision, .. } in &self.marks {
            let known = decisions.entry(criterion.clone()).or_default();
            known.deduction = decision.deduction.or(known.deduction);
            known.comment = [&known.comment[..], &decision.comment]
                .join("\n")
                .trim()
                .to_owned();
        }
        self.remarks.extend(
            decisions
                .remove("")
                .map(|decision| Message::Verbatim(decision.comment)),
        );
        let mut grade = assessed.grade(rubric, lateness, &decisions);
        grade.score.provisional |=
            self.marking != Marking::Sound || !self.record.doubts.is_empty();
        self.criteria = grade.marks.clone();
        grade
    }

    /// A mark for other sources is stale. If it is for another name too, it is
    /// likelier to be from another class with the same ids.
    fn set_aside_doubtful_marks(&mut self, has_sources: bool) {
        let is_stale =
            |mark: &Typed| !mark.upload.is_empty() && mark.upload != self.stamp;
        let is_foreign = |mark: &Typed| {
            let mut students = self.record.students.iter();
            has_sources
                && is_stale(mark)
                && !mark.name.is_empty()
                && !students.any(|student| student.may_be_called(&mark.name))
        };
        let (foreign, own): (Vec<&Typed>, _) =
            self.marks.iter().partition(|it| is_foreign(it));
        if !foreign.is_empty() {
            self.marking = Marking::PassedOver;
        } else if own
            .iter()
            .any(|it| is_stale(it) && it.decision.deduction.is_some())
        {
            self.marking = Marking::Stale;
        }
        self.marks = own;
    }

    fn accept(&mut self, mut grade: Grade, assessed: &Assessed) {
        let is_unusable =
            assessed.unusable.is_some() && grade.score.points == Points::ZERO;
        self.state = match grade.score.provisional {
            true => State::Provisional,
            false if is_unusable => State::Unusable,
            false => State::Final,
        };
        grade.conceal();
        self.grade = Some(grade);
        self.judgement = assessed.judgement.clone();
        self.judgement.conceal();
    }
}
