//! Speed, as ratios to peers that are measured in the same run.

mod calls;
mod class;
mod making;
mod marking;
mod opponent;
mod puzzles;
mod replay;
mod runtimes;
mod search;
mod sheet;
mod similarity;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::shell;

const PEERS: [&str; 3] =
    ["pexpect==4.9.0", "prysk==0.20.0", "copydetect==0.5.0"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    Replay,
    Search,
    Making,
    Runtimes,
    Calls,
    Class,
    Scale,
    Sheet,
    Marking,
    Similarity,
    Puzzles,
    Opponent,
}

/// One thing to time.
struct Contender<'a> {
    name: &'static str,
    run: Box<dyn Fn() -> Result<()> + 'a>,
}

/// What the benchmarks share.
struct Bench {
    own_build: PathBuf,
    /// One to compare with, such as that of an earlier commit.
    other_build: Option<PathBuf>,
    is_turn_of_other: AtomicBool,
    /// How often either has been asked for.
    starts: AtomicUsize,
    folder: PathBuf,
    rounds: usize,
}

pub fn run(
    parts: &[Part],
    rounds: usize,
    other_build: Option<PathBuf>,
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let bench = Bench {
        own_build: shell::build("release")?.join("gridjudge"),
        other_build,
        is_turn_of_other: AtomicBool::new(false),
        starts: AtomicUsize::new(0),
        folder: folder.path().into(),
        rounds,
    };
    let cores = std::thread::available_parallelism()?;
    println!(
        "{cores} cores; medians of {rounds} rounds, the contenders taking turns"
    );
    let parts = if parts.is_empty() { Part::value_variants() } else { parts };
    parts.iter().try_for_each(|part| match part {
        Part::Replay => replay::run(&bench),
        Part::Search => search::run(&bench),
        Part::Making => making::run(&bench),
        Part::Runtimes => runtimes::run(&bench),
        Part::Calls => calls::run(&bench),
        Part::Class => class::run(&bench),
        Part::Scale => class::scale(&bench),
        Part::Sheet => sheet::run(&bench),
        Part::Marking => marking::run(&bench),
        Part::Similarity => similarity::run(&bench),
        Part::Puzzles => puzzles::run(&bench),
        Part::Opponent => opponent::run(&bench),
    })
}

impl<'a> Contender<'a> {
    fn new(name: &'static str, run: impl Fn() -> Result<()> + 'a) -> Self {
        Contender { name, run: Box::new(run) }
    }

    fn seconds(&self) -> Result<f64> {
        let start = Instant::now();
        (self.run)()?;
        Ok(start.elapsed().as_secs_f64())
    }
}

impl Bench {
    /// The build whose turn it is.
    fn gridjudge(&self) -> Command {
        self.starts.fetch_add(1, Relaxed);
        let other = self.other_build.as_ref();
        let other = other.filter(|_| self.is_turn_of_other.load(Relaxed));
        Command::new(other.unwrap_or(&self.own_build))
    }

    /// Does the work with the other build, if there is one.
    fn beside<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        self.is_turn_of_other.store(true, Relaxed);
        let done = self.other_build.as_ref().map(|_| work()).transpose();
        self.is_turn_of_other.store(false, Relaxed);
        done
    }

    /// Prints and returns each contender's median time in seconds. Those that
    /// start gridjudge run with the other build too, in every round.
    fn race<const N: usize>(
        &self,
        contenders: [Contender; N],
    ) -> Result<[f64; N]> {
        let mut own = [(); N].map(|()| Vec::new());
        let mut other = own.clone();
        for _ in 0..self.rounds {
            let mut of_gridjudge = Vec::new();
            for (at, contender) in contenders.iter().enumerate() {
                let starts = self.starts.load(Relaxed);
                own[at].push(contender.seconds()?);
                of_gridjudge
                    .extend((self.starts.load(Relaxed) > starts).then_some(at));
            }
            for at in of_gridjudge {
                other[at].extend(self.beside(|| contenders[at].seconds())?);
            }
        }
        let medians = own.map(|times| median(&times));
        for (at, Contender { name, .. }) in contenders.iter().enumerate() {
            let seconds = medians[at];
            print!("  {name:34} {seconds:7.3} s {:6.2}x", seconds / medians[0]);
            if !other[at].is_empty() {
                let theirs = median(&other[at]);
                print!(
                    "  {:.2} of the other's {theirs:.3} s",
                    seconds / theirs
                );
            }
            println!();
        }
        Ok(medians)
    }

    fn build_example(&self, game: &str, kind: &str) -> Result<PathBuf> {
        let program = self.folder.join(format!("{game}-{kind}"));
        build(
            game,
            Path::new(&format!("fixtures/examples/{game}/{kind}")),
            &program,
        )?;
        Ok(program)
    }
}

