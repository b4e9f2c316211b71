//! `gridjudge catalogue`.

use super::error::Result;
use super::{Status, print};
use crate::assignment::{AssignmentError, Locale};
use crate::report::catalogue::built_in;

const EXAMPLES: &str = "\
Examples:
  gridjudge catalogue fi                          find an entry to correct
  gridjudge catalogue en > task/languages/sv.ftl  start a translation";

/// Print the words of all feedback, to correct or translate them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `en` or `fi`
    language: Locale,
}

pub fn run(Arguments { language }: &Arguments) -> Result<Status> {
    let missing = || AssignmentError::NoWords(language.clone());
    print(built_in(language).ok_or_else(missing)?)?;
    Ok(Status::Passed)
}
