//! `gridjudge export`.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::record::tell_of_copies;
use super::run_flags::RunFlags;
use super::{Status, print, warn};
use crate::cli::error::{Error, Result};
use crate::export::kit::{Kit, USUAL_PERCENT_HELD_BACK};
use crate::export::{self, Binary, Export, SheetCopy, Target};
use crate::report::kit_name;
use crate::support::text::{count, printable};

const EXAMPLES: &str = "\
Examples:
  gridjudge export students week1 --out week1-kit
  gridjudge export gradescope gomoku --out autograder
  gridjudge export github ./nim --out template --binary target/dist/gridjudge";

/// Write a kit for students, or the files that run an assignment on a platform
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where the assignment will run
    #[arg(value_parser = destinations())]
    platform: Destination,
    /// `binairo`, `gomoku`, or a folder with an assignment.toml
    assignment: PathBuf,
    /// The folder to write to. An earlier export in it is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The gridjudge to carry; `cargo xtask dist` builds one that runs on any
    /// Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// The share of the generated tests to leave out of a kit, from 0 to 100
    /// [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    hold_back: Option<u8>,
    #[command(flatten)]
    running: RunFlags,
}

#[derive(Clone, Copy)]
enum Destination {
    Students,
    Platform(Target),
}

fn destinations() -> impl TypedValueParser<Value = Destination> {
    let kit = PossibleValue::new("students")
        .help("A kit with which students check their own work");
    let platforms =
        Target::value_variants().iter().filter_map(Target::to_possible_value);
    PossibleValuesParser::new([kit].into_iter().chain(platforms)).map(|name| {
        Target::from_str(&name, false)
            .map_or(Destination::Students, Destination::Platform)
    })
}

fn percent(text: &str) -> Result<u8, &'static str> {
    let number = text.trim_end_matches('%').trim().parse().ok();
    number
        .filter(|&it| it <= 100)
        .ok_or("give a whole percentage from 0 to 100, such as 25")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { platform, running, binary, hold_back, .. } = arguments;
    let (target, misplaced) = match platform {
        Destination::Students => (
            None,
            binary
                .as_ref()
                .map(|_| "a kit has no executable. Leave out --binary"),
        ),
        Destination::Platform(target) => (
            Some(*target),
            hold_back.map(|_| "--hold-back is only for `export students`"),
        ),
    };
    misplaced.map_or(Ok(()), |why| Err(Error::usage(why)))?;
    let own = || std::env::current_exe().unwrap_or_default();
    let binary = target
        .map(|_| Binary::read(&binary.clone().unwrap_or_else(own)))
        .transpose()?;
    let sheet = running.load(&arguments.assignment)?;
    let copy = SheetCopy {
        sheet: &sheet,
        cases: sheet
            .for_each(|it| running.selection.get().all(&it.assignment))?,
        is_public: target.is_none_or(Target::is_read_by_students),
    };
    copy.check()?;
    sheet.warnings().iter().for_each(|warning| warn(&warning.to_string()));
    sheet.exercises.iter().for_each(|it| tell_of_copies(&it.assignment));
    running.locale(&sheet)?;
    let mut flags = [running.flags(), running.language_flag()].concat();
    flags.extend(
        running.selection.transcripts_only.then(|| "--transcripts-only".into()),
    );
    match target.zip(binary) {
        Some((target, binary)) => arguments.for_platform(Export {
            target,
            copy,
            binary,
            flags,
            folder: arguments.folder(),
        })?,
        None => arguments.for_students(copy, &flags)?,
    }
    Ok(Status::Passed)
}

impl Arguments {
    fn for_platform(&self, export: Export) -> Result<()> {
        let (needs, is_doubtful) = export.binary.needs(export.target);
        let (files, steps) = export.files();
        export::replace(&self.out, &files)?;
        print(&format!(
            "Wrote {}.\n{steps}{needs}\n",
            printable(&self.out.to_string_lossy())
        ))?;
        if is_doubtful {
            warn(
                "the platform's image may not run this gridjudge. Build a \
                 static one with `cargo xtask dist`, and give it with --binary",
            );
        }
        Ok(())
    }

    fn for_students(&self, copy: SheetCopy, flags: &[String]) -> Result<()> {
        let name = kit_name(&copy.sheet.name);
        let percent = self.hold_back.unwrap_or(USUAL_PERCENT_HELD_BACK);
        let Kit { files, tests, held_back } = Kit::of(copy, percent, flags)?;
        export::replace(&self.out, &files)?;
        print(&format!(
            "Wrote {}, with {}. It holds back {}.\nStudents keep it in or \
             beside their own folder, and run there:\n  gridjudge check \
             {name} .{}\n",
            printable(&self.out.to_string_lossy()),
            count(tests, "test"),
            count(held_back, "generated test"),
            String::from_iter(flags.iter().map(|flag| format!(" {flag}"))),
        ))
    }

    /// The last part of the export's path.
    fn folder(&self) -> String {
        let path = std::path::absolute(&self.out).unwrap_or_default();
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}
