//! Picks the values of one input, each when it is asked for.

use std::collections::VecDeque;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::links::{Relation, has};
use super::style::{Arrangement, Mood, Style, between, one_of};
use super::texts::{part_of, tweaked};
use super::{Domain, Pick, Place, PlaceId, Rules, Scalar};
use crate::assignment::{Beyond, Sorted};

/// How often a value is drawn again, if it breaks its rule.
const DRAWS: usize = 40;
/// Lists inside lists could otherwise grow without bounds.
const MOST_PICKS: usize = 600;

/// What to make an input from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// Each place takes its values from here for as long as they fit.
    pub script: Vec<Pick>,
    /// For the values that the script lacks. `None` takes the simplest.
    pub seed: Option<u64>,
    /// The example that gives whatever is not understood.
    pub example: usize,
}

/// A forced pick that breaks its rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub place: PlaceId,
    pub value: Scalar,
    pub kind: Beyond,
    /// Among the picks.
    pub at: usize,
}

pub struct Drawer<'a> {
    pub rules: &'a Rules,
    pub picks: Vec<Pick>,
    pub breaches: Vec<Breach>,
    most_picks: usize,
    places: Vec<PlaceState>,
    style: Style,
    rng: ChaCha8Rng,
}

/// How far one place has got.
#[derive(Clone, Default)]
struct PlaceState {
    script: VecDeque<Pick>,
    /// The rest of a list that was drawn as a whole, to be in some order.
    prepared: Vec<Scalar>,
    values: Vec<Scalar>,
    /// Where its latest list starts among those.
    start: usize,
}

