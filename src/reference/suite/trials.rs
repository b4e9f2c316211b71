//! Asks the reference about rules that the examples leave in doubt.

use itertools::Itertools;

use super::Generator;
use super::fairness::is_about;
use super::norms::output;
use crate::reference::layout::Made;
use crate::reference::probe::Compared;
use crate::reference::rules::{Place, PlaceId, Plan, Role, Scalar};

/// A longer example takes too long to type again and again.
pub const LONGEST_RETYPED: usize = 200;
const MOST_NUMBERS: usize = 6;

pub fn settle_rules(generator: &mut Generator, examples: &[Made]) {
    let examples = Vec::from_iter(
        examples
            .iter()
            .filter(|it| it.plan.script.len() <= LONGEST_RETYPED)
            .take(4),
    );
    let places = generator.layout.rules.places.iter().enumerate();
    let lone = places.filter(|(_, it)| {
        it.role == Role::Value && !it.is_repeated && it.numbers().is_some()
    });
    let lone: Vec<PlaceId> = lone.map(|(place, _)| place).collect();
    for &place in &lone {
        if has_limits(place, &examples, generator)
            || is_slow_for_long(place, &examples, generator)
        {
            generator.layout.rules.keep_near_examples(place);
        }
    }
    let heights = examples
        .iter()
        .map(|it| it.trace.run.printed().concat().lines().count())
        .collect_vec();
    let is_drawing = heights.iter().any(|&it| it > 2)
        && heights.iter().all_unique()
        && examples.iter().all(|it| {
            it.given.setup.kind().is_console() || it.given.typed.len() == 1
        });
    if let [size] = lone[..]
        && is_drawing
        && !generator.layout.rules.places.iter().any(|it| it.is_repeated)
    {
        generator.layout.rules.start_at_two(size);
        generator.layout.rules.keep_odd(size);
    }
    for place in 0..generator.layout.rules.places.len() {
        if needs_a_middle(generator)
            && generator.layout.rules.places[place].counts()
        {
            generator.layout.rules.keep_odd(place);
        }
    }
    if generator.watcher.literals.wraps_round {
        generator.layout.rules.forget_sizes();
    }
    for (one, other) in lone.into_iter().take(MOST_NUMBERS).tuple_combinations()
    {
        if are_interchangeable(one, other, &examples, generator) {
            generator.layout.rules.pool(one, other);
            generator.layout.rules.forget_order(one, other);
        } else if are_named_alike(
            [one, other].map(|it| &generator.layout.rules.places[it]),
        ) {
            generator.layout.rules.pool(one, other);
        }
    }
    for length in generator.layout.numbers_of_lines() {
        if reads_one_more(length, &examples, generator) {
            generator.layout.rules.free_length(length);
        }
    }
}

/// The example, with every value as it is whatever the rules say.
pub fn exactly(example: &Made) -> Plan {
    let mut plan = example.plan.clone();
    plan.script.iter_mut().for_each(|pick| pick.is_forced = true);
    plan
}

fn position(place: PlaceId, made: &Made) -> Option<usize> {
    made.plan.script.iter().position(|pick| pick.place == place)
}

/// Whether the reference compares the number with a constant of some size.
fn has_limits(
    place: PlaceId,
    examples: &[&Made],
    generator: &Generator,
) -> bool {
    examples.iter().all(|example| {
        let own = position(place, example)
            .map(|at| example.plan.script[at].value.measure());
        example.trace.compared.iter().any(
            |compared @ &Compared { left, right, .. }| {
                let is_limit = |value, limit: f64| {
                    own.is_some_and(|own| is_about(own, value)) && limit > 3.0
                };
                generator.watcher.comparison(compared).is_some_and(|test| {
                    test.is_right_fixed && is_limit(left, right)
                        || test.is_left_fixed && is_limit(right, left)
                })
            },
        )
    })
}

/// Whether the work grows with a `long`. A plain program's may grow far more.
fn is_slow_for_long(
    place: PlaceId,
    examples: &[&Made],
    generator: &Generator,
) -> bool {
    /// No loop over its divisors stops early.
    const LARGE_PRIME: f64 = 999_999_937.0;
    const GROWTH: u64 = 20;
    let is_slow = |example: &&Made| {
        let large = position(place, example)
            .map(|at| example.plan.forcing(at, Scalar::Number(LARGE_PRIME)));
        large.is_some_and(|plan| {
            !generator
                .make(&plan)
                .is_ok_and(|it| it.trace.steps <= GROWTH * example.trace.steps)
        })
    };
    generator.layout.rules.places[place].numbers().is_some_and(|it| it.is_long)
        && examples.iter().take(1).any(is_slow)
}

/// `x1` and `x2` are of one kind, but `line 1` and `line 2` need not be.
fn are_named_alike(places: [&Place; 2]) -> bool {
    let [one, other] =
        places.map(|it| it.name.trim_end_matches(char::is_numeric));
    one == other && !one.ends_with(' ')
}

/// Whether each example gets the same words if the two numbers change places.
fn are_interchangeable(
    one: PlaceId,
    other: PlaceId,
    examples: &[&Made],
    generator: &Generator,
) -> bool {
    let words = |made: &Made| {
        let text = output(&made.trace.run);
        Vec::from_iter(
            text.split(|it: char| !it.is_alphanumeric())
                .map(String::from)
                .sorted(),
        )
    };
    let swapped = examples.iter().filter_map(|example| {
        let (one, other) = (position(one, example)?, position(other, example)?);
        let [first, second] =
            [one, other].map(|at| example.plan.script[at].value.clone());
        (first != second).then(|| {
            (
                example,
                exactly(example).forcing(one, second).forcing(other, first),
            )
        })
    });
    let swapped: Vec<_> = swapped.collect();
    let is_fixed =
        |place: PlaceId| generator.layout.rules.places[place].is_fixed();
    !swapped.is_empty()
        && !is_fixed(one)
        && !is_fixed(other)
        && swapped.iter().all(|(example, plan)| {
            generator.make(plan).is_ok_and(|it| words(&it) == words(example))
        })
}

/// Whether one more line makes a difference, where the examples all have as
/// many. If they have only one, the reference may read on by accident.
fn reads_one_more(
    length: PlaceId,
    examples: &[&Made],
    generator: &Generator,
) -> bool {
    let rule = &generator.layout.rules.places[length];
    let differs = |example: &&Made| {
        let at = position(length, example)?;
        let lines = example.plan.script[at].value.measure();
        let longer = Plan {
            seed: Some(0),
            ..exactly(example).forcing(at, Scalar::Number(lines + 1.0))
        };
        let Made { trace, .. } =
            generator.make(&longer).ok().filter(|_| lines > 1.0)?;
        Some(
            trace.reached != example.trace.reached
                || !example.trace.run.has_output_of(&trace.run),
        )
    };
    rule.is_fixed()
        && rule.equal_to().is_none()
        && examples.iter().any(|it| differs(it) == Some(true))
}

/// A function halves a list to reverse it too, and lists of 3 or 5 are usual.
fn needs_a_middle(generator: &Generator) -> bool {
    const OF_MIDDLE: [&str; 5] =
        ["median", "middle", "centre", "center", "odd"];
    let literals = &generator.watcher.literals;
    literals.only_halves()
        && (generator.layout.calls().is_none() || literals.mentions(&OF_MIDDLE))
}
