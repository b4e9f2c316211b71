//! The part of a submission's page that makes it a second opinion.

use minijinja::{Value, context};

use super::Site;
use crate::assignment::ExerciseName;
use crate::class::marking::{NoOffer, Offer};
use crate::report::pages::value;

impl Site {
    /// `None` where no solution could be one. A sheet's page must be narrowed
    /// to one exercise.
    pub(super) fn opinion_view(
        &self,
        record: usize,
        shown: Option<&ExerciseName>,
    ) -> Option<Value> {
        let mut all = self.marking.sheet.exercises.iter();
        let exercise =
            all.position(|it| it.name.is_alone() || Some(&it.name) == shown)?;
        let Offer { copy, freeze_command } = match self
            .marking
            .offer(record, exercise)
        {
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
        Some(context! { exercise, copies, freeze_command })
    }
}
