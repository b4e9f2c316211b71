//! A teacher's own unit tests, which a language's usual runner runs.

use std::sync::LazyLock;

use super::error::Result;
use super::{Solution, Task};
use crate::support::digest::random_id;
use crate::upload::SourceFile;

/// Stands between a file's name and that of a test in it.
pub const BETWEEN: &str = "::";

pub struct UnitTests {
    /// `None` if the file has no tests of this language's.
    pub runner_of: fn(&SourceFile) -> Option<&'static Runner>,
    /// What is in the file. There may be no reference.
    pub survey: fn(&SourceFile, Option<&Solution>, &Task) -> Result<Survey>,
}

pub struct Runner {
    pub name: &'static str,
    /// What installs it on Debian and Ubuntu, unless it comes with the
    /// language.
    pub packages: &'static [&'static str],
    pub fedora_packages: &'static [&'static str],
}

pub struct Survey {
    /// The file as it is to be kept, which leaves out any solution in it.
    pub file: SourceFile,
    /// The names of the tests, without the file's.
    pub tests: Vec<String>,
    /// Those that the file itself switches off.
    pub skipped: Vec<String>,
    /// The names that a solution's files must have, for the tests to find them.
    pub wanted: Vec<String>,
    /// Why the tests cannot be listed.
    pub complaint: Option<String>,
}

impl Runner {
    pub fn missing(&self, other_way: &str) -> super::SolutionError {
        super::SolutionError::NotInstalled(format!(
            "cannot find {}, which runs unit tests. Install it (on Debian and \
             Ubuntu: `sudo apt install {}`), or {other_way}",
            self.name,
            self.packages.join(" ")
        ))
    }
}

/// A driver is asked with a token, and the test's name within its file. It
/// returns the token only for a test that has passed, so a program that ends
/// early, or that prints a record of its own, passes nothing.
pub fn naming(typed: &[String]) -> Result<String, String> {
    let name = typed.first().and_then(|name| name.split_once(BETWEEN));
    let (_, name) = name.ok_or("a unit test has no name")?;
    Ok(format!("{}\n{name}", token()))
}

pub fn token() -> &'static str {
    static TOKEN: LazyLock<String> = LazyLock::new(random_id);
    &TOKEN
}
