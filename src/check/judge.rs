//! The path that every submission takes: build it, run the tests, and find
//! the lines of its crashes.

use std::path::Path;
use std::time::Duration;

use super::chance::Draws;
use super::checker::Checker;
use super::messages::Note;
use super::rounding::near_miss;
use super::served::Served;
use super::shrink::Bounds;
use super::symptom::Symptom;
use super::test_runner::TestRunner;
use crate::assignment::{Assignment, Exercise};
use crate::check::error::{CheckError, Result};
use crate::check::sanitize::SanitizerRunner;
use crate::check::{Case, Finding, JudgedBy, Judgement, Location, RunBudget};
use crate::dialogue::transcript::Transcript;
use crate::language::build::Build;
use crate::language::sanitizers::{Proof, Sanitized};
use crate::language::toolchain::{Streams, Toolchain};
use crate::language::{Solution, with_server};
use crate::process::program::{Program, RunFolders, Trust};
use crate::solution::shares::{Absence, Found, Presence, Share};
use crate::support::message::Message;
use crate::support::progress::Progress;
use crate::support::text::escape_line;
use crate::upload::{Upload, UploadError};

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
    /// Why its failures may not be the student's.
    pub suspicion: Option<Message>,
    pub sanitized: Option<Sanitized>,
    /// What the sanitizers can find here, if they were needed.
    pub proof: Option<Proof>,
}

