//! `gridjudge mark`.

use std::env;
use std::path::PathBuf;

use super::error::Result;
use super::platform_flags::PlatformFlags;
use super::serve_flags::ServeFlags;
use super::{Status, inform, warn};
use crate::class::marking::Marking;
use crate::support::text::{count, printable};
use crate::web::marking::{Site, pages};

const EXAMPLES: &str = "\
Examples:
  gridjudge mark results
  gridjudge mark results --hide-names
  gridjudge mark results --join colleague/marking.jsonl

The first line of standard output is the pages' URL. The gradebook and the
other flags for the platform are those of the last run, unless you give them.";

/// Mark a class in the browser, and hand the feedback back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The --out folder of `gridjudge class`
    results: PathBuf,

    #[command(flatten)]
    serving: ServeFlags,

    /// Start with the students' names and ids hidden
    #[arg(long)]
    hide_names: bool,

    /// Add the marks of another copy of the results, or of its marking.jsonl;
    /// may be repeated
    #[arg(long, value_name = "PATH")]
    join: Vec<PathBuf>,

    /// The name that other markers see with your marks [default: your login]
    #[arg(long = "as", value_name = "NAME")]
    marker: Option<String>,

    #[command(flatten)]
    platform: PlatformFlags,
}

pub fn login() -> String {
    env::var("USER").or_else(|_| env::var("USERNAME")).unwrap_or_default()
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let marker = arguments.marker.unwrap_or_else(login);
    let (out, publishing) = (&arguments.results, arguments.platform.get());
    let mut marking = Marking::open(out, marker)?;
    // A mistake in these should show now, and not after an hour of marking.
    publishing.clone().read(&[], &marking.sheet, out)?;
    let joined = marking.join(&arguments.join)?;
    for (path, new) in arguments.join.iter().zip(joined) {
        let new = count(new, "new change");
        inform(&printable(&format!("{} had {new}.", path.display())));
    }
    marking.read_forms()?;
    marking.notices().iter().for_each(|notice| warn(&printable(notice)));
    let server = arguments.serving.listen()?;
    let site =
        Site::new(marking, publishing.or_as_before(out), arguments.hide_names);
    for line in site.disagreements_as_text(&server.url()) {
        warn(&printable(&line));
    }
    inform(
        "Each change is saved as you make it, and the page Return writes the \
         grades anew. Ctrl-C stops the server.",
    );
    server.serve(pages(site))?;
    Ok(Status::Passed)
}
