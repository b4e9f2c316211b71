//! Plays single games against one program, and plays one again where the
//! machine or a buffer could be why it failed.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::align;
use super::diagnose::{Diagnoser, Outcome};
use super::messages::Note;
use super::replay::{Recording, replay};
use super::symptom::Symptom;
use crate::check::error::Result;
use crate::dialogue::model::{Cause, Model};
use crate::dialogue::transcript::Transcript;
use crate::process::program::Program;
use crate::process::{
    Exit, Limits, MOST_MEMORY, MachineFault, ProcessError, Screen, Stop,
};

/// How much a program may print beyond twice what is due.
const SPARE_OUTPUT: usize = 64 << 10;
/// After a fault of the machine that may pass.
const MOST_RETRIES: usize = 5;

pub struct GameRunner<'a> {
    program: &'a Program,
    pub model: Option<&'a dyn Model>,
    timeout: Duration,
    stopped_runs: Mutex<Vec<StoppedRun>>,
}

/// A run that reached a limit. Any game that starts alike would reach it too,
/// and need not wait for it again.
struct StoppedRun {
    /// The game as far as it got.
    start: Transcript,
    was_at_the_end: bool,
    screen: Screen,
    recording: Recording,
}

impl StoppedRun {
    fn is_start_of(&self, game: &Transcript) -> bool {
        game.typed().starts_with(self.start.typed())
            && game.printed().starts_with(self.start.printed())
            && self.was_at_the_end
                == (game.last_turn() == self.start.last_turn())
    }
}

impl<'a> GameRunner<'a> {
    pub fn new(
        program: &'a Program,
        model: Option<&'a dyn Model>,
        timeout: Duration,
    ) -> GameRunner<'a> {
        GameRunner { program, model, timeout, stopped_runs: Mutex::default() }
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
                other.notes.extend(
                    has_passed.then(|| Note::Dialect {
                        difference: (dialect.note)(),
                    }),
                );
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
        let diagnoser =
            Diagnoser { model, game, limits: limits(game, self.timeout) };
        let mut recording = self.record_game(diagnoser, Screen::Pipe)?;
        for _ in 0..MOST_RETRIES {
            // A kill may be the kernel's, short of memory for other reasons.
            if recording.stop == Stop::Ended(Exit::KILLED)
                || recording.machine_fault.is_some_and(MachineFault::may_pass)
            {
                recording = self.record_game(diagnoser, Screen::Pipe)?;
            }
        }
        if align::trusts_text_after_key(game, &recording) {
            let second = self.record_game(diagnoser, Screen::Terminal)?;
            if align::needed_the_key(game, &recording, &second) {
                recording.has_held_back_last_answer = true;
            }
        }
        let mut outcome = diagnoser.diagnose(&recording);
        if may_hide_text(&outcome, &recording)
            && !recording.has_held_back_last_answer
        {
            // What a crash or a wait left in a buffer shows at a terminal.
            let second = self.record_game(diagnoser, Screen::Terminal)?;
            let is_same_run = has_crashed(&second) == has_crashed(&recording);
            if is_same_run
                && agreement(game, &second) > agreement(game, &recording)
            {
                outcome = diagnoser.diagnose(&second);
            }
        }
        match recording.machine_fault.filter(|_| !outcome.faults.is_empty()) {
            Some(fault) => Err(ProcessError::from(fault).into()),
            None => Ok(outcome),
        }
    }

    fn record_game(
        &self,
        diagnoser: Diagnoser,
        screen: Screen,
    ) -> Result<Recording> {
        let game = diagnoser.game;
        let is_alike =
            |run: &&StoppedRun| run.screen == screen && run.is_start_of(game);
        if let Some(known) = self.stopped_runs().iter().find(is_alike) {
            return Ok(known.recording.clone());
        }
        let run = self.program.prepare(screen, self.timeout)?;
        let is_in_step = |turn, output: &_| diagnoser.is_in_step(turn, output);
        let recording =
            replay(&run.launch, diagnoser.limits, game, &is_in_step)?;
        if recording.was_costly() {
            let turn = recording.turns.len() - 1;
            self.stopped_runs().push(StoppedRun {
                start: game.up_to(turn),
                was_at_the_end: turn == game.last_turn(),
                screen,
                recording: recording.clone(),
            });
        }
        Ok(recording)
    }

    fn stopped_runs(&self) -> MutexGuard<'_, Vec<StoppedRun>> {
        self.stopped_runs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn limits(game: &Transcript, time: Duration) -> Limits {
    let due: usize = game.printed().iter().map(String::len).sum();
    Limits { time, memory: MOST_MEMORY, output: 2 * due + SPARE_OUTPUT }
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
