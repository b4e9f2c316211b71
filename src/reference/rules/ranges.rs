//! Finds the numbers that count something, and then how far each number may go.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::links::NEAR;
use super::numbers::Freedom;
use super::{Domain, Link, Place, PlaceId, Relation, Role, Rules, Scalar};

impl Rules {
    /// A length that an earlier value fixes.
    pub(super) fn find_equal(&mut self, place: PlaceId) {
        let own = &self.places[place];
        let is_length = own.role == Role::Length;
        let link = |other: PlaceId| {
            let pairs = self.pairs(place, other)?;
            let more = pairs
                .iter()
                .map(|(own, its)| own - its)
                .all_equal_value()
                .ok()?;
            let varies = !pairs.iter().map(|(own, _)| own).all_equal();
            let is_written =
                self.is_whole(other) && self.places[other].role != Role::Length;
            let is_telling = match own.numbers() {
                _ if !self.has_measure(other) => false,
                _ if is_length && varies => more.abs() <= 1.0,
                // Names are often equally long by chance.
                None if self.places[other].numbers().is_none() => {
                    let enough =
                        if own.is_repeated || self.places[other].is_repeated {
                            6
                        } else {
                            3
                        };
                    more == 0.0
                        && varies
                        && pairs.len() >= enough
                        && !self.is_among(place, other)
                }
                Some(_) if !is_length => {
                    more == 0.0 && varies && pairs.len() > 2 && other != place
                }
                _ => more == 0.0 && (varies || is_written && pairs[0].0 > 1.0),
            };
            is_telling
                .then_some(Link { to: other, relation: Relation::Equal(more) })
        };
        let others = (0..place).rev().sorted_by_key(|&it| {
            self.places[it].role != Role::Value
                && self.places[it].role != Role::Count
        });
        let Some(link) = others
            .chain([place])
            .find_map(link)
            .filter(|_| self.has_measure(place))
        else {
            return;
        };
        if (is_length || own.numbers().is_none())
            && self.is_whole(link.to)
            && !self.places[link.to].counts()
        {
            self.places[link.to].role = Role::Count;
        }
        self.places[place].links.push(link);
    }

    /// An earlier number that says how often the reference reads here.
    pub(super) fn find_counter(&mut self, place: PlaceId) {
        if self.places[place].counter.is_some()
            || !self.places[place].is_repeated
        {
            return;
        }
        let numbers =
            Vec::from_iter((0..place).rev().filter(|&it| self.is_whole(it)));
        let values = |of: PlaceId| {
            self.lists_of(of, None)
                .concat()
                .into_iter()
                .map(Scalar::measure)
                .collect_vec()
        };
        let fits = |counter: PlaceId, expected: &dyn Fn(usize, f64) -> f64| {
            let (lists, counts) =
                (self.lists_of(place, Some(counter)), values(counter));
            let mut all = lists.iter().zip(counts).enumerate();
            lists.iter().any(|list| list.len() > 1)
                && all.all(|(nth, (list, count))| {
                    list.len() as f64 == expected(nth, count)
                })
        };
        let simple: [fn(f64) -> f64; 5] =
            [|n| n, |n| n * n, |n| n - 1.0, |n| n + 1.0, |n| 2.0 * n];
        let by_one = simple
            .iter()
            .cartesian_product(&numbers)
            .find(|(of, it)| fits(**it, &|_, n| of(n)));
        let by_two = || {
            let mut pairs =
                numbers.iter().take(NEAR).copied().tuple_combinations();
            pairs.find(|&(columns, rows)| {
                let rows = values(rows);
                fits(columns, &|nth, n| {
                    rows.get(nth).map_or(-1.0, |rows| n * rows)
                })
            })
        };
        let Some((counter, other)) =
            by_one.map(|(_, &it)| (it, it)).or_else(by_two)
        else {
            return;
        };
        let is_exact = fits(counter, &|_, count| count);
        self.places[place].is_counted_exactly =
            is_exact && self.places[counter].role != Role::Length;
        self.places[place].counter = Some(counter);
        for count in [counter, other] {
            if self.places[count].role == Role::Value {
                self.places[count].role = Role::Count;
            }
        }
    }

