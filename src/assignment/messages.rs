//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// The titles that are not simply those of a rule.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Title<'a> {
    ItBuilds,
    PassesRecordedTests,
    PassesGeneratedTests,
    PassesTests,
    Uses { required: Message },
    DoesNotUse { forbidden: Message },
    UsesAndNot { required: Message, forbidden: Message },
    AllOf { others: Vec<&'a str>, last: &'a str },
    AnyOf { others: Vec<&'a str>, last: &'a str },
}

impl Catalogued for Title<'_> {}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Warning<'a> {
    SkipsNothing { name: &'a str },
    DeadlineNotUsed,
    InExercise { exercise: &'a str, said: Message },
}

impl Catalogued for Warning<'_> {}
