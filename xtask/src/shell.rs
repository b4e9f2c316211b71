//! Runs the other programs that the tasks need.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub fn cargo(arguments: &str) -> Command {
    let mut command =
        Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' '));
    command
}

/// The words are split at spaces, and no shell sees them.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

/// What a command that must succeed prints on standard output.
pub fn printed(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Builds the programs with this profile, and returns their folder.
pub fn build(profile: &str) -> Result<PathBuf> {
    run(cargo("build --quiet --bins --profile").arg(profile))?;
    Ok(target()?.join(if profile == "dev" { "debug" } else { profile }))
}

/// Cargo's target folder, wherever it has been put.
pub fn target() -> Result<PathBuf> {
    let xtask = env::current_exe()?;
    Ok(xtask
        .ancestors()
        .nth(2)
        .context("xtask is not in a target folder")?
        .into())
}

/// Rust's name for Linux on this machine's processor.
pub fn linux_triple() -> String {
    format!("{}-unknown-linux-gnu", env::consts::ARCH)
}

/// The files of a folder, in order of name.
pub fn files(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let folder = folder.as_ref();
    let entries = fs::read_dir(folder)
        .with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths =
        entries.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
