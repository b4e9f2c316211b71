//! Gives a program the clock and the seed of its test. Each language has a
//! hook that does so from inside the program.
//!
//! The clock must not show how slow the machine is, since seeds are taken from
//! it. So it stands at its start, and moves only by a tick for each reading and
//! by the length of each sleep. After 64 readings with no sleep the program is
//! waiting on the clock, and it follows real time, up to 0.1 s for a reading.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Environment, Program};
use crate::dialogue::transcript::Pinned;
use crate::process::Runtime;
use crate::support::files::is_script;
use crate::support::scratch;

/// Holds the start, the seed and the tick.
const SETTING: &str = "GRIDJUDGE_PINNED";

impl Program {
    /// False if it would see the machine's own clock whatever the test says.
    pub fn can_be_pinned(&self) -> bool {
        let own = [(&self.path, &self.arguments)].into_iter();
        let drivers = self.drivers.iter().map(|it| (&it.path, &it.arguments));
        own.chain(drivers).any(|(path, arguments)| {
            let mut environment = self.environment.clone();
            !environment.pin(Pinned::default(), path, arguments).is_empty()
        })
    }
}

impl Environment {
    /// Returns the hooks, which the program must be allowed to read.
    pub(super) fn pin(
        &mut self,
        pinned: Pinned,
        program: &Path,
        arguments: &[OsString],
    ) -> Vec<PathBuf> {
        let (start, tick) = (pinned.start(), pinned.tick());
        self.set(SETTING, format!("{start} {} {tick}", pinned.seed));
        self.set("TZ", "UTC");
        let runtimes = self.runtimes_of(program, arguments).into_iter();
        runtimes.filter_map(|runtime| runtime.pin(self, program)).collect()
    }

    /// Only those that it may start, since a hook may be costly to make.
    fn runtimes_of(
        &self,
        program: &Path,
        arguments: &[OsString],
    ) -> Vec<&'static dyn Runtime> {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let all = self.runtimes.iter().copied();
        let is_its = |runtime: &&dyn Runtime| {
            runtime.command().is_some_and(|own| name.starts_with(own))
        };
        let may_start_any = is_script(program)
            || !arguments.is_empty() && !scratch::holds(program);
        match all.clone().find(is_its) {
            Some(own) => vec![own],
            None if may_start_any => all.collect(),
            None => all.filter(|runtime| runtime.command().is_none()).collect(),
        }
    }
}
