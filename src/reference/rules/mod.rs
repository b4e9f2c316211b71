//! The rules for the values of an input: learns them from examples, draws new
//! values by them, and says how a value goes beyond them.
//!
//! An input is the list of `Pick`s that made it. Changing, stretching and
//! shrinking work on that list, which a `Drawer` then plays again, so that
//! whatever comes out obeys the rules. Nothing here runs a program, or knows
//! what the values are for.

mod correct;
mod draw;
mod edit;
mod form;
mod learn;
mod links;
mod numbers;
mod pattern;
mod place;
mod ranges;
mod sequence;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod words;

use serde::{Deserialize, Serialize};

pub use draw::{Breach, Drawer, Plan};
pub use form::Form;
pub use learn::{Context, Learner, OTHERWISE, Sample, Spot};
pub use links::{Link, Relation, are_distinct};
pub use numbers::{Numbers, parse as parse_number, round_limit};
pub use pattern::Piece;
pub use place::{Domain, Pick, Place, PlaceId, Role, Scalar};
pub use sequence::{BETWEEN_ARGUMENTS, BETWEEN_LINES};
pub use texts::{Shape, Texts};
pub use words::Case;

use crate::assignment::{Beyond, Sorted};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rules {
    pub places: Vec<Place>,
    /// The picks that make each example.
    pub examples: Vec<Vec<Pick>>,
}

impl Rules {
    /// The place that decides how many values this one has. It is a number of
    /// the input, or else a length that is not written.
    pub fn count_of(&self, place: PlaceId) -> Option<PlaceId> {
        let counter = self.places[place].counter?;
        Some(self.places[counter].equal_to().unwrap_or(counter))
    }

    /// Lets ordinary inputs go as far as this one has.
    pub fn admit(&mut self, Breach { place, value, kind, .. }: &Breach) {
        let (id, place) = (*place, &mut self.places[*place]);
        match kind {
            Beyond::MoreLines | Beyond::OtherLength
                if place.role == Role::Length =>
            {
                self.free_length(id)
            }
            Beyond::OtherOrder => {
                place.links.retain(|link| !link.is_order());
                place.sorted = Sorted::No;
            }
            Beyond::Unlisted => {
                place.links.retain(|link| link.relation != Relation::Among);
            }
            Beyond::RepeatedKeys => place.is_distinct = false,
            Beyond::TextForNumber | Beyond::NegativeCount => {}
            _ => place.domain.admit(value),
        }
    }

    /// Lets any input have this number, but none between it and the range.
    pub fn admit_alone(&mut self, Breach { place, value, .. }: &Breach) {
        if let Domain::Numbers(numbers) = &mut self.places[*place].domain {
            numbers.extra.extend(value.number());
        }
    }

    /// Gives one range to two places that turn out to be of one kind.
    pub fn pool(&mut self, one: PlaceId, other: PlaceId) {
        for (own, theirs) in [(one, other), (other, one)] {
            let theirs = self.places[theirs].numbers().cloned();
            if let (Domain::Numbers(own), Some(theirs)) =
                (&mut self.places[own].domain, theirs)
            {
                own.join(&theirs);
            }
        }
    }

    pub fn pool_texts(&mut self, one: PlaceId, other: PlaceId) {
        for (own, theirs) in [(one, other), (other, one)] {
            let seen = self.places[theirs].seen.clone();
            if let Domain::Texts(_) = self.places[own].domain {
                seen.iter().for_each(|it| self.places[own].domain.admit(it));
            }
        }
    }

    pub fn forget_order(&mut self, earlier: PlaceId, later: PlaceId) {
        self.places[later]
            .links
            .retain(|it| it.to != earlier || !it.is_order());
    }
}
