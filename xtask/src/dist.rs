//! A gridjudge with its libc inside, for platforms whose libc is older.

use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};

pub fn run() -> Result<()> {
    ensure!(
        env::consts::OS == "linux",
        "the platforms run Linux; build it there"
    );
    // Naming the target keeps the flag away from build scripts and macros.
    let triple = format!("{}-unknown-linux-gnu", env::consts::ARCH);
    shell::run(
        cargo("build --locked --release --bin gridjudge --target")
            .arg(&triple)
            .env("RUSTFLAGS", "-C target-feature=+crt-static"),
    )?;
    let (target, name) = (shell::target()?, "gridjudge");
    let dist = target.join("dist");
    fs::create_dir_all(&dist)?;
    fs::copy(target.join(triple).join("release").join(name), dist.join(name))?;
    shell::run(Command::new(dist.join(name)).arg("--version"))?;
    println!("{}", dist.join(name).display());
    Ok(())
}
