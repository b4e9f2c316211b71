//! Makes one record into a grade, a row for each of its students, and their
//! own pages. A page names nobody else, not even a partner.

use std::collections::BTreeSet;
use std::path::Path;

use super::cohort::Student;
use super::marks::{Assigned, Typed, stamp};
use super::results::{Outcome, Record, Setting};
use super::standing::{Brief, Marking, Standing, State};
use crate::assignment::{Points, Rubric, Rule};
use crate::cli::error::Result;
use crate::grade::{Assessed, Assessment, Decisions, Grade, Status};
use crate::report::{Addressee, Command, Format, Report};
use crate::support::save;
use crate::support::text::printable;

pub const FOLDER: &str = "students";
const CHANGED: &str = "The upload has changed since it was marked. Look at it \
    again, and clear its `upload` cells in the marks.";

pub struct Feedback<'a> {
    record: &'a Record,
    index: usize,
    pub report: Report,
    state: State,
    max: Points,
    stamp: String,
    /// For the students.
    remarks: Vec<String>,
    marks: Vec<&'a Typed>,
    marking: Marking,
    /// For the teacher, even where there is no grade yet.
    criteria: Vec<Brief>,
}

pub struct Context<'a> {
    pub name: &'a str,
    pub rubric: &'a Rubric,
    pub setting: &'a Setting,
}

impl<'a> Feedback<'a> {
    pub fn new(
        context: &Context,
        index: usize,
        record: &'a Record,
        marks: &Assigned<'a>,
    ) -> Feedback<'a> {
        let (state, error) = match &record.outcome {
            Outcome::NotGraded(cause) => {
                (State::Error, format!("Not graded: {cause}."))
            }
            _ => (State::Missing, "Nothing was handed in.".to_owned()),
        };
        let report = Report {
            assignment: context.name.to_owned(),
            student: None,
            search: context.setting.search,
            sandbox: Some(context.setting.sandbox),
            grade: None,
            judgement: Default::default(),
            error: Some(error),
            command: Command {
                head: context.setting.command.clone(),
                tail: Vec::new(),
            },
        };
        Feedback {
            record,
            index,
            report,
            state,
            max: context.rubric.points,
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
        let unknown =
            Assessment::because(Status::Skipped, "It was not checked.");
        let grade = self.marked(
            &nothing,
            rubric,
            rubric.has(Rule::Late).then_some(&unknown),
        );
        if !grade.score.provisional {
            self.remarks.push("It was graded by a person.".into());
            return self.accept(grade, &nothing);
        }
        let commented = grade
            .marks
            .iter()
            .filter_map(|it| Some((&it.title, it.comment.as_ref()?)));
        self.remarks.extend(
            commented.map(|(title, comment)| format!("{title}: {comment}")),
        );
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
        self.remarks.extend(decisions.remove("").map(|it| it.comment));
        let mut grade = assessed.grade(rubric, lateness, &decisions);
        grade.score.provisional |=
            self.marking != Marking::Sound || !self.record.doubts.is_empty();
        self.criteria = grade.marks.iter().map(Brief::of).collect();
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

    fn accept(&mut self, grade: Grade, assessed: &Assessed) {
        let is_unusable =
            assessed.unusable.is_some() && grade.score.points == Points::ZERO;
        self.state = match grade.score.provisional {
            true => State::Provisional,
            false if is_unusable => State::Unusable,
            false => State::Final,
        };
        (self.report.grade, self.report.error) = (Some(grade), None);
        self.report.judgement = assessed.judgement.clone();
        self.report.conceal();
    }

    /// Writes the student's two files, and returns their row.
    pub fn publish(
        &mut self,
        student: &Student,
        out: &Path,
        stems: &mut BTreeSet<String>,
    ) -> Result<Standing> {
        let file_stem = file_stem(&student.id, stems);
        let commit = self.record.commit.clone();
        self.report.student = Some(Addressee {
            id: student.id.clone(),
            name: printable(&student.name),
            status: self.state.name(),
            commit: commit.clone(),
            remarks: self.remarks.clone(),
        });
        for (extension, format) in
            [("html", Format::Html), ("json", Format::Json)]
        {
            save::file(
                &out.join(FOLDER).join(format!("{file_stem}.{extension}")),
                self.report.render(format),
            )?;
        }
        let grade = self.report.grade.as_ref();
        Ok(Standing {
            student: student.clone(),
            marking: self.marking,
            record: self.index,
            state: self.state,
            points: grade.map(|it| it.score.points),
            max: self.max,
            marks: self.criteria.clone(),
            note: self.note(student),
            commit,
            submitted: self.record.submitted.clone(),
            stamp: self.stamp.clone(),
            file_stem,
        })
    }

    /// For the teacher.
    fn note(&self, student: &Student) -> String {
        let mut parts: Vec<String> =
            self.report.error.iter().cloned().collect();
        if let Some(grade) = &self.report.grade {
            let dearest = grade
                .marks
                .iter()
                .rev()
                .max_by_key(|it| it.deduction)
                .filter(|_| grade.score.points == Points::ZERO);
            let late = grade.marks.iter().find(|it| {
                it.id == "late"
                    && it.status != Status::Pass
                    && dearest.is_none()
            });
            for mark in dearest.into_iter().chain(late) {
                let decided =
                    mark.by_person.then(|| "Decided by a person.".to_owned());
                let reason = mark
                    .comment
                    .clone()
                    .or(decided)
                    .or(mark.evidence.first().map(ToString::to_string));
                let label = if self.state == State::Unusable {
                    String::new()
                } else {
                    format!("{}: ", mark.id)
                };
                parts.push(label + &reason.unwrap_or_default());
            }
        }
        let marks = self.report.grade.iter().flat_map(|grade| &grade.marks);
        // The last piece of evidence says why a failure still awaits a person.
        let questioned =
            marks.filter(|it| it.is_awaited && it.status == Status::Fail);
        parts.extend(questioned.filter_map(|it| {
            Some(format!("{}: {}", it.id, it.evidence.last()?))
        }));
        parts.extend(match self.marking {
            Marking::Sound => None,
            Marking::Stale => Some(CHANGED.to_owned()),
            Marking::Incomplete => {
                Some("Mark every criterion to grade it by hand.".into())
            }
            Marking::PassedOver => {
                Some("It has marks that were not used.".into())
            }
        });
        parts.extend_from_slice(&self.record.doubts);
        parts.extend_from_slice(&self.record.remarks);
        let partners: Vec<&str> = self
            .record
            .students
            .iter()
            .map(|it| &it.id[..])
            .filter(|it| *it != student.id)
            .collect();
        parts.extend(
            (!partners.is_empty())
                .then(|| format!("Shared with {}.", partners.join(", "))),
        );
        parts.join(" ")
    }
}

/// The id, as far as every file system takes it and tells it from the others.
fn file_stem(id: &str, taken: &mut BTreeSet<String>) -> String {
    const LONGEST: usize = 50;
    let safe = |(at, it): (usize, char)| match it.is_control()
        || "/\\:*?\"<>|".contains(it)
        || at == 0 && it == '.'
    {
        true => '_',
        false => it,
    };
    let base: String = id.chars().take(LONGEST).enumerate().map(safe).collect();
    let mut stems = [base.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{base}~{number}")));
    stems.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default()
}
