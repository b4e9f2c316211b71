//! Reference engines for two console games that programming courses set, and
//! a harness that judges any implementation of them.
//!
//! The library offers the games as [`Dialogue`]s, and the entry points of the
//! three programs. Everything else is reached through the command line.

mod assignment;
mod check;
mod class;
mod cli;
mod dialogue;
mod export;
mod games;
mod grade;
mod language;
mod play;
mod process;
mod reference;
mod report;
mod similarity;
mod solution;
mod support;
mod upload;
mod web;

pub use cli::{run_binairo, run_gomoku, run_gridjudge};
pub use dialogue::{Dialogue, Reply};
pub use games::{binairo, gomoku};
