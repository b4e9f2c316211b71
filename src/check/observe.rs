//! What a run under the sanitizers has to say, which is not a verdict.

use super::recording::Recording;
use crate::process::{MachineFault, Stop};
use crate::support::text::escape;

pub struct Observation {
    /// What the last turn printed there, escaped.
    pub stderr: String,
    pub has_ended: bool,
    /// What may be to blame instead of the program, if it has failed.
    pub machine_fault: Option<MachineFault>,
}

impl Observation {
    /// A recording goes on only while the program follows the test, so nothing
    /// it does at the end of input, or on lines not meant for it, counts.
    pub fn of(recording: &Recording) -> Observation {
        let last_turn = recording.turns.last().map(|turn| &turn.stderr);
        let (stderr, stop) = match &recording.after_test {
            Some(after) => (after.stop.map(|_| &after.stderr), after.stop),
            None => (last_turn, Some(recording.stop)),
        };
        Observation {
            stderr: stderr.map(escape).unwrap_or_default(),
            machine_fault: recording.machine_fault,
            has_ended: matches!(stop, Some(Stop::Ended(_))),
        }
    }
}
