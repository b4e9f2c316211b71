//! Which tests there are to run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::{CheckError, Result};
use super::{Case, packed};
use crate::assignment::{Assignment, Origin, Sheet};
use crate::dialogue::model::Search;
use crate::reference::{self, ReferenceError, Request};
use crate::support::progress::Progress;
use crate::support::text::quote;

#[derive(Clone, Copy)]
pub struct Selection {
    pub search: Search,
    pub transcripts_only: bool,
}

impl Selection {
    /// Loads a sheet, and starts its references if tests are to be made.
    pub fn load(
        &self,
        name: &Path,
        timeout: Duration,
        progress: &dyn Progress,
    ) -> Result<Sheet> {
        let mut sheet = Sheet::load(name)?;
        sheet.require_tests()?;
        self.start_references(&mut sheet, timeout, progress)?;
        Ok(sheet)
    }

    pub fn start_references(
        &self,
        sheet: &mut Sheet,
        timeout: Duration,
        progress: &dyn Progress,
    ) -> Result<()> {
        sheet
            .for_each_mut(|exercise| {
                self.start_reference(
                    &mut exercise.assignment,
                    timeout,
                    progress,
                )
            })
            .map(drop)
    }

    pub fn start_reference(
        &self,
        assignment: &mut Assignment,
        timeout: Duration,
        progress: &dyn Progress,
    ) -> Result<()> {
        if let Some(request) = self.request(timeout, progress) {
            reference::attach(assignment, request)?;
        }
        Ok(())
    }

    /// `None` if no tests are to be made.
    pub fn request<'a>(
        &self,
        timeout: Duration,
        progress: &'a dyn Progress,
    ) -> Option<Request<'a>> {
        (!self.transcripts_only).then_some(Request {
            search: self.search,
            timeout,
            progress,
            passes: super::judge::passes,
        })
    }

    /// The transcripts, then the generated tests that are not skipped.
    pub fn all(&self, assignment: &Assignment) -> Result<Vec<Case>> {
        let mut cases = self.with_skipped(assignment)?;
        let skipped = assignment.skipped();
        let is_lost = |name: &&String| {
            !self.transcripts_only
                && !cases.iter().any(|case| case.is_generated_as(name))
                && !assignment.may_skip_nothing(name)
        };
        let lost: Vec<_> =
            skipped.iter().filter(is_lost).map(|it| quote(it)).collect();
        if !lost.is_empty() {
            return Err(CheckError::NothingToSkip(lost.join(", ")));
        }
        cases.retain(|case| !skipped.iter().any(|it| case.is_generated_as(it)));
        Ok(cases)
    }

    /// None has the input of a hidden test.
    pub fn with_skipped(&self, assignment: &Assignment) -> Result<Vec<Case>> {
        let model = assignment.model().filter(|_| !self.transcripts_only);
        let stored = assignment.transcripts.iter().cloned();
        let mut cases: Vec<Case> = stored.map(Case::Recorded).collect();
        if let Some(model) = model {
            let scenarios = model.scenarios(self.search).into_iter();
            cases.extend(scenarios.map(Case::generated));
        } else if self.transcripts_only {
            cases.retain(Case::is_recorded);
        }
        let withheld = assignment.withheld();
        if !withheld.is_empty() {
            cases.retain(|case| {
                let test = case.transcript(model);
                case.is_hidden()
                    || test.is_none_or(|test| !withheld.hides(&test.given()))
            });
        }
        match model.and_then(|model| model.breakdown()) {
            Some(cause) => Err(ReferenceError::Faulty(cause).into()),
            None => Ok(cases),
        }
    }

    /// The cases with these names, or in these files and folders.
    pub fn named(
        &self,
        assignment: &Assignment,
        names: &[String],
    ) -> Result<Vec<Case>> {
        let mut cases = self.with_skipped(assignment)?;
        cases.retain(|case| names.iter().any(|name| name == case.name()));
        for name in names {
            if cases.iter().any(|case| case.name() == name) {
                continue;
            }
            if let Some((name, file)) = packed::unpack(name) {
                let test =
                    assignment.read_test(name, file, Origin::Generated)?;
                cases.push(Case::Recorded(test));
                continue;
            }
            let files = transcript_files(Path::new(name));
            if files.is_empty() && name.contains(packed::MARK) {
                return Err(CheckError::CutShort);
            } else if files.is_empty() {
                let assignment = assignment.config.name.clone();
                return Err(CheckError::NoSuchCase {
                    name: name.clone(),
                    assignment,
                });
            }
            for file in files {
                cases.push(Case::Recorded(assignment.read_transcript(&file)?));
            }
        }
        Ok(cases)
    }
}

fn transcript_files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let entries = path.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    files.retain(|path| {
        path.is_file() && path.extension().is_some_and(|it| it == "txt")
    });
    files.sort();
    files
}
