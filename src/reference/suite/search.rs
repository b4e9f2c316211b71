//! Tries inputs on the reference, and sorts them into fair and unfair.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::choose::{Feature, ways};
use super::fairness::{Evidence, Verdict, within_rules};
use super::steer::{self, Steering};
use super::trials::LONGEST_RETYPED;
use super::{Generator, UnknownRead};
use crate::assignment::Beyond;
use crate::dialogue::transcript::{Feed, Given};
use crate::reference::dropped::DroppedInputs;
use crate::reference::layout::{Made, Unmade};
use crate::reference::rules::{Breach, Plan};
use crate::reference::run::Trouble;
use crate::support::progress::Progress;

/// Inputs are tried so many at a time. What one batch shows is used from the
/// next on, so that the tests do not depend on which run finishes first.
const BATCH: usize = 16;
/// Each that no probe stops costs a time-out.
const MOST_HANGS: usize = 6;

pub struct Search<'a> {
    pub generator: Generator<'a>,
    pub examples: &'a [Made],
    pub fair: Vec<Made>,
    /// The shortest of each kind.
    pub offers: BTreeMap<Beyond, Given>,
    /// The kinds of input on which the reference has crashed or hung.
    pub fatal: BTreeSet<Beyond>,
    pub unknown_reads: BTreeSet<UnknownRead>,
    pub tried: usize,
    pub unanswered: usize,
    dropped: &'a DroppedInputs,
    progress: &'a dyn Progress,
    evidence: Evidence,
    steering: Steering,
    known: HashSet<Given>,
    ways: HashSet<Feature>,
    /// The inputs that took the reference a new way.
    leads: Vec<Made>,
    hangs: usize,
    rng: ChaCha8Rng,
}

