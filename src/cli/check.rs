//! `gridjudge check`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::pick::Pick;
use super::progress::Bar;
use super::run_flags::{RunFlags, exercise_report, present, word};
use super::{Status, warn};
use crate::assignment::{Assignment, Exercise, Sheet};
use crate::check::judge::Judge;
use crate::check::messages::Note;
use crate::check::{Case, CheckError, RunBudget};
use crate::cli::error::{Error, Result};
use crate::export::kit;
use crate::language::runtimes;
use crate::process::Layers;
use crate::process::program::{Program, Trust};
use crate::reference;
use crate::report::saved_finding::save;
use crate::report::{ExerciseReport, Format, Report, Verdict};
use crate::solution::shares::{Presence, Share, share_out};

const EXAMPLES: &str = "\
Examples:
  gridjudge check nim/ my-solution/
  gridjudge check nim/ upload.zip --format json
  gridjudge check week1-kit . --exercise leap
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
    /// `binairo`, `gomoku`, or the folder of an assignment, a sheet or a kit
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

    /// Only this exercise of a sheet; may be repeated
    #[arg(long = "exercise", value_name = "NAME")]
    exercises: Vec<String>,
    /// Run every test, however slow the program is
    #[arg(long = "all-games")]
    all_tests: bool,

    /// Also try what the course leaves open; differences are only notes
    #[arg(long)]
    probe_open: bool,
}

enum Subject {
    Source(Box<Share>),
    /// An executable or a command.
    ReadyToRun,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (path, trust) = (arguments.path.as_deref(), arguments.trust());
    if trust == Trust::Sandboxed && !Layers::available().files {
        warn("no file confinement here; check only code that you trust");
    }
    let kit = kit::find(&arguments.assignment);
    let mut report = arguments.running.report(
        kit.as_ref().unwrap_or(&arguments.assignment),
        path,
        trust,
        |sheet, report| arguments.judge(sheet, report),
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

    fn judge(&self, sheet: &mut Sheet, report: &mut Report) -> Result<()> {
        if let Some(folder) =
            self.save_findings.as_ref().filter(|it| it.exists())
        {
            crate::support::save::check_folder(folder, &[])?;
        }
        let picks = Pick::all_in(sheet, &self.exercises, &self.cases)?;
        let mut wanted = picks.iter();
        let cases = sheet.for_each_mut(|exercise| {
            let pick = wanted.next().and_then(Option::as_ref);
            pick.map(|it| self.tests(&mut exercise.assignment, it)).transpose()
        })?;
        let subjects = self.subjects(sheet, &cases)?;
        let mut each = cases.iter().zip(subjects);
        // One that cannot be judged must not hide the state of the others.
        let judged = sheet.for_each(|exercise| {
            let Some((Some(cases), subject)) = each.next() else {
                return Ok(());
            };
            let judged = self.judge_exercise(exercise, cases, subject);
            let failure = || ExerciseReport::of_error(&exercise.name);
            report
                .exercises
                .push(judged.as_ref().cloned().unwrap_or_else(|_| failure()));
            judged.map(drop)
        });
        judged.map(drop)
    }

    fn tests(
        &self,
        assignment: &mut Assignment,
        pick: &Pick,
    ) -> Result<Vec<Case>> {
        let selection = self.running.selection.get();
        let (timeout, progress) = (self.running.timeout(), &Bar::new());
        if let Some(line) = &self.against {
            let more = selection.request(timeout, progress);
            reference::attach_other(assignment, &words(line)?, timeout, more)?;
        } else {
            selection.start_reference(assignment, timeout, progress)?;
        }
        let cases = pick.cases(selection, assignment)?;
        if cases.is_empty() {
            return Err(CheckError::NothingToPlay.into());
        }
        Ok(cases)
    }

    /// What each exercise is judged on. `cases` are those of the picked ones.
    fn subjects(
        &self,
        sheet: &Sheet,
        cases: &[Option<Vec<Case>>],
    ) -> Result<Vec<Subject>> {
        // Calls and unit tests need the source, which a command may name.
        let mut all = cases.iter().flatten().flatten();
        let is_driven = all.any(|case| !case.kind().is_console());
        let named =
            reference::source_among(&self.command).filter(|_| is_driven);
        let is_source = |path: &&Path| {
            named.is_some() || !sheet.sources().is_ready_to_run(path)
        };
        let path = self.path.as_deref().or(named).filter(is_source);
        let is_one = cases.iter().flatten().count() == 1;
        if !is_one && (path.is_none() || self.against.is_some()) {
            return Err(Error::usage(
                "a command or an executable can be only one exercise of a \
                 sheet. Name that with --exercise",
            ));
        }
        let Some(path) = path else {
            return Ok(cases.iter().map(|_| Subject::ReadyToRun).collect());
        };
        let upload = sheet.read_upload(path)?;
        let shares = match is_one && upload.chosen.is_some() {
            // Whoever names an exercise and a file has said what that file is.
            true => sheet
                .exercises
                .iter()
                .map(|it| Share::named_for(&upload, it))
                .collect(),
            false => share_out(upload, sheet),
        };
        Ok(shares.into_iter().map(|it| Subject::Source(Box::new(it))).collect())
    }

    fn judge_exercise(
        &self,
        exercise: &Exercise,
        cases: &[Case],
        subject: Subject,
    ) -> Result<ExerciseReport> {
        let assignment = &exercise.assignment;
        let judge = Judge {
            assignment,
            cases,
            trust: self.trust(),
            timeout: self.running.timeout(),
            budget: RunBudget::for_check(
                self.running.selection.get().search,
                self.all_tests,
            ),
            probes_what_is_open: self.probe_open,
            progress: &Bar::new(),
        };
        let (presence, mut judgement) = match subject {
            Subject::Source(share) => judge.share(*share, exercise)?,
            Subject::ReadyToRun => {
                let program = self.program()?.also_reading(&self.allow_read);
                (Presence::HandedIn, judge.ready_program(program)?)
            }
        };
        let folder = self.save_findings.as_ref().map(|it| {
            it.join(exercise.name.as_str()).components().collect::<PathBuf>()
        });
        for (folder, finding) in folder.iter().cycle().zip(&judgement.findings)
        {
            let saved = save(folder, finding, assignment, cases)?;
            let note = |path: PathBuf| Note::Saved { path: word(path) }.into();
            judgement.notes.extend(saved.map(note));
        }
        Ok(exercise_report(exercise, cases, presence, judgement))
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
