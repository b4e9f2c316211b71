//! Goes through a recorded dialogue answer by answer, and lists what is wrong.

use super::align::{Aligned, align};
use super::compare::Comparison;
use super::outcome::{Fault, Outcome};
use super::recording::Recording;
use super::run::{KEPT, TestRun};
use super::{ending, symptom};
use crate::dialogue::model::{Diagnosis, Model};
use crate::dialogue::transcript::Forgiven;
use crate::process::{Exit, Limit, Output, Stop};
use crate::support::text::{escape, shorten};

impl TestRun<'_> {
    pub fn diagnose(&self, recording: &Recording) -> Outcome {
        let faults = self.faults_of_dialogue(recording);
        let forgiven = recording.unseen_blanks.forgiven;
        ending::outcome(*self, recording, faults, |_| {
            forgiven != Forgiven::Nothing
        })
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
        let mut comparison = Comparison::of(self.due(turn), output);
        (comparison.model, comparison.is_waiting) = (self.rules(), is_waiting);
        match self.rules() {
            Some(_) => comparison.faults(),
            None => comparison.faults_without_rules(self.test, turn),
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
                faults
                    .extend(symptom::crashed_at_the_end(exit, &output.stderr));
                faults
            }
            Stop::Ended(exit) => vec![self.ended(turn, exit, &[])],
            Stop::Waiting(_) if is_over && output.stdout.starts_with(due) => {
                output.stdout.extend(afterwards);
                let extra = &output.stdout[due.len()..];
                Vec::from_iter(self.after_the_test(extra, recording))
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
            Stop::Ended(exit) => symptom::crashed_at_the_end(exit, &[]),
            Stop::Waiting(_) => None,
        }
    }

    fn ended(&self, turn: usize, exit: Exit, stderr: &[u8]) -> Diagnosis {
        let stage = self.model.and_then(|model| model.stage(self.input(turn)));
        let name = stage.as_ref().map(|stage| stage.name);
        let mut fault = symptom::ended(exit, stderr, name, self.when(turn));
        fault.explained_by.extend(stage.into_iter().flat_map(|it| it.hazards));
        fault
    }
}
