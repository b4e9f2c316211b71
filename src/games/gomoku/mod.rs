//! Gomoku, as HKUST's programming course sets it.

mod dialogue;
mod model;
pub(crate) mod notation;
pub(crate) mod opponent;
pub(crate) mod rules;

pub use dialogue::Gomoku;
pub(crate) use dialogue::SIDES as COURSE_SIDES;
pub(crate) use model::MODEL;
