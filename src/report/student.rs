//! A student's own pages, and their row for the teacher. A page names nobody
//! else, not even a partner.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Addressee, Command, Format, Report, words};
use crate::assignment::{Points, Rubric};
use crate::class::cohort::Student;
use crate::class::feedback::{FOLDER, Feedback};
use crate::class::results::{Outcome, Setting};
use crate::class::standing::{Brief, Marking, Standing, State};
use crate::grade::{Grade, Mark, Status};
use crate::support::save::{self, SaveError};
use crate::support::text::{printable, shorten};

const CHANGED: &str = "The upload has changed since it was marked. Look at it \
    again, and clear its `upload` cells in the marks.";

pub struct StudentFiles<'a> {
    pub out: &'a Path,
    pub name: &'a str,
    pub rubric: &'a Rubric,
    pub setting: &'a Setting,
    /// The names that are taken, in lower case.
    pub stems: BTreeSet<String>,
}

impl StudentFiles<'_> {
    /// Writes the student's two files, and returns their row.
    pub fn write(
        &mut self,
        student: &Student,
        record: usize,
        feedback: &Feedback,
    ) -> Result<Standing, SaveError> {
        let file_stem = file_stem(&student.id, &mut self.stems);
        let report = self.report(student, feedback);
        for (extension, format) in
            [("html", Format::Html), ("json", Format::Json)]
        {
            let name = format!("{file_stem}.{extension}");
            save::file(
                &self.out.join(FOLDER).join(name),
                report.render(format),
            )?;
        }
        Ok(Standing {
            student: student.clone(),
            marking: feedback.marking,
            record,
            state: feedback.state,
            points: feedback.grade.as_ref().map(|grade| grade.score.points),
            max: self.rubric.points,
            marks: feedback.criteria.iter().map(brief).collect(),
            note: note(student, feedback),
            commit: feedback.record.commit.clone(),
            submitted: feedback.record.submitted.clone(),
            stamp: feedback.stamp.clone(),
            file_stem,
        })
    }

    fn report(&self, student: &Student, feedback: &Feedback) -> Report {
        Report {
            assignment: self.name.to_owned(),
            student: Some(Addressee {
                id: student.id.clone(),
                name: printable(&student.name),
                status: feedback.state.name(),
                commit: feedback.record.commit.clone(),
                remarks: words::all(&feedback.remarks),
            }),
            search: self.setting.search,
            sandbox: Some(self.setting.sandbox),
            grade: feedback.grade.clone(),
            judgement: feedback.judgement.clone(),
            error: why_blank(feedback),
            command: Command {
                head: self.setting.command.clone(),
                tail: Vec::new(),
            },
        }
    }
}

fn why_blank(feedback: &Feedback) -> Option<String> {
    feedback.grade.is_none().then(|| match &feedback.record.outcome {
        Outcome::NotGraded(cause) => format!("Not graded: {cause}."),
        Outcome::Missing | Outcome::Assessed { .. } => {
            "Nothing was handed in.".to_owned()
        }
    })
}

/// For the teacher.
fn note(student: &Student, feedback: &Feedback) -> String {
    let mut parts = Vec::from_iter(why_blank(feedback));
    parts.extend(
        feedback
            .grade
            .iter()
            .flat_map(|grade| remarkable_marks(grade, feedback.state)),
    );
    parts.extend(match feedback.marking {
        Marking::Sound => None,
        Marking::Stale => Some(CHANGED.to_owned()),
        Marking::Incomplete => {
            Some("Mark every criterion to grade it by hand.".into())
        }
        Marking::PassedOver => Some("It has marks that were not used.".into()),
    });
    parts.extend(words::all(&feedback.record.doubts));
    parts.extend(words::all(&feedback.record.remarks));
    let ids = feedback.record.students.iter().map(|student| &student.id[..]);
    let partners: Vec<&str> = ids.filter(|id| *id != student.id).collect();
    parts.extend(
        (!partners.is_empty())
            .then(|| format!("Shared with {}.", partners.join(", "))),
    );
    parts.join(" ")
}

/// The cause of a zero, or else any lateness; then each failure that is in
/// doubt.
fn remarkable_marks(grade: &Grade, state: State) -> Vec<String> {
    let marks = grade.marks.iter();
    let dearest = marks
        .clone()
        .rev()
        .max_by_key(|mark| mark.deduction)
        .filter(|_| grade.score.points == Points::ZERO);
    let late = marks
        .clone()
        .find(|mark| mark.is_lateness && mark.status != Status::Pass);
    let reason = |mark: &Mark| {
        let decided = mark.by_person.then(|| "Decided by a person.".to_owned());
        let reason = mark
            .comment
            .clone()
            .or(decided)
            .or(mark.evidence.first().map(ToString::to_string))
            .unwrap_or_default();
        if state == State::Unusable {
            reason
        } else {
            format!("{}: {reason}", mark.id)
        }
    };
    // The last piece of evidence says why a failure still awaits a person.
    let questioned =
        marks.filter(|mark| mark.is_awaited && mark.status == Status::Fail);
    let doubts = questioned.filter_map(|mark| {
        Some(format!("{}: {}", mark.id, mark.evidence.last()?))
    });
    dearest.or(late).map(reason).into_iter().chain(doubts).collect()
}

fn brief(mark: &Mark) -> Brief {
    const LONGEST: usize = 300;
    let evidence: Vec<String> =
        mark.evidence.iter().map(ToString::to_string).collect();
    Brief {
        id: mark.id.clone(),
        title: mark.title.clone(),
        status: mark.status,
        deduction: mark.deduction,
        up_to: mark.up_to,
        is_awaited: mark.is_awaited,
        evidence: shorten(&evidence.join(" "), LONGEST),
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
