//! All that it takes to make an input, and to see what the reference does.

use super::norms::Norms;
use crate::assignment::{Assignment, Beyond};
use crate::reference::layout::{Layout, Made, Unmade};
use crate::reference::probe::Watcher;
use crate::reference::rules::Plan;

pub struct Generator<'a> {
    pub assignment: &'a Assignment,
    pub watcher: &'a Watcher,
    pub layout: Layout,
    pub norms: Norms,
}

impl Generator<'_> {
    pub fn make(&self, plan: &Plan) -> Result<Made, Unmade> {
        self.layout.make(plan, self.watcher, self.assignment)
    }

    pub fn accepts(&self, kind: Beyond) -> bool {
        let accepted = &self.assignment.reference().accept;
        accepted.contains(&kind)
            || kind == Beyond::Zero
                && accepted.contains(&Beyond::NegativeNumbers)
    }

    /// Whether the mutant answers the input otherwise than the reference.
    pub fn tells_apart(&self, made: &Made, mutant: usize) -> bool {
        let trace = self.watcher.run(&made.given, Some(mutant));
        !trace.is_ok_and(|trace| made.trace.run.has_output_of(&trace.run))
    }
}
