//! Installs the wheel and uses it as a student does, away from the checkout.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::EXAMPLES;
use crate::shell;

const SOURCE: &str = "gomoku_to_submit.cpp";

pub fn try_out(wheel: &Path) -> Result<()> {
    let home = tempfile::tempdir()?;
    install(wheel, home.path())?;
    check(home.path(), "correct", "PASS", 0)?;
    check(home.path(), "faulty", "FAIL", 1)
}

fn install(wheel: &Path, home: &Path) -> Result<()> {
    shell::run(shell::command("python3 -m venv venv").current_dir(home))?;
    shell::run(
        Command::new(home.join("venv/bin/python"))
            .args(["-m", "pip", "install", "--isolated", "--no-index"])
            .args(["--quiet", "--disable-pip-version-check"])
            .arg(wheel)
            .current_dir(home),
    )
}

fn check(home: &Path, example: &str, verdict: &str, status: i32) -> Result<()> {
    let (from, to) = (Path::new(EXAMPLES).join(example), home.join(example));
    fs::create_dir(&to)?;
    fs::copy(from.join(SOURCE), to.join(SOURCE))?;
    let output = Command::new(home.join("venv/bin/gridjudge"))
        .args(["check", "gomoku", example])
        .current_dir(home)
        // A student has nothing that an earlier run has cached.
        .env("XDG_CACHE_HOME", home.join("cache"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run the gridjudge that pip installed")?;
    let report = String::from_utf8_lossy(&output.stdout);
    ensure!(
        output.status.code() == Some(status)
            && report.lines().any(|line| line.starts_with(verdict)),
        "the installed gridjudge did not {verdict} the {example} example \
         ({}):\n{report}",
        output.status
    );
    Ok(())
}
