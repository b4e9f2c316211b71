//! The page on which one submission is marked.

use std::cmp::Reverse;

use itertools::Itertools;
use minijinja::{Value, context};

use super::rubric::Subject;
use super::{Asked, Page, Site, shown_focus};
use crate::assignment::{ExerciseName, Rubric};
use crate::class::causes::cause_key;
use crate::class::marking::Focus;
use crate::class::marks::entry::Item;
use crate::class::results::Outcome;
use crate::class::standing::MarksStatus;
use crate::grade::{Assessed, ExerciseScore, LoggedCommit, Mistake};
use crate::report::html::shown;
use crate::report::pages::value;
use crate::report::student::why_blank;

impl Site {
    pub(super) fn submission(&self, asked: &Asked) -> Page {
        let marking = &self.marking;
        let Some(at) = asked.index(marking.rows.len()) else { return Ok(None) };
        let feedback = marking.feedback(at);
        let covered = self.mask.sources(marking.sources(at));
        let comments = marking.comments(at);
        let focus = asked.focus(&marking.sheet);
        let subject = Subject {
            site: self,
            at,
            exercise: self.exercise_in(focus),
            feedback,
            covered,
            comments,
        };
        let (criteria, hints) = subject.criteria();
        let (feedback, row) = (&subject.feedback, &marking.rows[at]);
        let whole = feedback.marks.versions(&Item::Criterion(String::new()));
        let student = feedback.record.students.first();
        let locale = student.and_then(|student| student.locale.as_ref());
        let values = context! {
            record => at,
            who => value(self.who(at)),
            focus => shown_focus(focus),
            progress => self.progress(focus),
            around => self.neighbours(at, focus),
            exercise => value(subject.exercise),
            exercises => subject.exercises(),
            state => value(row.state),
            points => value(row.points),
            locale => locale.unwrap_or(&marking.results.setting.locale).code(),
            is_stale => feedback.marking == MarksStatus::Stale,
            notes => value(subject.notes()),
            files => subject.files(&hints),
            has_removed => feedback.marks.last_removed().is_some(),
            strays => subject.strays(),
            criteria,
            whole => self.verdict_form(&whole),
            tests => subject.tests(),
            history => subject.history(),
            pairs => self.pair_views(Some(at), subject.exercise),
            opinion => self.opinion_view(at, subject.exercise),
            saved => self.saved_words(),
            choices => self.criterion_choices(subject.exercise),
        };
        Ok(Some(self.render("submission.html", values)))
    }

    /// The one exercise of a sheet that a queue is about.
    fn exercise_in<'a>(&'a self, focus: Focus<'a>) -> Option<&'a ExerciseName> {
        let name = match focus {
            Focus::All => return None,
            Focus::Exercise(name) => name,
            Focus::Criterion(id) => {
                &self.marking.rubric().of_criterion(id).exercise
            }
        };
        Some(name).filter(|name| !name.is_alone())
    }
}

impl Subject<'_> {
    /// What was found of the exercises that the page shows.
    pub fn shown(&self) -> impl Iterator<Item = (&Assessed, &Rubric)> {
        let all = self.site.marking.exercises(self.at);
        all.filter(|(_, rubric)| {
            self.exercise.is_none_or(|name| rubric.exercise == *name)
        })
    }

    /// The points of each exercise of a sheet.
    fn exercises(&self) -> Vec<Value> {
        let all = self.feedback.grade.iter().flat_map(|grade| &grade.exercises);
        let view = |own: &ExerciseScore| {
            let name = value(&own.name);
            context! { name, ..value(own.score) }
        };
        all.filter(|own| !own.name.is_alone()).map(view).collect()
    }

    fn tests(&self) -> Vec<Value> {
        let mut tests = Vec::new();
        for (assessed, Rubric { exercise, .. }) in self.shown() {
            let findings = assessed.judgement.findings.iter();
            for finding in findings.filter(|_| assessed.presence.is_handed_in())
            {
                let cause = finding.case.as_ref().map(|_| {
                    cause_key(Mistake::Finding(finding), assessed, exercise)
                });
                let mut finding = self.covered.finding(finding);
                finding.summary = exercise.introduce(finding.summary);
                let test = shown(&finding, None, &self.site.words);
                tests.push(context! { cause, ..test });
            }
        }
        tests
    }

    fn notes(&self) -> Vec<String> {
        let (feedback, words) = (&self.feedback, &self.site.words);
        let (mask, record) = (&self.site.mask, feedback.record);
        let mut notes = Vec::from_iter(why_blank(feedback, words));
        if let (Outcome::NotGraded(_), Some(why)) =
            (&record.outcome, notes.first_mut())
        {
            *why = mask.text(why);
        }
        let marking = match feedback.marking {
            MarksStatus::Sound | MarksStatus::Stale => None,
            MarksStatus::Incomplete => {
                Some("Mark every criterion to grade it by hand.")
            }
            MarksStatus::PassedOver => {
                Some("It may have marks that cannot be used. See the queue.")
            }
            MarksStatus::Disagreeing => Some(
                "Two marks disagree, here or on a cause that it has. Choose \
                 the one that is to count.",
            ),
        };
        notes.extend(marking.map(String::from));
        // Such as that a file was taken under another name.
        for (assessed, rubric) in
            self.shown().filter(|(_, it)| !it.exercise.is_alone())
        {
            let own = mask.messages(&assessed.judgement.notes).into_iter();
            notes.extend(
                own.map(|note| words.of(&rubric.exercise.introduce(note))),
            );
        }
        notes.extend(words.all(&mask.messages(&record.doubts)));
        notes.extend(words.all(&mask.messages(&record.remarks)));
        notes
    }

    fn history(&self) -> Vec<Value> {
        let commits = self.shown().flat_map(|(assessed, _)| &assessed.history);
        let commits = commits.unique_by(|commit| &commit.id);
        let is_joined = self.shown().count() > 1;
        let commits = commits
            .sorted_by_key(|it| is_joined.then_some(Reverse(it.seconds)));
        let time = |seconds| {
            let time = jiff::Timestamp::from_second(seconds).ok()?;
            Some(time.strftime("%F %R UTC").to_string())
        };
        let view = |commit: &LoggedCommit| {
            context! {
                id => &commit.id,
                time => time(commit.seconds).unwrap_or_default(),
                message => self.site.mask.remark(commit.message.trim()),
            }
        };
        commits.map(view).collect()
    }
}
