//! Tests of the three programs, run as users run them.

mod assignments;
mod charged_once;
mod class;
mod command_line;
mod engines;
mod exports;
mod findings;
mod fixtures;
mod grading;
mod history;
mod machine;
mod own;
mod page;
mod play;
mod programs;
mod puzzles;
mod reports;
mod same_grade;
mod sandbox;
mod support;
mod surroundings;
mod uploads;
