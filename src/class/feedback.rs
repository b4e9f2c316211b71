//! Makes one record into a grade, a row for each of its students, and their
//! own pages. A page names nobody else, not even a partner.

use std::collections::BTreeSet;
use std::path::Path;

use super::cohort::Student;
use super::marks::{Typed, stamp};
use super::results::{Outcome, Record, Setting};
use super::standing::{Brief, Marking, Standing, State};
use crate::assignment::{Points, Rubric};
use crate::error::Result;
use crate::grade::{Decisions, Examined, Status};
use crate::report::{Addressee, Command, Format, Report};
use crate::save;
use crate::text::printable;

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
    marks: &'a [&'a Typed],
    marking: Marking,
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
        marks: &'a [&'a Typed],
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
            marks,
            marking: if marks.is_empty() {
                Marking::Sound
            } else {
                Marking::Unused
            },
        }
    }

    pub fn grade(&mut self, examined: &Examined, rubric: &Rubric) {
        let Outcome::Examined { lateness, .. } = &self.record.outcome else {
            return;
        };
        let mut decisions = Decisions::new();
        for Typed { criterion, decision, .. } in self.marks {
            let known = decisions.entry(criterion.clone()).or_default();
            known.deduction = decision.deduction.or(known.deduction);
            known.comment = [&known.comment[..], &decision.comment]
                .join("\n")
                .trim()
                .to_owned();
        }
        self.remarks.extend(decisions.remove("").map(|it| it.comment));
        let mut grade = examined.grade(rubric, lateness.as_ref(), &decisions);
        self.stamp = stamp(&examined.sources);
        let is_stale = self.marks.iter().any(|it| {
            it.decision.deduction.is_some()
                && !it.upload.is_empty()
                && it.upload != self.stamp
        });
        self.marking = if is_stale { Marking::Stale } else { Marking::Sound };
        grade.score.provisional |= is_stale;
        self.state = match grade.score.provisional {
            true => State::Provisional,
            false
                if examined.unusable.is_some()
                    && grade.score.points == Points::ZERO =>
            {
                State::Unusable
            }
            false => State::Final,
        };
        (self.report.grade, self.report.error) = (Some(grade), None);
        self.report.judgement = examined.judgement.clone();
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
            marks: grade
                .iter()
                .flat_map(|it| &it.marks)
                .map(Brief::of)
                .collect(),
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
        parts.extend(
            (self.marking == Marking::Stale).then(|| CHANGED.to_owned()),
        );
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
