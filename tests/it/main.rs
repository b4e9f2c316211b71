//! Tests of the three programs, run as users run them.

mod assignments;
mod command_line;
mod engines;
mod findings;
mod fixtures;
mod programs;
mod reports;
mod support;
mod uploads;
