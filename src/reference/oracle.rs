//! The teacher's own program as a [`Model`]. It stands where a built-in game's
//! rules do, so the same code runs, groups and shrinks.

use std::collections::HashMap;
use std::sync::Mutex;

use super::dropped::DroppedInputs;
use super::runner::ReferenceProgram;
use super::suite::Shrinker;
use crate::assignment::{Allowances, Assignment, Origin};
use crate::dialogue::model::{Input, Inputs, Model, Scenario, Search};
use crate::dialogue::transcript::{Given, TestKind, Transcript};
use crate::support::lock;
use crate::support::message::Message;

/// Answers an input with the reference's whole run on it.
pub struct Oracle {
    fairness: Fairness,
    allowances: Allowances,
    judges_endings: bool,
    dropped: DroppedInputs,
    answers: Mutex<HashMap<Given, Option<Transcript>>>,
}

/// What says which inputs are fair to ask about.
pub enum Fairness {
    Game(&'static dyn Model, Box<ReferenceProgram>),
    /// For each kind of test, and with the warnings from the making of those.
    Learnt(HashMap<TestKind, Shrinker>, Vec<Message>),
}

impl Oracle {
    /// It knows the assignment's tests and no others, so that it answers the
    /// same whether they were just made or come from the cache.
    pub fn new(
        assignment: &Assignment,
        fairness: Fairness,
        dropped: DroppedInputs,
    ) -> Oracle {
        let shown = (assignment.transcripts.iter())
            .filter(|test| test.origin != Origin::Hidden)
            .map(|test| &test.transcript);
        let answers = shown.map(|test| (test.given(), Some(test.clone())));
        Oracle {
            fairness,
            allowances: assignment.allowances.clone(),
            judges_endings: assignment
                .of_kind(TestKind::Console)
                .judges_endings(),
            dropped,
            answers: Mutex::new(answers.collect()),
        }
    }

    /// Calls may stop anywhere.
    fn start_of_known(&self, start: &Given) -> Option<Transcript> {
        let answers = lock(&self.answers);
        let mut longer =
            answers.iter().filter(|(given, _)| given.starts_with(start));
        let known = longer
            .find_map(|it| it.1.as_ref().filter(|it| !it.has_varying_text()))?;
        Some(known.up_to(start.typed.len()))
    }

    fn ask(&self, start: &Given) -> Option<Transcript> {
        let (whole, reference) = match &self.fairness {
            Fairness::Game(rules, reference) => {
                (Given::lines(&rules.finish(&start.typed)?), &**reference)
            }
            Fairness::Learnt(all, _) => {
                let shrinker = all.get(&start.setup.kind())?;
                if start.setup.kind() == TestKind::Calls {
                    let made = shrinker
                        .answer_to_calls(start)
                        .or_else(|| self.start_of_known(start));
                    return made.map(|it| self.allowances.on_new(it));
                }
                (
                    shrinker.knows(start).then(|| start.clone())?,
                    shrinker.reference.as_ref()?,
                )
            }
        };
        let run = reference.steady_run(&whole, &self.allowances);
        run.map_err(|failure| self.dropped.add(failure)).ok()?
    }
}

impl Model for Oracle {
    fn transcript(&self, input: &[String]) -> Transcript {
        self.whole_test(&Given::lines(input)).unwrap_or_default()
    }

    fn finish(&self, input: &[String]) -> Option<Input> {
        Some(self.whole_test(&Given::lines(input))?.typed().to_vec())
    }

    fn whole_test(&self, start: &Given) -> Option<Transcript> {
        if let Some(known) = lock(&self.answers).get(start) {
            return known.clone();
        }
        let asked = self.ask(start);
        let mut answers = lock(&self.answers);
        // Two starts that end alike get one answer.
        let test = asked.map(|test| {
            let known = answers.entry(test.given()).or_default();
            known
                .get_or_insert(test.with_ending_if(self.judges_endings))
                .clone()
        });
        answers.insert(start.clone(), test.clone());
        test
    }

    fn scenarios(&self, search: Search) -> Vec<Scenario> {
        match self.fairness {
            Fairness::Game(rules, _) => rules.scenarios(search),
            // The suite is among the assignment's transcripts.
            Fairness::Learnt(..) => Vec::new(),
        }
    }

    fn simpler(&self, run: &Given) -> Inputs<'_> {
        match &self.fairness {
            Fairness::Game(rules, _) => rules.simpler(run),
            Fairness::Learnt(all, _) => {
                let run = run.clone();
                Box::new(
                    all.get(&run.setup.kind())
                        .into_iter()
                        .flat_map(move |it| it.simpler(run.clone())),
                )
            }
        }
    }

    fn knows_meaning(&self) -> bool {
        false
    }

    fn breakdown(&self) -> Option<String> {
        self.dropped.breakdown()
    }

    fn warnings(&self) -> Vec<Message> {
        match &self.fairness {
            Fairness::Game(..) => self.dropped.warnings(),
            Fairness::Learnt(_, warnings) => warnings.clone(),
        }
    }
}
