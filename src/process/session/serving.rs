//! The sessions of a server: with the server itself, and with a test that it
//! has run.

use std::time::Duration;

use super::{Limits, SLOWEST_LOOK, Session, Turn};
use crate::process::{Child, Output};

/// A server that does nothing for longer is waiting for what will not come.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);

impl Session {
    pub(in crate::process) fn replaying(
        child: Box<dyn Child>,
        limits: Limits,
    ) -> Session {
        Session { was_certain: true, ..Session::of(child, limits, None) }
    }

    /// Listens until the answer on standard error is whole. The limits are
    /// for this one request. `None` if the server reaches one, or ends.
    pub(in crate::process) fn ask(
        &mut self,
        request: &str,
        limits: Limits,
        is_whole: &dyn Fn(&[u8]) -> bool,
    ) -> Option<Output> {
        (self.limits, self.most_in_all) = (limits, Duration::MAX);
        (self.printed, self.printed_errors) = (0, 0);
        self.write(request).ok()?;
        let mut turn = Turn::new();
        while !is_whole(&turn.output.stderr) {
            if self.measured.elapsed() >= SLOWEST_LOOK {
                let usage = self.measure(&mut turn).ok()?;
                let is_stuck = turn.quiet > LONGEST_SILENCE;
                if is_stuck || self.exceeded(&usage, &turn).is_some() {
                    return None;
                }
            }
            self.gather(&mut turn, SLOWEST_LOOK)
                .ok()?
                .is_none()
                .then_some(())?;
        }
        // It may have printed more just before it answered.
        let stop = self.gather(&mut turn, Duration::ZERO).ok()?;
        stop.is_none().then_some(turn.output)
    }
}
