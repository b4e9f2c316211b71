//! Runs a solution under the sanitizers, to find the lines of its crashes,
//! memory errors and leaks.

use std::time::Duration;

use rayon::prelude::*;

use super::observe::Observation;
use super::replay::replay;
use super::run::{RunKind, TestRun, limits};
use super::served::Served;
use crate::check::error::Result;
use crate::check::{Case, Finding, Judgement, Location};
use crate::dialogue::model::Model;
use crate::dialogue::transcript::{Given, Transcript};
use crate::language::sanitizers::{Alarm, Kind, Sanitized};
use crate::language::{Solution, with_server};
use crate::process::program::Program;
use crate::process::{ProcessError, Screen, StackFill};

/// How many generated tests are played; those that find most come first.
const TELLING_TESTS: usize = 40;
const MOST_SYMBOLIZED: usize = 6;
/// Sanitized code is this much slower, at most.
const SLOWDOWN: u32 = 3;

pub struct SanitizerRunner<'a> {
    pub sanitized: &'a Sanitized,
    pub model: Option<&'a dyn Model>,
    pub timeout: Duration,
}

pub struct SanitizerResult {
    /// One for each place, with its test's name.
    pub alarms: Vec<(Alarm, String)>,
    /// Leaks only show in a test that the program plays to its end.
    pub has_ended_a_test: bool,
    /// Whether the sanitizers themselves failed in some test.
    pub has_broken_down: bool,
}

/// A test to play under the sanitizers.
struct Trial {
    name: String,
    test: Transcript,
    /// Zeros, unless the test has failed with another. Copying an object with
    /// an unset `bool` in it is harmless, but would raise an alarm.
    stack: StackFill,
}