/// The interpreter itself. A version manager's stand-in would flatter the
/// ratio, and slow the check.
struct Python {
    program: String,
    /// A `PATH` in which it comes first.
    search_path: String,
}

impl Python {
    fn find() -> Result<Python> {
        let ask = ["-c", "import sys; print(sys.executable, end='')"];
        let program = output(Command::new("python3").args(ask))?.0;
        let home = Path::new(&program).parent().unwrap_or(Path::new(""));
        let search_path =
            format!("{}:{}", home.display(), std::env::var("PATH")?);
        Ok(Python { program, search_path })
    }
}

fn on_every_core(work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    let cores = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        let jobs: Vec<_> = (0..cores).map(|_| scope.spawn(&work)).collect();
        jobs.into_iter().try_for_each(|it| it.join().expect("no job panics"))
    })
}

/// Builds a solution with one plain g++ command.
fn build(game: &str, folder: &Path, program: &Path) -> Result<()> {
    let mut sources = shell::files(folder)?;
    let provided =
        Path::new("fixtures/assignments").join(game).join("provided");
    if provided.exists() {
        sources.extend(shell::files(&provided)?);
    }
    sources.retain(|path| path.extension().is_some_and(|it| it == "cpp"));
    let standard = if game == "gomoku" { "-std=gnu++11" } else { "-std=c++17" };
    let mut command = Command::new("g++");
    command.args([standard, "-w", "-I"]).arg(provided).args(sources);
    shell::run(command.arg("-o").arg(program))
}

/// A command's seconds, and the most megabytes of its own process.
fn measure(command: &mut Command) -> Result<(f64, f64)> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut kilobytes = 0.0;
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let peak = |line: &str| {
            line.strip_prefix("VmHWM:")?
                .trim()
                .strip_suffix(" kB")?
                .parse()
                .ok()
        };
        kilobytes = status.lines().find_map(peak).unwrap_or(kilobytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    ensure!(child.wait()?.success() && kilobytes > 0.0, "{command:?} failed");
    Ok((start.elapsed().as_secs_f64(), kilobytes / 1024.0))
}

/// Returns the `bin` folder of a virtual environment that has the peers.
fn install_peers() -> Result<PathBuf> {
    let venv = shell::target()?.join("bench-venv");
    if !venv.exists() {
        shell::run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
    }
    shell::run(
        Command::new(venv.join("bin/pip"))
            .args(["install", "--quiet"])
            .args(PEERS),
    )?;
    Ok(venv.join("bin"))
}

/// Runs a command silently. A contender with the wrong result does not count.
fn expect(status: i32, command: &mut Command) -> Result<()> {
    let code = command.stdout(Stdio::null()).status()?.code();
    ensure!(code == Some(status), "{command:?} ended with {code:?}");
    Ok(())
}

/// What a command that must succeed prints on standard output and error.
fn output(command: &mut Command) -> Result<(String, String)> {
    let output = command.output()?;
    let [out, err] = [output.stdout, output.stderr].map(String::from_utf8);
    ensure!(output.status.success(), "{command:?} failed: {}", err?);
    Ok((out?, err?))
}

fn median(times: &[f64]) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn target(what: &str, ratio: f64, most: f64) {
    let verdict = if ratio <= most { "met" } else { "MISSED" };
    println!("  {what}: {ratio:.3}, target at most {most}: {verdict}");
}
