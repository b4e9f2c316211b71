//! Similarity against copydetect: which copies each finds, and how fast.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Bench, Contender, expect, install_peers, measure, target};
use crate::shell;

const SOLUTIONS: &str = "fixtures/similarity/gomoku";
const STARTER: &str = "fixtures/assignments/gomoku/starter";
/// The score from which each tool shows a pair.
const OUR_THRESHOLD: f64 = 0.45;
const THEIR_THRESHOLD: f64 = 0.33;

/// Two files' names, and their score.
type Pair = (String, String, f64);

pub fn independent_solutions() -> Result<Vec<PathBuf>> {
    let mut paths = shell::files(SOLUTIONS)?;
    paths.retain(|it| it.to_string_lossy().contains("own-"));
    Ok(paths)
}

pub fn run(bench: &Bench) -> Result<()> {
    let python = install_peers()?.join("python");
    let (out, scores) =
        (bench.folder.join("alike"), bench.folder.join("theirs.csv"));
    let ours = |class: &Path| {
        let mut command = Command::new(&bench.gridjudge);
        command
            .args(["similarity", "gomoku"])
            .arg(class)
            .arg("--out")
            .arg(&out);
        command
    };
    let theirs = |class: &Path| {
        let mut command = Command::new(&python);
        expect(
            0,
            command
                .args(["-c", include_str!("copydetect_scores.py")])
                .arg(class)
                .arg(STARTER)
                .arg(&scores),
        )
    };

    println!("\nDisguised copies among independent solutions");
    println!(
        "  {:12} {:>6} {:>12} {:>26}",
        "", "found", "false pairs", "above every false pair"
    );
    expect(0, &mut ours(SOLUTIONS.as_ref()))?;
    theirs(SOLUTIONS.as_ref())?;
    let found =
        tally("gridjudge", &pairs(&out.join("similarity.csv"))?, OUR_THRESHOLD);
    let peer = tally("copydetect", &pairs(&scores)?, THEIR_THRESHOLD);
    let is_met = found.0 >= peer.0 && found.1 <= peer.1;
    println!(
        "  as many found, with no more false pairs: {}",
        if is_met { "met" } else { "MISSED" }
    );

    println!("\nSimilarity alone");
    let (small, large) = (write_class(bench, 300)?, write_class(bench, 3000)?);
    let [peer, own] = bench.race([
        Contender::new("copydetect, 300 solutions", || theirs(&small)),
        Contender::new("gridjudge, 3000 solutions", || {
            expect(0, &mut ours(&large))
        }),
    ])?;
    target("3000 of ours / 300 of theirs", own / peer, 1.0);
    target("MB for 3000", measure(&mut ours(&large))?.1, 200.0);
    Ok(())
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

/// Returns the copies and the false pairs that reach the threshold.
fn tally(tool: &str, pairs: &[Pair], threshold: f64) -> (usize, usize) {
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
    (found, wrong)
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
