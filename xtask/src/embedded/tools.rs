//! Installs the pinned linters and type checkers under `target`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell;

const SETTINGS: &str = "xtask/embedded";
const PINS: [&str; 3] =
    ["package.json", "package-lock.json", "requirements.txt"];

pub struct Tools {
    folder: PathBuf,
}

impl Tools {
    /// Needs the network only at first, and when a version has changed.
    pub fn install() -> Result<Tools> {
        let tools = Tools { folder: shell::target()?.join("embedded") };
        fs::create_dir_all(&tools.folder)?;
        // eslint's settings import packages, which must be beside them.
        for file in shell::files(SETTINGS)? {
            fs::copy(&file, tools.path(file.strip_prefix(SETTINGS)?))?;
        }
        let mut wanted = String::new();
        for pins in PINS {
            wanted += &fs::read_to_string(tools.path(pins))?;
        }
        let installed = tools.path("installed");
        if fs::read_to_string(&installed).ok().as_ref() != Some(&wanted) {
            // An installation that is cut short must not count as the old one.
            fs::write(&installed, "")?;
            tools.download()?;
            fs::write(&installed, wanted)?;
        }
        Ok(tools)
    }

    fn download(&self) -> Result<()> {
        println!("Installing the linters in {}", self.folder.display());
        let mut pip = self.of_python("pip");
        pip.args(["install", "--quiet", "--disable-pip-version-check"]);
        pip.args(["--requirement", "requirements.txt"]);
        for mut step in [
            shell::command("npm ci --ignore-scripts --no-audit --no-fund"),
            shell::command("python3 -m venv --clear venv"),
            pip,
        ] {
            shell::run(step.current_dir(&self.folder))?;
        }
        Ok(())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(name)
    }

    pub fn of_node(&self, tool: &str) -> Command {
        Command::new(self.path("node_modules/.bin").join(tool))
    }

    pub fn of_python(&self, tool: &str) -> Command {
        let mut python = Command::new(self.path("venv/bin/python"));
        python.args(["-m", tool]);
        python
    }
}
