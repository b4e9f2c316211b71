//! The project's own tasks: `cargo xtask --help`.

mod bench;
mod ci;
mod cross;
mod dist;
mod embedded;
mod languages;
mod layers;
mod mutants;
mod needs;
mod shell;
mod tidy;
mod variants;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use ci::Part;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Every check and test. It installs what is missing, or says how to
    Ci,
    /// The part of `ci` that needs only Rust and g++
    Quick,
    /// The part of `ci` whose tests need Chromium, Python, Java, git, make or
    /// root
    Extended,
    /// The part of `ci` that lints and type-checks JavaScript, Python, C, C++
    /// and Java
    Embedded,
    /// Check that no line of code is over 80 columns
    Tidy,
    /// Regenerate the snapshots; transcripts are never touched
    Snapshots,
    /// Judge the faulty and the correct variants of the examples
    Mutants {
        /// Only variants whose name contains this, with their reports
        filter: Option<String>,
        /// Where the lists of variants are
        #[arg(long, default_value = "fixtures/variants")]
        lists: PathBuf,
    },
    /// Build a static gridjudge for exports, and a wheel of it for pip, in
    /// target/dist, and try both on the examples
    Dist,
    /// Type-check gridjudge for macOS and Windows; needs micromamba
    Cross,
    /// Measure speed against peers; needs Python, Java and npm, and Debian's
    /// sgt-puzzles and libcadical-dev
    Bench {
        /// Only these parts [default: all, which takes some 30 minutes]
        parts: Vec<bench::Part>,
        /// How many rounds to take the median of
        #[arg(long, default_value = "7")]
        rounds: std::num::NonZeroUsize,
        /// Another build of gridjudge, to take turns with this one
        #[arg(long, value_name = "PROGRAM")]
        beside: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    match Task::parse() {
        Task::Ci => ci::run(&[Part::Embedded, Part::Quick, Part::Extended]),
        Task::Quick => ci::run(&[Part::Quick]),
        Task::Extended => ci::run(&[Part::Extended]),
        Task::Embedded => ci::run(&[Part::Embedded]),
        Task::Dist => dist::run(),
        Task::Cross => cross::run(),
        Task::Tidy => tidy::run(),
        Task::Snapshots => ci::regenerate_snapshots(),
        Task::Mutants { filter, lists } => {
            let programs = shell::build("dev")?;
            mutants::run(&programs, &lists, filter.as_deref(), |_| true)
        }
        Task::Bench { parts, rounds, beside } => {
            bench::run(&parts, rounds.get(), beside)
        }
    }
}
