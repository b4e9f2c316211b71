//! `gridjudge doctor`.

use std::time::Duration;

use super::{Status, print};
use crate::assignment::{Assignment, Build, CONFIG, Config};
use crate::cli::error::Error;
use crate::cli::error::Result;
use crate::language::c::Proof;
use crate::language::java::Jdk;
use crate::language::toolchain::Toolchain;
use crate::language::{Compiler, SolutionError, commands};
use crate::process;
use crate::process::program::{Program, Trust};
use crate::process::{Layers, MachineFault, Screen};
use crate::report::Words;
use crate::report::style::{BAD, GOOD, NOTE, paragraph};
use crate::support::scratch;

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
        ("Sanitizers", sanitizers()),
        ("Java", optional(java())),
        ("Python", optional(python())),
        ("Sandbox", sandbox()),
        ("Watching programs", watching()),
        ("Addresses", addresses()),
        ("Limits", limits()),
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
    let lacking =
        |error: Error| Health::Lacking(error.in_words(Words::english()));
    found.map_or_else(lacking, Health::Fine)
}

/// A course may not need it, so its lack is no failure. One that is there and
/// does not work is.
fn optional(found: Result<String>) -> Health {
    match found {
        Err(Error::Solution(
            error @ (SolutionError::NoJdk | SolutionError::NoSuchTool(_)),
        )) => Health::Limited(error.to_string()),
        found => required(found),
    }
}

fn temporary_files() -> Result<String> {
    scratch::folder()?;
    Ok(format!("in {}", std::env::temp_dir().display()))
}

/// With the settings that `new` writes.
fn prove(toolchain: Toolchain) -> Result<()> {
    let settings = super::new::settings_with("doctor", "sources = '.'");
    let config = Config::parse(CONFIG.as_ref(), &settings, false)?;
    Ok(toolchain.prove(&Assignment::with_only(config), Trust::Sandboxed)?)
}

fn compiler() -> Result<String> {
    prove(Toolchain::C)?;
    prove(Toolchain::Cpp)?;
    let compiler = Compiler::find(&Build::default().compiler, Trust::Sandboxed);
    Ok(compiler?.version()?)
}

fn java() -> Result<String> {
    prove(Toolchain::Java)?;
    Ok(Jdk::find(Trust::Sandboxed)?.version()?)
}

fn python() -> Result<String> {
    prove(Toolchain::Python)?;
    Ok(commands::python_version()?)
}

fn sanitizers() -> Health {
    let compiler = Compiler::find(&Build::default().compiler, Trust::Sandboxed);
    let proof =
        compiler.ok().and_then(|it| Proof::of(&it, Trust::Sandboxed).ok());
    match proof.unwrap_or_default() {
        Proof { finds_leaks: true, .. } => {
            Health::Fine("a known overflow and a known leak were caught".into())
        }
        Proof { finds_errors: true, .. } => Health::Limited(
            "a known leak was missed, so leak checks are skipped. They need \
             ptrace and /proc, and do not work under a debugger"
                .into(),
        ),
        _ => Health::Limited(
            "they do not work, so memory checks are skipped. Install your \
             compiler's libasan and libubsan, and remove any `ulimit -v`"
                .into(),
        ),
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
    let program = Program::submitted("".as_ref(), Trust::Unconfined);
    let run = program.prepare(Screen::Pipe, Duration::ZERO);
    match run.map(|run| MachineFault::foreseen_for(&run.launch)) {
        Ok(None) => Health::Fine("no ulimit or full disk is in the way".into()),
        Ok(Some(fault)) => Health::Limited(fault.to_string()),
        Err(error) => Health::Lacking(error.to_string()),
    }
}
