//! C++ submissions: finds the solution among an upload's files, builds it
//! plainly and with sanitizers, and parses it.

mod compiler;
mod declared;
mod layout;
mod names;
mod prelude;
mod sanitizers;
mod solution;
mod stock;
mod syntax;
mod workshop;

pub use compiler::{Compiler, CompilerError};
pub use declared::{Declarations, Declared, Layer, function_around};
pub use layout::write_files;
pub use names::fits_name;
pub use sanitizers::{Alarm, Kind, Proof, Sanitized};
pub use solution::Solution;
pub use syntax::{Node, Parsed, identifiers};
pub use workshop::{
    FUNCTION_TESTS, Product, Purpose, Workshop, made_executable,
};
