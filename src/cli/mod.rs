//! The command line: one file for each command.

mod accept;
mod calls;
mod cases;
mod catalogue;
mod check;
mod class;
mod coverage;
mod decide;
mod doctor;
mod each;
mod engine;
mod error;
mod export;
mod freeze;
mod generate;
mod grade;
mod grade_flags;
mod import;
mod import_unit_tests;
mod keyboard;
mod mark;
mod merge;
mod new;
mod new_sheet;
mod old_wording;
mod pick;
mod platform_flags;
mod play;
mod progress;
mod publish_flags;
mod record;
mod rerecord;
mod run_flags;
mod selection_flags;
mod serve_flags;
mod settings;
mod similarity;
mod solve;
mod suggest;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use engine::{run_binairo, run_gomoku};

use crate::cli::error::Result;
use crate::process;
use crate::report::Words;
use crate::support::scratch;

const EXAMPLES: &str = "\
Examples:
  gridjudge new nim --reference -- ./nim       start from your own solution
  gridjudge record nim/ first                  save a run of it as a test
  gridjudge check nim/ my-solution/            build a solution and judge it
  gridjudge grade nim/ upload.zip              grade it by the whole rubric
  gridjudge class nim/ all.zip --out results   grade a whole class
  gridjudge mark results                       mark it in the browser
  gridjudge check binairo -- ./my-program      judge by a built-in assignment
  gridjudge play gomoku                        play on the full screen
  gridjudge doctor                             see what this machine lacks

Exit status: 0 the program passes, 1 it fails or does not build, 2 gridjudge
could not judge it.";

/// Judges console programs, and says in a few lines what is wrong
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 80)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` honours NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 90
    )]
    color: clap::ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Arguments),
    Grade(grade::Arguments),
    Class(class::Arguments),
    Mark(mark::Arguments),
    Decide(decide::Arguments),
    Merge(merge::Arguments),
    Similarity(similarity::Arguments),
    New(new::Arguments),
    Record(record::Arguments),
    Rerecord(rerecord::Arguments),
    Import(import::Arguments),
    Coverage(coverage::Arguments),
    Accept(accept::Arguments),
    Freeze(freeze::Arguments),
    Export(export::Arguments),
    Cases(cases::Arguments),
    Catalogue(catalogue::Arguments),
    Play(play::Arguments),
    Solve(solve::Arguments),
    Generate(generate::Arguments),
    Suggest(suggest::Arguments),
    /// Show what this machine has, and how to get what it lacks
    Doctor,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridjudge completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Users script against these.
#[derive(Clone, Copy)]
enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotJudge = 2,
    Interrupted = 130,
}

/// The `gridjudge` program: reads the process's arguments and runs a command.
pub fn run_gridjudge() -> ExitCode {
    let cli = Cli::parse();
    match cli.color {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    process::prepare_harness();
    // Without the handler, programs still end with the harness.
    let _ = ctrlc::set_handler(|| {
        crate::support::save::stop();
        process::end_all();
        scratch::remove_all();
        crate::play::restore_terminal();
        std::process::exit(Status::Interrupted as i32);
    });
    let status = run(cli.command).unwrap_or_else(|error| {
        complain(&error.in_words(Words::english()));
        Status::CouldNotJudge
    });
    scratch::remove_all();
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Cases(arguments) => cases::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
        Command::Class(arguments) => class::run(&arguments),
        Command::Catalogue(arguments) => catalogue::run(&arguments),
        Command::Mark(arguments) => mark::run(arguments),
        Command::Decide(arguments) => decide::run(arguments),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Similarity(arguments) => similarity::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Record(arguments) => record::run(&arguments),
        Command::Rerecord(arguments) => rerecord::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Coverage(arguments) => coverage::run(&arguments),
        Command::Accept(arguments) => accept::run(&arguments),
        Command::Freeze(arguments) => freeze::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Suggest(arguments) => suggest::run(&arguments),
        Command::Doctor => doctor::run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Cli::command(),
                "gridjudge",
                &mut script,
            );
            print(&String::from_utf8_lossy(&script))?;
            Ok(Status::Passed)
        }
    }
}

fn complain(message: &str) {
    let style = anstyle::AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {message}");
}

fn warn(warning: &str) {
    let style = anstyle::AnsiColor::Yellow.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}warning:{style:#} {warning}");
}

fn inform(news: &str) {
    let _ = writeln!(anstream::stderr(), "{news}");
}

/// Prints text whose colour codes are dropped where they are unwanted.
fn print(text: &str) -> Result<()> {
    write_to(anstream::stdout(), text)
}

/// A reader that has stopped, as `head` does, changes no verdict.
fn write_to(stream: impl Write, text: &str) -> Result<()> {
    offer(stream, text).map(|_is_read| ())
}

/// False if the reader has stopped.
fn offer(mut stream: impl Write, text: &str) -> Result<bool> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(cause) => Err(crate::support::save::SaveError {
            path: "standard output".into(),
            cause,
        }
        .into()),
    }
}

/// Standard output, for work that can end once nobody reads it.
#[derive(Default)]
struct Stream {
    has_closed: bool,
}

impl Stream {
    fn write(&mut self, text: &str) -> Result<()> {
        self.has_closed = !offer(std::io::stdout(), text)?;
        Ok(())
    }

    fn is_read(&self) -> bool {
        !self.has_closed
    }
}
