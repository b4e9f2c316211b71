//! Makes simpler inputs from a test's, which are as fair as that.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use super::fairness::{Verdict, within_rules};
use super::{Generator, Learnt, Suite};
use crate::assignment::Assignment;
use crate::dialogue::transcript::{Given, Transcript};
use crate::reference::layout::Made;
use crate::reference::probe::Watcher;
use crate::reference::rules::Plan;
use crate::reference::runner::LazyReference;
use crate::support::lock;

/// So many changes to one input are tried.
const MOST_CANDIDATES: usize = 150;

pub struct Shrinker {
    /// With only its examples.
    assignment: Assignment,
    pub reference: LazyReference,
    learnt: Learnt,
    /// Most checks shrink nothing, and so need not build the probes.
    watcher: OnceLock<Option<Watcher>>,
    /// How each input that is known to be fair was made.
    plans: Mutex<HashMap<Given, Plan>>,
    /// What came of each candidate, by the input that it was made from. A class
    /// shrinks the same tests again and again.
    results: Mutex<HashMap<(Given, usize), Option<Given>>>,
    /// Those to calls, which a driver has given while it was watched.
    answers: Mutex<HashMap<Given, Transcript>>,
}

impl Shrinker {
    pub fn new(
        suite: &Suite,
        assignment: Assignment,
        reference: LazyReference,
    ) -> Shrinker {
        let layout = &suite.learnt.layout;
        let examples = assignment
            .examples()
            .enumerate()
            .map(|(nth, it)| (it.given(), layout.plan_of_example(nth)));
        let examples = Vec::from_iter(examples);
        let cases = suite.cases.iter().filter_map(|case| {
            Some((
                Transcript::parse(case.text.as_bytes()).ok()?.given(),
                case.plan.clone(),
            ))
        });
        // Where the reference is in dispute, only the tests are known to be
        // fair.
        let is_trusted =
            suite.opinions.iter().all(|opinion| opinion.disputed == 0);
        Shrinker {
            assignment,
            reference,
            answers: Mutex::default(),
            learnt: suite.learnt.clone(),
            watcher: OnceLock::new(),
            plans: Mutex::new(
                examples
                    .into_iter()
                    .chain(cases)
                    .filter(|_| is_trusted)
                    .collect(),
            ),
            results: Mutex::default(),
        }
    }

    pub fn knows(&self, given: &Given) -> bool {
        lock(&self.plans).contains_key(given)
    }

    pub fn answer_to_calls(&self, given: &Given) -> Option<Transcript> {
        lock(&self.answers).get(given).cloned()
    }

    /// How an input was made. Calls may be only the start of a test.
    fn plan_of(&self, given: &Given) -> Option<(Plan, Given)> {
        let (plans, layout) = (lock(&self.plans), &self.learnt.layout);
        let Some(calls) = layout.calls() else {
            return Some((plans.get(given)?.clone(), given.clone()));
        };
        let longer = plans.iter().filter(|(known, _)| known.starts_with(given));
        calls.cut(
            &layout.rules,
            longer.min_by_key(|it| it.0)?.1,
            given.typed.len(),
        )
    }

    /// Each is worked out only when it is asked for.
    pub fn simpler(&self, given: Given) -> impl Iterator<Item = Given> + '_ {
        let (plan, origin) = self.plan_of(&given).unzip();
        let plans =
            plan.map(|plan| self.learnt.layout.simpler(&plan, MOST_CANDIDATES));
        plans.into_iter().flatten().enumerate().filter_map(
            move |(nth, plan)| {
                let key = (given.clone(), nth);
                let known = lock(&self.results).get(&key).cloned();
                known.unwrap_or_else(|| {
                    let made = self
                        .fair(&plan, origin.as_ref()?)
                        .map(|made| self.learn(made));
                    lock(&self.results).insert(key, made.clone());
                    made
                })
            },
        )
    }

    fn learn(&self, Made { given, plan, trace, .. }: Made) -> Given {
        lock(&self.plans).entry(given.clone()).or_insert(plan);
        if self.learnt.layout.calls().is_some() {
            lock(&self.answers).insert(given.clone(), trace.run);
        }
        given
    }

    fn fair(&self, plan: &Plan, origin: &Given) -> Option<Made> {
        let assignment = &self.assignment;
        let watch = || Watcher::of(self.reference.as_ref()?, assignment).ok();
        let watcher = self.watcher.get_or_init(watch).as_ref()?;
        let Learnt { layout, norms, doubts } = &self.learnt;
        let generator = Generator {
            assignment,
            watcher,
            layout: layout.clone(),
            norms: norms.clone(),
        };
        let made = generator.make(plan).ok()?;
        let is_fair = |verdict| match verdict {
            Verdict::Offered(kind) => generator.accepts(kind),
            verdict => verdict != Verdict::Useless,
        };
        let is_simpler =
            (made.given.size(), &made.given) < (origin.size(), origin);
        (is_simpler
            && made.breaches.iter().all(|it| {
                layout.rules.places[it.place].also.contains(&it.value)
            })
            && is_fair(within_rules(&made, layout, norms, watcher))
            && is_fair(doubts.weigh(&made, &generator)))
        .then_some(made)
    }
}
