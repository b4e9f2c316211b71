//! Looks for reasons why a failure may not be the student's. A fault of the
//! machine is an error. Anything less certain is for a person to weigh.

use super::error::Result;
use super::judge::Judge;
use super::messages::Suspicion;
use super::{Finding, Judgement};
use crate::dialogue::transcript::Transcript;
use crate::language::Nearness;
use crate::language::build::Build;
use crate::language::toolchain::Toolchain;
use crate::language::{Solution, SolutionError, with_server};
use crate::process::program::Program;
use crate::support::message::Message;
use crate::support::text::escape_line;

/// What the dynamic loader says, before any of the program has run.
const NO_LIBRARY: [&str; 3] = [
    "error while loading shared libraries",
    "' not found (required by ",
    "symbol lookup error",
];
/// So many failed tests are run again, without each of so many files.
const MOST_TESTS: usize = 8;
const MOST_FILES: usize = 4;

impl Judge<'_> {
    /// It is an error if the tools may be why the solution has failed.
    pub(super) fn prove_tools(
        &self,
        solution: &Solution,
        judgement: &Judgement,
    ) -> Result<()> {
        let findings = &judgement.findings;
        let shown = findings.iter().filter(|finding| !finding.is_hidden);
        let said = shown.flat_map(|finding| finding.stderr.lines().next());
        let mut of_loader =
            said.filter(|line| NO_LIBRARY.iter().any(|it| line.contains(it)));
        if let Some(line) = of_loader.next() {
            return Err(SolutionError::NoLibrary(line.into()).into());
        }
        // Where most tests pass, the tools have shown that they work.
        let fails_most =
            2 * judgement.failed_cases().count() >= judgement.cases.len();
        if let Some(toolchain) = Toolchain::of(solution)
            && !findings.is_empty()
            && (fails_most || findings.iter().any(Finding::was_refused))
        {
            toolchain.prove(&self.assignment.task(), self.trust)?;
        }
        Ok(())
    }

    /// `None` for a solution that passes.
    pub(super) fn suspicion(
        &self,
        solution: &Solution,
        build: &Build,
        judgement: &Judgement,
    ) -> Result<Option<Message>> {
        if judgement.has_passed() {
            return Ok(None);
        }
        let passes_none = judgement.passes_no_test();
        if let Some(rival) = solution.rivals.first()
            && (rival.nearness < Nearness::Elsewhere || passes_none)
        {
            return Ok(Some(Suspicion::of_rival(solution, &rival.path)));
        } else if passes_none && build.doubt.is_some() {
            return Ok(build.doubt.clone());
        }
        let Some(program) = &build.program else { return Ok(None) };
        let path = self.file_in_the_way(program, solution, judgement)?;
        Ok(path.map(|it| {
            Suspicion::FileInTheWay { path: &escape_line(it) }.into()
        }))
    }

    /// A file that was handed in, without which a failed test passes. It is
    /// most often one that the student's own trial has left.
    fn file_in_the_way<'a>(
        &self,
        program: &Program,
        solution: &'a Solution,
        judgement: &Judgement,
    ) -> Result<Option<&'a str>> {
        let failed = self.failed_tests(judgement);
        let mut suspects = solution.data_paths();
        suspects.retain(|path| self.may_be_read(path, solution, &failed));
        let is_of_a_test =
            |path: &&str| self.assignment.is_file_of_a_test(path);
        suspects.sort_by_key(|path| !is_of_a_test(path));
        let of_tests = &suspects[..suspects.partition_point(is_of_a_test)];
        let together =
            [of_tests, &suspects].into_iter().filter(|paths| paths.len() > 1);
        for paths in suspects.chunks(1).take(MOST_FILES).chain(together) {
            let lacks_them = |test: &&&Transcript| {
                !paths.iter().all(|it| test.setup.has_file(it))
            };
            let tests = failed.iter().filter(lacks_them).take(MOST_TESTS);
            if self.passes_any(program.without_files(paths), tests.copied())? {
                return Ok(Some(paths[0]));
            }
        }
        Ok(None)
    }

    /// But for those that would each take a time-out again.
    fn failed_tests(&self, judgement: &Judgement) -> Vec<&Transcript> {
        let stuck =
            judgement.findings.iter().filter(|finding| finding.is_stuck());
        let stuck: Vec<_> = stuck.map(|finding| &finding.cause).collect();
        let failed = judgement
            .failed_cases()
            .filter(|it| it.causes.iter().all(|cause| !stuck.contains(&cause)));
        let cases = failed.filter_map(|it| {
            self.cases.iter().find(|case| case.name() == it.name)
        });
        cases
            .filter_map(|case| case.transcript(self.assignment.model()))
            .collect()
    }

    fn may_be_read(
        &self,
        path: &str,
        solution: &Solution,
        failed: &[&Transcript],
    ) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        let stem = name.split('.').next().unwrap_or(name);
        let is_named =
            solution.own_files().iter().any(|it| it.text.contains(name))
                || failed.iter().any(|it| {
                    it.given().texts().any(|text| text.contains(stem))
                });
        (is_named || self.assignment.is_file_of_a_test(path))
            && !self.assignment.is_provided(path)
    }

    fn passes_any<'a>(
        &self,
        program: Program,
        tests: impl Iterator<Item = &'a Transcript>,
    ) -> Result<bool> {
        let program = with_server(program);
        let runner = self.runner(&program, 0)?;
        for test in tests {
            let outcome = runner.run_test(test)?;
            if outcome.has_passed() || !outcome.cost.stopped_tests.is_empty() {
                return Ok(outcome.has_passed());
            }
        }
        Ok(false)
    }
}

impl Suspicion<'_> {
    pub fn of_rival(solution: &Solution, rival: &str) -> Message {
        let used = solution.units.first().map_or("", |unit| unit);
        let used = &escape_line(format!("{}{used}", solution.folder));
        Suspicion::OtherProgram { used, other: &escape_line(rival) }.into()
    }
}
