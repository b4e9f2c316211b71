//! Saves a finding as a transcript, which makes it a regression test.

use std::fs;
use std::path::{Path, PathBuf};

use crate::assignment::Assignment;
use crate::check::{Case, Finding};
use crate::support::save::SaveError;

/// Writes the finding's test, carried on to its end, and never over another.
pub fn save(
    folder: &Path,
    finding: &Finding,
    assignment: &Assignment,
    cases: &[Case],
) -> Result<Option<PathBuf>, SaveError> {
    let Some(test) = finding.test(assignment.model(), cases) else {
        return Ok(None);
    };
    let comment =
        textwrap::fill(&format!("Found this fault: {}", finding.summary), 76);
    let text = test.to_file(&comment);
    let numbered =
        (2..).map(|number| format!("{}-{number}.txt", finding.cause));
    let paths = [format!("{}.txt", finding.cause)]
        .into_iter()
        .chain(numbered)
        .map(|it| folder.join(it));
    let is_free = |path: &PathBuf| {
        !path.exists() || fs::read(path).is_ok_and(|it| it == text.as_bytes())
    };
    let Some(path) = paths.into_iter().find(is_free) else { return Ok(None) };
    crate::support::save::file(&path, &text).map(|()| Some(path))
}
