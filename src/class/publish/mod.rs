//! Publishes a class's results.

pub mod notices;
