//! The page on which one submission is marked.

use minijinja::{Value, context};

use super::rubric::Subject;
use super::{Asked, Page, Site};
use crate::class::marks::entry::Item;
use crate::class::results::Outcome;
use crate::class::standing::MarksStatus;
use crate::grade::LoggedCommit;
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
        let subject = Subject { site: self, at, feedback, covered, comments };
        let (criteria, hints) = subject.criteria();
        let (feedback, row) = (&subject.feedback, &marking.rows[at]);
        let whole = feedback.marks.versions(&Item::Criterion(String::new()));
        let student = feedback.record.students.first();
        let locale = student.and_then(|student| student.locale.as_ref());
        let assessed = marking.assessed(at).into_iter();
        let findings = assessed.flat_map(|it| &it.judgement.findings);
        let tests = findings.map(|finding| {
            shown(&subject.covered.finding(finding), None, &self.words)
        });
        let values = context! {
            record => at,
            who => value(self.who(at)),
            criterion => asked.criterion(),
            progress => self.progress(asked.criterion()),
            around => self.neighbours(at, asked.criterion()),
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
            tests => Vec::from_iter(tests),
            causes => value(&row.unmarked.causes),
            history => subject.history(),
            pairs => self.pair_views(Some(at)),
            opinion => self.opinion_view(at),
            saved => self.saved_words(),
            choices => self.criterion_choices(),
        };
        Ok(Some(self.render("submission.html", values)))
    }
}

impl Subject<'_> {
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
        notes.extend(words.all(&mask.messages(&record.doubts)));
        notes.extend(words.all(&mask.messages(&record.remarks)));
        notes
    }

    fn history(&self) -> Vec<Value> {
        let assessed = self.site.marking.assessed(self.at).into_iter();
        let commits = assessed.flat_map(|assessed| &assessed.history);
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
