//! `gridjudge export`.

use std::path::PathBuf;

use super::run_flags::RunFlags;
use super::{Status, print, warn};
use crate::cli::error::{Error, Result};
use crate::export::{Binary, Export, Target};
use crate::support::save;
use crate::support::save::made_executable;
use crate::support::text::printable;

/// Lists what an export wrote, so that the next may replace it.
const LIST: &str = ".gridjudge-export";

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
    let cases = running.selection.all(&assignment)?;
    if !platform.is_read_by_students() {
        assignment.config.rubric.as_ref().ok_or(Error::NoRubric)?;
    } else if cases.iter().all(|it| it.is_hidden()) {
        return Err(Error::Usage(
            "students may see none of the games. Record one that is not hidden"
                .into(),
        ));
    }
    assignment.warnings().iter().for_each(|it| warn(it));
    let (needs, is_doubtful) = binary.needs(*platform);
    let mut flags = running.flags();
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
    arguments.replace_with(&files)?;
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

impl Arguments {
    /// A game left from an earlier export could be one that is now hidden.
    fn replace_with(&self, files: &[crate::export::File]) -> Result<()> {
        let list =
            std::fs::read_to_string(self.out.join(LIST)).unwrap_or_default();
        let earlier: Vec<&str> = list
            .lines()
            .filter(|it| crate::upload::resolve(Vec::new(), it).is_some())
            .collect();
        let is_theirs = |path: &str| {
            self.out.join(path).exists() && !earlier.contains(&path)
        };
        if let Some(file) = files.iter().find(|it| is_theirs(&it.path)) {
            return Err(Error::Usage(format!(
                "{} is there already, and is not from an export. Move it, or \
                 choose another --out",
                self.out.join(&file.path).display()
            )));
        }
        earlier
            .iter()
            .for_each(|it| drop(std::fs::remove_file(self.out.join(it))));
        save::file(
            &self.out.join(LIST),
            files.iter().map(|it| format!("{}\n", it.path)).collect::<String>(),
        )?;
        for file in files {
            save::file(&self.out.join(&file.path), &file.bytes)?;
            if file.is_executable {
                made_executable(&self.out.join(&file.path))?;
            }
        }
        Ok(())
    }
}
