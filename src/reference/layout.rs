//! What the values of the rules are for: a console program's input, or calls.

use serde::{Deserialize, Serialize};

use super::calls::Calls;
use super::console::Console;
use super::probe::{Trace, Watcher};
use super::rules::{Breach, PlaceId, Plan, Rules};
use super::run::{Failure, Trouble};
use crate::assignment::Assignment;
use crate::dialogue::transcript::Given;

#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    pub rules: Rules,
    pub purpose: Purpose,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Purpose {
    Console(Console),
    Calls(Calls),
}

/// An input, and what the reference did with it.
#[derive(Clone, Default)]
pub struct Made {
    /// Its script has the picks that were made.
    pub plan: Plan,
    pub given: Given,
    pub trace: Trace,
    pub breaches: Vec<Breach>,
    /// Which of `[[reference.prompts]]` it has lines from.
    pub teachers: Vec<usize>,
    /// Whether the reference asked once more for a value, or raised an
    /// exception, as in no example.
    pub was_refused: bool,
}

pub enum Unmade {
    /// The rules left no way to go on.
    Stuck,
    /// The reference came to a read that no example comes to.
    UnknownRead {
        line: Option<usize>,
        prompt: String,
    },
    Failed(Box<Failure>, Vec<Breach>),
}

impl Layout {
    /// Also returns the examples, as the rules make them.
    pub fn learn(
        assignment: &Assignment,
        watcher: &Watcher,
    ) -> Result<(Layout, Vec<Made>), Trouble> {
        let (purpose, rules, mut examples) = match &assignment.interface {
            Some(interface) => {
                let (calls, rules, made) =
                    Calls::learn(assignment, interface, watcher)?;
                (Purpose::Calls(calls), rules, made)
            }
            None => {
                let (console, rules, made) =
                    Console::learn(assignment, watcher)?;
                (Purpose::Console(console), rules, made)
            }
        };
        let layout = Layout { rules, purpose };
        layout.give_plans(&mut examples);
        Ok((layout, examples))
    }

    pub fn give_plans(&self, examples: &mut [Made]) {
        for (nth, example) in examples.iter_mut().enumerate() {
            example.plan = self.plan_of_example(nth);
        }
    }

    pub fn plan_of_example(&self, example: usize) -> Plan {
        let script = match &self.purpose {
            Purpose::Console(_) => self.rules.examples[example].clone(),
            Purpose::Calls(calls) => {
                calls.script_of_example(example, &self.rules)
            }
        };
        Plan { script, seed: None, example }
    }

    pub fn make(
        &self,
        plan: &Plan,
        watcher: &Watcher,
        assignment: &Assignment,
    ) -> Result<Made, Unmade> {
        match &self.purpose {
            Purpose::Console(console) => console.make(
                &self.rules,
                plan,
                watcher,
                &assignment.reference().prompts,
            ),
            Purpose::Calls(calls) => {
                calls.make(&self.rules, plan, watcher, assignment)
            }
        }
    }

    /// A value that is forced on one function is tried with no other beside it.
    pub fn focused(&self, plan: &Plan) -> Plan {
        let script =
            self.calls().and_then(|calls| calls.forced_step(&plan.script));
        Plan { script: script.unwrap_or(&plan.script).to_vec(), ..*plan }
    }

    pub fn simpler(&self, plan: &Plan, most: usize) -> Vec<Plan> {
        let together = self
            .calls()
            .into_iter()
            .flat_map(|_| self.rules.without_a_letter(plan));
        self.rules.simpler(plan, most).into_iter().chain(together).collect()
    }

    pub fn calls(&self) -> Option<&Calls> {
        let Purpose::Calls(calls) = &self.purpose else { return None };
        Some(calls)
    }

    /// The lengths of the files, and of any text that is read to its end.
    pub fn numbers_of_lines(&self) -> Vec<PlaceId> {
        let Purpose::Console(console) = &self.purpose else {
            return Vec::new();
        };
        console.numbers_of_lines()
    }
}
