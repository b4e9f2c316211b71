//! Gomoku, as HKUST's programming course sets it.

mod dialogue;
mod model;
mod rules;

pub use dialogue::Gomoku;
pub(crate) use model::MODEL;
