//! Plays single tests against one program, and plays one again where the
//! machine or a buffer could be why it failed.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::align;
use super::checker::Checker;
use super::diagnose::Diagnoser;
use super::messages::Note;
use super::outcome::{Fault, Outcome};
use super::recording::{Recording, UnseenBlanks};
use super::replay::replay;
use super::served::Served;
use super::stacks::Stacks;
use super::symptom::Symptom;
use crate::check::error::Result;
use crate::dialogue::model::{Cause, Model};
use crate::dialogue::transcript::{Given, Transcript};
use crate::process::program::Program;
use crate::process::{
    Exit, Limit, Limits, MOST_MEMORY, MachineFault, ProcessError, Screen,
    StackFill, Stop,
};

/// How much a program may print beyond twice what is due.
const SPARE_OUTPUT: usize = 64 << 10;
/// After a fault of the machine that may pass.
const MOST_RETRIES: usize = 5;

pub struct TestRunner<'a> {
    program: &'a Program,
    pub model: Option<&'a dyn Model>,
    checker: Option<&'a Checker>,
    timeout: Duration,
    served: Option<&'a Served>,
    stacks: &'a Stacks,
    stopped_runs: Mutex<Vec<StoppedRun>>,
}

/// How a test is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    OnServer,
    Ordinary,
}

/// A run that reached a limit. Any test that starts alike would reach it too,
/// and need not wait for it again.
struct StoppedRun {
    /// The test as far as it got.
    start: Transcript,
    was_at_the_end: bool,
    screen: Screen,
    stack: StackFill,
    recording: Recording,
}

impl StoppedRun {
    fn is_start_of(&self, test: &Transcript) -> bool {
        test.setup == self.start.setup
            && test.typed().starts_with(self.start.typed())
            && test.printed().starts_with(self.start.printed())
            && self.was_at_the_end
                == (test.last_turn() == self.start.last_turn())
    }
}