    /// Whether the count is one of two that a table's cells depend on.
    fn is_side(&self, count: PlaceId) -> bool {
        let is_nested = |(place, own): (PlaceId, &Place)| {
            let is_cell = own
                .counter
                .is_some_and(|it| self.places[it].role == Role::Count)
                && !own.is_counted_exactly;
            let is_row = own.is_repeated
                && own.counter.is_some()
                && own
                    .equal_to()
                    .is_some_and(|it| self.places[it].role == Role::Count);
            let is_its =
                [self.count_of(place), own.equal_to()].contains(&Some(count));
            is_cell || is_row && is_its
        };
        self.places.iter().enumerate().any(is_nested)
    }

    pub(super) fn settle_range(&mut self, place: PlaceId) {
        let own = &self.places[place];
        let Some(numbers) = own.numbers() else { return };
        let lists = self.lists_of(place, None);
        let (values, span) = (
            lists.iter().map(Vec::len).sum::<usize>(),
            numbers.most - numbers.least,
        );
        let is_number =
            |it: &&Place| it.numbers().is_some() && it.role != Role::Length;
        let is_alone = !own.is_repeated
            && self.places.iter().filter(is_number).count() == 1;
        let freedom = match own.role {
            Role::Count if self.is_side(place) => Freedom::Side,
            Role::Count => Freedom::Count,
            _ if span == 0.0 && (values > 1 || own.role == Role::Length) => {
                Freedom::None
            }
            Role::Length => Freedom::Count,
            _ if numbers.decimals == 0 && values as f64 > 3.0 * span + 3.0 => {
                Freedom::WithinExamples
            }
            _ if is_alone => Freedom::Alone,
            _ => Freedom::Field,
        };
        self.settle(place, freedom);
    }

    /// Whether it stands beside what may be a month.
    pub(super) fn is_day(&self, place: PlaceId) -> bool {
        let is_up_to = |place: PlaceId, most: RangeInclusive<f64>| {
            let own =
                self.places.get(place).filter(|it| it.role == Role::Value);
            own.and_then(Place::numbers).is_some_and(|it| {
                it.decimals == 0 && it.least >= 1.0 && most.contains(&it.most)
            })
        };
        let has_year = (place.saturating_sub(2)..=place + 2)
            .any(|it| is_up_to(it, 1000.0..=9999.0));
        let days = if has_year { 13.0..=31.0 } else { 29.0..=31.0 };
        is_up_to(place, days)
            && [place.wrapping_sub(1), place + 1].into_iter().any(|it| {
                is_up_to(it, 2.0..=12.0)
                    && self.pairs(it.max(place), it.min(place)).is_some()
            })
    }

    fn settle(&mut self, place: PlaceId, freedom: Freedom) {
        let is_day = self.is_day(place);
        if let Domain::Numbers(numbers) = &mut self.places[place].domain {
            numbers.settle(freedom);
            // The limit of a day depends on its month, which no example shows.
            if is_day && numbers.low < numbers.high {
                (numbers.low, numbers.high) =
                    (numbers.low.min(28.0), numbers.high.min(28.0));
            }
        }
    }

    /// For a list that the reference reads in a loop, however long it is.
    pub fn free_length(&mut self, place: PlaceId) {
        self.places[place].links.clear();
        self.settle(place, Freedom::Count);
    }

    /// For a number that the reference has limits of its own for.
    pub fn keep_near_examples(&mut self, place: PlaceId) {
        if self.places[place].role == Role::Value
            && !self.places[place].is_fixed()
        {
            self.settle(place, Freedom::Field);
        }
    }

    /// For a number of which there are too few examples to show any limit.
    pub fn start_at_one(&mut self, place: PlaceId) {
        const YEARS: RangeInclusive<f64> = 1000.0..=2200.0;
        if let Domain::Numbers(numbers) = &mut self.places[place].domain
            && numbers.least >= 0.0
            && !(YEARS.contains(&numbers.least) && numbers.least % 100.0 != 0.0)
            && numbers.most >= 1.0
        {
            numbers.low = numbers.low.min(1.0);
            numbers.high = numbers.high.max(5.0);
        }
    }

    /// For the size of a drawing, which is seldom allowed to be 1.
    pub fn start_at_two(&mut self, place: PlaceId) {
        if let Domain::Numbers(numbers) = &mut self.places[place].domain {
            numbers.low = numbers.low.max(numbers.least.min(2.0));
        }
    }

    /// For the size of something that has a middle.
    pub fn keep_odd(&mut self, place: PlaceId) {
        let Place { domain, seen, .. } = &mut self.places[place];
        if let Domain::Numbers(numbers) = domain {
            numbers.is_odd = seen.len() > 1
                && seen.iter().all(|it| it.measure() % 2.0 == 1.0);
        }
    }
}
