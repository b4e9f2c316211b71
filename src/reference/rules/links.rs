//! What holds between the values of every example, and is unlikely to be
//! chance: orders, and values that stand for earlier ones.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::numbers::Numbers;
use super::table::is_board;
use super::{Domain, Pick, Place, PlaceId, Role, Rules, Scalar};
use crate::assignment::Sorted;

/// Values further apart in the input than this are not compared.
pub(super) const NEAR: usize = 4;
/// An order is kept if it is at most this likely to be chance.
const CHANCE_OF_ORDER: f64 = 1.0 / 6.0;
/// Ties find many faults, so it takes more to give them up.
const CHANCE_OF_DISTINCT: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub to: PlaceId,
    pub relation: Relation,
}

/// To the latest value of the other place. A text counts by its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Relation {
    /// With this added.
    Equal(f64),
    AtMost,
    Below,
    AtLeast,
    /// It is one of the other's values so far, or a part of one.
    Among,
    /// The values fill a square with that side, which is the same across its
    /// diagonal. That may have only one value.
    Symmetric {
        diagonal: Option<f64>,
    },
}

impl Link {
    pub fn is_order(&self) -> bool {
        matches!(
            self.relation,
            Relation::AtMost | Relation::Below | Relation::AtLeast
        )
    }
}

impl Sorted {
    pub fn holds(self, before: &Scalar, after: &Scalar) -> bool {
        match self {
            Sorted::No => true,
            Sorted::Rising => before <= after,
            Sorted::StrictlyRising => before < after,
            Sorted::Falling => before >= after,
            Sorted::StrictlyFalling => before > after,
        }
    }
}

impl Rules {
    pub(super) fn find_links(&mut self) {
        let all = 0..self.places.len();
        all.clone().for_each(|place| self.find_equal(place));
        all.clone().for_each(|place| self.find_counter(place));
        all.clone().for_each(|place| self.settle_range(place));
        for place in all {
            if self.places[place].equal_to().is_none()
                && !self.places[place].is_fixed()
            {
                self.find_bounds(place);
                self.find_order(place);
                self.find_symmetry(place);
            }
            self.pin_board(place);
        }
    }

    /// Each of its values, with the latest of the other place before that.
    /// `None` if some value has none before it.
    pub(super) fn pairs(
        &self,
        place: PlaceId,
        other: PlaceId,
    ) -> Option<Vec<(f64, f64)>> {
        let mut pairs = Vec::new();
        for picks in &self.examples {
            let mut latest = None;
            for pick in picks {
                if pick.place == place && (latest.is_some() || place != other) {
                    pairs.push((pick.value.measure(), latest?));
                }
                if pick.place == other {
                    latest = Some(pick.value.measure());
                }
            }
        }
        Some(pairs).filter(|pairs| !pairs.is_empty())
    }

    /// Its values in these picks, cut wherever `counter` has one.
    pub fn lists(
        picks: &[Pick],
        place: PlaceId,
        counter: Option<PlaceId>,
    ) -> Vec<Vec<&Scalar>> {
        let stretches = picks.split(|pick| Some(pick.place) == counter);
        let values = stretches.map(|picks| {
            Vec::from_iter(
                picks.iter().filter(|it| it.place == place).map(|it| &it.value),
            )
        });
        values.skip(usize::from(counter.is_some())).collect()
    }

    pub(super) fn lists_of(
        &self,
        place: PlaceId,
        counter: Option<PlaceId>,
    ) -> Vec<Vec<&Scalar>> {
        self.examples
            .iter()
            .flat_map(|picks| Rules::lists(picks, place, counter))
            .collect()
    }

    pub(super) fn has_measure(&self, place: PlaceId) -> bool {
        !matches!(self.places[place].domain, Domain::Choice { .. })
    }

    pub(super) fn is_whole(&self, place: PlaceId) -> bool {
        self.places[place].numbers().is_some_and(|it| it.decimals == 0)
    }

