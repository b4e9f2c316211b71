//! The path that every submission takes: build it, play the games, and find
//! the lines of its crashes.

use std::path::Path;
use std::time::Duration;

use super::checker::Checker;
use super::messages::Note;
use super::served::{self, Served};
use crate::assignment::{Assignment, Language};
use crate::check::error::Result;
use crate::check::sanitize::SanitizerRunner;
use crate::check::{
    Case, CaseRunner, Finding, Judgement, Location, RunBudget, Wording,
};
use crate::process::program::{GameFolders, Program, Trust};
use crate::solution::build::Build;
use crate::solution::cpp::{Proof, Sanitized};
use crate::solution::{Solution, server};
use crate::support::progress::Progress;
use crate::support::text::escape_line;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub assignment: &'a Assignment,
    pub cases: &'a [Case],
    pub trust: Trust,
    /// For one answer.
    pub timeout: Duration,
    pub budget: RunBudget,
    pub probes_what_is_open: bool,
    pub progress: &'a dyn Progress,
}

pub struct Judged {
    pub judgement: Judgement,
    pub build: Build,
    pub sanitized: Option<Sanitized>,
    /// What the sanitizers can find here, if they were needed.
    pub proof: Option<Proof>,
}

impl Judge<'_> {
    /// What somebody handed in, which has to be built.
    pub fn upload(&self, path: &Path) -> Result<Judgement> {
        let upload = self.assignment.config.read_upload(path)?;
        Ok(self
            .solution(&Solution::find(&upload, self.assignment)?, false)?
            .judgement)
    }

    /// A program that needs no building. It gets the provided files.
    pub fn ready_program(&self, program: Program) -> Result<Judgement> {
        let folders = GameFolders::holding(self.assignment.provided_files())?;
        self.program(&program.playing_in(folders), Language::Other)
    }

    fn program(
        &self,
        program: &Program,
        language: Language,
    ) -> Result<Judgement> {
        let checker = Checker::of(self.assignment)?;
        let served = Served::of(program, language, self.cases.len());
        let runner = self.runner(program, checker.as_ref());
        let mut judgement =
            self.play(&CaseRunner { served: served.as_ref(), ..runner })?;
        if served.is_some_and(|it| it.may_have_misled()) {
            judgement = self.play(&runner)?;
        }
        judgement.wording = self.wording();
        if self.probes_what_is_open {
            judgement.notes.extend(runner.probe_what_is_open()?);
        }

        if program.is_sandboxed()
            && judgement.findings.iter().any(Finding::was_refused)
        {
            judgement.notes.push(Note::MayBeRefused.into());
        }
        Ok(judgement)
    }

    /// The sanitizer build is made if it is asked for, or if a game crashes.
    pub fn solution(
        &self,
        solution: &Solution,
        sanitize: bool,
    ) -> Result<Judged> {
        let build = self.build(solution)?;
        let Some(program) = build.program.clone() else {
            let mut judgement = Judgement::of_failed_build(
                build.refusal(solution),
                build.log.clone(),
            );
            let place = build.errors().into_iter().find_map(|it| it.place);
            judgement.findings[0].location = place.and_then(|(file, line)| {
                Some(Location {
                    source: solution.source_line(&file, line)?,
                    file,
                    line,
                })
            });
            judgement.folder.clone_from(&solution.folder);
            judgement.wording = self.wording();
            return Ok(Judged {
                judgement,
                build,
                sanitized: None,
                proof: None,
            });
        };
        let mut judgement = self.program(&program, solution.language)?;
        judgement.notes.splice(..0, build.notes.clone());
        judgement.folder.clone_from(&solution.folder);
        for finding in &mut judgement.findings {
            finding.location = place_of_exception(finding, solution);
        }
        let (mut sanitized, mut proof) = (None, None);
        if sanitize || judgement.findings.iter().any(Finding::is_crash) {
            self.progress.begin("Building with sanitizers", 0);
            (sanitized, proof) = Sanitized::build(&build)?;
        }
        if let Some(sanitized) = &sanitized {
            self.sanitizer_runner(sanitized).locate_crashes(
                &mut judgement,
                self.cases,
                solution,
            )?;
        }
        Ok(Judged { judgement, build, sanitized, proof })
    }

    /// A core that the build leaves idle compiles the server.
    fn build(&self, solution: &Solution) -> Result<Build> {
        self.progress.begin("Building", 0);
        let build = || Build::run(solution, self.assignment, self.trust);
        let prepare = || {
            if served::is_worthwhile(self.cases.len()) {
                server::prepare(solution.language);
            }
        };
        Ok(rayon::join(build, prepare).0?)
    }

    fn play(&self, runner: &CaseRunner) -> Result<Judgement> {
        let doing =
            if self.assignment.is_game() { "Playing" } else { "Testing" };
        self.progress.begin(doing, self.cases.len());
        runner.run(self.cases, &|| self.progress.step())
    }

    fn wording(&self) -> Wording {
        if self.assignment.is_game() { Wording::Games } else { Wording::Tests }
    }

    fn runner<'a>(
        &'a self,
        program: &'a Program,
        checker: Option<&'a Checker>,
    ) -> CaseRunner<'a> {
        CaseRunner {
            program,
            served: None,
            checker,
            model: self.assignment.model(),
            timeout: self.timeout,
            budget: self.budget,
        }
    }

    pub fn sanitizer_runner<'a>(
        &'a self,
        sanitized: &'a Sanitized,
    ) -> SanitizerRunner<'a> {
        SanitizerRunner {
            sanitized,
            model: self.assignment.model(),
            timeout: self.timeout,
        }
    }
}

/// Java names a file without its folder, and Python with all of them.
fn place_of_exception(
    finding: &Finding,
    solution: &Solution,
) -> Option<Location> {
    let (named, line) = finding.exception.as_ref()?.place.clone()?;
    let mut paths = solution.files.iter().map(|file| &file.path);
    let file = paths
        .clone()
        .find(|path| **path == named)
        .or_else(|| paths.find(|path| Path::new(path).ends_with(&named)))?;
    let source = solution.source_line(file, line)?;
    Some(Location { file: escape_line(file), line, source })
}
