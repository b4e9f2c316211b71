//! The checks that every change must pass, and the snapshots' upkeep.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};
use crate::variants::List;
use crate::{embedded, mutants, needs, tidy};

const VARIANTS: &str = "fixtures/variants";
const SNAPSHOTS: &str = "tests/it/snapshots";

const ALL_TESTS: &str = "test --workspace --tests --";

#[derive(Clone, Copy)]
pub enum Part {
    Embedded,
    Quick,
    Extended,
}

pub fn run(parts: &[Part]) -> Result<()> {
    let needs = parts.iter().map(|part| match part {
        Part::Embedded => needs::EMBEDDED,
        Part::Quick => needs::QUICK,
        Part::Extended => needs::EXTENDED,
    });
    needs::provide(&Vec::from_iter(needs))?;
    for part in parts {
        match part {
            Part::Embedded => embedded::run()?,
            Part::Quick => quick()?,
            Part::Extended => extended()?,
        }
    }
    Ok(())
}

fn quick() -> Result<()> {
    shell::run(&mut cargo("fmt --all --check"))?;
    tidy::run()?;
    shell::run(&mut cargo(
        "clippy --locked --workspace --all-targets -- -D warnings",
    ))?;
    shell::run(
        cargo("doc --workspace --no-deps --document-private-items")
            .env("RUSTDOCFLAGS", "-D warnings"),
    )?;
    let stale = test("no")?;
    ensure!(
        stale.is_empty(),
        "no test uses {stale:?}; run `cargo xtask snapshots`"
    );
    judge_variants(|list| !list.extended)
}

fn extended() -> Result<()> {
    let left_out =
        if needs::is_root() { Vec::new() } else { tests_for_root()? };
    let skips = left_out.iter().flat_map(|name| ["--skip", name]);
    shell::run(cargo(ALL_TESTS).args(["--ignored", "--exact"]).args(skips))?;
    judge_variants(|list| list.extended)?;
    if !left_out.is_empty() {
        println!(
            "\nAll that ran has passed, but these {} tests need root and did \
             NOT run:\n    {}\nTo run them too, run this command as root.",
            left_out.len(),
            left_out.join("\n    ")
        );
    }
    Ok(())
}

/// Those whose `#[ignore]` has `root` in its reason. The reasons are printed
/// only in a run, so this asks for one of the ignored tests alone, which are
/// then all passed over.
fn tests_for_root() -> Result<Vec<String>> {
    let list = shell::printed(cargo(ALL_TESTS).args(["--ignored", "--list"]))?;
    let names = list.lines().filter_map(|line| line.strip_suffix(": test"));
    let mut run = cargo(ALL_TESTS);
    run.args(["--format=pretty", "--color=never", "--exact"]).args(names);
    Ok(shell::printed(&mut run)?.lines().filter_map(needing_root).collect())
}

fn needing_root(line: &str) -> Option<String> {
    let (name, reason) =
        line.strip_prefix("test ")?.split_once(" ... ignored, ")?;
    let mut words = reason.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| word == "root").then(|| name.to_owned())
}

/// Uses the gridjudge that the tests have just built. `cargo build` would
/// compile it again, since the tests' dependencies turn on other features.
fn judge_variants(is_wanted: fn(&List) -> bool) -> Result<()> {
    let programs = shell::target()?.join("debug");
    mutants::run(&programs, Path::new(VARIANTS), None, is_wanted)
}

pub fn regenerate_snapshots() -> Result<()> {
    for stale in test("always")? {
        println!("removing {}", stale.display());
        fs::remove_file(stale)?;
    }
    Ok(())
}

/// Runs all tests, and returns the snapshots that none of them looked at.
fn test(update_snapshots: &str) -> Result<Vec<PathBuf>> {
    let references = tempfile::NamedTempFile::new()?;
    shell::run(
        cargo("test --workspace")
            .env("INSTA_UPDATE", update_snapshots)
            .env("INSTA_SNAPSHOT_REFERENCES_FILE", references.path()),
    )?;
    let used = fs::read_to_string(references.path())?;
    let used: BTreeSet<_> =
        used.lines().map(|it| Path::new(it).file_name()).collect();
    let mut snapshots = shell::files(SNAPSHOTS)?;
    snapshots.retain(|path| !used.contains(&path.file_name()));
    Ok(snapshots)
}

#[test]
fn a_test_needs_root_by_its_reason_and_not_its_name() {
    let line = "test a::b ... ignored, needs make and root; run it";
    assert_eq!(needing_root(line).as_deref(), Some("a::b"));
    assert_eq!(needing_root("test root ... ignored, needs Java"), None);
}
