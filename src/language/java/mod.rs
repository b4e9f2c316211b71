//! Java: finds the main class and what it needs, builds that with a JDK, and
//! outlines it for the source rules.

mod build;
mod calls;
mod find;
mod jdk;
mod newer;
mod outline;
pub(super) mod tokens;
mod unit;

pub use build::build;
pub use find::find;
pub use jdk::{JAVAC, Jdk};
pub use outline::outline;
pub use unit::is_program;
