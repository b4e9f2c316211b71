//! What the checks need of the machine, and how it gets there.

use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use crate::shell;

pub struct Need {
    name: &'static str,
    /// A line for the shell, which succeeds if the need is met.
    probe: &'static str,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Debian(&'static str),
    Rustup(&'static str),
    /// What to do, for a tool that neither of those has.
    ByHand(&'static str),
}

use Source::{ByHand, Debian, Rustup};

const fn need(name: &'static str, probe: &'static str, source: Source) -> Need {
    Need { name, probe, source }
}

const CPP: Need = need("g++", "g++ --version", Debian("g++"));
const JAVA: Need =
    need("a JDK", "javac -version", Debian("default-jdk-headless"));
const PYTHON: Need = need(
    "Python 3.10 or later, with venv",
    "python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 10))'",
    Debian("python3-venv"),
);

pub const QUICK: &[Need] = &[
    CPP,
    need("clippy", "cargo clippy --version", Rustup("clippy")),
    need("rustfmt", "cargo fmt --version", Rustup("rustfmt")),
];

pub const EMBEDDED: &[Need] = &[
    CPP,
    JAVA,
    PYTHON,
    need(
        "Node.js 18 or later, with npm",
        "npm --version && test $(node -p 'parseInt(process.versions.node)') \
         -ge 18",
        Debian("npm"),
    ),
];

pub const EXTENDED: &[Need] = &[
    CPP,
    JAVA,
    PYTHON,
    need("Chromium, as `chromium`", "command -v chromium", Debian("chromium")),
    need(
        "pytest",
        "python3 -c 'import pytest' || /usr/bin/python3 -c 'import pytest'",
        Debian("python3-pytest"),
    ),
    need("JUnit 4", "test -e /usr/share/java/junit4.jar", Debian("junit4")),
    need(
        "JUnit 5",
        "test -e /usr/share/java/junit-jupiter-engine.jar",
        Debian("junit5"),
    ),
    need("git", "git --version", Debian("git")),
    need("make", "make --version", Debian("make")),
];

pub const DIST: &[Need] = &[CPP, PYTHON];

pub const CROSS: &[Need] = &[need(
    "micromamba",
    "micromamba --version",
    ByHand(
        "micromamba is a single program. Get it as the Mamba project's \
         \"Micromamba Installation\" guide says, and put it on PATH.",
    ),
)];

/// Installs what is missing where that can be done, and otherwise says how to.
pub fn provide(lists: &[&[Need]]) -> Result<()> {
    let mut missing: Vec<&Need> = lists.iter().copied().flatten().collect();
    missing.sort_by_key(|need| need.name);
    missing.dedup_by_key(|need| need.name);
    missing.retain(|need| !succeeds(need.probe));
    let (packages, components) = names(&missing);
    if !packages.is_empty() && is_root() && succeeds("command -v apt-get") {
        try_to(&mut shell::command("apt-get update"));
        let mut install = shell::command("apt-get install --yes");
        try_to(install.args(packages).env("DEBIAN_FRONTEND", "noninteractive"));
    }
    if !components.is_empty() && succeeds("command -v rustup") {
        try_to(shell::command("rustup component add").args(components));
    }
    missing.retain(|need| !succeeds(need.probe));
    if !missing.is_empty() {
        bail!(advice(&missing));
    }
    Ok(())
}

pub fn is_root() -> bool {
    succeeds("test \"$(id -u)\" = 0")
}

fn succeeds(line: &str) -> bool {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).stdout(Stdio::null()).stderr(Stdio::null());
    shell.status().is_ok_and(|status| status.success())
}

/// What matters is whether the need is met afterwards.
fn try_to(command: &mut Command) {
    if let Err(error) = shell::run(command) {
        eprintln!("warning: {error:#}");
    }
}

/// Debian's packages, and rustup's components.
fn names(needs: &[&Need]) -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut packages, mut components) = (Vec::new(), Vec::new());
    for need in needs {
        match need.source {
            Debian(package) => packages.push(package),
            Rustup(component) => components.push(component),
            ByHand(_) => {}
        }
    }
    (packages, components)
}

fn advice(missing: &[&Need]) -> String {
    let mut advice = "nothing was checked, as this machine lacks:\n".to_owned();
    advice.extend(missing.iter().map(|need| format!("    {}\n", need.name)));
    let (packages, components) = names(missing);
    for (how, names) in [
        ("On Debian, run:\n    sudo apt-get install", packages),
        ("Run:\n    rustup component add", components),
    ] {
        if !names.is_empty() {
            advice += &format!("{how} {}\n", names.join(" "));
        }
    }
    for need in missing {
        if let ByHand(how) = need.source {
            advice += &format!("{how}\n");
        }
    }
    advice + "`cargo xtask quick` needs only Rust and g++."
}

#[test]
fn the_advice_is_the_commands_to_run() {
    let advice = advice(&[&CPP, &JAVA, &QUICK[1], &CROSS[0]]);
    assert!(advice.contains("    g++\n    a JDK\n    clippy\n"));
    assert!(advice.contains("apt-get install g++ default-jdk-headless\n"));
    assert!(advice.contains("rustup component add clippy\n"));
    assert!(advice.contains("and put it on PATH.\n"));
}