impl<'a> Drawer<'a> {
    pub fn new(rules: &'a Rules, plan: &Plan) -> Drawer<'a> {
        let mut places = vec![PlaceState::default(); rules.places.len()];
        let is_pinned = |pick: &&Pick| rules.places[pick.place].is_pinned;
        let pinned = rules.examples[plan.example].iter().filter(is_pinned);
        for pick in plan.script.iter().filter(|it| !is_pinned(it)).chain(pinned)
        {
            places[pick.place].script.push_back(pick.clone());
        }
        let mut rng = ChaCha8Rng::seed_from_u64(plan.seed.unwrap_or(0));
        let mut style =
            plan.seed.map_or(Style::SIMPLEST, |_| Style::draw(&mut rng));
        if !plan.script.is_empty() {
            // The script's values would lose their turns.
            style.teachers_lines = 0.0;
        }
        let shortest = rules.examples.iter().map(Vec::len).min().unwrap_or(0);
        let most_picks = MOST_PICKS.max(2 * shortest).max(plan.script.len());
        Drawer {
            rules,
            picks: Vec::new(),
            breaches: Vec::new(),
            most_picks,
            places,
            style,
            rng,
        }
    }

    pub fn pick(&mut self, place: PlaceId) -> Option<Scalar> {
        let is_pinned = self.rules.places[place].is_pinned;
        let scripted = self.places[place].script.pop_front();
        let pick = match scripted {
            _ if self.picks.len() >= self.most_picks => return None,
            _ if is_pinned => scripted?,
            Some(pick) if self.allows(place, &pick.value) => {
                Pick::new(place, pick.value)
            }
            Some(pick) if pick.is_forced => {
                for kind in self.breaches_of(place, &pick.value) {
                    let (value, at) = (pick.value.clone(), self.picks.len());
                    self.breaches.push(Breach { place, value, kind, at });
                }
                pick
            }
            Some(_) | None => Pick::new(place, self.fresh(place)?),
        };
        self.note(place, pick.value.clone());
        self.picks.push(pick.clone());
        Some(pick.value)
    }

    /// Whether to type a line that `make` gives, in place of the usual values.
    pub fn pick_line(
        &mut self,
        place: PlaceId,
        is_needed: bool,
        make: impl FnOnce(&mut ChaCha8Rng) -> String,
    ) -> Option<String> {
        let scripted = self.places[place].script.pop_front();
        let line = match scripted.map(|pick| pick.value) {
            Some(Scalar::Text(line)) => Some(line),
            Some(_) if !is_needed => None,
            _ => (is_needed || self.rng.random_bool(self.style.teachers_lines))
                .then(|| make(&mut self.rng)),
        };
        let value = line.clone().map_or(Scalar::Number(0.0), Scalar::Text);
        self.picks.push(Pick::new(place, value));
        line
    }

    /// Takes note of a value that came from elsewhere.
    pub fn note(&mut self, place: PlaceId, value: Scalar) {
        self.places[place].values.push(value);
        for (rule, state) in self.rules.places.iter().zip(&mut self.places) {
            if rule.counter == Some(place) {
                state.start = state.values.len();
                state.prepared.clear();
            }
        }
    }

    /// What is picked from now on has no links to what was picked before.
    pub fn start_afresh(&mut self) {
        for state in &mut self.places {
            *state = PlaceState {
                script: std::mem::take(&mut state.script),
                ..PlaceState::default()
            };
        }
    }

    /// Whether a count has promised more values than the place has had.
    pub fn lacks_items(&self, place: PlaceId) -> bool {
        let (rule, state) = (&self.rules.places[place], &self.places[place]);
        let count = rule
            .counter
            .filter(|_| rule.is_counted_exactly)
            .and_then(|it| self.latest(it));
        count.is_some_and(|count| {
            count > (state.values.len() - state.start) as f64
        })
    }

    fn latest(&self, place: PlaceId) -> Option<f64> {
        self.places[place].values.last().map(Scalar::measure)
    }

    /// The number, or the length of the text, where earlier values fix it.
    fn required(&self, place: PlaceId) -> Option<f64> {
        self.rules.places[place].links.iter().find_map(|link| {
            match link.relation {
                Relation::Equal(more) => Some(self.latest(link.to)? + more),
                Relation::Symmetric { diagonal } => {
                    let (values, side) = (
                        &self.places[place].values,
                        self.latest(link.to)? as usize,
                    );
                    let (row, column) =
                        (values.len().checked_div(side)?, values.len() % side);
                    match row == column {
                        true => diagonal,
                        false => values
                            .get(column * side + row)
                            .filter(|_| column < row)?
                            .number(),
                    }
                }
                _ => None,
            }
        })
    }

    fn bounds(&self, place: PlaceId) -> (f64, f64) {
        let (mut low, mut high) = (f64::MIN, f64::MAX);
        for link in &self.rules.places[place].links {
            match (link.relation, self.latest(link.to)) {
                (Relation::AtMost, Some(other)) => high = high.min(other),
                (Relation::Below, Some(other)) => high = high.min(other - 1.0),
                (Relation::AtLeast, Some(other)) => low = low.max(other),
                _ => {}
            }
        }
        (low, high)
    }

    /// The values that it must be among, and whether those are items of a list.
    fn listed(&self, place: PlaceId) -> Option<(&[Scalar], bool)> {
        let mut links = self.rules.places[place].links.iter();
        let link = links.find(|link| link.relation == Relation::Among)?;
        Some((
            &self.places[link.to].values,
            self.rules.places[link.to].is_repeated,
        ))
    }

    fn allows(&self, place: PlaceId, value: &Scalar) -> bool {
        self.breaches_of(place, value).is_empty()
    }

    fn breaches_of(&self, place: PlaceId, value: &Scalar) -> Vec<Beyond> {
        let (rule, state) = (&self.rules.places[place], &self.places[place]);
        let list = &state.values[state.start..];
        let (low, high) = self.bounds(place);
        let listed = self.listed(place).map(|(all, are_items)| {
            all.iter().any(|it| has(it, value, are_items))
        });
        let own = match (self.required(place), rule.breach(value)) {
            (Some(required), _) if required != value.measure() => {
                Some(Beyond::OtherLength)
            }
            (Some(_), _) if value.number().is_some() => None,
            (Some(_), Some(Beyond::OtherLength | Beyond::EmptyText)) => None,
            _ if listed == Some(true) && !rule.is_corrected => None,
            (_, own) => own,
        };
        let is_in_order = (low..=high).contains(&value.measure())
            && list.last().is_none_or(|last| rule.sorted.holds(last, value));
        let among_others = match () {
            () if value.number().is_none() && rule.numbers().is_some() => None,
            () if !is_in_order => Some(Beyond::OtherOrder),
            () if listed == Some(false) => Some(Beyond::Unlisted),
            () => (rule.is_distinct && list.contains(value))
                .then_some(Beyond::RepeatedKeys),
        };
        own.into_iter().chain(among_others).collect()
    }

    fn fresh(&mut self, place: PlaceId) -> Option<Scalar> {
        if self.places[place].start == self.places[place].values.len() {
            self.places[place].prepared =
                self.arranged(place).unwrap_or_default();
        }
        let prepared = self.places[place].prepared.pop();
        if let Some(value) = prepared.filter(|it| self.allows(place, it)) {
            return Some(value);
        }
        self.allowed(place)
    }

    fn allowed(&mut self, place: PlaceId) -> Option<Scalar> {
        (0..DRAWS).find_map(|draws| {
            if draws == DRAWS / 2 {
                // Its leanings may leave nothing that the rule allows.
                self.style = Style {
                    mood: Mood::Mixed,
                    is_negative: false,
                    letters: usize::MAX,
                    ..self.style
                };
            }
            self.candidate(place).filter(|value| self.allows(place, value))
        })
    }

    /// A whole list, the last item first. `None` if any order will do.
    fn arranged(&mut self, place: PlaceId) -> Option<Vec<Scalar>> {
        let rule = &self.rules.places[place];
        let arrangement = match rule.sorted {
            Sorted::No => Some(self.style.arrangement)
                .filter(|it| *it != Arrangement::Any)?,
            Sorted::Rising | Sorted::StrictlyRising => Arrangement::Rising,
            Sorted::Falling | Sorted::StrictlyFalling => Arrangement::Falling,
        };
        let count = rule
            .counter
            .map_or(rule.is_repeated.then_some(10.0), |it| self.latest(it))?;
        let count = (count as usize).min(MOST_PICKS);
        let is_strict = rule.is_distinct
            || matches!(
                rule.sorted,
                Sorted::StrictlyRising | Sorted::StrictlyFalling
            );
        let mut list: Vec<Scalar> = Vec::new();
        for _ in 0..count * DRAWS {
            let value = self.allowed(place)?;
            if !(is_strict && list.contains(&value)) {
                list.push(value);
            }
            if list.len() == count {
                break;
            }
        }
        let order = |one: &Scalar, other: &Scalar| {
            one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal)
        };
        match arrangement {
            Arrangement::Rising => list.sort_by(|one, other| order(other, one)),
            Arrangement::Falling => list.sort_by(order),
            Arrangement::Any | Arrangement::Mirrored => {
                (0..list.len() / 2).for_each(|at| {
                    list[at] = list[list.len() - 1 - at].clone()
                });
            }
        }
        Some(list)
    }