impl Judge<'_> {
    /// What somebody handed in for an exercise, which has to be built.
    pub fn share(
        &self,
        share: Share,
        exercise: &Exercise,
    ) -> Result<(Presence, Judgement)> {
        let absent = |Absence { presence, why, .. }| {
            (presence, Judgement::of_absence(why))
        };
        let Found { upload, note, doubt } = match share {
            Share::Found(found) => *found,
            Share::Absent(absence) => return Ok(absent(absence)),
        };
        let mut judgement = match self.upload(&upload) {
            Err(CheckError::Upload(UploadError::Ambiguous(paths)))
                if !exercise.name.is_alone() =>
            {
                return Ok(absent(Absence::among(&upload, &paths, exercise)));
            }
            judged => judged?,
        };
        let doubt = doubt.filter(|_| !judgement.has_passed());
        let doubt =
            doubt.and_then(|it| it.if_it_holds(judgement.passes_no_test()));
        judgement.notes.splice(..0, note.into_iter().chain(doubt));
        Ok((Presence::HandedIn, judgement))
    }

    fn upload(&self, upload: &Upload) -> Result<Judgement> {
        let solution = Solution::find(upload, self.assignment)?;
        Ok(self.solution(&solution, false)?.judgement)
    }

    /// A program that needs no building. It gets the provided files.
    pub fn ready_program(&self, mut program: Program) -> Result<Judgement> {
        let file = program.bare_executable().map(Path::to_string_lossy);
        if let Some(name) =
            file.and_then(|it| self.assignment.printed_name(Some(&it)))
        {
            program = program.named(&name);
        }
        let folders = RunFolders::holding(self.assignment.provided_files())?;
        self.program(program.running_in(folders), None)
    }

    fn program(
        &self,
        program: Program,
        solution: Option<&Solution>,
    ) -> Result<Judgement> {
        let program = &with_server(program);
        let mut runner = self.runner(program, self.cases.len())?;
        runner.may_draw = solution
            .is_none_or(|it| it.may_need_pinning(&self.assignment.task()));
        runner.served = Served::of(program, self.cases.len());
        let mut judgement = self.run_cases(&runner)?;
        if runner.served.take().is_some_and(|served| served.may_have_misled()) {
            judgement = self.run_cases(&runner)?;
        }
        judgement.judged_by = self.judged_by();
        if self.probes_what_is_open {
            judgement.notes.extend(super::probe_what_is_open(&runner)?);
        }

        if program.is_sandboxed()
            && judgement.findings.iter().any(Finding::was_refused)
        {
            judgement.notes.push(Note::MayBeRefused.into());
        }
        Ok(judgement)
    }

    /// The sanitizer build is made if it is asked for, or if a test crashes.
    pub fn solution(
        &self,
        solution: &Solution,
        sanitize: bool,
    ) -> Result<Judged> {
        self.progress.begin("Building", 0);
        let build = solution.build(self.assignment, self.trust)?;
        let mut judgement = match build.program.clone() {
            Some(program) => self.program(program, Some(solution))?,
            None => self.failed_build(&build, solution),
        };
        self.prove_tools(solution, &judgement)?;
        judgement.folder.clone_from(&solution.folder);
        let suspicion = self.suspicion(solution, &build, &judgement)?;
        let reason = suspicion.clone().map(|reason| Note::MayBeWhy { reason });
        let advice = advice_on_streams(&judgement, solution);
        let notes = reason.into_iter().chain(advice);
        judgement.notes.extend(notes.map(Message::from));
        let (mut sanitized, mut proof) = (None, None);
        if build.program.is_some() {
            judgement.notes.splice(..0, build.notes.clone());
            for finding in &mut judgement.findings {
                finding.location = place_of_exception(finding, solution);
            }
            if sanitize || judgement.findings.iter().any(Finding::is_crash) {
                self.progress.begin("Building with sanitizers", 0);
                (sanitized, proof) = build.sanitized()?;
            }
        }
        if let Some(sanitized) = &sanitized {
            let runner = self.sanitizer_runner(sanitized);
            runner.locate_crashes(&mut judgement, self.cases, solution)?;
        }
        Ok(Judged { judgement, build, suspicion, sanitized, proof })
    }

    fn failed_build(&self, build: &Build, solution: &Solution) -> Judgement {
        let mut judgement = Judgement::of_failed_build(
            build.refusal(solution),
            build.log.clone(),
        );
        let place = build.errors().into_iter().find_map(|it| it.place);
        judgement.findings[0].location = place.and_then(|(file, line)| {
            let source = solution.source_line(&file, line)?;
            Some(Location { source, file, line })
        });
        Judgement { judged_by: self.judged_by(), ..judgement }
    }

    pub(super) fn runner<'a>(
        &'a self,
        program: &'a Program,
        tests: usize,
    ) -> Result<TestRunner<'a>> {
        let model = self.assignment.model();
        let mut runner = TestRunner::new(program, model, self.timeout, tests);
        runner.checker = Checker::of(self.assignment)?;
        Ok(runner)
    }

    fn run_cases(&self, runner: &TestRunner) -> Result<Judgement> {
        self.progress.begin("Testing", self.cases.len());
        let withheld = &self.assignment.withheld();
        let bounds =
            Bounds { budget: self.budget, withheld, draws: Draws::Alike };
        super::judge_cases(runner, self.cases, bounds, &|| self.progress.step())
    }

    fn judged_by(&self) -> JudgedBy {
        if self.assignment.is_game() {
            JudgedBy::Rules
        } else {
            JudgedBy::Reference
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

/// Whether the program passes one generated test.
pub fn passes(
    assignment: &Assignment,
    program: &Program,
    test: &Transcript,
    timeout: Duration,
) -> Result<bool, String> {
    let judged = || -> Result<bool> {
        let program = &with_server(program.clone());
        let mut runner = TestRunner::new(program, None, timeout, 1);
        runner.checker = Checker::of(assignment)?;
        let outcome = runner.run_test(test)?;
        Ok(outcome.has_passed()
            || near_miss(&runner, test, &outcome)?.is_some())
    };
    judged().map_err(|error| error.to_string())
}

/// How its language names the two streams, if it has mixed them up.
fn advice_on_streams(
    judgement: &Judgement,
    solution: &Solution,
) -> Option<Note> {
    let cause = Symptom::OnStandardError.into();
    judgement.findings.iter().find(|it| it.cause == cause && !it.is_hidden)?;
    let Streams { output: right, error: wrong } =
        (Toolchain::of(solution)?.streams)(solution);
    Some(Note::StandardOutputIs { right, wrong })
}

/// Some languages name a file without its folder.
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
