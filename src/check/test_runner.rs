//! Runs single tests against one program, and runs one again where the
//! machine or a buffer could be why it failed.

use std::sync::Mutex;
use std::time::Duration;

use super::checker::Checker;
use super::run::{RunKind, TestRun};
use super::{align, driven, whole_run};

use super::messages::Note;
use super::outcome::{Fault, Outcome};
use super::recording::Recording;
use super::replay::replay;
use super::served::{Served, Start};
use super::stacks::Stacks;
use super::symptom::Symptom;
use crate::check::error::Result;
use crate::dialogue::model::{Cause, Dialect, Model};
use crate::dialogue::transcript::{Forgiven, Given, Transcript};
use crate::process::program::Program;
use crate::process::{
    Exit, Limit, MachineFault, ProcessError, Screen, StackFill, Stop,
};
use crate::support::lock;

/// After a fault of the machine that may pass.
const MOST_RETRIES: usize = 5;

pub struct TestRunner<'a> {
    pub program: &'a Program,
    /// False if its source shows that it reads no clock and draws no numbers.
    pub may_draw: bool,
    pub model: Option<&'a dyn Model>,
    pub checker: Option<Checker>,
    pub timeout: Duration,
    pub served: Option<Served>,
    stacks: Stacks,
    stopped_runs: Mutex<Vec<StoppedRun>>,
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
    /// For so many tests, with no checker and no server.
    pub fn new(
        program: &'a Program,
        model: Option<&'a dyn Model>,
        timeout: Duration,
        tests: usize,
    ) -> TestRunner<'a> {
        TestRunner {
            program,
            may_draw: true,
            model,
            checker: None,
            timeout,
            served: None,
            stacks: Stacks::of(program, tests),
            stopped_runs: Mutex::default(),
        }
    }

    /// Carries the input on to a legal end. `None` if the course leaves any of
    /// it open.
    pub fn play_settled(&self, start: &Given) -> Result<Option<Outcome>> {
        let test = self.model.and_then(|model| model.whole_test(start));
        test.map(|test| self.run_test(&test)).transpose()
    }

    pub fn run_test(&self, test: &Transcript) -> Result<Outcome> {
        self.play_on(self.stacks.all(), Start::OnServer, test)
    }

    pub fn play_case(
        &self,
        start: Start,
        test: &Transcript,
    ) -> Result<Outcome> {
        // A driver starts afresh for each test, so its passes need no sample.
        let start =
            if test.kind().is_console() { start } else { Start::OnServer };
        self.play_on(self.stacks.for_case(test), start, test)
    }

    /// For a test that no server is ready for.
    pub fn play_unserved(
        &self,
        test: &Transcript,
        stack: StackFill,
    ) -> Result<Outcome> {
        let usual = TestRun::of(test, self.timeout, self.checker.is_some());
        self.play_ordinarily(TestRun { model: self.model, stack, ..usual })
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
        let on_zeros = self.play_on(&[StackFill::ZEROS], Start::OnServer, test);
        Ok(on_zeros?.has_passed())
    }

    /// The outcome on the first stack that it fails on, or on the last.
    fn play_on(
        &self,
        stacks: &[StackFill],
        start: Start,
        test: &Transcript,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let usual = TestRun::of(test, self.timeout, self.checker.is_some());
        for &stack in stacks {
            let run = TestRun { model: self.model, stack, ..usual };
            outcome = self.play_in_any_dialect(run, start)?;
            if !outcome.has_passed() {
                break;
            }
        }
        Ok(outcome)
    }

    fn play_in_any_dialect(
        &self,
        run: TestRun,
        start: Start,
    ) -> Result<Outcome> {
        let outcome = self.play_once(run, start)?;
        let Some(derailed) = outcome.derailment().map(|fault| fault.turn())
        else {
            return Ok(outcome);
        };
        for &Dialect { model, note } in
            self.model.map_or(&[][..], Model::dialects)
        {
            // On another board the same moves may not end the game.
            let typed = run.test.typed();
            let input = model.finish(typed);
            let test = &model.transcript(input.as_deref().unwrap_or(typed));
            if run.test.first_difference(test) != Some(derailed) {
                continue;
            }
            let usual = TestRun::of(test, self.timeout, self.checker.is_some());
            let theirs =
                TestRun { model: Some(model), stack: run.stack, ..usual };
            let mut other = self.play_once(theirs, start)?;
            if other.has_passed() {
                other.notes.push(Note::Dialect { difference: note() });
            }
            if other.derailment().is_none_or(|fault| fault.turn() > derailed) {
                return Ok(other);
            }
        }
        Ok(outcome)
    }

    fn play_once(&self, run: TestRun, start: Start) -> Result<Outcome> {
        // A program can tell that a server's output is no terminal.
        let can_be_served = |_: &_| {
            screen_for(run.test) == Screen::Pipe
                && self.known_stop(run, Screen::Pipe).is_none()
        };
        let Some(served) = self.served.as_ref().filter(can_be_served) else {
            return self.play_ordinarily(run);
        };
        let mut on_server = None;
        if start == Start::OnServer {
            on_server = self.play_on_server(served, run)?;
            if let Some(passed) =
                on_server.take_if(|served| served.has_passed())
            {
                served.note_pass();
                return Ok(passed);
            }
        }
        let outcome = self.play_ordinarily(run)?;
        // A hang would only lose the server.
        if start == Start::Ordinary
            && !outcome.has_passed()
            && outcome.cost.stopped_tests.is_empty()
        {
            on_server = self.play_on_server(served, run)?;
        }
        if run.kind != RunKind::Driven
            && on_server.is_some_and(|served| {
                served.has_passed() != outcome.has_passed()
            })
        {
            served.note_disagreement();
        }
        Ok(outcome)
    }

    /// `None` if it takes an ordinary start to tell.
    fn play_on_server(
        &self,
        served: &Served,
        run: TestRun,
    ) -> Result<Option<Outcome>> {
        let Some(recording) = &served.record(run) else { return Ok(None) };
        if run.kind != RunKind::TurnByTurn {
            return self.judge_at_the_end(run, recording).map(Some);
        }
        let is_plain = !align::trusts_text_after_key(run.test, recording)
            && recording.unseen_blanks.forgiven != Forgiven::MayBeSeen;
        Ok(is_plain.then(|| run.diagnose(recording)))
    }

    fn play_ordinarily(&self, run: TestRun) -> Result<Outcome> {
        let screen = screen_for(run.test);
        let mut recording = self.record_test(run, screen)?;
        for _ in 0..MOST_RETRIES {
            // A kill may be the kernel's, short of memory for other reasons.
            if recording.stop == Stop::Ended(Exit::KILLED)
                || recording.machine_fault.is_some_and(MachineFault::may_pass)
            {
                recording = self.record_test(run, screen)?;
            }
        }
        let outcome = match run.kind {
            RunKind::TurnByTurn => self.judge_turns(run, &mut recording)?,
            _ => self.judge_at_the_end(run, &recording)?,
        };
        match recording.machine_fault.filter(|_| !outcome.has_passed()) {
            Some(fault) => Err(ProcessError::from(fault).into()),
            None => Ok(outcome),
        }
    }

    fn judge_at_the_end(
        &self,
        run: TestRun,
        recording: &Recording,
    ) -> Result<Outcome> {
        let judge = if run.kind == RunKind::Driven {
            driven::judge
        } else {
            whole_run::judge
        };
        judge(run, recording, self.checker.as_ref())
    }

    /// Runs it again where a buffer may have decided the outcome.
    fn judge_turns(
        &self,
        run: TestRun,
        recording: &mut Recording,
    ) -> Result<Outcome> {
        let test = run.test;
        if align::trusts_text_after_key(test, recording) {
            let second = self.record_test(run, Screen::Terminal)?;
            recording.has_held_back_last_answer =
                align::needed_the_key(test, recording, &second);
        }
        let mut outcome = run.diagnose(recording);
        if outcome.has_passed()
            && recording.unseen_blanks.forgiven == Forgiven::MayBeSeen
        {
            // Only a prompt that comes in time shows where it ends.
            return Ok(self.play_unbuffered(run)?.unwrap_or(outcome));
        }
        if test.leniency().ignore_unseen_blanks && waits(&outcome) {
            // Its buffer may hold all that is due, in other blank space.
            let unbuffered = self.play_unbuffered(run)?;
            if let Some(passed) = unbuffered.filter(Outcome::has_passed) {
                return Ok(passed);
            }
        }
        if may_hide_text(&outcome, recording)
            && !recording.has_held_back_last_answer
        {
            // What a crash or a wait left in a buffer shows at a terminal.
            let second = self.record_test(run, Screen::Terminal)?;
            let is_same_run = has_crashed(&second) == has_crashed(recording);
            if is_same_run
                && agreement(test, &second) > agreement(test, recording)
            {
                outcome = run.diagnose(&second);
            }
        }
        Ok(outcome)
    }

    /// `None` if the program keeps a buffer of its own all the same.
    fn play_unbuffered(&self, run: TestRun) -> Result<Option<Outcome>> {
        let program = self.program.clone().unbuffered();
        let recording = replay(&program, run, Screen::Pipe)?;
        let is_plain = !align::trusts_text_after_key(run.test, &recording);
        Ok(is_plain.then(|| run.diagnose(&recording)))
    }

    fn record_test(&self, run: TestRun, screen: Screen) -> Result<Recording> {
        let test = run.test;
        if let Some(known) = self.known_stop(run, screen) {
            return Ok(known);
        }
        let recording = replay(self.program, run, screen)?;
        if recording.was_costly() && run.kind == RunKind::TurnByTurn {
            let turn = recording.turns.len() - 1;
            lock(&self.stopped_runs).push(StoppedRun {
                start: test.up_to(turn),
                was_at_the_end: turn == test.last_turn(),
                screen,
                stack: run.stack,
                recording: recording.clone(),
            });
        }
        Ok(recording)
    }

    fn known_stop(&self, run: TestRun, screen: Screen) -> Option<Recording> {
        let is_alike = |stopped: &&StoppedRun| {
            (stopped.screen, stopped.stack) == (screen, run.stack)
                && stopped.is_start_of(run.test)
        };
        Some(lock(&self.stopped_runs).iter().find(is_alike)?.recording.clone())
    }
}

/// A terminal shows in time which lines come before a typed one.
fn screen_for(test: &Transcript) -> Screen {
    match test.leniency().free_prompts && test.kind().is_console() {
        true => Screen::Terminal,
        false => Screen::Pipe,
    }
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
