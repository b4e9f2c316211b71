//! Decides where a run stops early.
//!
//! Tests finish in any order, but they are counted in the order of the cases.
//! So a run stops at the same case for any number of jobs, and what other jobs
//! have run beyond that case is left out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Case;
use super::messages::Note;
use super::outcome::Cost;
use crate::dialogue::calls::callee;
use crate::dialogue::model::Search;
use crate::dialogue::transcript::{Given, TestKind};
use crate::support::lock;

/// For one answer.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// How long a check starts generated tests for, at the usual effort.
const CHECK_TIME: Duration = Duration::from_secs(45);
/// Each costs a whole time-out, and the verdict is known by then.
const MOST_COSTLY_TESTS: usize = 3;

/// Grading runs every test. Past about this much of the program's own time, a
/// person decides.
const MOST_TIME: Duration = Duration::from_secs(600);
/// Or past this much time spent on tests that hang, if those are not too few.
const MOST_TIME_ON_HANGS: Duration = Duration::from_secs(60);
const FEWEST_HANGS: usize = 10;

/// When a run stops early.
#[derive(Clone, Copy)]
pub struct RunBudget {
    /// After this, no generated test is started. Shrinking gets half as long.
    pub time: Option<Duration>,
    pub clock: Clock,
    /// After so many different tests were stopped at a limit, no test is.
    pub costly_tests: usize,
}

impl RunBudget {
    pub fn for_check(search: Search, plays_all: bool) -> RunBudget {
        RunBudget {
            time: (!plays_all).then(|| CHECK_TIME * search.effort as u32),
            clock: Clock::Wall,
            costly_tests: MOST_COSTLY_TESTS,
        }
    }

    /// Only a platform's `wall_time` lets the machine's speed decide which
    /// tests are run.
    pub fn for_grading(
        timeout: Duration,
        wall_time: Option<Duration>,
    ) -> RunBudget {
        let hangs = MOST_TIME_ON_HANGS.div_duration_f64(timeout) as usize;
        RunBudget {
            time: wall_time.or(Some(MOST_TIME)),
            clock: wall_time.map_or(Clock::Program, |_| Clock::Wall),
            costly_tests: FEWEST_HANGS.max(hangs),
        }
    }
}

/// What the length of a run is measured in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    Wall,
    /// The program's processor time and time asleep, summed over its tests.
    /// Neither the number of jobs nor the machine's load changes it.
    Program,
}

pub struct Schedule<'a> {
    cases: &'a [Case],
    budget: RunBudget,
    started: Instant,
    count: Mutex<Count>,
}

#[derive(Default)]
struct Count {
    /// Tests that finished before an earlier one did.
    ahead: BTreeMap<usize, Cost>,
    /// The first case that is not counted yet.
    next: usize,
    generated: usize,
    spent: Duration,
    stopped_tests: HashSet<Given>,
    /// Why `next` and all later cases are left out.
    stop: Option<Note>,
    /// By function, how often it has reached a limit.
    hangs: HashMap<String, usize>,
    /// The functions that are called no more, each from some case on.
    given_up: Vec<(String, usize)>,
}

