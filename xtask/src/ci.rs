//! The checks that every change must pass, and the snapshots' upkeep.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};
use crate::variants::List;
use crate::{mutants, tidy};

const VARIANTS: &str = "fixtures/variants";
const SNAPSHOTS: &str = "tests/it/snapshots";

pub fn run() -> Result<()> {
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

pub fn extended() -> Result<()> {
    shell::run(&mut cargo("test --workspace --test it -- --ignored"))?;
    judge_variants(|list| list.extended)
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
