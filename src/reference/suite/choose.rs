//! Puts the fair inputs in order, the most telling first.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::reference::layout::Made;
use crate::reference::probe::Trace;
use crate::reference::rules::{PlaceId, Role, Rules, Scalar};

/// Every ordering of so many numbers is tried.
const MOST_ORDERED: usize = 4;

/// Something that a test has, and that some fault may need.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feature {
    /// A site, reached once, twice, a few times or often.
    Reached(usize, u32),
    Compared(usize, Option<Ordering>),
    /// A value, by the first of the rule's notable values that it is.
    Value(PlaceId, Class),
    /// The same for a list's first value, its last, and all of them.
    First(PlaceId, Class),
    Last(PlaceId, Class),
    All(PlaceId, Class),
    /// How each of the first few numbers ranks among them.
    Ordering([u8; MOST_ORDERED]),
    /// Whether the largest value of a list comes first, last, and twice, and
    /// the same for the smallest.
    Extremes(PlaceId, [bool; 6]),
    /// Two choices in a row.
    Sequence(PlaceId, Class, Class),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    Lowest,
    Highest,
    /// Its sign, its digits, and whether it has decimals.
    Number(Option<Ordering>, u32, bool),
    Size(u32),
    /// Its length, whether that is odd, and whether it is the same both ways.
    Text(u32, bool, bool),
    Word(usize),
}

/// The ways that a run has gone through the reference.
pub fn ways(trace: &Trace) -> impl Iterator<Item = Feature> {
    let reached = trace.reached.iter().map(|(&site, count)| {
        Feature::Reached(site, (count + 1).ilog2().min(3))
    });
    reached.chain(
        trace.compared.iter().map(|it| {
            Feature::Compared(it.site, it.left.partial_cmp(&it.right))
        }),
    )
}

fn class(place: PlaceId, value: &Scalar, rules: &Rules) -> Class {
    let (rule, size) = (&rules.places[place], value.measure());
    match (rule.numbers(), value.text()) {
        (Some(numbers), _) if size == numbers.high => Class::Highest,
        _ if rule.counts() => Class::Size((size as u32).min(7)),
        (Some(numbers), _) if size == numbers.low => Class::Lowest,
        (_, None) => Class::Number(
            size.partial_cmp(&0.0),
            (size.abs() as u64 + 1).ilog10(),
            size.fract() != 0.0,
        ),
        (_, Some(text)) => {
            match rule.words().iter().position(|word| word == text) {
                Some(nth) => Class::Word(nth),
                None => Class::Text(
                    (size as u32 + 1).ilog2(),
                    size % 2.0 == 1.0,
                    text.chars().rev().eq(text.chars()),
                ),
            }
        }
    }
}

/// A student's program has ways of its own, which only the input can show.
fn traits(made: &Made, rules: &Rules) -> Vec<Feature> {
    let mut all = Vec::new();
    let picks = &made.plan.script;
    for place in picks.iter().map(|pick| pick.place).unique() {
        let values = Rules::lists(picks, place, None).concat();
        let classes =
            Vec::from_iter(values.iter().map(|it| class(place, it, rules)));
        all.extend(classes.iter().map(|&it| Feature::Value(place, it)));
        if let [first, .., last] = classes[..] {
            all.extend([
                Feature::First(place, first),
                Feature::Last(place, last),
            ]);
            all.extend(
                classes
                    .iter()
                    .all_equal()
                    .then_some(Feature::All(place, first)),
            );
            match first {
                Class::Word(_) => all.extend(
                    classes
                        .windows(2)
                        .map(|it| Feature::Sequence(place, it[0], it[1])),
                ),
                _ => all.push(Feature::Extremes(place, extremes(&values))),
            }
        }
    }
    let is_amount = |place: PlaceId| {
        rules.places[place].role == Role::Value
            && !rules.places[place].is_fixed()
    };
    let numbers = picks
        .iter()
        .filter(|it| is_amount(it.place))
        .filter_map(|it| it.value.number())
        .collect_vec();
    let rank = |nth: usize| {
        numbers.get(nth).map_or(0, |own| {
            numbers.iter().filter(|it| *it <= own).count() as u8
        })
    };
    if numbers.len() < MOST_ORDERED
        || numbers.len() == MOST_ORDERED && picks.len() == MOST_ORDERED
    {
        all.push(Feature::Ordering(std::array::from_fn(rank)));
    }
    all
}

fn extremes(values: &[&Scalar]) -> [bool; 6] {
    let at = |is_beyond: fn(&Scalar, &Scalar) -> bool| {
        let best = values
            .iter()
            .copied()
            .reduce(|best, it| if is_beyond(it, best) { it } else { best });
        let all = values.iter().positions(|&it| Some(it) == best).collect_vec();
        [all.contains(&0), all.contains(&(values.len() - 1)), all.len() > 1]
    };
    let ([a, b, c], [d, e, f]) = (at(Scalar::gt), at(Scalar::lt));
    [a, b, c, d, e, f]
}

/// First come the smallest that take the reference a new way. Then those with a
/// new trait take turns with the rest, among which a rare way through the
/// reference comes more often than by chance.
pub fn best_first(
    fair: &[Made],
    examples: &[Made],
    rules: &Rules,
) -> Vec<usize> {
    let mut known: HashSet<Feature> =
        examples.iter().flat_map(|it| ways(&it.trace)).collect();
    let by_size = (0..fair.len()).sorted_by_key(|&at| fair[at].given.size());
    let is_special = |made: &Made| {
        !made.breaches.is_empty() && made.breaches.len() < 2
            || made.plan.script.is_empty()
    };
    let mut stretches = HashSet::new();
    let is_first = |&at: &usize| {
        let made = &fair[at];
        let kinds = made.breaches.iter().map(|it| (it.place, it.kind));
        ways(&made.trace).filter(|&way| known.insert(way)).count() > 0
            || is_special(made)
                && (kinds.filter(|&it| stretches.insert(it)).count() > 0
                    || made.breaches.is_empty())
    };
    let (first, rest): (Vec<usize>, Vec<usize>) = by_size.partition(is_first);
    known.extend(first.iter().flat_map(|&at| traits(&fair[at], rules)));
    let is_new = |&at: &usize| {
        traits(&fair[at], rules)
            .into_iter()
            .filter(|&it| known.insert(it))
            .count()
            > 0
    };
    let (new, rest): (Vec<usize>, Vec<usize>) =
        rest.into_iter().sorted().partition(is_new);
    let way = |at: usize| Vec::from_iter(fair[at].trace.reached.keys());
    let sizes = rest.iter().map(|&at| way(at)).counts();
    let mut turns: HashMap<Vec<&usize>, usize> = HashMap::new();
    let turn = |&at: &usize| {
        let turn = turns.entry(way(at)).or_default();
        *turn += 1;
        *turn * *turn * fair.len() / sizes[&way(at)]
    };
    let mut rest = rest;
    rest.sort_by_cached_key(turn);
    let (new, rest) = (new.chunks(1), rest.chunks(1));
    first.into_iter().chain(new.interleave(rest).flatten().copied()).collect()
}