impl<'a> Search<'a> {
    pub fn new(
        generator: Generator<'a>,
        examples: &'a [Made],
        dropped: &'a DroppedInputs,
        progress: &'a dyn Progress,
        seed: u64,
    ) -> Search<'a> {
        let mut evidence = Evidence::default();
        examples
            .iter()
            .for_each(|it| evidence.add_usual(&it.trace, generator.watcher));
        let recorded = generator
            .assignment
            .transcripts
            .iter()
            .map(|it| it.transcript.given());
        Search {
            known: recorded.collect(),
            ways: examples.iter().flat_map(|it| ways(&it.trace)).collect(),
            leads: examples
                .iter()
                .filter(|it| {
                    it.plan.script.len() <= LONGEST_RETYPED
                        && (it.given.setup.kind().is_console()
                            || !it.plan.script.is_empty())
                })
                .cloned()
                .collect(),
            generator,
            examples,
            fair: Vec::new(),
            offers: BTreeMap::new(),
            fatal: BTreeSet::new(),
            unknown_reads: BTreeSet::new(),
            tried: 0,
            unanswered: 0,
            dropped,
            progress,
            evidence,
            steering: Steering::default(),
            hangs: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// Usual inputs come first, since a stretch is judged by what they lack.
    pub fn run(&mut self, runs: usize) {
        self.draw(runs / 5);
        self.stretch(runs / 5);
        for _ in 0..3 {
            self.go_on(runs / 5);
        }
    }

    pub fn go_on(&mut self, runs: usize) {
        let before = self.tried;
        let steered = self.steered(runs / 2);
        self.try_all(&steered);
        let varied = (0..runs / 8).filter_map(|_| {
            Some(steer::varied(
                self.leads.choose(&mut self.rng)?,
                &mut self.rng,
            ))
        });
        let varied: Vec<Plan> = varied.collect();
        self.try_all(&varied);
        self.draw(runs.saturating_sub(self.tried - before));
    }

    fn draw(&mut self, runs: usize) {
        let examples = (0..self.examples.len()).cycle().take(runs);
        let plan = |example| Plan {
            script: Vec::new(),
            seed: Some(self.rng.next_u64()),
            example,
        };
        for plans in examples.map(plan).collect_vec().chunks(2 * BATCH) {
            let known = self.known.len();
            self.try_all(plans);
            // A small range is soon used up.
            if self.known.len() == known {
                break;
            }
        }
    }

    fn stretch(&mut self, runs: usize) {
        let is_usual = |made: &&Made| {
            made.breaches.is_empty()
                && made.teachers.is_empty()
                && made.trace.run.status() == 0
        };
        let origins = Vec::from_iter(
            self.leads.iter().chain(&self.fair).filter(is_usual),
        );
        let mut plans =
            steer::beyond_rules(&origins, &self.generator, &mut self.rng);
        // What the teacher has accepted must not be left to chance.
        if self.generator.assignment.reference().accept.is_empty() {
            plans.truncate(runs);
        }
        let multiples = origins
            .iter()
            .take(2)
            .flat_map(|it| steer::towards_multiples(it, &self.generator));
        plans.extend(multiples.take(runs / 3));
        let steered = self.steered(runs / 2);
        self.try_all(&[plans, steered].concat());
        self.try_without_parts();
    }

    fn steered(&mut self, runs: usize) -> Vec<Plan> {
        let mut plans = Vec::new();
        let mut leads: Vec<&Made> = self.leads.iter().collect();
        leads.shuffle(&mut self.rng);
        for lead in leads {
            if plans.len() < runs {
                plans.extend(self.steering.towards_operands(
                    lead,
                    &self.generator,
                    &mut self.rng,
                ));
            }
        }
        plans
    }

    /// An example with no input, with an argument too few, or with no file.
    fn try_without_parts(&mut self) {
        let Some(example) = self
            .examples
            .iter()
            .filter(|it| it.given.setup.kind().is_console())
            .min_by_key(|it| (it.trace.run.status(), it.given.size()))
        else {
            return;
        };
        let [mut empty, mut short, mut bare] =
            [(); 3].map(|()| example.given.clone());
        if empty.setup.feed != Feed::LineByLine && !empty.typed.is_empty() {
            empty = Given::at_once(empty.setup, "");
        }
        short.setup.arguments.pop();
        bare.setup.files.pop();
        for (kind, given) in [
            (Beyond::EmptyInput, empty),
            (Beyond::MissingArgument, short),
            (Beyond::MissingFile, bare),
        ] {
            if given == example.given || !self.known.insert(given.clone()) {
                continue;
            }
            match self.generator.watcher.run(&given, None) {
                Ok(trace) => self.file(
                    Made { given, trace, ..Made::default() },
                    Verdict::Offered(kind),
                ),
                Err(_) => drop(self.fatal.insert(kind)),
            }
        }
    }

    fn try_all(&mut self, plans: &[Plan]) {
        let mut stretched = Vec::new();
        for batch in plans.chunks(BATCH) {
            if self.hangs >= MOST_HANGS {
                break;
            }
            let results = batch.par_iter().map(|plan| {
                self.generator.make(&self.generator.layout.focused(plan))
            });
            let results: Vec<_> =
                results.inspect(|_| self.progress.step()).collect();
            self.tried += batch.len();
            for result in results {
                match result {
                    Ok(made) if !self.known.insert(made.given.clone()) => {}
                    Ok(made) if made.breaches.is_empty() => {
                        self.add_usual(made)
                    }
                    Ok(made) => stretched.push(made),
                    Err(unmade) => self.note(unmade),
                }
            }
        }
        stretched.sort_by(|one, other| {
            self.boldness(one).total_cmp(&self.boldness(other))
        });
        stretched.into_iter().for_each(|made| self.add_stretched(made));
    }

    /// How far it is from its rule. An unknown word comes first, since what
    /// that reaches is no sign that another word is known.
    fn boldness(&self, made: &Made) -> f64 {
        let distance = |Breach { place, value, kind, .. }: &Breach| match self
            .generator
            .layout
            .rules
            .places[*place]
            .numbers()
        {
            _ if *kind == Beyond::UnknownWord => -1.0,
            _ if *kind == Beyond::TextForNumber => f64::MAX,
            Some(numbers) => (numbers.low - value.measure())
                .max(value.measure() - numbers.high)
                .max(0.0),
            None => 0.0,
        };
        made.breaches.iter().map(distance).sum()
    }

    fn add_usual(&mut self, made: Made) {
        let Generator { layout, norms, watcher, .. } = &self.generator;
        self.evidence.add_usual(&made.trace, watcher);
        let verdict = within_rules(&made, layout, norms, watcher);
        self.file(made, verdict);
    }

    fn add_stretched(&mut self, made: Made) {
        let [breach] = &made.breaches[..] else { return };
        if self.generator.layout.rules.places[breach.place].forbids(breach.kind)
        {
            return;
        }
        let verdict = self.evidence.weigh(&made, breach, &self.generator);
        let Generator { layout, norms, watcher, .. } = &mut self.generator;
        match verdict {
            Verdict::Admitted => layout.rules.admit(breach),
            Verdict::AdmittedAlone => layout.rules.admit_alone(breach),
            Verdict::Graded => {}
            Verdict::Offered(_) | Verdict::Useless => {
                return self.file(made, verdict);
            }
        }
        norms.show(&made.trace, watcher);
        layout.rules.places[breach.place].also.push(breach.value.clone());
        self.file(made, verdict);
    }

    pub fn file(&mut self, made: Made, verdict: Verdict) {
        match verdict {
            Verdict::Useless => {}
            Verdict::Offered(kind) if !self.generator.accepts(kind) => {
                self.offer(kind, made.given)
            }
            _ => {
                let new_ways =
                    ways(&made.trace).filter(|&way| self.ways.insert(way));
                if new_ways.count() > 0
                    && made.teachers.is_empty()
                    && !made.plan.script.is_empty()
                {
                    self.leads.push(made.clone());
                }
                self.fair.push(made);
            }
        }
    }

    pub fn offer(&mut self, kind: Beyond, given: Given) {
        if self
            .offers
            .get(&kind)
            .is_none_or(|known| given.size() < known.size())
        {
            self.offers.insert(kind, given);
        }
    }

    fn note(&mut self, unmade: Unmade) {
        self.unanswered += 1;
        match unmade {
            Unmade::Stuck => {}
            Unmade::UnknownRead { line, prompt } => {
                let prompt =
                    if line.is_some() { String::new() } else { prompt };
                self.unknown_reads.insert(UnknownRead { line, prompt });
            }
            Unmade::Failed(failure, breaches) => {
                self.hangs += usize::from(failure.trouble == Trouble::Hangs);
                // It need not cope with what it was never meant to get.
                match breaches.last().filter(|_| {
                    !matches!(failure.trouble, Trouble::CannotRun(_))
                }) {
                    Some(breach) => drop(self.fatal.insert(breach.kind)),
                    None => self.dropped.add(*failure),
                }
            }
        }
    }
}
