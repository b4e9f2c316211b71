//! Plays single games against one program, and gives it every benefit of the
//! doubt before it calls one lost.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::examine::{Examiner, Outcome};
use super::note::Note;
use super::replay::{Recording, replay};
use super::symptom::Symptom;
use crate::error::Result;
use crate::model::{Cause, Model};
use crate::process::{Exit, Limit, Limits, Screen, Stop};
use crate::program::Program;
use crate::transcript::Transcript;

pub const MOST_MEMORY: u64 = 512 << 20;
/// How much a program may print beyond twice what is due.
const SPARE_OUTPUT: usize = 64 << 10;
/// Once a program has run out of time it has failed, and later games get this
/// much more than a few times its slowest good answer.
const SHORT_LEASH: Duration = Duration::from_millis(60);

/// What the length of a run is measured in.
#[derive(Clone, Copy)]
pub enum Clock {
    Wall,
    /// The program's processor time and time asleep, summed over its games.
    /// Neither the number of jobs nor the machine's load changes it.
    Program,
}

pub struct Referee<'a> {
    started: Instant,
    clock: Clock,
    program: &'a Program,
    pub model: Option<&'a dyn Model>,
    timeout: Duration,
    record: Mutex<Record>,
}

/// How the program has fared against the limits so far.
#[derive(Default)]
struct Record {
    /// How it first ran out of time, with all of the time to use.
    first_time_out: Option<Limit>,
    /// Games that were stopped at a limit that is slow to reach.
    costly_games: usize,
    slowest_answer: Duration,
    spent: Duration,
}

impl<'a> Referee<'a> {
    pub fn new(
        program: &'a Program,
        model: Option<&'a dyn Model>,
        timeout: Duration,
        clock: Clock,
    ) -> Referee<'a> {
        Referee {
            started: Instant::now(),
            clock,
            program,
            model,
            timeout,
            record: Mutex::default(),
        }
    }

    /// The time since the first game.
    pub fn now(&self) -> Duration {
        match self.clock {
            Clock::Wall => self.started.elapsed(),
            Clock::Program => self.record().spent,
        }
    }

    pub fn costly_games(&self) -> usize {
        self.record().costly_games
    }

    /// Plays the input on to a legal end. `None` if the course leaves any of
    /// it open.
    pub fn play_settled(&self, input: &[String]) -> Result<Option<Outcome>> {
        let game =
            self.model.and_then(|it| Some(it.transcript(&it.finish(input)?)));
        game.map(|game| self.play(&game)).transpose()
    }

    pub fn play(&self, game: &Transcript) -> Result<Outcome> {
        let outcome = self.play_by(self.model, game)?;
        let Some(derailed) = outcome.derailment().map(|it| it.turn()) else {
            return Ok(outcome);
        };
        for dialect in self.model.map_or(&[][..], |it| it.dialects()) {
            // On another board the same moves may not end the game.
            let input = dialect.model.finish(game.typed());
            let theirs = dialect
                .model
                .transcript(input.as_deref().unwrap_or(game.typed()));
            if game.first_difference(&theirs) != Some(derailed) {
                continue;
            }
            let mut other = self.play_by(Some(dialect.model), &theirs)?;
            if other.derailment().is_none_or(|it| it.turn() > derailed) {
                let has_passed = other.faults.is_empty();
                other
                    .notes
                    .extend(has_passed.then_some(Note::Dialect(dialect.note)));
                return Ok(other);
            }
        }
        Ok(outcome)
    }

    fn play_by(
        &self,
        model: Option<&dyn Model>,
        game: &Transcript,
    ) -> Result<Outcome> {
        let (time, first_time_out) = self.time_limit();
        let examiner = Examiner { model, game, limits: limits(game, time) };
        let mut recording = self.record_game(examiner, Screen::Pipe)?;
        if recording.stop == Stop::Ended(Exit::KILLED) {
            // That may have been the kernel, short of memory for other reasons.
            recording = self.record_game(examiner, Screen::Pipe)?;
        }
        let mut outcome = examiner.examine(&recording);
        if may_hide_text(&outcome, &recording) {
            // What a crash or a wait left in a buffer shows at a terminal.
            let second = self.record_game(examiner, Screen::Terminal)?;
            let is_same_run = has_crashed(&second) == has_crashed(&recording);
            if is_same_run
                && agreement(game, &second) > agreement(game, &recording)
            {
                outcome = examiner.examine(&second);
            }
        }
        if let (Some(first), Some(fault)) =
            (first_time_out, outcome.faults.last_mut())
        {
            // On the short leash, a slow answer proves no second mistake.
            let is_other =
                time_out(recording.stop).is_some_and(|it| it != first);
            fault
                .diagnosis
                .explained_by
                .extend(is_other.then(|| Symptom::Exceeded(first).into()));
        }
        Ok(outcome)
    }

    fn record_game(
        &self,
        examiner: Examiner,
        screen: Screen,
    ) -> Result<Recording> {
        let run = self.program.prepare(screen, self.timeout)?;
        let is_in_step = |turn, output: &_| examiner.is_in_step(turn, output);
        let recording =
            replay(&run.launch, examiner.limits, examiner.game, &is_in_step)?;
        let mut record = self.record();
        record.slowest_answer =
            record.slowest_answer.max(recording.time_to_answer);
        record.spent += recording.spent;
        let stop = recording.last_stop();
        if matches!(stop, Stop::Exceeded(limit) if limit != Limit::Output) {
            record.costly_games += 1;
            record.first_time_out = record.first_time_out.or(time_out(stop));
        }
        drop(record);
        Ok(recording)
    }

    fn time_limit(&self) -> (Duration, Option<Limit>) {
        let record = self.record();
        let short = self.timeout.min(3 * record.slowest_answer + SHORT_LEASH);
        (
            record.first_time_out.map_or(self.timeout, |_| short),
            record.first_time_out,
        )
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn limits(game: &Transcript, time: Duration) -> Limits {
    let due: usize = game.printed().iter().map(String::len).sum();
    Limits { time, memory: MOST_MEMORY, output: 2 * due + SPARE_OUTPUT }
}

fn time_out(stop: Stop) -> Option<Limit> {
    match stop {
        Stop::Exceeded(
            it @ (Limit::Processor | Limit::Sleep | Limit::Silence),
        ) => Some(it),
        _ => None,
    }
}

fn has_crashed(recording: &Recording) -> bool {
    matches!(recording.stop, Stop::Ended(Exit::Signal(_)))
}

fn may_hide_text(outcome: &Outcome, recording: &Recording) -> bool {
    let waits = Cause::from(Symptom::WaitsForInput);
    outcome.derailment().is_some_and(|fault| {
        fault.diagnosis.cause == waits
            || has_crashed(recording) && fault.actual.is_empty()
    })
}

/// How many bytes, from the start, were printed as due.
fn agreement(game: &Transcript, recording: &Recording) -> usize {
    let due = game.printed().iter().flat_map(|turn| turn.bytes());
    let given = recording.turns.iter().flat_map(|turn| &turn.stdout);
    due.zip(given).take_while(|(due, given)| due == *given).count()
}
