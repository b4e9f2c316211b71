//! How far long work has come.

/// Where long work reports how far it is.
pub trait Progress: Sync {
    /// A new stage, of so many steps; 0 if that is not known.
    fn begin(&self, doing: &'static str, steps: usize);
    fn step(&self);
}

/// For work that is a small part of something longer.
pub struct Unseen;

impl Progress for Unseen {
    fn begin(&self, _: &'static str, _: usize) {}
    fn step(&self) {}
}
