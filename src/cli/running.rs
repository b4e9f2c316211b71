//! What `check` and `grade` share: how programs are run, and how the result
//! is reported.

use std::ffi::OsStr;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::selection::Selection;
use super::{complain, message};
use crate::assignment::Assignment;
use crate::check::Judgement;
use crate::error::Result;
use crate::process::Layers;
use crate::program::Trust;
use crate::report::{Command, Report};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Running {
    /// How many programs to run at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,

    /// The processor time, and the time asleep, that one answer may take
    /// [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    pub selection: Selection,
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

impl Running {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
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
        work: impl FnOnce(&Assignment, &mut Report) -> Result<()> + Send,
    ) -> Report {
        let mut report = Report {
            assignment: assignment.display().to_string(),
            student: None,
            search: self.selection.search(),
            sandbox: (trust == Trust::Sandboxed).then(Layers::available),
            judgement: Judgement::default(),
            grade: None,
            error: None,
            command: self.repeatable(assignment, path),
        };
        let attempt = || {
            let assignment = Assignment::load(assignment)?;
            report.assignment.clone_from(&assignment.config.name);

            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(self.jobs())
                .build()?;
            pool.install(|| work(&assignment, &mut report))
        };
        if let Err(error) = attempt() {
            complain(&error);
            report.error = Some(message(&error));
        }
        let gaps = report.sandbox.map(Layers::gaps).unwrap_or_default();
        let notes =
            gaps.iter().map(|gap| format!("The sandbox is incomplete: {gap}."));
        report.judgement.notes.extend(notes);
        report
    }

    pub fn repeatable(
        &self,
        assignment: &Path,
        path: Option<&Path>,
    ) -> Command {
        let mut head = vec![program_name(), "check".into(), word(assignment)];
        head.extend(path.map(word));
        head.extend(self.selection.flags());
        if let Some(timeout) = self.timeout {
            head.extend([
                "--timeout".into(),
                timeout.as_secs_f64().to_string(),
            ]);
        }
        Command { head, tail: Vec::new() }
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
