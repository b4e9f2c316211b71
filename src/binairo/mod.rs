//! Binairo, as Tampere University's programming course sets it.

mod dialogue;
mod model;
mod notation;
mod rules;
mod seeds;
mod solutions;

pub use dialogue::Binairo;
pub(crate) use model::MODEL;
