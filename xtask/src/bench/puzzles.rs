//! Generating against Unruly, and solving against CaDiCaL.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Bench, median, output, target};
use crate::shell;

const UNRULY: &str = "/usr/games/sgt-unruly";
const INSTALL: &str = "install Debian's sgt-puzzles and libcadical-dev";

/// Each side, with how many puzzles of each level Unruly is waited for.
const SIDES: [(usize, usize); 4] = [(6, 50), (14, 50), (20, 25), (30, 8)];
/// Unruly's levels, and ours that allow the same deductions or more.
const LEVELS: [(&str, &str); 2] = [("de", "easy"), ("dn", "medium")];
const MINIMAL_PUZZLES: usize = 200;
/// CaDiCaL gets the better of these for each puzzle.
const ENCODINGS: [&str; 2] = ["totalizer", "counter"];

struct Puzzles<'a> {
    bench: &'a Bench,
    cadical: PathBuf,
}

pub fn run(bench: &Bench) -> Result<()> {
    ensure!(Path::new(UNRULY).exists(), "no {UNRULY}; {INSTALL}");
    let cadical = bench.folder.join("with_cadical");
    let source = "xtask/src/bench/with_cadical.cpp";
    shell::run(
        Command::new("g++")
            .args(["-O2", source, "-lcadical", "-o"])
            .arg(&cadical),
    )
    .context(INSTALL)?;
    let puzzles = Puzzles { bench, cadical };
    for (side, number) in SIDES {
        println!("\nBinairo, {side}×{side}");
        let mut ids = String::new();
        for level in LEVELS {
            ids += &puzzles.generate(side, number, level)?;
        }
        puzzles.solve("Unruly's", &puzzles.ask("--convert", &ids)?.0)?;
        puzzles.solve("minimal", &puzzles.minimal(side)?)?;
    }
    Ok(())
}

impl Puzzles<'_> {
    fn gridjudge(&self, arguments: &str) -> Command {
        let mut command = self.bench.gridjudge();
        command.args(arguments.split(' '));
        command
    }

    fn input(&self, puzzles: &str) -> Result<File> {
        let path = self.bench.folder.join("puzzles.txt");
        fs::write(&path, puzzles)?;
        Ok(File::open(path)?)
    }

    /// Standard output and standard error of `gridjudge solve`.
    fn ask(&self, flags: &str, puzzles: &str) -> Result<(String, String)> {
        output(
            self.gridjudge(&format!("solve {flags}"))
                .stdin(self.input(puzzles)?),
        )
    }

    /// Times both generators, start-up included, and returns Unruly's ids.
    fn generate(
        &self,
        side: usize,
        number: usize,
        (code, level): (&str, &str),
    ) -> Result<String> {
        let timed = |command: &mut Command| -> Result<(String, f64)> {
            let start = Instant::now();
            let made = output(command)?.0;
            ensure!(made.lines().count() == number, "{command:?} fell short");
            Ok((made, start.elapsed().as_secs_f64() * 1e3 / number as f64))
        };
        let recipe = format!("{side}x{side}{code}#1");
        let (ids, theirs) = timed(Command::new(UNRULY).args([
            "--generate",
            &number.to_string(),
            &recipe,
        ]))?;
        let (_, ours) = timed(&mut self.gridjudge(&format!(
            "generate --size {side} --number {number} --seed 1 --difficulty \
             {level}"
        )))?;
        let ratings = self.ask("--rate", &ids)?.0;
        let alike = ratings.lines().filter(|it| *it == level).count();
        println!(
            "  generating {level}: {ours:.2} ms each, Unruly {theirs:.2} ms; \
             {alike} of its {number} rate as {level}"
        );
        target("  of Unruly's time", ours / theirs, 1.0);
        let written = self.ask("--convert --output unruly", &ids)?.0;
        ensure!(written == ids, "Unruly's ids do not survive converting");
        Ok(ids)
    }

    /// Puzzles that can spare no given, and that no single line solves.
    fn minimal(&self, side: usize) -> Result<String> {
        let made = |level: &str, number: usize| {
            output(&mut self.gridjudge(&format!(
                "generate --size {side} --number {number} --seed 1 \
                 --difficulty {level}"
            )))
        };
        if side > 8 {
            return Ok(made("expert", MINIMAL_PUZZLES)?.0);
        }
        // So small a board has no expert puzzles, but many hard ones are
        // minimal.
        let mut minimal = String::new();
        for puzzle in made("hard", MINIMAL_PUZZLES)?.0.lines() {
            let without =
                |(at, _)| format!("{}.{}\n", &puzzle[..at], &puzzle[at + 1..]);
            let lesser: String =
                puzzle.match_indices(['0', '1']).map(without).collect();
            if self
                .ask("--count --limit 2", &lesser)?
                .0
                .lines()
                .all(|it| it == "2+")
            {
                minimal.extend([puzzle, "\n"]);
            }
        }
        Ok(minimal)
    }

    fn solve(&self, kind: &str, puzzles: &str) -> Result<()> {
        let (counts, times) = self.ask("--count --limit 2 --time", puzzles)?;
        ensure!(counts.lines().all(|it| it == "1"), "a puzzle is not unique");
        let ours: Vec<f64> =
            times.lines().map(str::parse).collect::<Result<_, _>>()?;
        let [one, other] = ENCODINGS.map(|it| self.cadical(it, puzzles));
        let theirs: Vec<f64> =
            one?.into_iter().zip(other?).map(|(a, b)| a.min(b)).collect();
        ensure!(ours.len() == theirs.len(), "a puzzle went unsolved");
        let summary = |times: &[f64]| {
            let most = times.iter().copied().fold(0.0, f64::max);
            format!(
                "median {:.3} ms, most {:.2} ms",
                median(times) * 1e3,
                most * 1e3
            )
        };
        println!(
            "  solving {} {kind}: {}; CaDiCaL {}",
            ours.len(),
            summary(&ours),
            summary(&theirs)
        );
        target("  of CaDiCaL's median", median(&ours) / median(&theirs), 1.0);
        let slow =
            ours.iter().zip(&theirs).filter(|&(&a, &b)| a > 1.0 && b < a);
        target(
            "  over a second where CaDiCaL needs less",
            slow.count() as f64,
            0.0,
        );
        Ok(())
    }

    fn cadical(&self, encoding: &str, puzzles: &str) -> Result<Vec<f64>> {
        let (lines, _) = output(
            Command::new(&self.cadical)
                .arg(encoding)
                .stdin(self.input(puzzles)?),
        )?;
        let seconds = |line: &str| {
            Ok(line.strip_prefix("1 ").context("CaDiCaL disagrees")?.parse()?)
        };
        lines.lines().map(seconds).collect()
    }
}
