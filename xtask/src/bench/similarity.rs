//! Similarity against Dolos and copydetect: what each finds, and how fast.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::{Bench, Contender, expect, install_peers, measure, target};
use crate::shell;

const SOLUTIONS: &str = "fixtures/similarity/gomoku";
const STARTER: &str = "fixtures/assignments/gomoku/starter";
const DOLOS: &str = "@dodona/dolos-lib@3.5.1";
/// The score from which each tool shows a pair. Dolos has none, and gets ours.
const OUR_THRESHOLD: f64 = 0.45;
const COPYDETECT_THRESHOLD: f64 = 0.33;

/// Two files' names, and their score.
type Pair = (String, String, f64);

pub fn independent_solutions() -> Result<Vec<PathBuf>> {
    let mut paths = shell::files(SOLUTIONS)?;
    paths.retain(|it| it.to_string_lossy().contains("own-"));
    Ok(paths)
}

pub fn run(bench: &Bench) -> Result<()> {
    let python = install_peers()?.join("python");
    let dolos_script = install_dolos()?;
    let out = bench.folder.join("alike");
    let scores = out.join("similarity.csv");
    let ours = |class: &Path| {
        let mut command = bench.gridjudge();
        command.args(["similarity", "gomoku"]).arg(class);
        command.arg("--out").arg(&out).stderr(Stdio::null());
        command
    };
    let dolos = |class: &Path| {
        let mut command = Command::new("node");
        command.args([&dolos_script, class, &scores]);
        expect(0, command.arg(Path::new(STARTER).join("gomoku_to_submit.cpp")))
    };
    let copydetect = |class: &Path| {
        let mut command = Command::new(&python);
        command.args(["-c", include_str!("copydetect_scores.py")]);
        expect(0, command.args([class, STARTER.as_ref(), &scores]))
    };

    println!("\nDisguised copies among independent solutions");
    println!(
        "  {:12} {:>6} {:>12} {:>26}",
        "", "found", "false pairs", "above every false pair"
    );
    expect(0, &mut ours(SOLUTIONS.as_ref()))?;
    tally("gridjudge", &pairs(&scores)?, OUR_THRESHOLD);
    dolos(SOLUTIONS.as_ref())?;
    tally("Dolos", &pairs(&scores)?, OUR_THRESHOLD);
    copydetect(SOLUTIONS.as_ref())?;
    tally("copydetect", &pairs(&scores)?, COPYDETECT_THRESHOLD);

    println!("\nSimilarity alone");
    let (small, large) = (write_class(bench, 300)?, write_class(bench, 3000)?);
    let [peer, own, _] = bench.race([
        Contender::new("Dolos, 300 solutions", || dolos(&small)),
        Contender::new("gridjudge, 300 solutions", || {
            expect(0, &mut ours(&small))
        }),
        Contender::new("gridjudge, 3000 solutions", || {
            expect(0, &mut ours(&large))
        }),
    ])?;
    target("ours / Dolos's", own / peer, 1.0);
    target("MB for 3000", measure(&mut ours(&large))?.1, 200.0);
    Ok(())
}

/// Returns the script that runs it. The first time, its parsers are compiled.
fn install_dolos() -> Result<PathBuf> {
    let folder = shell::target()?.join("bench-dolos");
    if !folder.join("node_modules/@dodona/dolos-lib").exists() {
        let mut npm = Command::new("npm");
        shell::run(npm.args(["install", DOLOS, "--prefix"]).arg(&folder))?;
    }
    let script = folder.join("scores.mjs");
    fs::write(&script, include_str!("dolos_scores.mjs"))?;
    Ok(script)
}

fn pairs(path: &Path) -> Result<Vec<Pair>> {
    let pair = |line: &str| match line.split(',').collect::<Vec<_>>()[..] {
        [a, b, score] => Some((a.into(), b.into(), score.parse().ok()?)),
        _ => None,
    };
    fs::read_to_string(path)?
        .lines()
        .skip(1)
        .map(|it| pair(it).context("a row is not a pair"))
        .collect()
}

fn tally(tool: &str, pairs: &[Pair], threshold: f64) {
    // `copy-07` is a copy of `own-07`.
    let is_copy =
        |(a, b, _): &&Pair| a.rsplit('-').next() == b.rsplit('-').next();
    let (copies, others): (Vec<&Pair>, Vec<&Pair>) =
        pairs.iter().partition(is_copy);
    let above = |all: &[&Pair], least: f64| {
        all.iter().filter(|it| it.2 > least).count()
    };
    let highest_false = others.iter().map(|it| it.2).fold(0.0, f64::max);
    let (found, wrong) = (above(&copies, threshold), above(&others, threshold));
    println!(
        "  {tool:12} {found:6} {wrong:12} {:26}",
        above(&copies, highest_false)
    );
}

/// Each solution is one of the examples, with a function of its own.
fn write_class(bench: &Bench, students: usize) -> Result<PathBuf> {
    let class = bench.folder.join(format!("similar-{students}"));
    fs::create_dir_all(&class)?;
    let examples = shell::files(SOLUTIONS)?;
    ensure!(!examples.is_empty(), "{SOLUTIONS} is empty");
    for number in 0..students {
        let step = |at: usize| {
            format!(
                "    a = a {} {};\n",
                ["+", "*", "-"][(number + at) % 3],
                number * at + 1
            )
        };
        let own = format!(
            "int own(int a)\n{{\n{}    return a;\n}}\n",
            (0..20).map(step).collect::<String>()
        );
        fs::write(
            class.join(format!("student-{number:04}.cpp")),
            fs::read_to_string(&examples[number % examples.len()])? + &own,
        )?;
    }
    Ok(class)
}
