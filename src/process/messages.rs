//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// How a program ended, for someone who has never heard of signals.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Ending {
    EndedWithStatus { status: i32 },
    IllegalInstruction,
    Abort,
    BusError,
    ArithmeticError,
    Killed,
    SegmentationFault,
    ClosedPipe,
    Terminated,
    OtherSignal { signal: i32 },
}

impl Catalogued for Ending {}

/// What a missing layer of the sandbox leaves open.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Gap {
    IncompleteSandbox { gap: Message },
    NoLandlock,
    NoSeccomp,
    NoNotification,
}

impl Catalogued for Gap {}
