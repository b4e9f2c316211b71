//! A student's own pages, and their row for the teacher. A page names nobody
//! else, not even a partner.

use std::collections::BTreeMap;

use super::criteria::heading;
use super::messages::Caption;
use super::{Addressee, Command, ExerciseReport, Reader, Report, Words};
use crate::assignment::{Locale, Points, Sheet};
use crate::check::Judgement;
use crate::class::cohort::Student;
use crate::class::feedback::Feedback;
use crate::class::naming;
use crate::class::results::{ExerciseSetting, Outcome, Setting};
use crate::class::standing::{Brief, MarksStatus, State};
use crate::grade::{ExerciseScore, Grade, Mark, Status};
use crate::solution::shares::Presence;
use crate::support::text::{printable, shorten};

const CHANGED: &str = "The upload has changed since it was marked, or its \
    exercise's points have. Look at it again, and confirm its marks in \
    `gridjudge mark`. For those from a file, you can clear their `upload` \
    cells instead.";
const DISAGREEING: &str = "Two of its marks disagree. Choose one in `gridjudge \
    mark`.";

/// Makes each student's report, in their language.
pub struct Reports<'a> {
    sheet: &'a Sheet,
    setting: &'a Setting,
    words: BTreeMap<Locale, Words>,
}

impl<'a> Reports<'a> {
    pub fn new(sheet: &'a Sheet, setting: &'a Setting) -> Reports<'a> {
        Reports { sheet, setting, words: BTreeMap::new() }
    }

    pub fn report(&mut self, student: &Student, feedback: &Feedback) -> Report {
        let setting = self.setting;
        let locale = student.locale.as_ref().unwrap_or(&setting.locale);
        let words = self.words.entry(locale.clone()).or_insert_with(|| {
            Words::new(locale, &setting.translations)
                .for_reader(Reader::Student)
        });
        let comments = feedback.commented.iter().filter_map(|mark| {
            let title = words.title(&mark.id, &mark.title);
            Some(format!("{title}: {}", mark.comment.as_ref()?))
        });
        let remarks = words.all(&feedback.remarks).into_iter().chain(comments);
        let mut head = setting.command.clone();
        if *locale != Locale::default() {
            head.extend(["--language".into(), locale.to_string()]);
        }
        Report {
            assignment: self.sheet.name.clone(),
            student: Some(Addressee {
                id: student.id.clone(),
                name: printable(&student.name),
                status: feedback.state.name(),
                commit: feedback.record.commit.clone(),
                remarks: remarks.collect(),
            }),
            search: setting.search,
            sandbox: Some(setting.sandbox),
            grade: feedback.grade.clone(),
            exercises: exercises(feedback, setting),
            notes: Vec::new(),
            error: why_blank(feedback, words),
            command: Command { head, ..Command::default() }
                .for_student(&self.sheet.name),
            words: words.clone(),
        }
    }
}

fn exercises(feedback: &Feedback, setting: &Setting) -> Vec<ExerciseReport> {
    let scores = feedback.grade.iter().flat_map(|grade| &grade.exercises);
    let all =
        itertools::izip!(scores, &feedback.judgements, &setting.exercises);
    let report = |(own, judgement, stored): (
        &ExerciseScore,
        &Judgement,
        &ExerciseSetting,
    )| {
        let text_of = |name: &str| stored.generated.get(name).cloned();
        ExerciseReport::new(&own.name, own.presence, judgement.clone(), text_of)
    };
    all.map(report).collect()
}

pub fn why_blank(feedback: &Feedback, words: &Words) -> Option<String> {
    feedback.grade.is_none().then(|| match &feedback.record.outcome {
        Outcome::NotGraded(cause) => format!("Not graded: {cause}."),
        Outcome::Missing | Outcome::Assessed { .. } => {
            words.say(Caption::NothingHandedIn)
        }
    })
}

/// For the teacher.
pub(super) fn note(
    student: &Student,
    feedback: &Feedback,
    words: &Words,
) -> String {
    let mut parts = Vec::from_iter(why_blank(feedback, words));
    let remarkable = |grade| remarkable_marks(grade, feedback.state, words);
    parts.extend(feedback.grade.iter().flat_map(remarkable));
    let exercises = feedback.grade.iter().flat_map(|grade| &grade.exercises);
    let missing = exercises.filter(|own| own.presence == Presence::Missing);
    parts.extend(naming("Not handed in", missing.map(|own| &own.name)));
    parts.extend(match feedback.marking {
        MarksStatus::Sound => None,
        MarksStatus::Stale => Some(CHANGED.to_owned()),
        MarksStatus::Incomplete => {
            Some("Mark every criterion to grade it by hand.".into())
        }
        MarksStatus::Disagreeing => Some(DISAGREEING.to_owned()),
        MarksStatus::PassedOver => {
            Some("It may have marks that were not used.".into())
        }
    });
    parts.extend(words.all(&feedback.record.doubts));
    parts.extend(words.all(&feedback.record.remarks));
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
fn remarkable_marks(grade: &Grade, state: State, words: &Words) -> Vec<String> {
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
            .or(mark.evidence.first().map(|it| words.evidence(it)))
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
        Some(format!("{}: {}", mark.id, words.evidence(mark.evidence.last()?)))
    });
    dearest.or(late).map(reason).into_iter().chain(doubts).collect()
}

pub(super) fn brief(mark: &Mark, words: &Words) -> Brief {
    const LONGEST: usize = 300;
    let evidence: Vec<String> =
        mark.evidence.iter().map(|it| words.evidence(it)).collect();
    Brief {
        id: mark.id.clone(),
        title: words.title(&mark.id, &mark.title),
        heading: heading(mark, words),
        status: mark.status,
        deduction: mark.deduction,
        has_failed: mark.has_failed(),
        is_awaited: mark.is_awaited,
        evidence: shorten(&evidence.join(" "), LONGEST),
    }
}
