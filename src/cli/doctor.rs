//! `gridjudge doctor`.

use super::{Status, message, print};
use crate::assignment::Build;
use crate::cpp::Compiler;
use crate::error::Result;
use crate::report::style::{BAD, GOOD, NOTE, paragraph};
use crate::{process, scratch};

enum Health {
    Fine(String),
    /// gridjudge works, but less well.
    Limited(String),
    Lacking(String),
}

pub fn run() -> Result<Status> {
    let mut status = Status::Passed;
    for (topic, health) in [
        ("Temporary files", required(temporary_files())),
        ("C++ compiler", required(compiler())),
        ("Watching programs", watching()),
    ] {
        let (label, style, text) = match health {
            Health::Fine(text) => ("ok      ", GOOD, text),
            Health::Limited(text) => ("limited ", NOTE, text),
            Health::Lacking(text) => {
                status = Status::CouldNotJudge;
                ("missing ", BAD, text)
            }
        };
        print(&paragraph(
            label,
            style,
            &format!("{topic}: {text}"),
            Default::default(),
        ))?;
    }
    Ok(status)
}

fn required(found: Result<String>) -> Health {
    found.map_or_else(|error| Health::Lacking(message(&error)), Health::Fine)
}

fn temporary_files() -> Result<String> {
    scratch::folder()?;
    Ok(format!("in {}", std::env::temp_dir().display()))
}

fn compiler() -> Result<String> {
    let compiler = Compiler::find(
        &Build::default().compiler,
        crate::program::Trust::Sandboxed,
    )?;
    compiler.prove(&["-std=c++17".to_owned()])?;
    compiler.version()
}

fn watching() -> Health {
    if process::can_watch() {
        return Health::Fine(
            "waiting, sleeping and spinning are told apart".into(),
        );
    }
    Health::Limited(
        "what a program is doing cannot be seen here, so one that is stuck \
         is only found out at the time limit. Linux with a full /proc, in \
         WSL 2 or a container if need be, does better"
            .into(),
    )
}
