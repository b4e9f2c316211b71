//! Plays tests under the sanitizers, for what they say and not for a verdict.

use std::time::Duration;

use super::diagnose::Diagnoser;
use super::recording::Recording;
use super::replay::replay;
use super::served::Served;
use super::test_runner::limits;
use crate::check::error::Result;
use crate::dialogue::model::Model;
use crate::dialogue::transcript::Transcript;
use crate::process::program::Program;
use crate::process::{MachineFault, Screen, StackFill, Stop};
use crate::support::text::escape;

pub struct Observation {
    /// What the last turn printed there, escaped.
    pub stderr: String,
    pub has_ended: bool,
    /// What may be to blame instead of the program, if it has failed.
    pub machine_fault: Option<MachineFault>,
}

/// Goes on only while the program follows the test, so that nothing it does
/// at the end of input, or on lines not meant for it, is held against it.
pub fn observe(
    program: &Program,
    model: Option<&dyn Model>,
    test: &Transcript,
    stack: StackFill,
    time: Duration,
) -> Result<Observation> {
    let diagnoser = diagnoser(model, test, stack, time);
    Ok(Observation::of(&replay(program, diagnoser, Screen::Pipe)?))
}

/// `None` if it takes an ordinary start to tell.
pub fn observe_on_server(
    served: &Served,
    model: Option<&dyn Model>,
    test: &Transcript,
    stack: StackFill,
    time: Duration,
) -> Option<Observation> {
    let recording = served.record(diagnoser(model, test, stack, time))?;
    Some(Observation::of(&recording))
}

fn diagnoser<'a>(
    model: Option<&'a dyn Model>,
    test: &'a Transcript,
    stack: StackFill,
    time: Duration,
) -> Diagnoser<'a> {
    Diagnoser {
        model,
        test,
        limits: limits(test, time),
        stack,
        has_checker: false,
    }
}

impl Observation {
    fn of(recording: &Recording) -> Observation {
        let (stderr, stop) = match &recording.after_test {
            Some(after_test) => {
                (after_test.stop.map(|_| &after_test.stderr), after_test.stop)
            }
            None => (
                recording.turns.last().map(|it| &it.stderr),
                Some(recording.stop),
            ),
        };
        Observation {
            stderr: stderr.map(escape).unwrap_or_default(),
            machine_fault: recording.machine_fault,
            has_ended: matches!(stop, Some(Stop::Ended(_))),
        }
    }
}
