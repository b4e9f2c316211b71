//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// What there is to say of the attempt that was graded.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Remark {
    Draft,
    NoReadableCommit,
    UncommittedChanges,
    GradedByPerson,
    ChosenAttempt { number: usize, of: usize },
    LaterFailGate { choice: Message },
    LaterWereLate { choice: Message },
    LaterFailOrLate { choice: Message },
    UnknownOrder,
    IncompleteAttempt,
    CodeInTextBox,
    UndatedAttempts,
    OtherCompiler { shard: String, compiler: String },
}

impl Catalogued for Remark {}