impl<'a> Schedule<'a> {
    pub fn new(cases: &'a [Case], budget: RunBudget) -> Schedule<'a> {
        Schedule {
            cases,
            budget,
            started: Instant::now(),
            count: Mutex::default(),
        }
    }

    /// Why a case that has not been started is not to be.
    pub fn reason_to_skip(&self, case: usize) -> Option<Note> {
        let RunBudget { time, clock, .. } = self.budget;
        let is_late = clock == Clock::Wall
            && time.is_some_and(|time| self.started.elapsed() > time)
            && !self.cases[case].is_recorded();
        self.reason_to_leave_out(case)
            .or(is_late.then_some(Note::StoppedOnSlowness))
    }

    /// Why a case does not count, even if it was run.
    pub fn reason_to_leave_out(&self, case: usize) -> Option<Note> {
        let count = lock(&self.count);
        let calls = |name: &str| {
            let test = (self.cases[case].kind() == TestKind::Calls)
                .then(|| self.cases[case].transcript(None))
                .flatten();
            test.is_some_and(|test| {
                test.typed().iter().any(|it| callee(it) == name)
            })
        };
        let would_hang = count
            .given_up
            .iter()
            .any(|(name, from)| case >= *from && calls(name));
        let is_stopped =
            case >= count.next && self.cases[case].kind() != TestKind::UnitTest;
        count
            .stop
            .clone()
            .filter(|_| is_stopped)
            .or(would_hang.then_some(Note::StoppedOnTimeOuts))
    }

    pub fn finish(&self, case: usize, cost: Cost) {
        let count = &mut *lock(&self.count);
        count.ahead.insert(case, cost);
        while count.stop.is_none()
            && let Some(cost) = count.ahead.remove(&count.next)
        {
            count.generated +=
                usize::from(!self.cases[count.next].is_recorded());
            count.next += 1;
            count.spent += cost.time;
            cost.stopped_tests
                .into_iter()
                .for_each(|test| count.add_stopped(test, self.budget));
            count.stop = self.reason_to_stop(count);
        }
    }

    fn reason_to_stop(&self, count: &Count) -> Option<Note> {
        let RunBudget { time, clock, costly_tests } = self.budget;
        // Measured time varies a little. Looking at it only whenever the number
        // of tests has doubled keeps that from moving the stop.
        let is_slow = clock == Clock::Program
            && count.generated.is_power_of_two()
            && time.is_some_and(|time| count.spent > time / 2);
        if count.stopped_tests.len() >= costly_tests {
            Some(Note::StoppedOnTimeOuts)
        } else {
            is_slow.then_some(Note::StoppedOnSlowness)
        }
    }
}

impl Count {
    /// A function that hangs must not keep the others from being judged, and
    /// each unit test has its own time.
    fn add_stopped(&mut self, test: Given, budget: RunBudget) {
        match (test.setup.kind(), test.typed.last()) {
            (TestKind::Console, _) => _ = self.stopped_tests.insert(test),
            (TestKind::Calls, Some(statement)) => {
                let hangs =
                    self.hangs.entry(callee(statement).into()).or_default();
                *hangs += 1;
                if *hangs == budget.costly_tests {
                    self.given_up.push((callee(statement).into(), self.next));
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::assignment::Assignment;
    use crate::dialogue::model::Scenario;

    /// The first case that is left out, when tests finish in a random order.
    fn stop(seed: u64, cost: impl Fn(usize) -> Cost) -> Option<usize> {
        let test = |at: usize| Case::generated(Scenario::new(at, &["q"]));
        let cases: Vec<Case> = (0..100).map(test).collect();
        let budget = RunBudget {
            time: Some(Duration::from_secs(100)),
            clock: Clock::Program,
            costly_tests: 3,
        };
        let schedule = Schedule::new(&cases, budget);
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        order.into_iter().for_each(|at| schedule.finish(at, cost(at)));
        (0..cases.len()).find(|&at| schedule.reason_to_leave_out(at).is_some())
    }

    #[test]
    fn only_a_wall_time_stops_grading_by_the_clock_and_it_spares_transcripts() {
        let handout =
            Assignment::load("gomoku".as_ref()).unwrap().transcripts.remove(0);
        let cases = [
            Case::Recorded(handout),
            Case::generated(Scenario::new("a", &["5"])),
        ];
        let skipped = |wall_time| {
            let mut schedule = Schedule::new(
                &cases,
                RunBudget::for_grading(DEFAULT_TIMEOUT, wall_time),
            );
            schedule.started -= Duration::from_secs(2);
            [0, 1].map(|case| schedule.reason_to_skip(case))
        };
        assert_eq!(
            skipped(Some(Duration::from_secs(1))),
            [None, Some(Note::StoppedOnSlowness)]
        );
        assert_eq!(skipped(Some(Duration::from_secs(3600))), [None, None]);
        assert_eq!(skipped(None), [None, None]);
        let hangs = |seconds| {
            RunBudget::for_grading(Duration::from_secs(seconds), None)
                .costly_tests
        };
        assert_eq!([1, 5, 30].map(hangs), [60, 12, 10]);
    }

    #[test]
    fn a_run_stops_at_the_same_case_in_whatever_order_tests_finish() {
        let hang = |line: Option<usize>| Cost {
            stopped_tests: Vec::from_iter(line.map(|it| Given {
                typed: vec![it.to_string()],
                ..Given::default()
            })),
            ..Cost::default()
        };
        let slow = |millis| Cost {
            time: Duration::from_millis(millis),
            ..Cost::default()
        };
        for seed in 0..20 {
            assert_eq!(
                stop(seed, |at| hang((at % 10 == 5).then_some(at))),
                Some(26)
            );
            assert_eq!(stop(seed, |_| hang(Some(0))), None);
            assert_eq!(stop(seed, |_| slow(2000 + 50 * seed)), Some(32));
            assert_eq!(stop(seed, |_| slow(700)), None);
        }
    }
}
