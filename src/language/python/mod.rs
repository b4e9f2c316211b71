//! Python: which file is the program, which others it imports, and their
//! outline. `script` lays them out and runs them.

mod driver;
mod globals;
mod imports;
mod modules;
mod outline;
mod scopes;
pub(super) mod tokens;

pub use driver::Driver;
pub use modules::{Modules, has_relative_import, is_program};
pub use outline::outline;
