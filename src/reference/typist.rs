//! Sits at the reference's keyboard, and brings each run to its end.

use std::collections::HashMap;

use super::dropped::DroppedInputs;
use super::prompts::{Prompts, key};
use super::runner::{Failure, ReferenceProgram, ReferenceRun};
use crate::assignment::{Allowances, Assignment};
use crate::dialogue::transcript::Transcript;

/// How many lines may be added to bring a run to its end.
const LONGEST_ENDING: usize = 60;

/// `None` if no known line brings the run to its end.
pub type Finished = Result<Option<Transcript>, Failure>;

pub struct Typist {
    pub runner: ReferenceProgram,
    pub prompts: Prompts,
    pub allowances: Allowances,
    pub dropped: DroppedInputs,
}

impl Typist {
    /// It learns from no hidden test, since a line of one would show in the
    /// report on a generated test.
    pub fn new(assignment: &Assignment, runner: ReferenceProgram) -> Typist {
        let mut prompts = Prompts::new(&assignment.reference().prompts);
        prompts.add(assignment.examples());
        let allowances = assignment.allowances.clone();
        Typist { runner, prompts, allowances, dropped: Default::default() }
    }

    /// Types at each prompt what led soonest to the end of a transcript, and
    /// the next best if it comes again.
    pub fn finish(&self, mut run: ReferenceRun) -> Finished {
        let mut visits: HashMap<String, usize> = HashMap::new();
        for _ in 0..LONGEST_ENDING {
            if run.has_ended() {
                return Ok(Some(self.allowances.on_new(run.test)));
            }
            let visit = visits.entry(key(run.test.last_printed())).or_default();
            let lines = self.prompts.typed_at(&run.test).into_iter();
            let Some(line) = lines.cycle().nth(*visit) else { break };
            *visit += 1;
            run.type_line(line)?;
        }
        Ok(None)
    }

    /// The whole run, if it goes the same way a second time.
    pub fn settle(
        &self,
        started: Result<ReferenceRun, Failure>,
    ) -> Option<Transcript> {
        let drop_input = |failure| self.dropped.add(failure);
        let finished = started.and_then(|run| self.finish(run));
        let test = finished.map_err(drop_input).ok()??;
        self.runner.repeat(&test).map_err(drop_input).ok()?;
        Some(test)
    }
}
