//! The part of a submission's page that makes it a second opinion.

use minijinja::{Value, context};

use super::Site;
use crate::class::marking::{NoOffer, Offer};
use crate::report::pages::value;

impl Site {
    /// `None` where no solution could be one.
    pub(super) fn opinion_view(&self, record: usize) -> Option<Value> {
        let Offer { copy, freeze_command } = match self.marking.offer(record) {
            Ok(offer) => offer,
            Err(NoOffer::NoReference) => return None,
            Err(why) => return Some(context! { why_not => format!("{why}.") }),
        };
        let view = |side| {
            context! {
                side => value(side),
                place => copy.place(side),
                is_changed => copy.is_changed(side),
            }
        };
        let copies = Vec::from_iter(copy.sides().into_iter().map(view));
        Some(context! { copies, freeze_command })
    }
}