    fn candidate(&mut self, place: PlaceId) -> Option<Scalar> {
        let rule = &self.rules.places[place];
        let (required, (low, high)) =
            (self.required(place), self.bounds(place));
        let listed = self
            .listed(place)
            .map(|(all, are_items)| (all.to_vec(), are_items));
        let earlier = self.earlier_value(rule);
        let Drawer { style, rng, .. } = self;
        let number = |number| Some(Scalar::Number(number));
        match (&rule.domain, listed) {
            (Domain::Texts(texts), Some((all, false))) => {
                let length = between(
                    texts.shortest,
                    one_of(&[2, texts.longest], rng).min(texts.longest),
                    rng,
                );
                Some(Scalar::Text(part_of(
                    all.choose(rng)?.text()?,
                    length,
                    rng,
                )))
            }
            (_, Some((all, _))) => all.choose(rng).cloned(),
            (Domain::Numbers(_), _) if required.is_some() => number(required?),
            (Domain::Numbers(numbers), _) => {
                let (low, high) =
                    (low.max(numbers.low), high.min(numbers.high));
                if rule.counts() {
                    let size =
                        between(style.size.saturating_sub(1), style.size, rng)
                            as f64;
                    // Or a table would always be about square.
                    let size = if style.size > 1 && rng.random_bool(0.3) {
                        between(2, 7, rng) as f64
                    } else {
                        size
                    };
                    let size = if size < low {
                        low + between(0, 1, rng) as f64
                    } else {
                        size
                    };
                    let size = if size > high {
                        high - f64::from(numbers.is_odd && high % 2.0 == 0.0)
                    } else {
                        size
                    };
                    return number(
                        numbers
                            .extra
                            .choose(rng)
                            .filter(|_| rng.random_bool(0.04))
                            .map_or(size, |it| *it),
                    );
                }
                let seen: Vec<f64> =
                    rule.seen.iter().map(Scalar::measure).collect();
                number(match earlier {
                    Some(other) => numbers.rounded(
                        other.measure()
                            * one_of(
                                &[1.0, 1.0, 1.0, 1.0, 1.0, 2.0, -1.0],
                                rng,
                            )
                            + one_of(&[0.0, 0.0, 0.0, 0.0, 1.0, -1.0], rng),
                    ),
                    None => numbers.draw((low, high), &seen, style, rng),
                })
            }
            (Domain::Texts(texts), _) => {
                let is_item = rule.is_repeated || rule.counter.is_some();
                let is_like_examples =
                    style.mood == Mood::LikeExamples || rng.random_bool(0.1);
                let seen = rule
                    .seen
                    .choose(rng)
                    .filter(|_| is_like_examples)
                    .and_then(Scalar::text);
                Some(Scalar::Text(
                    match (earlier.as_ref().and_then(Scalar::text), seen) {
                        (Some(other), _)
                            if rng.random_bool(if is_item {
                                0.7
                            } else {
                                0.3
                            }) =>
                        {
                            other.into()
                        }
                        (Some(other), _) => texts.draw_like(other, rng),
                        (None, Some(seen)) if rng.random_bool(0.6) => {
                            seen.into()
                        }
                        (None, Some(seen)) => tweaked(seen, seen, rng),
                        (None, None) => texts.draw(
                            required.map(|it| it as usize),
                            style,
                            rng,
                        ),
                    },
                ))
            }
            // An input that leaves some words out has the others often enough
            // to fill a stack, or to reach a limit.
            (Domain::Choice { words, .. }, _) => {
                let most = if rng.random_bool(0.8) {
                    style.letters
                } else {
                    usize::MAX
                };
                style.favourite(words, most, rng).cloned().map(Scalar::Text)
            }
        }
    }

    /// One of its own kind to make the next value from, if it is time for that.
    fn earlier_value(&mut self, rule: &Place) -> Option<Scalar> {
        let is_number = rule.numbers().is_some();
        // A name that comes back in the examples does so in most inputs.
        let shares = |other: &Place| {
            other.name != rule.name
                && other.seen.iter().any(|it| rule.seen.contains(it))
        };
        let is_name = !is_number && self.rules.places.iter().any(shares);
        let reuse = self.style.reuse + if is_name { 0.35 } else { 0.0 };
        let recent = self.picks.iter().rev().take(DRAWS).filter(|pick| {
            let its = &self.rules.places[pick.place];
            its.role == super::Role::Value
                && pick.value.number().is_some() == is_number
                && !matches!(its.domain, Domain::Choice { .. })
        });
        let recent: Vec<&Pick> = recent.collect();
        let chosen = recent
            .choose(&mut self.rng)
            .filter(|_| self.rng.random_bool(reuse));
        chosen.map(|pick| pick.value.clone())
    }
}
