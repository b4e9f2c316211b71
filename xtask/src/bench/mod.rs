//! Speed, as ratios to peers that are measured in the same run.

mod replay;
mod search;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::shell;

/// One thing to time.
struct Contender<'a> {
    name: &'static str,
    run: Box<dyn Fn() -> Result<()> + 'a>,
}

/// What the benchmarks share.
struct Bench {
    gridjudge: PathBuf,
    folder: PathBuf,
    rounds: usize,
}

pub fn run(rounds: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let gridjudge = shell::build("release")?.join("gridjudge");
    let bench = Bench { gridjudge, folder: folder.path().into(), rounds };
    let cores = std::thread::available_parallelism()?;
    println!(
        "{cores} cores; medians of {rounds} rounds, the contenders taking turns"
    );
    replay::run(&bench)?;
    search::run(&bench)
}

impl<'a> Contender<'a> {
    fn new(name: &'static str, run: impl Fn() -> Result<()> + 'a) -> Self {
        Contender { name, run: Box::new(run) }
    }
}

impl Bench {
    /// Prints and returns each contender's median time in seconds.
    fn race<const N: usize>(
        &self,
        contenders: [Contender; N],
    ) -> Result<[f64; N]> {
        let mut times = [(); N].map(|()| Vec::new());
        for _ in 0..self.rounds {
            for (contender, times) in contenders.iter().zip(&mut times) {
                let start = Instant::now();
                (contender.run)()?;
                times.push(start.elapsed().as_secs_f64());
            }
        }
        let medians = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        for (contender, median) in contenders.iter().zip(medians) {
            let ratio = median / medians[0];
            println!("  {:34} {median:7.3} s {ratio:6.2}x", contender.name);
        }
        Ok(medians)
    }

    /// Builds one of the examples with one plain g++ command.
    fn build_example(&self, game: &str, kind: &str) -> Result<PathBuf> {
        let program = self.folder.join(format!("{game}-{kind}"));
        let mut sources =
            shell::files(format!("fixtures/examples/{game}/{kind}"))?;
        let provided =
            Path::new("fixtures/assignments").join(game).join("provided");
        if provided.exists() {
            sources.extend(shell::files(&provided)?);
        }
        sources.retain(|path| path.extension().is_some_and(|it| it == "cpp"));
        let mut command = Command::new("g++");
        command.arg("-std=c++17").arg("-I").arg(provided).args(sources);
        shell::run(command.arg("-o").arg(&program))?;
        Ok(program)
    }
}

/// Runs a command silently. A contender with the wrong result does not count.
fn expect(status: i32, command: &mut Command) -> Result<()> {
    let code = command.stdout(Stdio::null()).status()?.code();
    ensure!(code == Some(status), "{command:?} ended with {code:?}");
    Ok(())
}

fn target(what: &str, ratio: f64, most: f64) {
    let verdict = if ratio <= most { "met" } else { "MISSED" };
    println!("  {what}: {ratio:.2}, target at most {most}: {verdict}");
}
