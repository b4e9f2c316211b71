//! `gridjudge new`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::{Status, print};
use crate::assignment::{built_in_files, built_in_names};
use crate::error::{Error, Result};
use crate::text::escape_line;

const EXAMPLES: &str = "\
Examples:
  gridjudge new autumn --from binairo
  gridjudge grade ./autumn submission.zip";

/// Start an assignment of your own
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The built-in assignment to copy
    #[arg(long, value_name = "BUILTIN")]
    #[arg(value_parser = PossibleValuesParser::new(built_in_names()))]
    from: String,
}

pub fn run(Arguments { folder, from }: &Arguments) -> Result<Status> {
    if folder.read_dir().is_ok_and(|mut it| it.next().is_some()) {
        return Err(Error::NotEmpty(folder.clone()));
    }
    for (name, bytes) in built_in_files(from) {
        let mut paths = vec![folder.join(name)];
        // Students build with the provided files too.
        paths.extend(
            name.strip_prefix("provided")
                .map(|it| folder.join("starter").join(it)),
        );
        paths.iter().try_for_each(|path| crate::save::file(path, bytes))?;
    }
    let shown = escape_line(folder.join("").to_string_lossy().as_bytes());
    let mut text = format!("Edit the rubric in {shown}assignment.toml.\n");
    if folder.join("starter").exists() {
        text += &format!("Give students the files in {shown}starter.\n");
    }
    print(&(text + &format!("Then: gridjudge grade {shown} SUBMISSION\n")))?;
    Ok(Status::Passed)
}
