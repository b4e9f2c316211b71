//! One submission's criteria, each with what was found and what was decided.

use minijinja::{Value, context};
use serde::Serialize;

use super::Site;
use super::mask::Sources;
use crate::assignment::{Criterion, ExerciseName};
use crate::class::feedback::Feedback;
use crate::class::marks::entry::{self, Item};
use crate::class::marks::{Comment, Versions};
use crate::grade::{Evidence, Mark, Status};
use crate::report::criteria::told;
use crate::report::pages::value;
use crate::support::text::escape_line;

/// A piece of evidence, as a marker sees it.
#[derive(Serialize)]
pub struct Hint {
    key: String,
    criterion: String,
    message: String,
    /// The file's number among the sources, and the line.
    pub place: Option<(usize, usize)>,
    label: String,
    board: Vec<String>,
    /// What is charged cannot be dismissed, but only overridden.
    is_charged: bool,
    is_dismissed: bool,
}

impl Site {
    pub(super) fn verdict_form(&self, versions: &Versions) -> Value {
        let verdict = versions.verdict().cloned().unwrap_or_default();
        context! {
            deduction => value(verdict.deduction),
            comment => self.mask.text(&verdict.comment),
            seen => versions.token(),
            rivals => self.rivals(versions),
        }
    }

    /// The versions, if they disagree.
    pub(super) fn rivals(&self, versions: &Versions) -> Vec<Value> {
        let all = versions.all.iter().filter(|_| versions.disagree());
        let rivals = all.map(|version| {
            context! {
                entry => &version.id,
                by => &version.by,
                cost => value(version.value.cost()),
                text => self.mask.text(version.value.text()),
            }
        });
        rivals.collect()
    }
}

/// What the views of one submission are made from.
pub struct Subject<'a> {
    pub site: &'a Site,
    pub at: usize,
    /// The one that the page is narrowed to.
    pub exercise: Option<&'a ExerciseName>,
    pub feedback: Feedback<'a>,
    pub covered: Sources<'a>,
    pub comments: Vec<Comment<'a>>,
}

impl Subject<'_> {
    /// Also returns the hints of them all, which are shown in the code too.
    pub fn criteria(&self) -> (Vec<Value>, Vec<Hint>) {
        let marking = &self.site.marking;
        let unmarked = marking.unmarked(self.at).map(|grade| grade.marks);
        let (mut views, mut all_hints) = (Vec::new(), Vec::new());
        let mut criteria = marking.rubric().markable();
        criteria.retain(|it| {
            self.exercise.is_none_or(|name| name.own(&it.id).is_some())
        });
        for criterion in criteria {
            let mut marks = unmarked.iter().flatten();
            let found = marks.find(|mark| mark.id == criterion.id);
            let hints = self.hints(&criterion.id, found);
            views.push(self.criterion(&criterion, found, &hints));
            all_hints.extend(hints);
        }
        (views, all_hints)
    }

    /// `found` is the mark that gridjudge gave alone.
    fn criterion(
        &self,
        criterion: &Criterion,
        found: Option<&Mark>,
        hints: &[Hint],
    ) -> Value {
        let (Site { marking, words, .. }, id) = (self.site, &criterion.id);
        let row = &marking.rows[self.at];
        // There is none if there is nothing to grade, and no mark yet.
        let now = self.feedback.criteria.iter().find(|mark| mark.id == *id);
        let versions =
            self.feedback.marks.versions(&Item::Criterion(id.clone()));
        context! {
            id,
            title => words.title(id, &criterion.title),
            most => value(marking.rubric().most_for(criterion)),
            is_asked => row.asked(id).is_some()
                || versions.disagree()
                || marking.assessed(self.at).is_none(),
            needs_reason => found.is_some_and(Mark::is_settled),
            is_gate => found.is_some_and(|mark| mark.gate),
            is_behind_gate => row.unmarked.behind_gates.contains(id),
            now => now.map(|mark| told(&self.covered.mark(mark), words)),
            hints => value(hints),
            form => self.site.verdict_form(&versions),
        }
    }

    fn hints(&self, id: &str, found: Option<&Mark>) -> Vec<Hint> {
        // The grade has lost what was dismissed, or is behind a failed gate.
        let assessed = self.site.marking.assessed(self.at);
        let stored = assessed.and_then(|own| own.assessment(id));
        let (status, evidence) = match (stored, found) {
            (Some(stored), _) => (stored.status, &stored.evidence),
            (None, Some(mark)) => (mark.status, &mark.evidence),
            (None, None) => return Vec::new(),
        };
        evidence.iter().map(|piece| self.hint(id, piece, status)).collect()
    }

    fn hint(
        &self,
        criterion: &str,
        evidence: &Evidence,
        status: Status,
    ) -> Hint {
        let (key, mask) = (evidence.key(criterion), &self.site.mask);
        let versions = self.feedback.marks.versions(&Item::Hint(key.clone()));
        let at = evidence.file.as_ref().zip(evidence.line);
        let sources = self.sources();
        let place = at.and_then(|(path, line)| {
            let file =
                sources.iter().position(|it| escape_line(&it.path) == *path)?;
            Some((file, line))
        });
        let label = at.map(|(path, line)| format!("{path}:{line}"));
        Hint {
            key,
            criterion: criterion.to_owned(),
            message: self.site.words.of(&mask.message(&evidence.message)),
            place,
            label: mask.text(&label.unwrap_or_default()),
            board: evidence.board.clone(),
            is_charged: status == Status::Fail,
            is_dismissed: *versions.value() == entry::Value::Ticked,
        }
    }
}
