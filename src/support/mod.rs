//! Text, time and files. Nothing here knows of grading.

pub mod console;
pub mod moment;
pub mod save;
pub mod scratch;
pub mod text;
