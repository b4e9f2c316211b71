//! Applies the teacher's corrections, and holds them to the examples.

use itertools::Itertools;

use super::links::are_distinct;
use super::{
    Domain, Link, PlaceId, Relation, Role, Rules, Scalar, Shape, Texts,
};
use crate::assignment::{InputRule, Sorted, Span};
use crate::support::text::quote;

const MOST_DECIMALS: u8 = 9;

impl Rules {
    /// The error says what is wrong with the correction.
    pub fn correct(
        &mut self,
        name: &str,
        rule: &InputRule,
    ) -> Result<(), String> {
        let place = self.named(name)?;
        self.correct_values(place, rule)?;
        self.correct_list(place, rule)?;
        let InputRule { sorted, distinct, at_most, at_least, .. } = rule;
        self.places[place].has_given_order = sorted.is_some()
            || distinct.is_some()
            || at_most.is_some()
            || at_least.is_some();
        self.make_room_above(place);
        if rule.independent {
            self.places[place]
                .links
                .retain(|link| matches!(link.relation, Relation::Equal(_)));
        }
        for (other, relation) in [
            (&rule.at_most, Relation::AtMost),
            (&rule.at_least, Relation::AtLeast),
        ] {
            if let Some(other) = other {
                self.add_bound(place, self.named(other)?, relation)?;
            }
        }
        Ok(())
    }

    /// A value that must be at least this one has to reach as high.
    fn make_room_above(&mut self, place: PlaceId) {
        let Some(high) = self.places[place].numbers().map(|it| it.high) else {
            return;
        };
        let link = Link { to: place, relation: Relation::AtLeast };
        for later in self
            .places
            .iter_mut()
            .filter(|it| it.links.contains(&link) && !it.is_corrected)
        {
            later.domain.admit(&Scalar::Number(high));
        }
    }

    pub fn named(&self, name: &str) -> Result<PlaceId, String> {
        let names = self.places.iter().map(|place| &place.name);
        let listed = self.places.iter().filter(|it| {
            matches!(it.role, Role::Value | Role::Count | Role::Command)
        });
        names
            .into_iter()
            .position(|it| it.to_lowercase() == name.trim().to_lowercase())
            .ok_or_else(|| {
                let all = listed.map(|place| quote(&place.name)).join(", ");
                format!(
                    "the input has no value called {}. Its values are {all}",
                    quote(name)
                )
            })
    }

    fn correct_values(
        &mut self,
        place: PlaceId,
        rule: &InputRule,
    ) -> Result<(), String> {
        let InputRule {
            range, decimals, length, form, characters, words, ..
        } = rule;
        if let Some(words) = words {
            let words = Vec::from_iter(words.iter().map(|word| word.0.clone()));
            self.retype(place, Domain::choice(words))?;
        }
        let shape = form.clone().map(Shape::Form);
        let shape = shape.or(characters
            .as_ref()
            .map(|all| Shape::Free(all.chars().collect())));
        if let Some(shape) = shape {
            let sizes = self
                .lists_of(place, None)
                .concat()
                .into_iter()
                .map(|it| self.places[place].written(it).chars().count());
            let (shortest, longest) = match (&shape, &self.places[place].domain)
            {
                (Shape::Form(form), _) => {
                    (form.chars().count(), form.chars().count())
                }
                (_, Domain::Texts(texts)) => (texts.shortest, texts.longest),
                _ => sizes.minmax().into_option().unwrap_or((1, 1)),
            };
            self.retype(
                place,
                Domain::Texts(Texts {
                    shortest,
                    longest,
                    shape,
                    others: Vec::new(),
                }),
            )?;
        }
        let own = &mut self.places[place];
        match &mut own.domain {
            Domain::Numbers(numbers) if length.is_none() => {
                range.inspect(|it| numbers.set_range(it.low, it.high));
                numbers.is_odd = rule.odd.unwrap_or(numbers.is_odd);
                if let Some(decimals) = *decimals {
                    numbers.decimals = decimals.min(MOST_DECIMALS).into();
                    numbers.has_quarters = false;
                }
            }
            Domain::Texts(texts) if range.is_none() && decimals.is_none() => {
                length.inspect(|it| {
                    (texts.shortest, texts.longest) =
                        (it.low.into(), it.high.into())
                });
            }
            Domain::Numbers(_) => {
                return Err(format!(
                    "{} is a number, so it has a `range` and no \
                     `length`. The length of a list is its `items`",
                    quote(&own.name)
                ));
            }
            _ if range.is_none() && decimals.is_none() && length.is_none() => {}
            Domain::Texts(_) => {
                return Err(format!(
                    "{} is a text, so it has a `length` or a `form`, \
                     and no `range`",
                    quote(&own.name)
                ));
            }
            Domain::Choice { .. } => {
                return Err(format!(
                    "{} is one of a few words. List them in `words`, or \
                     give its `characters`",
                    quote(&own.name)
                ));
            }
        }
        own.is_corrected |= rule.odd == Some(true)
            || range.is_some()
            || length.is_some()
            || form.is_some()
            || characters.is_some()
            || words.is_some();
        self.hold_to_examples(place)
    }

