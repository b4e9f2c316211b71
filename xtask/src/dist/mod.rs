//! A gridjudge with its libc inside, for platforms whose libc is older, and a
//! wheel of it, for students who have no Rust.

mod student;
mod wheel;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::needs;
use crate::shell::{self, cargo};
use wheel::Package;

const EXAMPLES: &str = "fixtures/examples/gomoku";

pub fn run() -> Result<()> {
    ensure!(
        env::consts::OS == "linux",
        "the platforms run Linux; build it there"
    );
    needs::provide(&[needs::DIST])?;
    let package = Package::parse(&fs::read_to_string("Cargo.toml")?)?;
    let gridjudge = build()?;
    try_out(&gridjudge)?;
    let wheel = wheel::write(&package, &gridjudge, env::consts::ARCH)?;
    student::try_out(&wheel)?;
    println!("{}\n{}", gridjudge.display(), wheel.display());
    Ok(())
}

fn build() -> Result<PathBuf> {
    // Naming the target keeps the flag away from build scripts and macros.
    let triple = shell::linux_triple();
    shell::run(
        cargo("build --locked --release --bin gridjudge --target")
            .arg(&triple)
            .env("RUSTFLAGS", "-C target-feature=+crt-static"),
    )?;
    let (target, name) = (shell::target()?, "gridjudge");
    let dist = target.join("dist");
    fs::create_dir_all(&dist)?;
    fs::copy(target.join(triple).join("release").join(name), dist.join(name))?;
    Ok(dist.join(name))
}

/// The exports have no other test of this binary.
fn try_out(gridjudge: &Path) -> Result<()> {
    let libraries = Command::new("ldd").arg(gridjudge).output()?.stdout;
    let libraries = String::from_utf8_lossy(&libraries);
    ensure!(!libraries.contains(".so"), "it is not static:\n{libraries}");
    for (example, due) in [("correct", 100.0), ("faulty", 80.0)] {
        let output = Command::new(gridjudge)
            .args(["grade", "gomoku", "--format", "json"])
            .arg(Path::new(EXAMPLES).join(example))
            .stderr(Stdio::inherit())
            .output()?;
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let points = &report["score"]["points"];
        ensure!(
            points.as_f64() == Some(due),
            "the {example} example got {points}, not {due}"
        );
    }
    Ok(())
}
