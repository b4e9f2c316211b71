//! The minimum that a bonus upload must meet, which is a rule of one course.

pub use super::rules::courses::bonus::{media, readme, size, sources};
