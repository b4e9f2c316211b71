//! Chooses the steps of a test, and the objects for each.

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Calls, Step, StepRole};
use crate::reference::rules::Pick;

/// In one test, with those that methods return.
pub const MOST_OBJECTS: usize = 100;
const LENGTHS: [usize; 10] = [0, 1, 2, 2, 3, 4, 5, 7, 10, 14];
/// So many are looked at in the end, the latest first.
const MOST_SHOWN: usize = 4;

struct Agenda<'a> {
    calls: &'a Calls,
    rng: ChaCha8Rng,
    picks: Vec<Pick>,
    /// The classes of the objects, by number. `None` for one that is used up.
    objects: Vec<Option<&'a String>>,
}

impl Calls {
    pub(super) fn agenda(&self, seed: u64) -> Vec<Pick> {
        let mut agenda = Agenda {
            calls: self,
            rng: ChaCha8Rng::seed_from_u64(!seed),
            picks: Vec::new(),
            objects: Vec::new(),
        };
        match self.steps.choose(&mut agenda.rng) {
            Some(step) if step.has_objects() => agenda.use_objects(),
            Some(step) => agenda.call_alone(step),
            None => {}
        }
        agenda.picks
    }
}

impl<'a> Agenda<'a> {
    /// A second call shows what the first has wrongly left behind.
    fn call_alone(&mut self, step: &'a Step) {
        self.add(step, None);
        while self.picks.len() < 3 && self.rng.random_bool(0.2) {
            let others = self
                .calls
                .steps
                .iter()
                .filter(|it| !it.has_objects())
                .collect_vec();
            let other = others
                .choose(&mut self.rng)
                .filter(|_| self.rng.random_bool(0.3));
            self.add(other.copied().unwrap_or(step), None);
        }
    }

    fn use_objects(&mut self) {
        let steps = &self.calls.steps;
        let makers = steps
            .iter()
            .filter(|it| it.has_objects() && it.needs().next().is_none())
            .collect_vec();
        let classes = makers.iter().flat_map(|it| it.makes()).unique().count();
        for _ in 0..self.rng.random_range(1..=2 * classes as u32) {
            let maker = makers.choose(&mut self.rng).copied();
            maker.into_iter().for_each(|it| self.add(it, None));
        }
        // Only a test that leans to some steps fills a stack, or reaches a
        // limit.
        let weights =
            steps.iter().map(|step| (step, self.weight(step))).collect_vec();
        for _ in 0..*LENGTHS.choose(&mut self.rng).unwrap_or(&1) {
            let chosen = weights
                .choose_weighted(&mut self.rng, |it| it.1)
                .map(|it| it.0);
            chosen.into_iter().for_each(|step| self.add(step, None));
        }
        let count = self.objects.len();
        for (role, first) in [
            (StepRole::Shows, count.saturating_sub(MOST_SHOWN)),
            (StepRole::Closes, 0),
        ] {
            for (object, step) in (first..count)
                .cartesian_product(steps.iter().filter(|it| it.role == role))
            {
                self.add(step, Some(object));
            }
        }
    }

    fn weight(&mut self, step: &Step) -> u32 {
        let usual = match (step.role, step.needs().next()) {
            (StepRole::Closes, _) => 0,
            (StepRole::Shows, _) => 2,
            (StepRole::Acts, None) => 1,
            (StepRole::Acts, Some(_)) => 4,
        };
        usual * *[1, 1, 2, 6].choose(&mut self.rng).unwrap_or(&1)
    }

    /// Unless it lacks some object. It is never given one object twice.
    fn add(&mut self, step: &'a Step, only: Option<usize>) {
        let (mut numbers, mut objects) = (Vec::new(), self.objects.clone());
        for variable in step.variables.iter().filter(|it| it.class.is_some()) {
            let class = variable.class.as_ref();
            if !variable.is_given {
                numbers.push(objects.len());
                objects.push(class);
                continue;
            }
            let fitting = self.objects.iter().positions(|it| *it == class);
            let free = fitting
                .filter(|it| {
                    !numbers.contains(it) && only.is_none_or(|only| only == *it)
                })
                .collect_vec();
            let Some(&number) = free.choose(&mut self.rng) else { return };
            numbers.push(number);
            if variable.is_used_up || step.role == StepRole::Closes {
                objects[number] = None;
            }
        }
        self.objects = objects;
        self.picks.extend(self.calls.picks_of(step, &numbers));
    }
}
