//! Binairo, as Tampere University's programming course sets it.

mod dialogue;
pub(crate) mod forms;
mod model;
pub(crate) mod notation;
pub(crate) mod playthrough;
pub(crate) mod rules;
pub(crate) mod seeds;
mod solutions;
pub(crate) mod solver;

pub use dialogue::Binairo;
pub(crate) use model::MODEL;