    /// Makes its values texts, as they are written.
    fn retype(&mut self, place: PlaceId, domain: Domain) -> Result<(), String> {
        let own = &mut self.places[place];
        if own.counts() {
            return Err(format!(
                "{} counts items, so give it a `range`",
                quote(&own.name)
            ));
        }
        for pick in
            self.examples.iter_mut().flatten().filter(|it| it.place == place)
        {
            pick.value = Scalar::Text(own.written(&pick.value));
        }
        own.seen =
            own.seen.iter().map(|it| Scalar::Text(own.written(it))).collect();
        if own.numbers().is_some() {
            (own.links, own.sorted) = Default::default();
            self.places
                .iter_mut()
                .for_each(|it| it.links.retain(|link| link.to != place));
        }
        (self.places[place].domain, self.places[place].is_pinned) =
            (domain, false);
        Ok(())
    }

    fn hold_to_examples(&self, place: PlaceId) -> Result<(), String> {
        let own = &self.places[place];
        let is_refused = |value: &&Scalar| {
            let is_too_exact = own.numbers().is_some_and(|it| {
                it.rounded(value.measure()) != value.measure()
            });
            own.is_corrected && own.breach(value).is_some() || is_too_exact
        };
        match self.lists_of(place, None).concat().into_iter().find(is_refused) {
            Some(value) => {
                Err(contradiction(&own.name, &quote(&own.written(value))))
            }
            None => Ok(()),
        }
    }

    fn correct_list(
        &mut self,
        place: PlaceId,
        rule: &InputRule,
    ) -> Result<(), String> {
        let InputRule { items, sorted, distinct, ties, .. } = *rule;
        let own = &mut self.places[place];
        let name = own.name.clone();
        own.ties = ties;
        if !own.is_repeated
            && own.counter.is_none()
            && (sorted.is_some() || distinct.is_some())
        {
            return Err(format!(
                "{} comes only once, and is no list. Compare it \
                     with another value by `at_most` or `at_least`",
                quote(&name)
            ));
        }
        own.sorted = sorted.unwrap_or(own.sorted);
        own.is_distinct = distinct.unwrap_or(own.is_distinct);
        if distinct == Some(false) && sorted.is_none() {
            own.sorted = match own.sorted {
                Sorted::StrictlyRising => Sorted::Rising,
                Sorted::StrictlyFalling => Sorted::Falling,
                other => other,
            };
        }
        let own = &self.places[place];
        let lists = self.lists_of(place, own.counter);
        let mut pairs = lists.iter().flat_map(|list| list.windows(2));
        if let Some(pair) =
            pairs.find(|pair| !own.sorted.holds(pair[0], pair[1]))
        {
            let [first, second] =
                [pair[0], pair[1]].map(|it| quote(&own.written(it)));
            return Err(contradiction(
                &name,
                &format!("{first} and then {second}"),
            ));
        } else if own.is_distinct && !are_distinct(&lists) {
            return Err(contradiction(&name, "the same value twice"));
        }
        let Some(Span { low, high }) = items else { return Ok(()) };
        let count = self.count_of(place).ok_or_else(|| {
            format!(
                "nothing was found that decides how often {} comes",
                quote(&name)
            )
        })?;
        let range = Some(Span { low: low.into(), high: high.into() });
        self.correct_values(count, &InputRule { range, ..InputRule::default() })
    }

    fn add_bound(
        &mut self,
        place: PlaceId,
        to: PlaceId,
        relation: Relation,
    ) -> Result<(), String> {
        let (name, other) =
            (&self.places[place].name, quote(&self.places[to].name));
        let pairs = self
            .pairs(place, to)
            .filter(|_| place != to && self.places[place].numbers().is_some());
        let pairs = pairs.ok_or_else(|| {
            format!(
                "{} must be a number that comes after {other}. Put \
                     the rule on the later of the two",
                quote(name)
            )
        })?;
        let breaks = |(own, its): &&(f64, f64)| {
            if relation == Relation::AtMost { own > its } else { own < its }
        };
        if let Some((own, its)) = pairs.iter().find(breaks) {
            return Err(contradiction(
                name,
                &format!("{own} where {other} is {its}"),
            ));
        }
        let links = &mut self.places[place].links;
        links.retain(|link| link.to != to || !link.is_order());
        links.push(Link { to, relation });
        Ok(())
    }
}

fn contradiction(name: &str, what: &str) -> String {
    format!(
        "an example has {what} for {}, which this rule does \
                     not allow. Correct the rule, or remove that \
                     example",
        quote(name)
    )
}
