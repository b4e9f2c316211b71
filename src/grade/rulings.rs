//! Applies what the teacher has ruled on generated tests, or has yet to, to
//! what was found of one submission.

use std::collections::{BTreeMap, BTreeSet};

use super::Assessed;
use super::assessment::{Assessment, Evidence, Status};
use super::doubts::to_confirm;
use super::failed_tests::FailedTests;
use super::messages::{Doubt, Reason};
use crate::assignment::{ExerciseName, Rubric, Rule};
use crate::check::Judgement;
use crate::support::message::Message;

/// The rules under which a sanitizer's alarms are charged.
const ALARM_RULES: [Rule; 2] = [Rule::MemorySafe, Rule::NoLeaks];

/// The names of generated tests.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Rulings {
    pub dropped: BTreeSet<String>,
    /// Most otherwise right programs fail these, and nobody has ruled on them.
    pub undecided: BTreeSet<String>,
}

impl Rulings {
    /// Those on one exercise's tests, by the names that they have there.
    pub fn of_exercise(&self, exercise: &ExerciseName) -> Rulings {
        let own = |tests: &BTreeSet<String>| {
            tests
                .iter()
                .filter_map(|it| Some(exercise.own(it)?.to_owned()))
                .collect()
        };
        Rulings { dropped: own(&self.dropped), undecided: own(&self.undecided) }
    }
}

impl Assessed {
    /// Whether `apply` could change it. A ruling reaches a generated test that
    /// was failed, or in which a sanitizer raised an alarm.
    pub fn may_depend_on_rulings(&self, rubric: &Rubric) -> bool {
        let has_alarm = |rule| {
            let criterion = rubric.criterion_for(rule);
            let found = criterion.and_then(|own| self.assessments.get(&own.id));
            found.is_some_and(|found| !found.evidence.is_empty())
        };
        self.judgement.failed_cases().any(|case| !case.is_recorded)
            || ALARM_RULES.into_iter().any(has_alarm)
    }

    /// `texts` has the generated tests, by name.
    pub fn apply(
        &mut self,
        rulings: &Rulings,
        texts: &BTreeMap<String, String>,
        rubric: &Rubric,
    ) {
        if self.judgement.first_failed_among(&rulings.dropped).is_some() {
            let before = self.judgement.clone();
            self.judgement.drop_tests(&rulings.dropped);
            self.judgement.show_tests(texts);
            self.price_again(&before, rubric, |old, then, now| {
                *old = carried_over(old, &then, now, before.is_complete);
            });
        }
        self.await_ruling(&rulings.undecided, rubric);
        for name in rulings.dropped.union(&rulings.undecided) {
            self.question_alarms_in(name, rubric);
        }
    }

    /// Once the judgement has changed, gives `settle` the assessment of each
    /// criterion on tests, with what the tests alone cost `before` and now.
    pub(super) fn price_again(
        &mut self,
        before: &Judgement,
        rubric: &Rubric,
        settle: impl Fn(&mut Assessment, Assessment, Assessment),
    ) {
        for criterion in rubric.criteria() {
            let price = |judgement| {
                FailedTests::of(rubric, judgement).under(criterion.rule)
            };
            if let Some(old) = self.assessments.get_mut(&criterion.id)
                && let Some((then, now)) =
                    price(before).zip(price(&self.judgement))
            {
                settle(old, then, now);
            }
        }
    }

    /// Only where dropping the tests would change what they cost.
    fn await_ruling(&mut self, undecided: &BTreeSet<String>, rubric: &Rubric) {
        let (Some(name), Some(criterion)) = (
            self.judgement.first_failed_among(undecided),
            rubric.criterion_for(Rule::Behaviour),
        ) else {
            return;
        };
        let cost = |judgement| {
            let found = FailedTests::of(rubric, judgement).behaviour();
            let is_gate_shut =
                criterion.is_gate && found.status == Status::Fail;
            (found.price(criterion).min(criterion.up_to), is_gate_shut)
        };
        let mut without = self.judgement.clone();
        without.drop_tests(undecided);
        if let Some(found) = self.assessments.get_mut(&criterion.id)
            && cost(&without) != cost(&self.judgement)
        {
            *found = found.clone().questioned(Some(disputed(name)));
        }
    }

    /// An alarm is stored with one test that shows it, so whether another does
    /// too is not known.
    fn question_alarms_in(&mut self, name: &str, rubric: &Rubric) {
        let test = Message::Verbatim(name.into());
        let names_it = |evidence: &Evidence| evidence.message.holds(&test);
        for rule in ALARM_RULES {
            if let Some(criterion) = rubric.criterion_for(rule)
                && let Some(found) = self.assessments.get_mut(&criterion.id)
                && found.evidence.iter().any(names_it)
            {
                *found = found.clone().questioned(Some(disputed(name)));
            }
        }
    }
}

fn disputed(name: &str) -> Message {
    to_confirm(Doubt::DisputedTest { name })
}

/// The price `now`, with the doubts and explanations that running the program
/// added to the price `then`.
fn carried_over(
    old: &Assessment,
    then: &Assessment,
    mut now: Assessment,
    were_all_run: bool,
) -> Assessment {
    if now.status == Status::Pass && were_all_run {
        return if old.status == Status::Fail { now } else { old.clone() };
    }
    let share = Message::from(Reason::FailsShare { failed: 0, games: 0 });
    let is_added = |evidence: &&Evidence| {
        evidence.message.id() != share.id()
            && then.evidence.iter().all(|own| own.message != evidence.message)
    };
    now.evidence.extend(old.evidence.iter().filter(is_added).cloned());
    if old.is_explained {
        (now.cost, now.is_explained) = (old.cost, true);
    }
    if now.status == Status::Pass && old.is_open {
        now.status = Status::Review;
    }
    let Assessment { is_open, may_only_cost_more, .. } = *old;
    Assessment { is_open, may_only_cost_more, ..now }
}
