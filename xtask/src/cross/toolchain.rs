//! Installs conda-forge's Rust, with other systems' standard libraries.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::shell;

/// A standard library fits only the compiler that built it, so the machine's
/// own compiler cannot be used.
const VERSION: &str = "1.96.0";

/// Returns the folder of its programs. Needs the network only at first, and
/// when the version or the targets have changed.
pub fn install(folder: &Path, targets: &[&str]) -> Result<PathBuf> {
    let (rust, packages) = (folder.join("rust"), packages(targets));
    // It is written last, so an installation that is cut short lacks it.
    let installed = rust.join("installed");
    let wanted = packages.join("\n");
    if fs::read_to_string(&installed).ok().as_ref() != Some(&wanted) {
        download(&rust, &packages)?;
        fs::write(installed, wanted)?;
    }
    Ok(rust.join("bin"))
}

fn packages(targets: &[&str]) -> Vec<String> {
    let own = shell::linux_triple();
    let targets = targets.iter().copied().chain([own.as_str()]);
    let libraries = targets.map(|it| format!("rust-std-{it}=={VERSION}"));
    libraries.chain([format!("rust=={VERSION}")]).collect()
}

fn download(rust: &Path, packages: &[String]) -> Result<()> {
    println!("Installing Rust {VERSION} in {}", rust.display());
    if rust.exists() {
        fs::remove_dir_all(rust)?;
    }
    // On the same disk, the files are linked from here and not copied.
    let downloads = tempfile::tempdir_in(shell::target()?)?;
    // The dependencies are a second gcc and libc; the machine's own will do.
    shell::run(
        shell::command("micromamba create --yes --quiet --no-deps")
            .args(["--override-channels", "--channel", "conda-forge"])
            .arg("--root-prefix")
            .arg(downloads.path())
            .arg("--prefix")
            .arg(rust)
            .args(packages),
    )
}
