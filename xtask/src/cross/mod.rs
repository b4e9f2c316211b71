//! Type-checks gridjudge for macOS and Windows. Nothing is linked or run.

mod toolchain;

use std::process::Command;
use std::{env, path};

use anyhow::{Result, ensure};

use crate::{needs, shell};

const TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
const ARCHIVER: &str = "xtask/src/cross/archiver.sh";

pub fn run() -> Result<()> {
    ensure!(env::consts::OS == "linux", "this check is made from Linux");
    needs::provide(&[needs::CROSS])?;
    let folder = shell::target()?.join("cross");
    let programs = toolchain::install(&folder, &TARGETS)?;
    // One run for both builds the macros once, and keeps every core busy.
    let mut check = Command::new(programs.join("cargo"));
    check
        .args(["check", "--locked", "--keep-going", "--package=gridjudge"])
        .args(TARGETS.iter().flat_map(|target| ["--target", target]))
        .env("CARGO_TARGET_DIR", folder.join("build"))
        .env("CARGO_INCREMENTAL", "0")
        .env("RUSTC", programs.join("rustc"))
        .env("RUSTFLAGS", "-D warnings");
    // The C and assembly in tree-sitter and blake3 need each system's own
    // tools. Only a linker reads what they make, so they are left uncompiled.
    check
        .env("TARGET_CC", "true")
        .env("TARGET_CC_MASM_ASM", "true")
        .env("TARGET_AR", path::absolute(ARCHIVER)?);
    shell::run(&mut check)
}
