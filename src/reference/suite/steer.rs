//! Changes an input so that the reference takes it another way: towards the
//! values that it compares with, and beyond the rules.

use std::collections::HashSet;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::Generator;
use super::fairness::is_about;
use crate::assignment::Sorted;
use crate::reference::layout::Made;
use crate::reference::probe::Compared;
use crate::reference::rules::{Pick, PlaceId, Plan, Role, Scalar};

/// Larger values than this times the examples' cost a plain program too much.
const FURTHEST: f64 = 1000.0;
const LONGEST_STEERED_LIST: f64 = 101.0;

/// Keeps track of what has been tried.
#[derive(Default)]
pub struct Steering(HashSet<(usize, PlaceId, Target)>);

#[derive(PartialEq, Eq, Hash)]
enum Target {
    Constant(u64),
    /// Below another value, at it or above it, and the try.
    Side(i8, u8),
}

impl Steering {
    /// Puts each number that is compared at the other operand, and beside it.
    pub fn towards_operands(
        &mut self,
        made: &Made,
        generator: &Generator,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Plan> {
        let mut plans = Vec::new();
        let picks = &made.plan.script;
        let is_free = |pick: &Pick| {
            let rule = &generator.layout.rules.places[pick.place];
            rule.numbers().is_some()
                && !rule.is_fixed()
                && !rule.is_pinned
                && rule.equal_to().is_none()
        };
        let free: Vec<usize> = picks.iter().positions(is_free).collect();
        let mut amounts = free.clone();
        amounts.retain(|&at| {
            !generator.layout.rules.places[picks[at].place].counts()
        });
        for compared @ &Compared { site, left, right } in &made.trace.compared {
            let Some(test) = generator.watcher.comparison(compared) else {
                continue;
            };
            for (own, other, is_fixed) in [
                (left, right, test.is_right_fixed),
                (right, left, test.is_left_fixed),
            ] {
                let direct = free
                    .iter()
                    .find(|&&at| is_about(picks[at].value.measure(), own));
                let is_constant = if own == left {
                    test.is_left_fixed
                } else {
                    test.is_right_fixed
                };
                // The operand may be a sum of which some number is a part.
                let Some(&at) =
                    direct.or(amounts.choose(rng)).filter(|_| !is_constant)
                else {
                    continue;
                };
                for side in [0, -1, 1] {
                    let target = match direct.is_some() && is_fixed {
                        true => Target::Constant(
                            (other + f64::from(side)).to_bits(),
                        ),
                        false => Target::Side(side, rng.random_range(0..3)),
                    };
                    if self.0.insert((site, picks[at].place, target)) {
                        let number = picks[at].value.measure() + other - own;
                        plans.extend(moved(made, at, number, side, generator));
                    }
                }
            }
        }
        plans
    }
}

/// The plan with one number moved to a step from there.
fn moved(
    made: &Made,
    at: usize,
    number: f64,
    side: i8,
    generator: &Generator,
) -> Option<Plan> {
    let rule = &generator.layout.rules.places[made.plan.script[at].place];
    let numbers = rule.numbers()?;
    let number = numbers.rounded(number + f64::from(side) * numbers.step());
    let furthest = if rule.counts() {
        LONGEST_STEERED_LIST
    } else {
        FURTHEST * numbers.most.abs().max(1.0)
    };
    let value = Scalar::Number(number);
    let is_possible = rule.breach(&value).is_none()
        || !rule.is_corrected
            && number.abs() <= furthest
            && (rule.role != Role::Length || number >= 0.0);
    is_possible.then(|| made.plan.forcing(at, value))
}

/// Puts each number at the nearest multiples of what the reference divides by.
pub fn towards_multiples(made: &Made, generator: &Generator) -> Vec<Plan> {
    let picks = made.plan.script.iter().enumerate();
    let is_amount = |pick: &Pick| {
        let rule = &generator.layout.rules.places[pick.place];
        rule.role == Role::Value && !rule.is_fixed()
    };
    let firsts = picks
        .filter(|(_, pick)| is_amount(pick))
        .unique_by(|(_, pick)| pick.place);
    let divisors =
        generator.watcher.literals.divisors.iter().filter(|&&it| it > 3);
    let plans = firsts.cartesian_product(divisors).flat_map(
        |((at, pick), &divisor)| {
            let (divisor, number) = (divisor as f64, pick.value.measure());
            let below = (number / divisor).floor() * divisor;
            let targets = [
                (below, 0),
                (below, -1),
                (below + divisor, 0),
                (below - divisor, 0),
            ];
            let targets = targets
                .into_iter()
                .filter(move |(it, _)| *it > 0.0 && *it <= 2.0 * number);
            targets.filter_map(move |(target, side)| {
                moved(made, at, target, side, generator)
            })
        },
    );
    plans.collect()
}

/// For each place, one of the inputs with each value that breaks its rule.
pub fn beyond_rules(
    origins: &[&Made],
    generator: &Generator,
    rng: &mut ChaCha8Rng,
) -> Vec<Plan> {
    let rules = &generator.layout.rules;
    let of_place = |place: PlaceId| {
        let own = |made: &Made| {
            made.plan
                .script
                .iter()
                .positions(|it| it.place == place)
                .collect_vec()
        };
        let Some(made) = origins.iter().find(|it| !own(it).is_empty()) else {
            return Vec::new();
        };
        // Only the first of a sorted list can go beyond one of its ends.
        let first = own(made)
            .first()
            .copied()
            .filter(|_| rules.places[place].sorted != Sorted::No);
        let plans = first.into_iter().chain(own(made).pop()).flat_map(|at| {
            let values = rules.stretches(&made.plan.script, at).into_iter();
            values.map(move |value| made.plan.forcing(at, value))
        });
        plans.collect()
    };
    // There may not be time for all.
    let mut plans: Vec<Plan> =
        (0..rules.places.len()).flat_map(of_place).collect();
    plans.shuffle(rng);
    plans
}

/// The plan with a few of its values drawn anew.
pub fn varied(made: &Made, rng: &mut ChaCha8Rng) -> Plan {
    let mut script = made.plan.script.clone();
    for _ in 0..rng.random_range(1..=2) {
        // No rule allows this, so the drawer replaces it.
        let chosen = script.choose(rng).cloned();
        let at = script.iter().position(|pick| Some(pick) == chosen.as_ref());
        at.inspect(|&at| {
            script[at] = Pick::new(script[at].place, Scalar::Number(f64::MAX))
        });
    }
    Plan { script, seed: Some(rng.next_u64()), example: made.plan.example }
}
