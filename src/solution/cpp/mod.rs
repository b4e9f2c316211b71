//! C++ submissions: finds the solution among an upload's files, builds it
//! plainly and with sanitizers, and parses it.

mod compiler;
mod data;
mod declared;
mod entry;
mod layout;
mod names;
mod prelude;
mod sanitizers;
mod solution;
mod stock;
mod syntax;
mod workshop;

pub use compiler::{Compiler, CompilerError};
pub use data::Data;
pub use declared::{Declarations, Declared, Layer, function_around};
pub use entry::Main;

pub use names::{fits_name, has_download_mark, is_code};
pub use sanitizers::{Alarm, Kind, Proof, Sanitized};
pub use solution::Solution;
pub use syntax::{Node, Parsed, identifiers};
pub use workshop::{
    FUNCTION_TESTS, Product, Purpose, Workshop, made_executable,
};
