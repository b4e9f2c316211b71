//! What `check` and `grade` share: how programs are run, and how the result
//! is reported.

use std::ffi::OsStr;
use std::io::Write;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::progress::Bar;
use super::selection_flags::SelectionFlags;
use super::{complain, inform, print};
use crate::assignment::{Exercise, Locale, Sheet, Translations};
use crate::check::{Case, DEFAULT_TIMEOUT, Judgement};
use crate::cli::error::Result;
use crate::process::Layers;
use crate::process::program::Trust;
use crate::report::{
    Command, ExerciseReport, Format, Report, Words, github_summary,
};
use crate::solution::shares::Presence;

#[derive(clap::Args)]
pub struct RunFlags {
    /// How many programs to run at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,

    #[command(flatten)]
    timeout: TimeoutFlag,

    /// The language of the feedback, such as `en` or `fi` [default: the
    /// assignment's, or else `en`]
    #[arg(long, value_name = "CODE")]
    language: Option<Locale>,

    #[command(flatten)]
    pub selection: SelectionFlags,
}

#[derive(clap::Args)]
pub struct TimeoutFlag {
    /// The processor time, and the time asleep, that one answer may take
    /// [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl TimeoutFlag {
    pub fn get(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|it| (0.01..=3600.0).contains(it));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give seconds from 0.01 to 3600, such as 2.5")
}

pub fn present(report: &mut Report, format: Format) -> Result<()> {
    if matches!(format, Format::Gradescope | Format::Aplus) {
        // Only the staff see this.
        inform(&report.plain_text());
    }
    report.fit_for(format);
    if format == Format::Gitlab {
        inform(&report.plain_text());
    }
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY")
        .filter(|_| format == Format::Github)
    {
        let file =
            std::fs::File::options().append(true).create(true).open(&path);
        let written = file
            .and_then(|mut it| it.write_all(github_summary(report).as_bytes()));
        written.map_err(|cause| crate::support::save::SaveError {
            path: path.into(),
            cause,
        })?;
    }
    print(&report.render(format))
}

pub fn exercise_report(
    exercise: &Exercise,
    cases: &[Case],
    presence: Presence,
    judgement: Judgement,
) -> ExerciseReport {
    ExerciseReport::new(&exercise.name, presence, judgement, |name| {
        let case = cases.iter().find(|case| case.name() == name)?;
        case.generated_text(&exercise.assignment)
    })
}

impl RunFlags {
    pub fn timeout(&self) -> Duration {
        self.timeout.get()
    }

    pub fn load(&self, assignment: &Path) -> Result<Sheet> {
        Ok(self.selection.get().load(
            assignment,
            self.timeout(),
            &Bar::new(),
        )?)
    }

    pub fn locale(&self, sheet: &Sheet) -> Result<Locale> {
        let locale = self.language.as_ref().unwrap_or(&sheet.locale);
        sheet.translations().require(locale)?;
        Ok(locale.clone())
    }

    /// For a command that is to speak the same language.
    pub fn language_flag(&self) -> Vec<String> {
        let flag = |it: &Locale| ["--language".into(), it.to_string()];
        self.language.iter().flat_map(flag).collect()
    }

    pub fn jobs(&self) -> usize {
        let processors =
            || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(processors, |jobs| jobs.get().into())
    }

    /// Loads the assignment and lets `work` fill in the report. An error is
    /// told on standard error, and becomes the report's verdict.
    pub fn report(
        &self,
        assignment: &Path,
        path: Option<&Path>,
        trust: Trust,
        work: impl FnOnce(&mut Sheet, &mut Report) -> Result<()> + Send,
    ) -> Report {
        let mut report = Report {
            assignment: assignment.display().to_string(),
            student: None,
            search: self.selection.get().search,
            sandbox: (trust == Trust::Sandboxed).then(Layers::available),
            exercises: Vec::new(),
            notes: Vec::new(),
            grade: None,
            error: None,
            command: self.repeatable(assignment, path),
            words: Words::new(
                &self.language.clone().unwrap_or_default(),
                &Translations::default(),
            ),
        };
        report.command.head.extend(self.language_flag());
        let attempt = || {
            let mut sheet = Sheet::load(assignment)?;
            report.words =
                Words::new(&self.locale(&sheet)?, &sheet.translations());
            sheet.require_tests()?;
            report.assignment.clone_from(&sheet.name);
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(self.jobs())
                .build()
                .map_err(crate::class::ClassError::Jobs)?;
            let worked = pool.install(|| work(&mut sheet, &mut report));
            report.notes.extend(sheet.warnings());
            worked
        };
        if let Err(error) = attempt() {
            let message = error.in_words(&report.words);
            complain(&message);
            report.error = Some(message);
        }
        let notes = report.sandbox.map(Layers::notes).unwrap_or_default();
        report.notes.extend(notes);
        report
    }

    pub fn repeatable(
        &self,
        assignment: &Path,
        path: Option<&Path>,
    ) -> Command {
        let mut head = vec![program_name(), "check".into(), word(assignment)];
        head.extend(path.map(word));
        head.extend(self.flags());
        Command { head, ..Command::default() }
    }

    /// Those that another run needs, to play the same tests.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = self.selection.flags();
        if let Some(time) = self.timeout.timeout {
            flags.extend(["--timeout".into(), time.as_secs_f64().to_string()]);
        }
        flags
    }
}

pub fn word(text: impl AsRef<OsStr>) -> String {
    text.as_ref().to_string_lossy().into_owned()
}

/// `gridjudge` where that is this program, else as it was called.
fn program_name() -> String {
    let real = |path: PathBuf| path.canonicalize().ok();
    let on_path = which::which("gridjudge").ok().and_then(real);
    let is_on_path = on_path == std::env::current_exe().ok().and_then(real);
    let called = std::env::args_os().next().filter(|_| !is_on_path);
    called.map_or_else(|| "gridjudge".to_owned(), word)
}
