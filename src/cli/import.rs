//! `gridjudge import`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::keyboard::read_text;
use super::record::{
    SaveFlags, load, save_transcript, settings_in, tell_of_copies,
};
use super::run_flags::TimeoutFlag;
use super::{Status, inform, warn};
use crate::assignment::{Assignment, files_without_clutter};
use crate::cli::error::{Error, Result};
use crate::dialogue::transcript::{Ending, Given, Setup, TestKind, Transcript};
use crate::reference::{Opening, Recorder};
use crate::support::text::{count, printable, quote};
use crate::upload::{extension, unreadable};

const MOST_TESTS: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  gridjudge import sum old-tests/
  gridjudge import sum old-tests/secret --hidden
  gridjudge import words UNIT_TEST_FILE

If the assignment has a reference, that must pass each test.";

/// Add tests that you have: NAME.in and NAME.out files, or unit tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// A folder of NAME.in files, or a pytest, unittest, doctest or JUnit file
    #[arg(value_name = "TESTS")]
    tests: PathBuf,

    #[command(flatten)]
    saving: SaveFlags,

    #[command(flatten)]
    timeout: TimeoutFlag,
}

/// A pair of files, as a run, and where it is to be saved.
struct Test {
    expected: PathBuf,
    run: Transcript,
    saved_as: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let assignment =
        Assignment::load_with(&settings_in(&arguments.folder), false)?;
    if assignment.is_game() {
        return Err(Error::usage(
            "a built-in game's rules give its answers. Use `gridjudge record`",
        ));
    }
    if arguments.tests.is_file() {
        return super::import_unit_tests::run(
            &assignment,
            &arguments.tests,
            &arguments.saving,
            arguments.timeout.get(),
        );
    }
    let assignment = assignment.of_kind(TestKind::Console);
    let mut tests = arguments.read(&assignment)?;
    if assignment.config.reference.is_some() {
        let recorder = Recorder::of(&assignment, arguments.timeout.get())?;
        let opening = recorder.opening(&Setup::default())?;
        let runs =
            tests.par_iter().map(|test| as_recorded(test, &recorder, opening));
        let runs: Vec<Result<Transcript>> = runs.collect();
        for (test, run) in tests.iter_mut().zip(runs) {
            test.run = run?;
        }
    } else if assignment.config.compare.exact_blank_space == Some(true) {
        tests.iter().for_each(warn_of_open_line);
    }
    for test in &tests {
        save_transcript(&test.saved_as, &test.run)?;
    }
    let folder = arguments.saving.folder(&assignment);
    inform(&format!(
        "Saved {} in {}.",
        count(tests.len(), "test"),
        printable(&folder.to_string_lossy())
    ));
    tell_of_copies(&load(&arguments.folder)?);
    Ok(Status::Passed)
}

impl Arguments {
    fn read(&self, assignment: &Assignment) -> Result<Vec<Test>> {
        let files = self.files()?;
        let mut tests: Vec<Test> = Vec::new();
        for input in
            files.iter().filter(|it| extension(&it.to_string_lossy()) == "in")
        {
            let is_its_output = |it: &&PathBuf| {
                it.with_extension("") == input.with_extension("")
                    && ["out", "ans"]
                        .contains(&&extension(&it.to_string_lossy())[..])
            };
            let Some(expected) = files.iter().find(is_its_output).cloned()
            else {
                let input = printable(&input.to_string_lossy());
                warn(&format!(
                    "{input} has no .out or .ans file, and was left out"
                ));
                continue;
            };
            let saved_as =
                self.saving.path(assignment, &self.name_of(input))?;
            if tests.len() == MOST_TESTS
                || tests.iter().any(|it| it.saved_as == saved_as)
            {
                return Err(Error::Usage(format!(
                    "{} has the name of another test, or is over the limit of \
                     {MOST_TESTS} tests. Rename it, or import fewer",
                    input.display()
                )));
            }
            let given = Given::at_once(Setup::default(), &read_text(input)?);
            let mut run = Transcript::at_once(given, read_text(&expected)?);
            run.ending = Some(Ending::default());
            tests.push(Test {
                expected,
                run: assignment.allowances.on_new(run),
                saved_as,
            });
        }
        if tests.is_empty() {
            return Err(Error::Usage(format!(
                "{} has no NAME.in with a NAME.out or NAME.ans beside it. Name \
                 the folder that has them",
                self.tests.display()
            )));
        }
        Ok(tests)
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let folder = &self.tests;
        folder.read_dir().map_err(|cause| unreadable(folder, cause))?;
        let walk = WalkDir::new(folder).min_depth(1).max_depth(3);
        Ok(files_without_clutter(walk).map(DirEntry::into_path).collect())
    }

    /// `sample/1.in` is `sample-1`.
    fn name_of(&self, input: &Path) -> String {
        let inside =
            input.strip_prefix(&self.tests).unwrap_or(input).with_extension("");
        let is_plain = |it: char| it.is_alphanumeric() || "_. ".contains(it);
        inside.to_string_lossy().replace(|it| !is_plain(it), "-")
    }
}

/// An editor may have taken the line end away, and no reference can tell.
fn warn_of_open_line(test: &Test) {
    let output = test.run.last_printed();
    if !output.is_empty() && !output.ends_with('\n') {
        warn(&format!(
            "{} has no line end after its last line, and with \
             `compare.exact_blank_space` a program that prints one fails",
            printable(&test.expected.to_string_lossy())
        ));
    }
}

/// The reference's own run, which also has its files and its exit status. A
/// test that the reference contradicts would fail every correct program.
fn as_recorded(
    test: &Test,
    recorder: &Recorder,
    opening: Opening,
) -> Result<Transcript> {
    let refused = |cause: String| {
        Error::Usage(format!(
            "{}: {cause}. Nothing was imported",
            test.expected.display()
        ))
    };
    let run = recorder
        .run(&test.run.given())
        .map_err(|it| refused(it.to_string()))?;
    let (theirs, own) = (test.run.last_printed(), run.last_printed());
    let fits = test.run.clone().with_ending_if(false).has_output_of(&run);
    // Editors add a last line end, or take it away.
    if !fits && theirs.trim_end() != own.trim_end() {
        let lines =
            |text| str::lines(text).map(quote).chain(["nothing more".into()]);
        let mut pairs = lines(theirs).zip(lines(own));
        let (theirs, own) =
            pairs.find(|(one, other)| one != other).unwrap_or_default();
        return Err(refused(format!(
            "it expects {theirs} where the reference prints {own}. Correct \
             one of them, or allow the difference in [compare]"
        )));
    }
    // With its prompts in their places, they can be varied and left free.
    let dialogue =
        (opening == Opening::Prompts).then(|| recorder.as_dialogue(&run));
    Ok(dialogue.flatten().unwrap_or(run))
}
