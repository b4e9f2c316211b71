//! Runs a solution under the sanitizers, to find the lines of its crashes,
//! memory errors and leaks.

use std::time::Duration;

use rayon::prelude::*;

use super::recording::Recording;
use super::replay::replay;
use super::run::TestRun;
use super::served::Served;
use crate::check::error::Result;
use crate::check::{Case, Finding, Judgement, Location};
use crate::dialogue::model::Model;
use crate::dialogue::transcript::{Given, Transcript};
use crate::language::sanitizers::{Alarm, Kind, Sanitized};
use crate::language::{Solution, with_server};
use crate::process::program::Program;
use crate::process::{ProcessError, Screen, StackFill, Stop};
use crate::support::text::{escape, escape_line};

/// How many generated tests are run; those that find most come first.
const TELLING_TESTS: usize = 40;
/// Of each kind, so that many leaks do not crowd out an error.
const MOST_ALARMS: usize = 3;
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
    /// Leaks only show in a test that the program runs to its end.
    pub has_ended_a_test: bool,
    /// Whether the sanitizers themselves failed in some test.
    pub has_broken_down: bool,
}

/// A test to run under the sanitizers.
struct Trial {
    name: String,
    test: Transcript,
    /// Zeros, unless the test has failed with another. Copying an object with
    /// an unset `bool` in it is harmless, but would raise an alarm.
    stack: StackFill,
}

/// What a run under the sanitizers has to say, which is not a verdict.
struct Observation {
    alarm: Option<Alarm>,
    has_ended: bool,
}

impl Observation {
    /// A recording goes on only while the program follows the test, so nothing
    /// it does at the end of input, or on lines not meant for it, counts.
    fn of(recording: &Recording) -> Observation {
        let last_turn = recording.turns.last().map(|turn| &turn.stderr);
        let (stderr, stop) = match &recording.after_test {
            Some(after) => (after.stop.map(|_| &after.stderr), after.stop),
            None => (last_turn, Some(recording.stop)),
        };
        Observation {
            alarm: Alarm::read(&stderr.map(escape).unwrap_or_default()),
            has_ended: matches!(stop, Some(Stop::Ended(_))),
        }
    }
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
            let alarm = self.observe(&trial, true)?.alarm;
            let place = alarm.and_then(|alarm| alarm.place_in(&files));
            finding.location = place.map(|(file, line)| Location {
                file: escape_line(file),
                line,
                source: solution.source_line(file, line).unwrap_or_default(),
            });
            Ok(())
        };
        let findings = judgement.findings.par_iter_mut();
        findings.filter(|finding| finding.is_crash()).try_for_each(locate)
    }

    /// Runs the transcripts, the first generated tests, and each finding.
    pub fn find_alarms(
        &self,
        judgement: &Judgement,
        cases: &[Case],
    ) -> Result<SanitizerResult> {
        let tests = self.telling_tests(judgement, cases);
        let run_test = |trial: &Trial| self.observe(trial, false);
        let seen: Vec<_> = match self.quiet_on_server(&tests)? {
            Some(quiet) => quiet,
            None => tests.par_iter().map(run_test).collect::<Result<_>>()?,
        };
        let alarms = (seen.iter().zip(&tests))
            .filter_map(|(run, trial)| Some((run.alarm.as_ref()?, trial)));
        let (mut known, mut chosen) = (Vec::<&Alarm>::new(), Vec::new());
        for (alarm, trial) in alarms {
            if known.iter().all(|other| other.frames != alarm.frames) {
                let of_kind =
                    known.iter().filter(|other| other.kind == alarm.kind);
                if of_kind.count() < MOST_ALARMS {
                    chosen.push((alarm, trial));
                }
                known.push(alarm);
            }
        }
        let symbolize = |&(alarm, trial): &(&Alarm, &Trial)| {
            let with_lines = self.observe(trial, true)?.alarm;
            Ok((
                with_lines.unwrap_or_else(|| alarm.clone()),
                trial.name.clone(),
            ))
        };
        let mut alarms = seen.iter().flat_map(|run| &run.alarm);
        Ok(SanitizerResult {
            alarms: chosen.par_iter().map(symbolize).collect::<Result<_>>()?,
            has_broken_down: alarms.any(|alarm| alarm.kind == Kind::Breakdown),
            has_ended_a_test: seen.iter().any(|run| run.has_ended),
        })
    }

    /// `None` if a test raises an alarm on a server, or the first does on an
    /// ordinary start.
    fn quiet_on_server(
        &self,
        tests: &[Trial],
    ) -> Result<Option<Vec<Observation>>> {
        let Some(served) = Served::of(&self.program(false), tests.len()) else {
            return Ok(None);
        };
        let first = self.observe(&tests[0], false)?;
        if first.alarm.is_some() {
            return Ok(None);
        }
        let run_test = |trial: &Trial| {
            let seen = Observation::of(&served.record(self.run_of(trial))?);
            seen.alarm.is_none().then_some(seen)
        };
        let others = tests[1..].par_iter().map(run_test);
        Ok(rayon::iter::once(Some(first)).chain(others).collect())
    }

    fn program(&self, symbolize: bool) -> Program {
        with_server(self.sanitized.program(symbolize))
    }

    fn run_of<'a>(&'a self, trial: &'a Trial) -> TestRun<'a> {
        let usual = TestRun::of(&trial.test, self.timeout * SLOWDOWN, false);
        TestRun { model: self.model, stack: trial.stack, ..usual }
    }

    fn trial_of(&self, finding: &Finding, cases: &[Case]) -> Option<Trial> {
        Some(Trial {
            name: finding.case.clone()?,
            test: finding.test(self.model, cases)?,
            stack: finding.stack?,
        })
    }

    fn observe(&self, trial: &Trial, symbolize: bool) -> Result<Observation> {
        let (program, run) = (self.program(symbolize), self.run_of(trial));
        let recording = replay(&program, run, Screen::Pipe)?;
        let seen = Observation::of(&recording);
        match recording.machine_fault.filter(|_| seen.alarm.is_some()) {
            Some(fault) => Err(ProcessError::from(fault).into()),
            None => Ok(seen),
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
            let tried =
                judgement.cases.iter().find(|it| it.name == case.name());
            tried.is_none_or(|tried| {
                stuck.iter().any(|it| tried.causes.contains(&it.cause))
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
