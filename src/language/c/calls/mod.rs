//! Calls in C and C++.
//!
//! Compiling each test would take too long. So the driver has a small function,
//! a thunk, for each thing that the recorded calls do (`thunks`, `values`), and
//! a test is a list of those to run (`translate`, `steps`, `runtime.c`).

mod build;
mod declarations;
mod literals;
mod statement;
mod steps;
mod thunks;
mod translate;
mod values;

pub use build::{Harness, shared_files};

use crate::language::calls::Calls;

pub static CALLS: Calls = Calls {
    around: ("void f() {\n", ";\n}"),
    terminator: ";",
    statement: statement::read,
    declarations: declarations::read,
    truths: ["true", "false"],
    null: "NULL",
    library: &["nullptr", "nullopt", "string"],
    passes_lengths: true,
};