    /// For a reference that wraps an index round, which may then be any size.
    pub fn forget_sizes(&mut self) {
        let is_size = Vec::from_iter(
            self.places.iter().map(|it| it.counts() || it.numbers().is_none()),
        );
        for place in self
            .places
            .iter_mut()
            .filter(|it| it.role == Role::Value && !it.is_repeated)
        {
            place.links.retain(|link| !(link.is_order() && is_size[link.to]));
        }
    }

    fn find_bounds(&mut self, place: PlaceId) {
        let is_near = |other: &PlaceId| {
            place - other <= NEAR || self.places[*other].counts()
        };
        let others = (0..place).filter(|&other| !self.places[other].is_fixed());
        let link = |to| Some(Link { to, relation: self.bound(place, to)? });
        let mut links: Vec<Link> =
            others.clone().filter(is_near).filter_map(link).collect();
        let among =
            others.into_iter().find(|&other| self.is_among(place, other));
        links.extend(among.map(|to| Link { to, relation: Relation::Among }));
        self.places[place].links.extend(links);
    }

    fn bound(&self, place: PlaceId, other: PlaceId) -> Option<Relation> {
        let (own, its) = (&self.places[place], &self.places[other]);
        let numbers = own.numbers().filter(|_| own.role != Role::Length)?;
        let is_in_step = (its.numbers().is_some()
            || !self.places.iter().any(|it| it.is_repeated))
            && (!its.is_repeated
                || its.counts()
                || own.is_repeated && own.counter == its.counter);
        let is_size = its.counts() || matches!(its.domain, Domain::Texts(_));
        let is_alike = match its.numbers() {
            _ if is_size => {
                numbers.decimals == 0
                    && numbers.least >= 0.0
                    && its.equal_to().is_none()
            }
            Some(theirs) => {
                (theirs.decimals == 0) == (numbers.decimals == 0)
                    && theirs.low < numbers.high
                    && numbers.low < theirs.high
            }
            None => false,
        };
        // A day is mostly above its month, and a cell of 0 or 1 below any size.
        let is_chance = other + 1 == place
            && (self.is_day(place)
                || self.is_day(other)
                || numbers.is_formed()
                    && its.numbers().is_some_and(Numbers::is_formed))
            || numbers.high <= 1.0;
        let pairs = self
            .pairs(place, other)
            .filter(|_| is_in_step && is_alike && !is_chance)?;
        let holds = |test: fn(&f64, &f64) -> bool| {
            pairs.iter().all(|(own, its)| test(own, its))
        };
        match () {
            // What counts from 0 stops one short of the size.
            () if is_size
                && holds(f64::lt)
                && (numbers.least == 0.0
                    || own.role == Role::Value && !own.is_repeated) =>
            {
                Some(Relation::Below)
            }
            () if holds(f64::le) => Some(Relation::AtMost),
            () if holds(f64::ge) && !is_size && !own.counts() => {
                Some(Relation::AtLeast)
            }
            () => None,
        }
    }

    pub(super) fn is_among(&self, place: PlaceId, other: PlaceId) -> bool {
        let (own, its) = (&self.places[place], &self.places[other]);
        let is_telling = place != other
            && own.role == Role::Value
            && its.role == Role::Value
            && self.has_measure(place)
            && own.numbers().is_none_or(|it| its.is_repeated && it.most > 2.0);
        let holds = |picks: &Vec<Pick>| {
            let mut earlier: Vec<&Scalar> = Vec::new();
            picks.iter().all(|pick| {
                earlier.extend((pick.place == other).then_some(&pick.value));
                pick.place != place
                    || earlier
                        .iter()
                        .rev()
                        .any(|it| has(it, &pick.value, its.is_repeated))
            })
        };
        is_telling && self.examples.iter().all(holds)
    }

