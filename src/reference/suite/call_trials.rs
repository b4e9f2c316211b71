//! Asks the reference about rules for calls that the examples leave in doubt.

use itertools::Itertools;

use super::Generator;
use super::norms::output;
use super::trials::exactly;
use crate::assignment::{Beyond, Sorted};
use crate::dialogue::calls::{Answer, Value, callee};
use crate::reference::layout::{Layout, Made};
use crate::reference::probe::Watcher;
use crate::reference::rules::{
    Breach, Link, Pick, Place, PlaceId, Plan, Relation, Role, Scalar,
};

const OF_ORDER: [&str; 7] =
    ["sort", "order", "binary", "ascend", "descend", "increas", "decreas"];
const OF_PARTS: [&str; 9] = [
    "rgb", "colo", "point", "coord", "pair", "triple", "date", "position",
    "triangle",
];
const OF_CHOOSING: [&str; 6] =
    ["max", "min(", "longest", "largest", "smallest", "shortest"];
const OF_NOT_EMPTY: [&str; 5] =
    ["non-empty", "nonempty", "not empty", "never empty", "at least one"];

pub fn settle_rules(generator: &mut Generator, examples: &[Made]) {
    if generator.layout.calls().is_none() {
        return;
    }
    for place in 0..generator.layout.rules.places.len() {
        if is_in_order_by_chance(place, examples, generator) {
            generator.layout.rules.places[place].sorted = Sorted::No;
        }
        if is_any_length(place, examples, generator) {
            generator.layout.rules.free_length(place);
        }
        if are_only_moved(place, examples, generator) {
            let counter = generator.layout.rules.places[place].counter;
            generator.layout.rules.places[place]
                .links
                .retain(|it| !(it.is_order() && Some(it.to) == counter));
        }
        if let Some(link) = counts_items(place, examples, generator) {
            let own = &mut generator.layout.rules.places[place];
            own.links[link].relation = Relation::AtMost;
            let (value, kind) = (Scalar::Number(0.0), Beyond::Zero);
            generator.layout.rules.admit(&Breach { place, value, kind, at: 0 });
        }
    }
}

/// For a list that is as long in every example. Unless its name says that it
/// has so many parts, it may be as long as the reference bears.
fn is_any_length(
    place: PlaceId,
    examples: &[Made],
    generator: &Generator,
) -> bool {
    let own = &generator.layout.rules.places[place];
    let is_open = generator.layout.calls().is_some_and(|it| {
        it.flat_lists.contains(&place) || it.measured_lists.contains(&place)
    });
    let bears = |more: f64| {
        let (example, at) = first_with(place, examples)?;
        let length = (example.plan.script[at].value.measure() + more).max(1.0);
        let plan = Plan {
            seed: Some(0),
            ..example.plan.forcing(at, Scalar::Number(length))
        };
        generator.make(&generator.layout.focused(&plan)).ok().filter(|it| {
            !it.was_refused
                && it.trace.run.answers().all(|it| it.1.raised().is_none())
        })
    };
    is_open
        && own.is_fixed()
        && own.equal_to().is_none()
        && !OF_PARTS.iter().any(|it| {
            own.name.to_lowercase().contains(it) && !own.name.ends_with('s')
        })
        && [-1.0, 1.0].into_iter().all(|more| bears(more).is_some())
}

/// An example, and where it has a pick for the place.
fn first_with(place: PlaceId, examples: &[Made]) -> Option<(&Made, usize)> {
    examples.iter().find_map(|it| {
        Some((it, it.plan.script.iter().position(|it| it.place == place)?))
    })
}

/// People write `[1, 2, 3]` for any list. If the order makes no difference to
/// the reference, and nothing in it speaks of one, the task promises none.
fn is_in_order_by_chance(
    place: PlaceId,
    examples: &[Made],
    generator: &Generator,
) -> bool {
    let bears_reversal = |example: &Made| {
        let mut plan = exactly(example);
        let own =
            plan.script.iter().positions(|it| it.place == place).collect_vec();
        let (steps, mut start) = (
            generator
                .layout
                .calls()
                .into_iter()
                .flat_map(|it| it.steps_in(&example.plan.script)),
            0,
        );
        for step in steps {
            let own = own
                .iter()
                .filter(|it| (start..start + step.len()).contains(it))
                .collect_vec();
            own.iter()
                .zip(own.iter().rev())
                .take(own.len() / 2)
                .for_each(|(one, other)| plan.script.swap(**one, **other));
            start += step.len();
        }
        let sorted = |made: &Made| {
            output(&made.trace.run).chars().sorted().collect_vec()
        };
        own.is_empty()
            || generator
                .make(&plan)
                .is_ok_and(|it| sorted(&it) == sorted(example))
    };
    generator.layout.rules.places[place].sorted != Sorted::No
        && !generator.watcher.literals.mentions(&OF_ORDER)
        && examples.iter().all(bears_reversal)
}

