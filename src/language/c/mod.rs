//! C and C++: finds the solution among an upload's files, builds it plainly and
//! with sanitizers, and parses it.

mod build_folder;
mod declared;
mod entry;
mod find;
mod layout;
mod outline;
mod plain_build;
mod prelude;
mod sanitizers;
mod shared_files;
pub mod start;
mod syntax;
pub(super) mod tokens;

pub use build_folder::{BuildFolder, FUNCTION_TESTS, Product, Purpose};
pub use declared::{Declarations, Declared, Layer, Type, function_around};
pub use entry::Main;
pub use find::find;
pub use outline::outline;
pub use plain_build::build;
pub use sanitizers::{Alarm, Kind, Proof, Sanitized};
pub use syntax::{identifiers, parse};
