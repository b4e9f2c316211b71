//! Reference engines for two console games that programming courses set, and
//! a harness that judges any implementation of them.
//!
//! The library offers the games as [`Dialogue`]s, and the entry points of the
//! three programs. Everything else is reached through the command line.

mod assignment;
pub mod binairo;
mod build;
mod check;
mod class;
mod cli;
mod console;
mod cpp;
mod dialogue;
mod error;
mod export;
pub mod gomoku;
mod grade;
mod grid;
mod inspect;
mod judge;
mod model;
mod moment;
mod play;
mod process;
mod program;
mod reference;
mod report;
mod sandbox;
mod save;
mod scratch;
mod script;
mod similarity;
mod text;
mod transcript;
mod upload;

pub use cli::{run_binairo, run_gomoku, run_gridjudge};
pub use dialogue::{Dialogue, Reply};