    fn find_order(&mut self, place: PlaceId) {
        use Sorted::{Falling, Rising, StrictlyFalling, StrictlyRising};
        let own = &self.places[place];
        if own.role != Role::Value
            || !own.is_repeated
            || !self.has_measure(place)
        {
            return;
        }
        let lists = self.lists_of(place, own.counter);
        let holds = |order: &Sorted| {
            lists
                .iter()
                .flat_map(|it| it.windows(2))
                .all(|it| order.holds(it[0], it[1]))
        };
        let orderings =
            lists.iter().flat_map(|list| 1..=list.iter().dedup().count());
        // People write `1 2 3` for any three numbers.
        let is_alone = lists.len() > 1
            && lists.iter().filter(|it| it.len() > 1).count() == 1;
        let chance = CHANCE_OF_ORDER
            / if is_alone || self.row(place).first() != Some(&place) {
                4.0
            } else {
                1.0
            };
        let is_no_chance =
            orderings.map(|it| 1.0 / it as f64).product::<f64>() <= chance;
        let sorted = [StrictlyRising, StrictlyFalling, Rising, Falling]
            .into_iter()
            .find(holds);
        let is_distinct = are_distinct(&lists)
            && (self.is_key(place)
                || own.numbers().is_some_and(|numbers| {
                    let values =
                        (numbers.most - numbers.least) / numbers.step() + 1.0;
                    let earlier = lists.iter().flat_map(|list| 0..list.len());
                    earlier.map(|it| 1.0 - it as f64 / values).product::<f64>()
                        < CHANCE_OF_DISTINCT
                }));
        let own = &mut self.places[place];
        own.sorted = sorted.filter(|_| is_no_chance).unwrap_or_default();
        own.is_distinct = is_distinct;
    }

    /// The places that the same count repeats.
    pub fn row(&self, place: PlaceId) -> Vec<PlaceId> {
        let counter = self.places[place].counter;
        let is_in_row = |it: &Place| {
            counter.is_some()
                && it.counter == counter
                && it.role != Role::EndMark
        };
        let row = (0..self.places.len())
            .filter(|&it| it == place || is_in_row(&self.places[it]));
        row.collect()
    }

    /// The first field of rows that have a name in them.
    fn is_key(&self, place: PlaceId) -> bool {
        let is_name =
            |it: &PlaceId| matches!(self.places[*it].domain, Domain::Texts(_));
        let row = self.row(place);
        row.len() > 1 && row[0] == place && row.iter().any(is_name)
    }

    fn find_symmetry(&mut self, place: PlaceId) {
        let Some(to) = self.places[place].counter else { return };
        let squares = self.lists_of(place, None);
        let mut diagonal = Vec::new();
        for square in &squares {
            let side = square.len().isqrt();
            let mut cells = (0..side).cartesian_product(0..side);
            if side * side != square.len()
                || !cells.all(|(row, column)| {
                    square[row * side + column] == square[column * side + row]
                })
            {
                return;
            }
            diagonal
                .extend((0..side).map(|at| square[at * side + at].number()));
        }
        if squares.iter().any(|square| square.len() >= 9) {
            let diagonal =
                diagonal.into_iter().all_equal_value().ok().flatten();
            self.places[place]
                .links
                .push(Link { to, relation: Relation::Symmetric { diagonal } });
        }
    }

    /// For a board that is read row by row.
    fn pin_board(&mut self, place: PlaceId) {
        let own = &self.places[place];
        let lists =
            self.lists_of(place, None).into_iter().filter(|it| !it.is_empty());
        let boards = lists
            .map(|rows| rows.into_iter().filter_map(Scalar::text).collect_vec())
            .collect_vec();
        if own.role != Role::Value || boards.is_empty() || !is_board(&boards) {
            return;
        }
        let sizes =
            [own.equal_to(), own.counter, self.count_of(place), Some(place)];
        sizes
            .into_iter()
            .flatten()
            .for_each(|it| self.places[it].is_pinned = true);
    }
}

/// An item of a list is named whole, but a lone text may be searched in.
pub fn has(whole: &Scalar, part: &Scalar, is_item: bool) -> bool {
    match (whole, part) {
        (Scalar::Text(whole), Scalar::Text(part)) if !is_item => {
            whole.contains(part)
        }
        _ => whole == part,
    }
}

pub fn are_distinct(lists: &[Vec<&Scalar>]) -> bool {
    lists
        .iter()
        .all(|list| list.iter().map(|it| format!("{it:?}")).all_unique())
}
