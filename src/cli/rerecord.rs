//! `gridjudge rerecord`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use similar::TextDiff;

use super::run_flags::TimeoutFlag;
use super::settings::set_wordings;
use super::{Status, each, inform, old_wording, print, warn};
use crate::assignment::{Assignment, NamedTranscript};
use crate::cli::error::{Error, Result};
use crate::dialogue::transcript::Transcript;
use crate::language::calls::{Declaration, Interface};
use crate::reference::{Recorder, ReferenceError, Source};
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
    /// Go on accepting the text that you have reworded, for those who have
    /// handed in already
    #[arg(long)]
    keep_old_wording: bool,

    #[command(flatten)]
    timeout: TimeoutFlag,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    each::with_a_reference(&arguments.folder, |assignment, _| {
        rerecord(assignment, arguments)
    })
}

fn rerecord(assignment: Assignment, arguments: &Arguments) -> Result<Status> {
    let mut changes = Vec::new();
    for (old, again) in again(&assignment, arguments.timeout.get())? {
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
        changes.push((old, new, text));
    }
    let runs = changes
        .iter()
        .map(|(old, new, _)| (old.transcript.clone(), new.clone()));
    let wordings = match arguments.keep_old_wording {
        true => old_wording::kept(
            &assignment,
            runs.collect(),
            arguments.timeout.get(),
        )?,
        false => {
            old_wording::offer(&assignment, &Vec::from_iter(runs));
            None
        }
    };
    let number = count(changes.len(), "transcript");
    if changes.is_empty() && wordings.is_none() {
        inform("Every transcript is up to date.");
    } else if arguments.yes || is_confirmed(&number) {
        wordings.map_or(Ok(()), |all| set_wordings(&assignment, &all))?;
        changes
            .iter()
            .try_for_each(|(old, _, text)| save::file(&old.path, text))?;
        inform(&format!("Changed {number}."));
    } else {
        inform(&format!("Nothing was kept. Add --yes to change {number}."));
        return Ok(Status::Failed);
    }
    Ok(Status::Passed)
}

type Again<'a> = (
    &'a NamedTranscript,
    Result<Option<(Transcript, Vec<String>)>, ReferenceError>,
);

/// Frozen tests too, which would otherwise contradict the others.
fn again(assignment: &Assignment, timeout: Duration) -> Result<Vec<Again<'_>>> {
    let mut all = Vec::new();
    for kind in assignment.recorded_kinds() {
        let old = Vec::from_iter(assignment.tests_of(kind));
        let tests = Vec::from_iter(old.iter().map(|it| &it.transcript));
        let mut own = assignment.of_kind(kind);
        if let Some(interface) = own.interface.take() {
            own = Source::with_calls(assignment, &interface.statements)?.0;
        }
        let new = Recorder::of(&own, timeout)?.again(&tests).into_iter();
        all.extend(old.into_iter().zip(new).map(|(old, new)| {
            (old, new.map(|it| redeclared(&old.transcript, it, &own)))
        }));
    }
    Ok(all)
}

/// A signature may have changed, even if no answer has.
fn redeclared(
    old: &Transcript,
    new: Option<(Transcript, Vec<String>)>,
    own: &Assignment,
) -> Option<(Transcript, Vec<String>)> {
    let Some(interface) =
        own.interface.as_ref().filter(|_| !old.declared.lines.is_empty())
    else {
        // It still has to name its language.
        return new.map(|(mut test, warnings)| {
            test.declared.clone_from(&old.declared);
            (test, warnings)
        });
    };
    let declarations =
        Declaration::used_by(&interface.declarations, old.typed());
    let declared = Interface { declarations, ..interface.clone() }.declared();
    let (mut test, warnings) = new.or_else(|| {
        (declared != old.declared).then(|| (old.clone(), Vec::new()))
    })?;
    test.declared = declared;
    Some((test, warnings))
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
