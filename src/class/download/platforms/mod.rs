//! A file or a folder for each platform's bulk download.

pub mod aplus;
pub mod blackboard;
pub mod brightspace;
pub mod canvas;
pub mod gradescope;
pub mod moodle;