impl<'a> TestRunner<'a> {
    pub fn new(
        program: &'a Program,
        model: Option<&'a dyn Model>,
        checker: Option<&'a Checker>,
        timeout: Duration,
        served: Option<&'a Served>,
        stacks: &'a Stacks,
    ) -> TestRunner<'a> {
        TestRunner {
            program,
            model,
            checker,
            timeout,
            served,
            stacks,
            stopped_runs: Mutex::default(),
        }
    }

    /// Plays the input on to a legal end. `None` if the course leaves any of
    /// it open.
    pub fn play_settled(&self, start: &Given) -> Result<Option<Outcome>> {
        let test = self.model.and_then(|model| model.whole_game(start));
        test.map(|test| self.play(&test)).transpose()
    }

    pub fn play(&self, test: &Transcript) -> Result<Outcome> {
        self.play_on(self.stacks.all(), Start::OnServer, test)
    }

    pub fn play_case(
        &self,
        start: Start,
        test: &Transcript,
    ) -> Result<Outcome> {
        self.play_on(self.stacks.for_case(test), start, test)
    }

    /// Whether a failure is put down to a variable that has no value yet.
    pub fn passes_on_zeros(
        &self,
        fault: &Fault,
        test: &Transcript,
    ) -> Result<bool> {
        let is_stuck = matches!(
            fault.stop,
            Some(Stop::Exceeded(Limit::Sleep | Limit::Processor))
        );
        if fault.stack == StackFill::ZEROS || is_stuck {
            return Ok(false);
        }
        Ok(self
            .play_on(&[StackFill::ZEROS], Start::OnServer, test)?
            .has_passed())
    }

    /// The outcome on the first stack that it fails on, or on the last.
    fn play_on(
        &self,
        stacks: &[StackFill],
        start: Start,
        test: &Transcript,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        for &stack in stacks {
            outcome = self.play_in_any_dialect(stack, start, test)?;
            if !outcome.has_passed() {
                break;
            }
        }
        Ok(outcome)
    }

    fn play_in_any_dialect(
        &self,
        stack: StackFill,
        start: Start,
        test: &Transcript,
    ) -> Result<Outcome> {
        let outcome = self.play_by(stack, start, self.model, test)?;
        let Some(derailed) = outcome.derailment().map(|it| it.turn()) else {
            return Ok(outcome);
        };
        for dialect in self.model.map_or(&[][..], |it| it.dialects()) {
            // On another board the same moves may not end the game.
            let input = dialect.model.finish(test.typed());
            let theirs = dialect
                .model
                .transcript(input.as_deref().unwrap_or(test.typed()));
            if test.first_difference(&theirs) != Some(derailed) {
                continue;
            }
            let mut other =
                self.play_by(stack, start, Some(dialect.model), &theirs)?;
            if other.derailment().is_none_or(|it| it.turn() > derailed) {
                let has_passed = other.has_passed();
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
        stack: StackFill,
        start: Start,
        model: Option<&dyn Model>,
        test: &Transcript,
    ) -> Result<Outcome> {
        let diagnoser = Diagnoser {
            model,
            test,
            limits: limits(test, self.timeout),
            stack,
            has_checker: self.checker.is_some(),
        };
        // A program can tell that a server's output is no terminal.
        let can_be_served = || {
            screen_for(test) == Screen::Pipe
                && self.known_stop(diagnoser, Screen::Pipe).is_none()
        };
        match self.served.filter(|_| can_be_served()) {
            Some(served) => self.play_with(served, start, diagnoser),
            None => self.play_ordinarily(diagnoser),
        }
    }

    fn play_with(
        &self,
        served: &Served,
        start: Start,
        diagnoser: Diagnoser,
    ) -> Result<Outcome> {
        let mut on_server = None;
        if start == Start::OnServer {
            on_server = self.play_on_server(served, diagnoser)?;
            if let Some(passed) = on_server.take_if(|it| it.has_passed()) {
                served.note_pass();
                return Ok(passed);
            }
        }
        let outcome = self.play_ordinarily(diagnoser)?;
        // A hang would only lose the server.
        if start == Start::Ordinary
            && !outcome.has_passed()
            && outcome.cost.stopped_tests.is_empty()
        {
            on_server = self.play_on_server(served, diagnoser)?;
        }
        if on_server.is_some_and(|it| it.has_passed() != outcome.has_passed()) {
            served.note_disagreement();
        }
        Ok(outcome)
    }

    /// `None` if it takes an ordinary start to tell.
    fn play_on_server(
        &self,
        served: &Served,
        diagnoser: Diagnoser,
    ) -> Result<Option<Outcome>> {
        let test = diagnoser.test;
        let Some(recording) = served.record(diagnoser) else {
            return Ok(None);
        };
        if diagnoser.judges_whole_run() {
            return self.judge_whole_run(diagnoser, &recording).map(Some);
        }
        let is_plain = !align::trusts_text_after_key(test, &recording)
            && recording.unseen_blanks != UnseenBlanks::MayBeSeen;
        Ok(is_plain.then(|| diagnoser.diagnose(&recording)))
    }

    fn play_ordinarily(&self, diagnoser: Diagnoser) -> Result<Outcome> {
        let screen = screen_for(diagnoser.test);
        let mut recording = self.record_test(diagnoser, screen)?;
        for _ in 0..MOST_RETRIES {
            // A kill may be the kernel's, short of memory for other reasons.
            if recording.stop == Stop::Ended(Exit::KILLED)
                || recording.machine_fault.is_some_and(MachineFault::may_pass)
            {
                recording = self.record_test(diagnoser, screen)?;
            }
        }
        let outcome = match diagnoser.judges_whole_run() {
            true => self.judge_whole_run(diagnoser, &recording)?,
            false => self.judge_dialogue(diagnoser, &mut recording)?,
        };
        match recording.machine_fault.filter(|_| !outcome.has_passed()) {
            Some(fault) => Err(ProcessError::from(fault).into()),
            None => Ok(outcome),
        }
    }

    fn judge_whole_run(
        &self,
        diagnoser: Diagnoser,
        recording: &Recording,
    ) -> Result<Outcome> {
        let mut faults = diagnoser.faults_of_whole_run(recording);
        if let Some(checker) = self.checker {
            faults = checker.review(diagnoser, recording, faults)?;
        }
        Ok(diagnoser.outcome(recording, faults))
    }

    fn judge_dialogue(
        &self,
        diagnoser: Diagnoser,
        recording: &mut Recording,
    ) -> Result<Outcome> {
        let test = diagnoser.test;
        if align::trusts_text_after_key(test, recording) {
            let second = self.record_test(diagnoser, Screen::Terminal)?;
            if align::needed_the_key(test, recording, &second) {
                recording.has_held_back_last_answer = true;
            }
        }
        let mut outcome = diagnoser.diagnose(recording);
        if outcome.has_passed()
            && recording.unseen_blanks == UnseenBlanks::MayBeSeen
        {
            // Only a prompt that comes in time shows where it ends.
            return Ok(self.play_unbuffered(diagnoser)?.unwrap_or(outcome));
        }
        if test.leniency().ignore_unseen_blanks && waits(&outcome) {
            // Its buffer may hold all that is due, in other blank space.
            let unbuffered = self.play_unbuffered(diagnoser)?;
            if let Some(passed) = unbuffered.filter(Outcome::has_passed) {
                return Ok(passed);
            }
        }
        if may_hide_text(&outcome, recording)
            && !recording.has_held_back_last_answer
        {
            // What a crash or a wait left in a buffer shows at a terminal.
            let second = self.record_test(diagnoser, Screen::Terminal)?;
            let is_same_run = has_crashed(&second) == has_crashed(recording);
            if is_same_run
                && agreement(test, &second) > agreement(test, recording)
            {
                outcome = diagnoser.diagnose(&second);
            }
        }
        Ok(outcome)
    }

    /// `None` if the program keeps a buffer of its own all the same.
    fn play_unbuffered(&self, diagnoser: Diagnoser) -> Result<Option<Outcome>> {
        let program = self.program.clone().unbuffered();
        let recording = replay(&program, diagnoser, Screen::Pipe)?;
        let is_plain =
            !align::trusts_text_after_key(diagnoser.test, &recording);
        Ok(is_plain.then(|| diagnoser.diagnose(&recording)))
    }

    fn record_test(
        &self,
        diagnoser: Diagnoser,
        screen: Screen,
    ) -> Result<Recording> {
        let test = diagnoser.test;
        if let Some(known) = self.known_stop(diagnoser, screen) {
            return Ok(known);
        }
        let recording = replay(self.program, diagnoser, screen)?;
        if recording.was_costly() && !diagnoser.judges_whole_run() {
            let turn = recording.turns.len() - 1;
            self.stopped_runs().push(StoppedRun {
                start: test.up_to(turn),
                was_at_the_end: turn == test.last_turn(),
                screen,
                stack: diagnoser.stack,
                recording: recording.clone(),
            });
        }
        Ok(recording)
    }

    fn known_stop(
        &self,
        diagnoser: Diagnoser,
        screen: Screen,
    ) -> Option<Recording> {
        let is_alike = |run: &&StoppedRun| {
            (run.screen, run.stack) == (screen, diagnoser.stack)
                && run.is_start_of(diagnoser.test)
        };
        self.stopped_runs().iter().find(is_alike).map(|it| it.recording.clone())
    }

    fn stopped_runs(&self) -> MutexGuard<'_, Vec<StoppedRun>> {
        self.stopped_runs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A terminal shows in time which lines come before a typed one.
fn screen_for(test: &Transcript) -> Screen {
    match test.leniency().free_prompts {
        true => Screen::Terminal,
        false => Screen::Pipe,
    }
}

pub fn limits(test: &Transcript, time: Duration) -> Limits {
    let due: usize = test.printed().iter().map(String::len).sum();
    Limits { time, memory: MOST_MEMORY, output: 2 * due + SPARE_OUTPUT }
}

fn has_crashed(recording: &Recording) -> bool {
    matches!(recording.stop, Stop::Ended(Exit::Signal(_)))
}

fn waits(outcome: &Outcome) -> bool {
    let waits = Cause::from(Symptom::WaitsForInput);
    outcome.derailment().is_some_and(|fault| fault.diagnosis.cause == waits)
}

fn may_hide_text(outcome: &Outcome, recording: &Recording) -> bool {
    let is_silent = |fault: &Fault| fault.actual.is_empty();
    waits(outcome)
        || has_crashed(recording) && outcome.derailment().is_some_and(is_silent)
}

/// How many bytes, from the start, were printed as due.
fn agreement(test: &Transcript, recording: &Recording) -> usize {
    let due = test.printed().iter().flat_map(|turn| turn.bytes());
    let given = recording.turns.iter().flat_map(|turn| &turn.stdout);
    due.zip(given).take_while(|(due, given)| due == *given).count()
}
