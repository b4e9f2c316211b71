//! `gridjudge export`.

use std::path::PathBuf;

use super::record::tell_of_copies;
use super::run_flags::RunFlags;
use super::{Status, print, warn};
use crate::cli::error::Result;
use crate::export::{Binary, Export, Target};
use crate::support::text::printable;

const EXAMPLES: &str = "\
Examples:
  gridjudge export gradescope gomoku --out autograder
  gridjudge export github ./nim --out template --binary target/dist/gridjudge";

/// Write the files that run an assignment on a grading platform
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where the assignment will run
    platform: Target,

    /// `binairo`, `gomoku`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// The folder to write to. An earlier export in it is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The gridjudge to carry; `cargo xtask dist` builds one that runs on any
    /// Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,

    #[command(flatten)]
    running: RunFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { platform, out, running, .. } = arguments;
    let own = || std::env::current_exe().unwrap_or_default();
    let binary = Binary::read(&arguments.binary.clone().unwrap_or_else(own))?;
    let assignment = running.load(&arguments.assignment)?;
    let cases = running.selection.get().all(&assignment)?;
    platform.refuse_to_show_solutions(&assignment)?;
    platform.require_enough(&assignment, &cases)?;
    assignment.warnings().iter().for_each(|warning| warn(&warning.to_string()));
    tell_of_copies(&assignment);
    let (needs, is_doubtful) = binary.needs(*platform);
    running.locale(&assignment)?;
    let mut flags = [running.flags(), running.language_flag()].concat();
    flags.extend(
        running.selection.transcripts_only.then(|| "--transcripts-only".into()),
    );
    let folder = std::path::absolute(out)
        .ok()
        .and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()))
        .unwrap_or_default();
    let (files, steps) = Export {
        target: *platform,
        assignment: &assignment,
        cases: &cases,
        binary,
        flags,
        folder,
    }
    .files();
    crate::export::replace(out, &files)?;
    print(&format!(
        "Wrote {}.\n{steps}{needs}\n",
        printable(&out.to_string_lossy())
    ))?;
    if is_doubtful {
        warn(
            "the platform's image may not run this gridjudge. Build a static \
             one with `cargo xtask dist`, and give it with --binary",
        );
    }
    Ok(Status::Passed)
}
