//! `gridjudge check`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::progress::Bar;
use super::run_flags::{RunFlags, present, word};
use super::{Status, warn};
use crate::assignment::Assignment;
use crate::check::judge::Judge;
use crate::check::messages::Note;
use crate::check::{CheckError, Judgement, RunBudget};
use crate::cli::error::{Error, Result};
use crate::language::runtimes;
use crate::process::Layers;
use crate::process::program::{Program, Trust};
use crate::reference;
use crate::report::saved_finding::save;
use crate::report::{Format, Verdict};

const EXAMPLES: &str = "\
Examples:
  gridjudge check nim/ my-solution/
  gridjudge check nim/ upload.zip --format json
  gridjudge check binairo ./binairo --seed 7 --effort 10
  gridjudge check binairo --case handout-moves -- ./play.sh
  gridjudge check nim/ ./new-build --against ./old-build";

/// Build a submission and judge its behaviour
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    override_usage = "gridjudge check [OPTIONS] <ASSIGNMENT> <PATH>\n       \
        gridjudge check [OPTIONS] <ASSIGNMENT> -- <COMMAND>..."
)]
pub struct Arguments {
    /// `binairo`, `gomoku`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// A source folder, a source file, an archive or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    path: Option<PathBuf>,

    /// A command that starts your program, in any language
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// Expect what this command prints, such as an earlier build of the program
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,

    /// Save each finding in this folder, as a transcript for --case
    #[arg(long, value_name = "DIR")]
    save_findings: Option<PathBuf>,

    /// Run COMMAND in the sandbox too, as a PATH always is
    #[arg(long, conflicts_with = "no_sandbox")]
    sandbox: bool,

    /// Build and run PATH outside the sandbox; only for code that you trust
    #[arg(long)]
    no_sandbox: bool,

    /// Let a sandboxed executable or command read this too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,

    #[command(flatten)]
    running: RunFlags,

    /// Only this case, transcript file or folder of them; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,

    /// Run every test, however slow the program is
    #[arg(long = "all-games")]
    all_tests: bool,

    /// Also try what the course leaves open; differences are only notes
    #[arg(long)]
    probe_open: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (path, trust) = (arguments.path.as_deref(), arguments.trust());
    if trust == Trust::Sandboxed && !Layers::available().files {
        warn("no file confinement here; check only code that you trust");
    }
    let mut report = arguments.running.report(
        &arguments.assignment,
        path,
        trust,
        |assignment, report| {
            arguments.judge(assignment).map(|it| report.judgement = it)
        },
    );
    report.command.tail = arguments.rest_of_command();
    present(&mut report, arguments.format)?;
    Ok(match report.verdict() {
        Verdict::Pass => Status::Passed,
        Verdict::Fail => Status::Failed,
        Verdict::Error => Status::CouldNotJudge,
    })
}

impl Arguments {
    fn trust(&self) -> Trust {
        match self.sandbox || self.path.is_some() && !self.no_sandbox {
            true => Trust::Sandboxed,
            false => Trust::Unconfined,
        }
    }

    fn judge(&self, assignment: &mut Assignment) -> Result<Judgement> {
        if let Some(folder) =
            self.save_findings.as_ref().filter(|it| it.exists())
        {
            crate::support::save::check_folder(folder, &[])?;
        }
        let selection = self.running.selection.get();
        let (timeout, progress) = (self.running.timeout(), &Bar::new());
        if let Some(line) = &self.against {
            let more = selection.request(timeout, progress);
            reference::attach_other(assignment, &words(line)?, timeout, more)?;
        } else {
            selection.start_reference(assignment, timeout, progress)?;
        }
        let (assignment, sources) = (&*assignment, assignment.config.sources());
        let cases = match &self.cases[..] {
            [] => selection.all(assignment)?,
            names => selection.named(assignment, names)?,
        };
        if cases.is_empty() {
            return Err(CheckError::NothingToPlay.into());
        }
        let judge = Judge {
            assignment,
            cases: &cases,
            trust: self.trust(),
            timeout,
            budget: RunBudget::for_check(selection.search, self.all_tests),
            probes_what_is_open: self.probe_open,
            progress,
        };
        // Calls and unit tests need the source, which a command may name.
        let is_driven = cases.iter().any(|case| !case.kind().is_console());
        let named =
            reference::source_among(&self.command).filter(|_| is_driven);
        let mut judgement = match self.path.as_deref().or(named) {
            Some(path) if named.is_some() || !sources.is_ready_to_run(path) => {
                judge.upload(path)?
            }
            _ => judge.ready_program(
                self.program()?.also_reading(&self.allow_read),
            )?,
        };
        for (folder, finding) in
            self.save_findings.iter().cycle().zip(&judgement.findings)
        {
            let saved = save(folder, finding, assignment, &cases)?;
            let note = |path: PathBuf| Note::Saved { path: word(path) }.into();
            judgement.notes.extend(saved.map(note));
        }
        Ok(judgement)
    }

    /// The executable or the command, which needs no building.
    fn program(&self) -> Result<Program> {
        if let Some(path) = &self.path {
            let path =
                std::path::absolute(path).unwrap_or_else(|_| path.clone());
            return Ok(Program::submitted(&path, self.trust(), runtimes()));
        }
        let (name, arguments) =
            self.command.split_first().ok_or(CheckError::NothingToPlay)?;
        let path = which::which(name).map_err(|_| {
            reference::ReferenceError::NoSuchCommand(word(name))
        })?;
        Ok(Program::command(path, arguments, self.trust(), runtimes()))
    }

    /// What follows `--case NAME` in a command that repeats one case.
    fn rest_of_command(&self) -> Vec<String> {
        let mut words = Vec::from_iter(self.sandbox.then(|| word("--sandbox")));
        words.extend(self.no_sandbox.then(|| word("--no-sandbox")));
        for path in &self.allow_read {
            words.extend(["--allow-read".into(), word(path)]);
        }
        if let Some(command) = &self.against {
            words.extend(["--against".into(), command.clone()]);
        }
        words.extend(self.path.is_none().then(|| "--".to_owned()));
        words.extend(self.command.iter().map(word));
        words
    }
}

/// As a shell would split it. Each test has a folder of its own, so files are
/// named from the top.
fn words(command: &str) -> Result<Vec<String>> {
    let is_file =
        |word: &str| Path::new(word).exists() && word.contains(['.', '/']);
    let words = if is_file(command) {
        Some(vec![command.to_owned()])
    } else {
        shlex::split(command)
    };
    let words = words.filter(|it| !it.is_empty()).ok_or_else(|| {
        Error::usage("--against needs a command, with its quotes closed")
    })?;
    let whole = |given: String| {
        std::path::absolute(&given)
            .ok()
            .filter(|_| is_file(&given))
            .map_or(given, word)
    };
    Ok(words.into_iter().map(whole).collect())
}
