//! `gridjudge cases`.

use std::io;
use std::path::PathBuf;

use super::pick::Pick;
use super::progress::Bar;
use super::selection_flags::SelectionFlags;
use super::{Status, print, write_to};
use crate::assignment::{Assignment, Exercise};
use crate::check::{Case, DEFAULT_TIMEOUT};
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
    let sheet =
        selection.load(&arguments.assignment, DEFAULT_TIMEOUT, &Bar::new())?;
    let picks = Pick::all_in(&sheet, &[], arguments.name.as_slice())?;
    for (Exercise { name, assignment, .. }, pick) in
        sheet.exercises.iter().zip(picks)
    {
        let Some(pick) = pick else { continue };
        let cases = pick.cases(selection, assignment)?;
        if arguments.name.is_some() {
            show(&cases, assignment, arguments)?;
            continue;
        }
        let lines = cases
            .iter()
            .map(|case| escape_line(name.qualify(case.name())) + "\n");
        print(&String::from_iter(lines))?;
    }
    for warning in sheet.warnings().iter().filter(|_| arguments.name.is_none())
    {
        super::warn(&warning.to_string());
    }
    Ok(Status::Passed)
}

fn show(
    cases: &[Case],
    assignment: &Assignment,
    arguments: &Arguments,
) -> Result<()> {
    for test in cases.iter().filter_map(|it| it.transcript(assignment.model()))
    {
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
    Ok(())
}
