//! Judges a run by all that it has printed, not answer by answer. That suits a
//! program that is given its input at once, and the settings under which one
//! answer cannot be told from the next as it comes.

use std::collections::HashMap;

use super::compare::Comparison;
use super::diagnose::Diagnoser;
use super::messages::Summary;
use super::outcome::Fault;
use super::recording::{AFTER_CLOSING, Buffer, Recording, after_test};
use super::symptom::{self, Symptom};
use crate::dialogue::model::{Cause, Diagnosis};
use crate::dialogue::transcript::{Mismatch, Printout, Transcript};
use crate::process::{Output, ProcessError, Session, Stop, Until};
use crate::support::text::escape;

/// Whether the lines are typed one by one, to see what comes before each.
pub fn is_typed(test: &Transcript) -> bool {
    test.setup.is_dialogue()
        || test.leniency().free_prompts && !test.typed().is_empty()
}

pub fn play(
    session: &mut Session,
    test: &Transcript,
) -> Result<Recording, ProcessError> {
    let mut recording = Recording::default();
    let input = test.given().input();
    let reading = Until::NextLine { is_whole: &|_| false };
    for line in input.split_inclusive('\n').filter(|_| is_typed(test)) {
        if !recording.add_turn(session.listen(reading)?) {
            return Ok(recording);
        }
        session.write(line)?;
    }
    if test.setup.is_dialogue() {
        return end_dialogue(session, recording, test);
    } else if !is_typed(test) {
        session.write(&input)?;
        recording.turns.resize(test.last_turn(), Output::default());
    }
    session.close_input();
    recording.add_turn(session.listen(Until::End)?);
    Ok(recording)
}

/// A program may wait for a key after a dialogue.
fn end_dialogue(
    session: &mut Session,
    mut recording: Recording,
    test: &Transcript,
) -> Result<Recording, ProcessError> {
    let reading = Until::NextLine { is_whole: &|_| false };
    if !recording.add_turn(session.listen(reading)?) {
        return Ok(recording);
    }
    let has_to_answer_the_end = recording.turns.len() <= test.last_turn();
    if has_to_answer_the_end {
        session.close_input();
        if test.ends_unseen() {
            session.limits.time = AFTER_CLOSING;
        }
        recording.add_turn(session.listen(Until::End)?);
        if test.ends_unseen() {
            recording.stop = Stop::Ended(crate::process::Exit::SUCCESS);
        }
    } else {
        let after = after_test(session, true, Buffer::Unknown)?;
        recording.after_test = Some(after);
    }
    Ok(recording)
}

/// All that a run has printed, less a last line that only asks for a key.
pub fn printed(test: &Transcript, recording: &Recording) -> String {
    let turns = recording.turns.iter().map(|turn| &turn.stdout[..]);
    let after = recording.after_test.iter().map(|it| &it.stdout[..]);
    let bytes = turns.chain(after).collect::<Vec<_>>().concat();
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    let last = text.trim_end().rfind('\n').map(|at| at + 1);
    let asks = |text: &str| {
        let line = text.trim_end().rsplit('\n').next().unwrap_or_default();
        symptom::asks_for_key(line.as_bytes())
    };
    if recording.after_test.is_some()
        && asks(&text)
        && !asks(test.last_printed())
    {
        text.truncate(last.unwrap_or(0));
    }
    text
}

impl Diagnoser<'_> {
    pub(super) fn faults_of_whole_run(
        &self,
        recording: &Recording,
    ) -> Vec<Fault> {
        let text = &printed(self.test, recording);
        let lengths = recording.turns.iter().scan(0, |sum, turn| {
            *sum += turn.stdout.len();
            Some(*sum)
        });
        let typed = if is_typed(self.test) { self.test.last_turn() } else { 0 };
        let before_lines: Vec<_> = lengths.take(typed).collect();
        let mismatch =
            self.test.mismatch(&Printout { text, before_lines: &before_lines });
        let stderr = recording.stderr();
        let Some(stop) = self.abnormal_end(recording, &stderr) else {
            return mismatch
                .map_or(Vec::new(), |it| self.wrong_text(&it, &stderr));
        };
        let turn = match self.test.setup.is_dialogue() {
            true => (recording.turns.len() - 1).min(self.test.last_turn()),
            false => self.test.last_turn(),
        };
        let stdout = match self.test.setup.is_dialogue() {
            true => recording.turns[turn].stdout.clone(),
            false => text.clone().into_bytes(),
        };
        let fault = self.fault(turn, &Output { stdout, stderr }, stop);
        vec![Fault { stop: Some(recording.last_stop()), ..fault }]
    }

    fn abnormal_end(
        &self,
        recording: &Recording,
        stderr: &[u8],
    ) -> Option<Diagnosis> {
        let typed = recording.turns.len().checked_sub(2);
        let when = match typed.and_then(|at| self.test.typed().get(at)) {
            _ if !self.test.setup.is_dialogue() => Summary::InThisTest,
            Some(line) => Summary::After { line },
            None => Summary::BeforeInput,
        };
        match recording.last_stop() {
            Stop::Exceeded(limit) => {
                Some(symptom::exceeded(limit, self.limits))
            }
            Stop::Ended(exit) => symptom::crashed(exit, stderr, None, when),
            Stop::Waiting(_) => None,
        }
    }

    fn wrong_text(&self, mismatch: &Mismatch, stderr: &[u8]) -> Vec<Fault> {
        let Mismatch { turn, due, given } = mismatch;
        // What may differ is taken out, so that the report shows what may not.
        let (due, given) = &match self.test.leniency().any_order {
            true => (lines_not_in(given, due), lines_not_in(due, given)),
            false if *due != self.test.printed()[*turn] => {
                (due.clone(), given.clone())
            }
            false => {
                let before = self.test.printed()[..*turn].concat();
                (
                    due.clone(),
                    self.test.conform(before.as_bytes(), *turn, given),
                )
            }
        };
        let comparison = Comparison {
            model: None,
            due: &escape(due),
            given: &escape(given),
            stderr: &escape(stderr),
            is_waiting: false,
        };
        let diagnoses = match self.test.setup.is_dialogue() {
            true => comparison.faults_without_rules(
                &self.test.printed()[turn.saturating_sub(1)],
                &self.test.typed()[..*turn],
            ),
            false => Vec::from_iter(comparison.fault_of_output().map(sorted)),
        };
        let output =
            Output { stdout: given.clone().into(), stderr: stderr.into() };
        let fault = |diagnosis| Fault {
            expected: escape(due),
            ..self.fault(*turn, &output, diagnosis)
        };
        diagnoses.into_iter().map(fault).collect()
    }
}

/// One wrong calculation also leaves lines out, adds some and misspells others.
fn sorted(diagnosis: Diagnosis) -> Diagnosis {
    let wrong = Cause::from(Symptom::WrongAnswer);
    let stands_alone = [Symptom::BlankSpace, Symptom::OnStandardError];
    let is_own = stands_alone.map(Cause::from).contains(&diagnosis.cause);
    match is_own || diagnosis.cause == wrong {
        true => diagnosis,
        false => diagnosis.unless(wrong),
    }
}

fn lines_not_in(other: &str, text: &str) -> String {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    other
        .split_inclusive('\n')
        .for_each(|it| *counts.entry(it).or_default() += 1);
    let mut extra = String::new();
    for line in text.split_inclusive('\n') {
        match counts.get_mut(line) {
            Some(count @ 1..) => *count -= 1,
            _ => extra += line,
        }
    }
    extra
}