impl SanitizerRunner<'_> {
    /// Gives each crash the line of the student's code in which it happens.
    pub fn locate_crashes(
        &self,
        judgement: &mut Judgement,
        cases: &[Case],
        solution: &Solution,
    ) -> Result<()> {
        let files: Vec<&str> =
            solution.files.iter().map(|it| &it.path[..]).collect();
        let locate = |finding: &mut Finding| {
            let Some(trial) = self.trial_of(finding, cases) else {
                return Ok(());
            };
            let place =
                self.alarm(&trial, true)?.0.and_then(|it| it.place_in(&files));
            finding.location = place.map(|(file, line)| Location {
                file: crate::support::text::escape_line(file),
                line,
                source: solution.source_line(file, line).unwrap_or_default(),
            });
            Ok(())
        };
        judgement
            .findings
            .par_iter_mut()
            .filter(|it| it.is_crash())
            .try_for_each(locate)
    }

    /// Plays the transcripts, the first generated tests, and each finding.
    pub fn find_alarms(
        &self,
        judgement: &Judgement,
        cases: &[Case],
    ) -> Result<SanitizerResult> {
        let tests = self.telling_tests(judgement, cases);
        let play = |trial: &Trial| self.alarm(trial, false);
        let played: Vec<_> = match self.quiet_on_server(&tests)? {
            Some(has_ended) => vec![(None, has_ended)],
            None => tests.par_iter().map(play).collect::<Result<_>>()?,
        };
        let mut distinct: Vec<(&Alarm, &Trial)> = Vec::new();
        for ((alarm, _), test) in played.iter().zip(&tests) {
            let is_new = |new: &&Alarm| {
                distinct.iter().all(|(it, _)| it.frames != new.frames)
            };
            distinct.extend(alarm.as_ref().filter(is_new).map(|it| (it, test)));
        }
        // Each kind first, so that many leaks do not crowd out an error.
        let rank = |at: usize| {
            distinct[..at]
                .iter()
                .filter(|it| it.0.kind == distinct[at].0.kind)
                .count()
        };
        let chosen: Vec<_> = (0..distinct.len())
            .filter(|&at| rank(at) < MOST_SYMBOLIZED / 2)
            .map(|at| distinct[at])
            .collect();
        let symbolize = |(alarm, trial): (&Alarm, &Trial)| {
            Ok((
                self.alarm(trial, true)?.0.unwrap_or_else(|| alarm.clone()),
                trial.name.clone(),
            ))
        };
        Ok(SanitizerResult {
            alarms: chosen
                .into_par_iter()
                .map(symbolize)
                .collect::<Result<_>>()?,
            has_broken_down: played
                .iter()
                .flat_map(|it| &it.0)
                .any(|alarm| alarm.kind == Kind::Breakdown),
            has_ended_a_test: played.iter().any(|&(_, has_ended)| has_ended),
        })
    }

    /// If no test raises an alarm on a server, nor the first on an ordinary
    /// start: whether any test ended.
    fn quiet_on_server(&self, tests: &[Trial]) -> Result<Option<bool>> {
        let Some(served) = Served::of(&self.program(false), tests.len()) else {
            return Ok(None);
        };
        let (None, first_has_ended) = self.alarm(&tests[0], false)? else {
            return Ok(None);
        };
        let play = |trial: &Trial| {
            let seen = Observation::of(&served.record(self.run_of(trial))?);
            Alarm::read(&seen.stderr).is_none().then_some(seen.has_ended)
        };
        let have_ended: Option<Vec<_>> =
            tests[1..].par_iter().map(play).collect();
        Ok(have_ended.map(|it| first_has_ended || it.contains(&true)))
    }

    fn program(&self, symbolize: bool) -> Program {
        with_server(self.sanitized.program(symbolize))
    }

    fn run_of<'a>(
        &'a self,
        Trial { test, stack, .. }: &'a Trial,
    ) -> TestRun<'a> {
        let limits = limits(test, self.timeout * SLOWDOWN);
        let kind = RunKind::of(test, false);
        TestRun { test, kind, model: self.model, limits, stack: *stack }
    }

    fn trial_of(&self, finding: &Finding, cases: &[Case]) -> Option<Trial> {
        Some(Trial {
            name: finding.case.clone()?,
            test: finding.test(self.model, cases)?,
            stack: finding.stack?,
        })
    }

    fn alarm(
        &self,
        trial: &Trial,
        symbolize: bool,
    ) -> Result<(Option<Alarm>, bool)> {
        let (program, run) = (self.program(symbolize), self.run_of(trial));
        let seen = Observation::of(&replay(&program, run, Screen::Pipe)?);
        match (Alarm::read(&seen.stderr), seen.machine_fault) {
            (Some(_), Some(fault)) => Err(ProcessError::from(fault).into()),
            (alarm, _) => Ok((alarm, seen.has_ended)),
        }
    }

    /// Tests that ran into a limit are left out: each would again.
    fn telling_tests(
        &self,
        judgement: &Judgement,
        cases: &[Case],
    ) -> Vec<Trial> {
        let (stuck, others): (Vec<_>, Vec<_>) =
            judgement.findings.iter().partition(|it| it.is_stuck());
        let is_stuck = |case: &Case| {
            let played =
                judgement.cases.iter().find(|it| it.name == case.name());
            played.is_none_or(|played| {
                stuck.iter().any(|it| played.causes.contains(&it.cause))
            })
        };
        let recorded = cases.iter().filter(|it| it.is_recorded()).count();
        let first = cases
            .iter()
            .take(recorded + TELLING_TESTS)
            .filter(|it| !is_stuck(it));
        let first = first.filter_map(|it| {
            Some(Trial {
                name: it.name().to_owned(),
                test: self.without_huge_numbers(it)?,
                stack: StackFill::ZEROS,
            })
        });
        let found = others.iter().filter_map(|it| self.trial_of(it, cases));
        found.chain(first).collect()
    }

    /// Leaves out the moves with huge numbers. Arithmetic on one before it is
    /// checked may overflow, which is not what these criteria are about.
    fn without_huge_numbers(&self, case: &Case) -> Option<Transcript> {
        let (Case::Generated(scenario, _), Some(model)) = (case, self.model)
        else {
            return case.transcript(self.model).cloned();
        };
        let is_huge =
            |word: &str| word.parse::<i32>().is_ok_and(|it| it > 1 << 24);
        let mut input = scenario.input.clone();
        input.retain(|line| !line.split(' ').any(is_huge));
        model.whole_test(&Given::lines(&input))
    }
}
