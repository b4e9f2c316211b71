//! The path that every submission takes: build it, play the games, and find
//! the lines of its crashes.

use std::path::Path;
use std::time::Duration;

use super::messages::Note;
use crate::assignment::Assignment;
use crate::check::error::Result;
use crate::check::sanitize::SanitizerRunner;
use crate::check::{Case, CaseRunner, Finding, Judgement, Location, RunBudget};
use crate::process::program::{GameFolders, Program, Trust};
use crate::solution::Solution;
use crate::solution::build::Build;
use crate::solution::cpp::{Proof, Sanitized};
use crate::support::progress::Progress;
use crate::upload::Upload;

/// From here on, linking a static copy that starts faster pays for itself.
const MANY_GAMES: usize = 200;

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
        let upload = Upload::read(path, self.assignment.config.sources())?;
        Ok(self
            .solution(&Solution::find(&upload, self.assignment)?, false)?
            .judgement)
    }

    /// A program that needs no building. It gets the provided files.
    pub fn ready_program(&self, program: Program) -> Result<Judgement> {
        let folders = GameFolders::holding(self.assignment.provided_files())?;
        self.program(&program.playing_in(folders))
    }
    fn program(&self, program: &Program) -> Result<Judgement> {
        let runner = self.runner(program);
        self.progress.begin("Playing", self.cases.len());
        let mut judgement = runner.run(self.cases, &|| self.progress.step())?;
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
        self.progress.begin("Building", 0);
        let build = Build::run(solution, self.assignment, self.trust)?;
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
            return Ok(Judged {
                judgement,
                build,
                sanitized: None,
                proof: None,
            });
        };
        let mut judgement = self.built(&build, &program)?;
        judgement.notes.splice(..0, build.notes.clone());
        judgement.folder.clone_from(&solution.folder);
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

    /// Plays on the program's static copy. What that shows counts only if the
    /// program itself does the same.
    fn built(&self, build: &Build, program: &Program) -> Result<Judgement> {
        if self.cases.len() >= MANY_GAMES
            && let Some(copy) = build.static_copy()
        {
            let judgement = self.program(&copy)?;
            if self.is_confirmed(&judgement, program)? {
                return Ok(judgement);
            }
        }
        self.program(program)
    }

    fn is_confirmed(
        &self,
        judgement: &Judgement,
        program: &Program,
    ) -> Result<bool> {
        let model = self.assignment.model();
        let runner = self.runner(program);
        // A hang would cost its whole time-out again.
        for finding in judgement.findings.iter().filter(|it| !it.is_stuck()) {
            if let Some(game) = finding.game(model, self.cases)
                && runner.passes(&game)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn runner<'a>(&'a self, program: &'a Program) -> CaseRunner<'a> {
        CaseRunner {
            program,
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
