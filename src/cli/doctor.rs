//! `gridjudge doctor`.

use std::time::Duration;

use super::{Status, print};
use crate::assignment::{Assignment, CONFIG, Config};
use crate::cli::error::Result;
use crate::language::toolchain::Health;
use crate::language::{LANGUAGES, runtimes};
use crate::process;
use crate::process::program::{Program, Trust};
use crate::process::{Layers, MachineFault, Screen};
use crate::report::Words;
use crate::report::style::{BAD, GOOD, NOTE, paragraph};
use crate::support::scratch;

pub fn run() -> Result<Status> {
    // The tools are tried with the settings that `new` writes.
    let settings = super::new::settings_with("doctor", "sources = '.'");
    let config = Config::parse(CONFIG.as_ref(), &settings)?;
    let assignment = Assignment::with_only(config);
    let mut topics = vec![("Temporary files", temporary_files())];
    for language in LANGUAGES {
        topics.extend(language.health(&assignment.task()));
    }
    topics.extend([
        ("Sandbox", sandbox()),
        ("Watching programs", watching()),
        ("Addresses", addresses()),
        ("Limits", limits()),
    ]);
    let mut status = Status::Passed;
    for (topic, health) in topics {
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

fn temporary_files() -> Health {
    match scratch::folder() {
        Ok(_) => Health::Fine(format!("in {}", std::env::temp_dir().display())),
        Err(error) => Health::Lacking(error.to_string()),
    }
}

fn sandbox() -> Health {
    match &Words::english().all(&Layers::available().gaps())[..] {
        [] => Health::Fine("Landlock, seccomp and a process limit".into()),
        gaps => Health::Limited(gaps.join(". ")),
    }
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

fn addresses() -> Health {
    if process::can_fix_addresses() {
        return Health::Fine(
            "a program gets the same ones in every run".into(),
        );
    }
    Health::Limited(
        "they cannot be fixed here, as in Docker, so a program that prints \
         or sorts by an address may get another grade in each run. Grade \
         outside the container, or let its seccomp profile allow \
         personality(ADDR_NO_RANDOMIZE)"
            .into(),
    )
}

fn limits() -> Health {
    let program =
        Program::submitted("".as_ref(), Trust::Unconfined, runtimes());
    let run = program.prepare(Screen::Pipe, Duration::ZERO);
    match run.map(|run| MachineFault::foreseen_for(&run.launch)) {
        Ok(None) => Health::Fine("no ulimit or full disk is in the way".into()),
        Ok(Some(fault)) => Health::Limited(fault.to_string()),
        Err(error) => Health::Lacking(error.to_string()),
    }
}
