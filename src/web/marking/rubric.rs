//! One submission's criteria, each with what was found and what was decided.

use serde::Serialize;

use super::Site;
use super::mask::{Mask, Sources};
use crate::assignment::{Criterion, Points};
use crate::class::feedback::Feedback;
use crate::class::marks::Versions;
use crate::class::marks::entry::{Item, Value, Verdict};
use crate::grade::{Evidence, Mark, Status};
use crate::report::criteria::{Told, told};
use crate::support::text::escape_line;

#[derive(Serialize)]
pub struct CriterionView {
    id: String,
    title: String,
    most: Points,
    /// Whether it has been left to a person.
    is_asked: bool,
    needs_reason: bool,
    is_gate: bool,
    /// Whether it will await a person once the failed gates are eased.
    is_behind_gate: bool,
    /// `None` if there is nothing to grade, and no mark yet.
    now: Option<Told>,
    pub hints: Vec<Hint>,
    form: VerdictForm,
}

/// A piece of evidence, as a marker sees it.
#[derive(Clone, Serialize)]
pub struct Hint {
    pub key: String,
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

#[derive(Serialize)]
pub struct VerdictForm {
    #[serde(flatten)]
    verdict: Verdict,
    seen: String,
    rivals: Vec<Rival>,
}

/// One of several versions that disagree.
#[derive(Clone, Serialize)]
pub struct Rival {
    entry: String,
    by: String,
    cost: Option<Points>,
    text: String,
}

impl VerdictForm {
    pub fn of(versions: &Versions, mask: &Mask) -> VerdictForm {
        let mut verdict = versions.verdict().cloned().unwrap_or_default();
        verdict.comment = mask.text(&verdict.comment);
        let rivals = rivals(versions, mask);
        VerdictForm { verdict, seen: versions.token(), rivals }
    }
}

pub fn rivals(versions: &Versions, mask: &Mask) -> Vec<Rival> {
    let all = versions.all.iter().filter(|_| versions.disagree());
    all.map(|version| Rival {
        entry: version.id.clone(),
        by: version.by.clone(),
        cost: version.value.cost(),
        text: mask.text(version.value.text()),
    })
    .collect()
}

/// What the views of one submission are made from.
pub struct Subject<'a> {
    pub site: &'a Site,
    pub at: usize,
    pub feedback: Feedback<'a>,
    pub covered: Sources<'a>,
}

impl Subject<'_> {
    pub fn criteria(&self) -> Vec<CriterionView> {
        let marking = &self.site.marking;
        let unmarked = marking.unmarked(self.at).map(|grade| grade.marks);
        let view = |criterion: &Criterion| {
            let mut found = unmarked.iter().flatten();
            self.criterion(criterion, found.find(|it| it.id == criterion.id))
        };
        marking.rubric().markable().iter().map(view).collect()
    }

    fn criterion(
        &self,
        criterion: &Criterion,
        found: Option<&Mark>,
    ) -> CriterionView {
        let (Site { marking, words, mask, .. }, id) =
            (self.site, &criterion.id);
        let now = self.feedback.criteria.iter().find(|mark| mark.id == *id);
        // The grade has lost what was dismissed, or is behind a failed gate.
        let stored =
            marking.assessed(self.at).and_then(|it| it.assessments.get(id));
        let (status, evidence) = match (stored, found) {
            (Some(it), _) => (it.status, &it.evidence[..]),
            (None, Some(it)) => (it.status, &it.evidence[..]),
            (None, None) => (Status::Skipped, &[][..]),
        };
        let versions =
            self.feedback.marks.versions(&Item::Criterion(id.clone()));
        CriterionView {
            id: id.clone(),
            title: words.title(id, &criterion.title),
            most: marking.rubric().most_for(criterion),
            is_asked: marking.rows[self.at].asked(id).is_some()
                || versions.disagree()
                || marking.assessed(self.at).is_none(),
            needs_reason: found.is_some_and(Mark::is_settled),
            is_gate: found.is_some_and(|mark| mark.gate),
            is_behind_gate: marking.rows[self.at]
                .unmarked
                .behind_gates
                .contains(id),
            now: now.map(|mark| told(&self.covered.mark(mark), words)),
            hints: evidence
                .iter()
                .map(|it| self.hint(id, it, status))
                .collect(),
            form: VerdictForm::of(&versions, mask),
        }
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
            is_dismissed: *versions.value() == Value::Ticked,
        }
    }
}
