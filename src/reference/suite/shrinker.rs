//! Makes simpler inputs from a test's, which are as fair as that.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use super::fairness::{Verdict, within_rules};
use super::{Generator, Learnt, Suite};
use crate::assignment::Assignment;
use crate::dialogue::transcript::{Given, Transcript};
use crate::reference::console::Made;
use crate::reference::probe::Watcher;
use crate::reference::rules::Plan;
use crate::reference::runner::ReferenceProgram;
use crate::support::lock;

/// So many changes to one input are tried.
const MOST_CANDIDATES: usize = 150;

pub struct Shrinker {
    /// With only its examples.
    pub assignment: Assignment,
    learnt: Learnt,
    /// Most checks shrink nothing, and so need not build the probes.
    watcher: OnceLock<Option<Watcher>>,
    /// How each input that is known to be fair was made.
    plans: Mutex<HashMap<Given, Plan>>,
    /// What came of each candidate, by the input that it was made from. A class
    /// shrinks the same tests again and again.
    results: Mutex<HashMap<(Given, usize), Option<Given>>>,
}

impl Shrinker {
    pub fn new(suite: &Suite, assignment: &Assignment) -> Shrinker {
        let picks = suite.rules().examples.iter().enumerate();
        let of_examples = picks.map(|(example, picks)| Plan {
            script: picks.clone(),
            seed: None,
            example,
        });
        let examples =
            assignment.examples().map(Transcript::given).zip(of_examples);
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
            assignment: assignment.with_only_examples(),
            learnt: suite.learnt.clone(),
            watcher: OnceLock::new(),
            plans: Mutex::new(
                examples.chain(cases).filter(|_| is_trusted).collect(),
            ),
            results: Mutex::default(),
        }
    }

    pub fn knows(&self, given: &Given) -> bool {
        lock(&self.plans).contains_key(given)
    }

    /// Each is worked out only when it is asked for.
    pub fn simpler<'a>(
        &'a self,
        given: Given,
        reference: &'a ReferenceProgram,
    ) -> impl Iterator<Item = Given> + 'a {
        let plan = lock(&self.plans).get(&given).cloned();
        let plans = plan.map(|plan| {
            self.learnt.layout.rules.simpler(&plan, MOST_CANDIDATES)
        });
        plans.into_iter().flatten().enumerate().filter_map(
            move |(nth, plan)| {
                let key = (given.clone(), nth);
                let known = lock(&self.results).get(&key).cloned();
                known.unwrap_or_else(|| {
                    let made = self.fair(&plan, &given, reference).map(
                        |Made { given, plan, .. }| {
                            lock(&self.plans)
                                .entry(given.clone())
                                .or_insert(plan);
                            given
                        },
                    );
                    lock(&self.results).insert(key, made.clone());
                    made
                })
            },
        )
    }

    fn fair(
        &self,
        plan: &Plan,
        origin: &Given,
        reference: &ReferenceProgram,
    ) -> Option<Made> {
        let assignment = &self.assignment;
        let watcher = self
            .watcher
            .get_or_init(|| Watcher::of(reference, assignment).ok())
            .as_ref()?;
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
            && is_fair(within_rules(&made, &layout.rules, norms, watcher))
            && is_fair(doubts.weigh(&made, &generator)))
        .then_some(made)
    }
}
