//! Finds the solution in an upload, and builds it.

pub mod build;
pub mod cpp;
pub mod script;
