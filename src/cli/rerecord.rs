//! `gridjudge rerecord`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use similar::TextDiff;

use super::run_flags::TimeoutFlag;
use super::{Status, inform, print, warn};
use crate::assignment::NamedTranscript;
use crate::cli::error::{Error, Result};
use crate::reference::Recorder;
use crate::report::style::{BAD, GOOD, paint};
use crate::support::save;
use crate::support::text::{count, printable};

const EXAMPLES: &str = "\
Example:
  gridjudge rerecord nim

Exit status: 0 the transcripts are up to date, 1 there are changes that were not
kept, 2 the reference cannot run one of them.";

/// Record every transcript again, after the reference has changed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Keep the changes without asking
    #[arg(long, short)]
    yes: bool,

    #[command(flatten)]
    timeout: TimeoutFlag,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let assignment = super::record::load(&arguments.folder)?;
    let recorder = Recorder::of(&assignment, arguments.timeout.get())?;
    let mut changes = Vec::new();
    // Frozen tests too, which would otherwise contradict the others.
    let all =
        Vec::from_iter(assignment.transcripts.iter().map(|it| &it.transcript));
    for (old, again) in assignment.transcripts.iter().zip(recorder.again(&all))
    {
        let failed = |error| {
            Error::Usage(format!(
                "{}: {error}. Nothing was changed",
                old.path.display()
            ))
        };
        let Some((new, warnings)) = again.map_err(failed)? else {
            continue;
        };
        let text = new.to_file(&old.comment);
        print(&difference(old, &text))?;
        warnings.iter().for_each(|it| warn(&format!("{}: {it}", old.name)));
        changes.push((&old.path, text));
    }
    let number = count(changes.len(), "transcript");
    if changes.is_empty() {
        inform("Every transcript is up to date.");
    } else if arguments.yes || is_confirmed(&number) {
        changes.iter().try_for_each(|(path, text)| save::file(path, text))?;
        inform(&format!("Changed {number}."));
    } else {
        inform(&format!("Nothing was kept. Add --yes to change {number}."));
        return Ok(Status::Failed);
    }
    Ok(Status::Passed)
}

fn difference(old: &NamedTranscript, new: &str) -> String {
    let (before, path) = (
        old.transcript.to_file(&old.comment),
        printable(&old.path.to_string_lossy()),
    );
    let lines = TextDiff::from_lines(&before[..], new)
        .unified_diff()
        .header(&path, &path)
        .to_string();
    let painted = |line: &str| match line.chars().next() {
        Some('-') => paint(BAD, line) + "\n",
        Some('+') => paint(GOOD, line) + "\n",
        _ => format!("{line}\n"),
    };
    lines.lines().map(painted).collect()
}

fn is_confirmed(number: &str) -> bool {
    if !io::stdin().is_terminal() {
        return false;
    }
    eprint!("Change {number}? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok()
        && answer.trim().to_lowercase().starts_with('y')
}
