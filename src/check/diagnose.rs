//! Goes through one recorded test and lists what is wrong with it.

use super::align::{Aligned, align};
use super::compare::Comparison;
use super::ending::notes_on;
use super::messages::Note;
use super::outcome::{Cost, Fault, Outcome};
use super::recording::{Recording, UnseenBlanks};
use super::symptom::{self, AFTER_THE_TEST};
use crate::dialogue::model::{Diagnosis, Model};
use crate::dialogue::transcript::Transcript;
use crate::process::{Exit, Limit, Limits, Output, StackFill, Stop, Uncaught};
use crate::support::text::{escape, shorten};

/// How much of a wrong answer is kept; no right one is a third as long.
const KEPT: usize = 2000;

#[derive(Clone, Copy)]
pub struct Diagnoser<'a> {
    pub model: Option<&'a dyn Model>,
    pub test: &'a Transcript,
    pub limits: Limits,
    pub stack: StackFill,
    pub has_checker: bool,
}

impl Diagnoser<'_> {
    pub fn judges_whole_run(&self) -> bool {
        let leniency = self.test.leniency();
        !self.test.setup.is_dialogue()
            || leniency.free_prompts
            || leniency.any_order
            || self.has_checker
    }

    /// For a test that is judged answer by answer.
    pub fn diagnose(&self, recording: &Recording) -> Outcome {
        self.outcome(recording, self.faults_of_dialogue(recording))
    }

    /// Given the faults of what it has printed.
    pub fn outcome(
        &self,
        recording: &Recording,
        mut faults: Vec<Fault>,
    ) -> Outcome {
        if faults.is_empty() {
            faults = self.faults_of_ending(recording);
        }
        let mut notes = Vec::new();
        if faults.is_empty() {
            notes = notes_on(recording, self.test);
            notes.extend(
                self.has_unseen_blanks(recording)
                    .then_some(Note::UnseenBlankSpace),
            );
        }
        let given = || self.test.up_to(recording.turns.len() - 1).given();
        let stopped_tests = Vec::from_iter(recording.was_costly().then(given));
        Outcome {
            faults,
            notes,
            cost: Cost { time: recording.spent, stopped_tests },
        }
    }

    /// Whether a test that has passed would fail by exact blank space.
    fn has_unseen_blanks(&self, recording: &Recording) -> bool {
        if !self.test.leniency().ignore_unseen_blanks {
            return false;
        }
        let exact =
            Diagnoser { test: &self.test.with_exact_blank_space(), ..*self };
        let misses_text =
            |it: &Diagnoser| !it.faults_of_whole_run(recording).is_empty();
        recording.unseen_blanks != UnseenBlanks::AsDue
            || !exact.faults_of_ending(recording).is_empty()
            || self.judges_whole_run()
                && misses_text(&exact)
                && !misses_text(self)
    }

    fn faults_of_dialogue(&self, recording: &Recording) -> Vec<Fault> {
        let Aligned { answers, afterwards } = align(self.test, recording);
        let mut faults: Vec<Fault> = Vec::new();
        let last = answers.len() - 1;
        // Where the harness cannot see that a program waits, it types each line
        // after a pause. A short answer then does not show that the program was
        // waiting.
        let stop_was_unseen = recording.stop == Stop::Exceeded(Limit::Silence);
        for (turn, answer) in answers.into_iter().enumerate() {
            let due = self.due(turn);
            let Some(stdout) = answer.filter(|it| turn == last || it != due)
            else {
                continue;
            };
            let stderr = recording.turns[turn].stderr.clone();
            let mut output = Output { stdout, stderr };
            let found = match turn == last {
                true => {
                    self.last_answer(turn, &mut output, recording, &afterwards)
                }
                false if stop_was_unseen && due.starts_with(&output.stdout) => {
                    vec![symptom::exceeded(Limit::Silence, self.limits)]
                }
                false => self.answer(turn, &output, true),
            };
            let is_in_step = found.iter().all(|it| it.in_step);
            for diagnosis in found {
                let is_known =
                    |fault: &Fault| fault.diagnosis.cause == diagnosis.cause;
                if !diagnosis.in_step || !faults.iter().any(is_known) {
                    faults.push(self.fault(turn, &output, diagnosis));
                }
            }
            if !is_in_step {
                break;
            }
        }
        if let Some(fault) = faults
            .last_mut()
            .filter(|it| it.turn() == last && !it.diagnosis.in_step)
        {
            fault.stop = Some(recording.last_stop());
        }
        faults
    }

    /// Whether later answers still make sense after this wrong one.
    pub fn is_in_step(&self, turn: usize, output: &Output) -> bool {
        let due = self.due(turn);
        let is_last = turn == self.test.last_turn();
        (is_last && output.stdout.starts_with(due))
            || self.answer(turn, output, true).iter().all(|it| it.in_step)
    }

    fn rules(&self) -> Option<&dyn Model> {
        self.model.filter(|it| it.knows_meaning())
    }

    fn due(&self, turn: usize) -> &[u8] {
        self.test.printed()[turn].as_bytes()
    }

    fn input(&self, turn: usize) -> &[String] {
        &self.test.typed()[..turn]
    }

    /// What is wrong with an answer: its meaning if that is, else its text.
    fn answer(
        &self,
        turn: usize,
        output: &Output,
        is_waiting: bool,
    ) -> Vec<Diagnosis> {
        if output.stdout == self.due(turn) {
            return Vec::new();
        }
        if let Some(diagnosis) = self.meaning(turn, output) {
            return vec![diagnosis];
        }
        let comparison = Comparison {
            model: self.rules(),
            due: &escape(self.due(turn)),
            given: &escape(&output.stdout),
            stderr: &escape(&output.stderr),
            is_waiting,
        };
        let asked = &self.test.printed()[turn.saturating_sub(1)];
        match self.rules() {
            Some(_) => comparison.faults(),
            None => comparison.faults_without_rules(asked, self.input(turn)),
        }
    }

    fn meaning(&self, turn: usize, output: &Output) -> Option<Diagnosis> {
        let (model, input) = (self.rules()?, self.input(turn));
        let text = |bytes: &[u8]| shorten(&escape(bytes), KEPT);
        model.diagnose(input, &text(&output.stdout)).or_else(|| {
            // Its message may be on standard error, where it has one at all.
            let is_bare = !output.stdout.trim_ascii().contains(&b'\n');
            let stderr = text(&output.stderr);
            let is_message = model.line_name(stderr.trim()).is_some();
            let both = stderr + &text(&output.stdout);
            (is_bare && is_message).then(|| model.diagnose(input, &both))?
        })
    }

    /// The last recorded answer, and the way in which the run stopped.
    fn last_answer(
        &self,
        turn: usize,
        output: &mut Output,
        recording: &Recording,
        afterwards: &[u8],
    ) -> Vec<Diagnosis> {
        let is_over = turn == self.test.last_turn();
        let due = self.due(turn);
        let is_cut_short =
            due.starts_with(&output.stdout) && output.stdout != due;
        let is_whole = is_over && !is_cut_short;
        let is_exception =
            |exit| symptom::exception(exit, &output.stderr).is_some();
        match recording.stop {
            Stop::Exceeded(limit) => {
                vec![symptom::exceeded(limit, self.limits)]
            }
            Stop::Ended(exit) if is_exception(exit) && !is_whole => {
                vec![self.ended(turn, exit, &output.stderr)]
            }
            Stop::Ended(exit @ Exit::Status(_)) if !is_over => {
                let meaning = self.meaning(turn, output);
                let mut fault =
                    meaning.unwrap_or_else(|| self.ended(turn, exit, &[]));
                fault.in_step = false;
                vec![fault]
            }
            Stop::Ended(exit @ Exit::Status(_)) if !is_exception(exit) => {
                self.answer(turn, output, false)
            }
            Stop::Ended(exit) if is_whole => {
                let mut faults = self.answer(turn, output, false);
                let stage = Some(AFTER_THE_TEST);
                faults.push(symptom::ended(exit, &output.stderr, stage, None));
                faults
            }
            Stop::Ended(exit) => vec![self.ended(turn, exit, &[])],
            Stop::Waiting(_) if is_over && output.stdout.starts_with(due) => {
                output.stdout.extend(afterwards);
                self.after_the_test(&output.stdout[due.len()..], recording)
                    .into_iter()
                    .collect()
            }
            Stop::Waiting(_) => self.answer(turn, output, true),
        }
    }

    /// A program may wait for a key after the test, and may say so.
    fn after_the_test(
        &self,
        extra: &[u8],
        recording: &Recording,
    ) -> Option<Diagnosis> {
        if !extra.trim_ascii().is_empty() && !symptom::asks_for_key(extra) {
            return Some(symptom::goes_on(extra));
        }
        match recording.after_test.as_ref()?.stop? {
            Stop::Exceeded(limit) => {
                Some(symptom::exceeded(limit, self.limits))
            }
            Stop::Ended(exit @ Exit::Signal(_)) => {
                Some(symptom::ended(exit, &[], Some(AFTER_THE_TEST), None))
            }
            _ => None,
        }
    }

    fn ended(&self, turn: usize, exit: Exit, stderr: &[u8]) -> Diagnosis {
        let input = self.input(turn);
        let stage = self.model.and_then(|model| model.stage(input));
        let name = stage.as_ref().map(|stage| stage.name);
        let mut fault =
            symptom::ended(exit, stderr, name, input.last().map(|it| &it[..]));
        fault.explained_by.extend(stage.into_iter().flat_map(|it| it.hazards));
        fault
    }

    pub(super) fn fault(
        &self,
        turn: usize,
        output: &Output,
        diagnosis: Diagnosis,
    ) -> Fault {
        let stderr = &output.stderr[output.stderr.len().saturating_sub(KEPT)..];
        let room = KEPT.max(2 * self.due(turn).len());
        Fault {
            diagnosis,
            game: self.test.up_to(turn),
            expected: escape(self.due(turn)),
            actual: shorten(&escape(&output.stdout), room),
            stderr: escape(stderr),
            stop: None,
            exception: Uncaught::read(&output.stderr),
            stack: self.stack,
        }
    }
}
