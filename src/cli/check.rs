//! `gridjudge check`.

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use super::save::save;
use super::selection::Selection;
use super::{Status, complain, message, print, progress};
use crate::assignment::Assignment;
use crate::check::{Case, Check, Judgement};
use crate::cpp::{self, Built, Solution};
use crate::error::{Error, Result};
use crate::program::Program;
use crate::report::{Command, Format, Report, Verdict};
use crate::text::escape_line;
use crate::upload::{self, Upload};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long generated games are started for, unless all are asked for.
const PATIENCE: Duration = Duration::from_secs(45);

const EXAMPLES: &str = "\
Examples:
  gridjudge check binairo my-solution/
  gridjudge check gomoku gomoku_to_submit.cpp --format json
  gridjudge check binairo ./binairo --seed 7 --effort 10
  gridjudge check binairo --case handout-moves -- python3 game.py";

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

    /// A source folder, a source file, a zip or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    path: Option<PathBuf>,

    /// A command that starts your program, in any language
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// How many games to play at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,

    /// The processor time, and the time asleep, that one game may take
    /// [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Save each finding in this folder, as a transcript for --case
    #[arg(long, value_name = "DIR")]
    save_findings: Option<PathBuf>,

    #[command(flatten)]
    selection: Selection,

    /// Only this case, transcript file or folder of them; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,

    /// Play every game, however slow the program is
    #[arg(long)]
    all_games: bool,

    /// Also try what the course leaves open; differences are only notes
    #[arg(long)]
    probe_open: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|it| (0.01..=3600.0).contains(it));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give seconds from 0.01 to 3600, such as 2.5")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut report = Report {
        assignment: arguments.assignment.display().to_string(),
        search: arguments.selection.search(),
        judgement: Judgement::default(),
        error: None,
        command: arguments.repeatable(),
    };
    let judged = Assignment::load(&arguments.assignment)
        .map_err(Error::from)
        .and_then(|it| {
            report.assignment.clone_from(&it.config.name);
            let jobs = arguments.jobs.map_or(0, |jobs| jobs.get().into());
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
            pool.install(|| arguments.judge(&it))
        });
    match judged {
        Ok(judgement) => report.judgement = judgement,
        Err(error) => {
            complain(&error);
            report.error = Some(message(&error));
        }
    }
    print(&report.render(arguments.format))?;
    Ok(match report.verdict() {
        Verdict::Pass => Status::Passed,
        Verdict::Fail => Status::Failed,
        Verdict::Error => Status::CouldNotJudge,
    })
}

impl Arguments {
    fn judge(&self, assignment: &Assignment) -> Result<Judgement> {
        let cases = match &self.cases[..] {
            [] => self.selection.all(assignment),
            names => self.selection.named(assignment, names)?,
        };
        if cases.is_empty() {
            return Err(Error::NothingToPlay);
        }
        let path = match &self.path {
            None => return self.play(assignment, &self.own_command()?, &cases),
            Some(path) => path,
        };
        if upload::is_executable(path) {
            let path =
                std::path::absolute(path).unwrap_or_else(|_| path.clone());
            return self.play(
                assignment,
                &Program::submitted(&path, crate::program::Trust::Sandboxed),
                &cases,
            );
        }
        let solution = Solution::find(&Upload::read(path)?, assignment)?;
        let spinner = progress::spinner("Building");
        let built = cpp::build(
            &solution,
            assignment,
            crate::program::Trust::Sandboxed,
        )?;
        drop(spinner);
        match built {
            Built::Refused { summary, log } => {
                Ok(Judgement::of_failed_build(summary, log))
            }
            Built::Program { path, notes, _folder } => {
                let mut judgement = self.play(
                    assignment,
                    &Program::submitted(
                        &path,
                        crate::program::Trust::Sandboxed,
                    ),
                    &cases,
                )?;
                judgement.notes.splice(..0, notes);
                Ok(judgement)
            }
        }
    }

    fn own_command(&self) -> Result<Program> {
        let (name, arguments) =
            self.command.split_first().ok_or(Error::NothingToPlay)?;
        let missing = |_| Error::NoSuchCommand(name.to_string_lossy().into());
        Ok(Program::command(
            which::which(name).map_err(missing)?,
            arguments,
            crate::program::Trust::Unconfined,
        ))
    }

    fn play(
        &self,
        assignment: &Assignment,
        program: &Program,
        cases: &[Case],
    ) -> Result<Judgement> {
        let check = Check {
            program,
            model: assignment.model(),
            timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
            patience: (!self.all_games)
                .then(|| PATIENCE * self.selection.search().effort as u32),
        };
        let bar = progress::bar("Playing", cases.len());
        let mut judgement = check.run(cases, &|| bar.inc(1))?;
        if self.probe_open {
            judgement.notes.extend(check.probe_what_is_open()?);
        }
        if let Some(folder) = &self.save_findings {
            for finding in &judgement.findings {
                let saved = save(folder, finding, assignment, cases)?;
                let note = saved.map(|it| format!("Saved {}", it.display()));
                judgement.notes.extend(note.map(escape_line));
            }
        }
        Ok(judgement)
    }

    fn repeatable(&self) -> Command {
        let word = |it: &dyn AsRef<std::ffi::OsStr>| {
            it.as_ref().to_string_lossy().into_owned()
        };
        let mut head =
            vec![program_name(), "check".into(), word(&self.assignment)];
        head.extend(self.path.iter().map(|it| word(it)));
        head.extend(self.selection.flags());
        head.extend(
            self.timeout.iter().flat_map(|it| {
                ["--timeout".into(), it.as_secs_f64().to_string()]
            }),
        );
        let dashes = self.path.is_none().then(|| "--".to_owned());
        let tail =
            dashes.into_iter().chain(self.command.iter().map(|it| word(it)));
        Command { head, tail: tail.collect() }
    }
}

/// `gridjudge` where that is this program, else as it was called.
fn program_name() -> String {
    let real = |path: PathBuf| path.canonicalize().ok();
    let on_path = which::which("gridjudge").ok().and_then(real);
    match std::env::args_os().next() {
        Some(called)
            if on_path != std::env::current_exe().ok().and_then(real) =>
        {
            called.to_string_lossy().into()
        }
        _ => "gridjudge".to_owned(),
    }
}
