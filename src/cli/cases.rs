//! `gridjudge cases`.

use std::io;
use std::path::PathBuf;

use super::progress::Bar;
use super::selection_flags::SelectionFlags;
use super::{Status, print, write_to};
use crate::check::DEFAULT_TIMEOUT;
use crate::cli::error::Result;
use crate::support::text::escape_line;

const EXAMPLES: &str = "\
Examples:
  gridjudge cases binairo --transcripts-only
  gridjudge cases binairo handout-moves
  gridjudge cases binairo three-alike-1 --typed | ./my-program";

/// List the tests that a check runs, or show one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `binairo`, `gomoku`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// The case, or transcript file, to show as a transcript
    name: Option<String>,

    /// Show only what is typed, to pipe into a program or a debugger
    #[arg(long, requires = "name", conflicts_with = "printed")]
    typed: bool,

    /// Show only what a correct program prints
    #[arg(long, requires = "name")]
    printed: bool,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let selection = arguments.selection.get();
    let assignment =
        selection.load(&arguments.assignment, DEFAULT_TIMEOUT, &Bar::new())?;
    let Some(name) = &arguments.name else {
        let cases = selection.all(&assignment)?;
        for warning in assignment.warnings() {
            super::warn(&warning.to_string());
        }
        let lines = cases.iter().map(|case| escape_line(case.name()) + "\n");
        print(&String::from_iter(lines))?;
        return Ok(Status::Passed);
    };
    for case in selection.named(&assignment, std::slice::from_ref(name))? {
        let Some(test) = case.transcript(assignment.model()) else { continue };
        let text = if arguments.typed {
            test.given().input()
        } else if arguments.printed {
            test.printed().concat()
        } else {
            test.to_file("")
        };
        // These are for programs to read, byte for byte.
        write_to(io::stdout(), &text)?;
    }
    Ok(Status::Passed)
}
