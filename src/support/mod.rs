//! Text, time and files. Nothing here knows of grading.

pub mod console;
pub mod files;
pub mod moment;
pub mod progress;
pub mod save;
pub mod scratch;
pub mod text;
