//! A sheet's rubric: its exercises' criteria, and a few of its own.

use serde::Deserialize;
use toml::Spanned;

use super::{AttemptPolicy, Checked, Criterion, Late, Rubric};
use crate::assignment::{Demands, ExerciseName, Points, Rule};

const HANDED_IN: &str = "handed-in";

/// The `[rubric]` of a sheet's `assignment.toml`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct OwnRubric {
    attempt: AttemptPolicy,
    late: Late,
    criteria: Vec<Spanned<Checked>>,
}

#[derive(Clone, Debug)]
pub(super) struct Joined {
    exercises: Vec<Rubric>,
    own: Rubric,
}

impl Rubric {
    /// Makes it an exercise's, out of so many points. Lateness is the sheet's
    /// to charge.
    pub(in crate::assignment) fn enter_sheet(
        &mut self,
        name: &ExerciseName,
        points: Option<Points>,
    ) -> Result<(), String> {
        if self.criteria().any(|criterion| criterion.id == HANDED_IN) {
            return Err(format!(
                "a sheet has its own `{HANDED_IN}`. Give that criterion \
                 another id"
            ));
        }
        let points = points.unwrap_or(self.points);
        if self.points == Points::ZERO && points > Points::ZERO {
            return Err("its rubric has no points, so nothing could be lost. \
                Give it some"
                .into());
        }
        self.rescale(points);
        let is_lateness = |it: &Spanned<Checked>| {
            it.get_ref().0.as_ref().is_ok_and(Criterion::is_lateness)
        };
        self.criteria.retain(|criterion| !is_lateness(criterion));
        self.criteria.insert(0, Spanned::new(0..0, Checked(Ok(handed_in()))));
        for criterion in self.criteria_mut() {
            criterion.id = name.qualify(&criterion.id);
        }
        self.exercise = name.clone();
        Ok(())
    }

    /// An error has the byte at which it starts in the sheet's settings.
    pub(in crate::assignment) fn of_sheet(
        OwnRubric { attempt, late, criteria }: OwnRubric,
        exercises: Vec<Rubric>,
    ) -> Result<Rubric, (usize, String)> {
        let mut own = Rubric {
            points: exercises.iter().map(|rubric| rubric.points).sum(),
            attempt,
            late,
            criteria,
            parts: Default::default(),
            functions: Vec::new(),
            rules: Default::default(),
            exercise: ExerciseName::ALONE,
            joined: None,
        };
        // The total moves whenever an exercise does, so no price is too high.
        let total = own.points;
        for Criterion { deduction, up_to, .. } in own.criteria_mut() {
            (*deduction, *up_to) = (total.min(*deduction), total.min(*up_to));
        }
        if let Some(problem) = own.contradiction().or_else(|| own.misplaced()) {
            return Err(problem);
        }
        let all = exercises.iter().chain([&own]);
        Ok(Rubric {
            criteria: all.flat_map(|rubric| rubric.criteria.clone()).collect(),
            joined: Some(Box::new(Joined { exercises, own: own.clone() })),
            ..own
        })
    }

    /// Each exercise's. That of an assignment which stands alone is itself.
    pub fn exercises(&self) -> &[Rubric] {
        let joined = self.joined.as_ref();
        joined.map_or(std::slice::from_ref(self), |joined| &joined.exercises)
    }

    /// The criteria of a sheet that belong to no exercise.
    pub fn own(&self) -> Option<&Rubric> {
        self.joined.as_ref().map(|joined| &joined.own)
    }

    /// The rubric of the criterion's exercise, or else this one.
    pub fn of_criterion(&self, id: &str) -> &Rubric {
        let mut all = self.exercises().iter();
        all.find(|rubric| rubric.exercise.own(id).is_some()).unwrap_or(self)
    }

    pub(super) fn criteria_mut(
        &mut self,
    ) -> impl Iterator<Item = &mut Criterion> {
        self.criteria.iter_mut().flat_map(|it| &mut it.get_mut().0)
    }

    fn rescale(&mut self, to: Points) {
        let from = std::mem::replace(&mut self.points, to);
        let rescale = |points: &mut Points| *points = points.rescaled(from, to);
        self.parts.values_mut().for_each(|part| rescale(part.get_mut()));
        self.functions.iter_mut().for_each(|it| rescale(&mut it.points));
        for Criterion { deduction, up_to, .. } in self.criteria_mut() {
            rescale(deduction);
            rescale(up_to);
        }
    }

    /// The first criterion that only an exercise can have.
    fn misplaced(&self) -> Option<(usize, String)> {
        self.criteria.iter().find_map(|spanned| {
            let Criterion { id, rule, .. } =
                spanned.get_ref().0.as_ref().ok()?;
            let problem = match rule {
                _ if id.contains('/') => format!("write `{id}` without a `/`"),
                Rule::Late | Rule::Own => return None,
                _ => format!(
                    "`{id}` belongs in an exercise's own rubric. A sheet's \
                     has only `late`, and criteria with `by_person = true`"
                ),
            };
            Some((spanned.span().start, problem))
        })
    }
}

fn handed_in() -> Criterion {
    Criterion {
        id: HANDED_IN.to_owned(),
        rule: Rule::HandedIn,
        title: Rule::HandedIn.title(),
        part: None,
        is_gate: true,
        deduction: Points::ZERO,
        up_to: Points::ZERO,
        by_share: false,
        demands: Demands::default(),
    }
}