/// Whether the reference only picks and moves a list's items. They are no
/// places in that list then, however small the examples' are.
fn are_only_moved(
    place: PlaceId,
    examples: &[Made],
    generator: &Generator,
) -> bool {
    const SHIFT: f64 = 100.0;
    let own = &generator.layout.rules.places[place];
    let numbers = |made: &Made| {
        output(&made.trace.run)
            .split(|it: char| !it.is_ascii_digit())
            .flat_map(str::parse)
            .collect::<Vec<f64>>()
    };
    let follows = |example: &Made| {
        let mut plan = exactly(example);
        let items = plan.script.iter_mut().filter(|it| it.place == place);
        items.for_each(|it| {
            it.value = Scalar::Number(it.value.measure() + SHIFT)
        });
        let shifted =
            numbers(example).into_iter().map(|it| it + SHIFT).collect_vec();
        generator.make(&plan).is_ok_and(|it| numbers(&it) == shifted)
    };
    let telling = examples.iter().filter(|it| {
        it.plan.script.iter().any(|it| it.place == place)
            && !numbers(it).is_empty()
    });
    own.links.iter().any(|it| it.is_order() && Some(it.to) == own.counter)
        && telling.map(follows).all_equal_value() == Ok(true)
}

/// The link to a list's length, if the number says how many items to take. It
/// is no index then, and may be anything from 0 to that length.
fn counts_items(
    place: PlaceId,
    examples: &[Made],
    generator: &Generator,
) -> Option<usize> {
    let rules = &generator.layout.rules;
    let is_to_length = |link: &Link| {
        matches!(link.relation, Relation::Below | Relation::AtMost)
            && rules.places[link.to].role == Role::Length
    };
    let link = rules.places[place].links.iter().position(is_to_length)?;
    let (example, at) = first_with(place, examples)?;
    let gives = |items: usize| {
        let made = generator
            .make(&example.plan.forcing(at, Scalar::Number(items as f64)))
            .ok()?;
        let answer = answer_with(&made, at, generator)?;
        let list = answer.result()?;
        Some(matches!(list, Value::Group { .. }) && list.items().len() == items)
    };
    (gives(0)? && gives(1)?).then_some(link)
}

/// To the last statement of the step with this pick, if that has no objects.
fn answer_with(
    made: &Made,
    pick: usize,
    generator: &Generator,
) -> Option<Answer> {
    Some(calls_with(made, pick, generator).pop()?.1)
}

fn calls_with<'a>(
    made: &'a Made,
    pick: usize,
    generator: &Generator,
) -> Vec<(&'a str, Answer)> {
    let rules = &generator.layout.rules;
    let own = generator
        .layout
        .calls()
        .and_then(|it| it.lone_statements(rules, &made.plan, pick));
    let own = own.unwrap_or_default();
    made.trace.run.answers().skip(own.start).take(own.len()).collect()
}

/// A sum of nothing is 0 in any solution, but the largest of nothing is only
/// what the reference has started from.
pub fn is_naturally_empty(
    made: &Made,
    breach: &Breach,
    generator: &Generator,
) -> bool {
    let calls = calls_with(made, breach.at, generator);
    !calls.is_empty()
        && may_be_empty(made, breach, &generator.layout)
        && !generator.watcher.literals.mentions(&OF_NOT_EMPTY)
        && calls.iter().all(|(statement, answer)| {
            is_natural(answer, chooses(callee(statement), generator.watcher))
        })
}

fn may_be_empty(made: &Made, breach: &Breach, layout: &Layout) -> bool {
    let (Some(calls), places) = (layout.calls(), &layout.rules.places) else {
        return false;
    };
    let is_bounded_by_it = |place: &Place| {
        place.links.iter().any(|it| it.is_order() && it.to == breach.place)
    };
    // Neither a numeral, as `101` and `XIV` are, nor a name in a list is empty.
    let is_numeral = |text: &str| {
        !text.contains(' ')
            && text.contains(char::is_alphanumeric)
            && (text.contains(char::is_numeric)
                || !text.contains(char::is_lowercase))
    };
    let is_alone = |step: &[Pick]| {
        step.get(1).is_some_and(|it| it.place == breach.place)
            && step.iter().all(|it| places[it.place].role != Role::Length)
    };
    match breach.kind {
        Beyond::NoItems => {
            calls.flat_lists.contains(&breach.place)
                && !places.iter().any(is_bounded_by_it)
        }
        Beyond::EmptyText => {
            !places[breach.place]
                .seen
                .iter()
                .filter_map(Scalar::text)
                .any(is_numeral)
                && calls.steps_in(&made.plan.script).any(is_alone)
        }
        _ => false,
    }
}

/// Whether the function picks the best of some items.
fn chooses(function: &str, watcher: &Watcher) -> bool {
    let own = watcher.literals.source_of(function);
    let mut sites = watcher.sites.iter();
    sites.any(|it| it.keeps_best() && own.contains(&it.source.to_lowercase()))
        || OF_CHOOSING.iter().any(|it| own.contains(it))
}

fn is_natural(answer: &Answer, chooses: bool) -> bool {
    match answer.result() {
        None => answer.raised().is_none(),
        Some(value) if value.is_null() => answer.printed.is_empty() && !chooses,
        Some(Value::Group { .. }) => true,
        Some(value) if value.truth().is_some() => true,
        Some(value) => {
            !chooses && (value.is_empty() || value.number() == Some(0.0))
        }
    }
}
