//! The teacher's own program as a [`Model`]. It stands where a built-in game's
//! rules do, so the same code runs, groups and shrinks.

use std::collections::HashMap;
use std::sync::Mutex;

use super::shape::Example;
use super::suite::Learnt;
use super::typist::Typist;
use crate::assignment::{Assignment, Origin};
use crate::dialogue::model::{Input, Model, Scenario, Search};
use crate::dialogue::transcript::{Feed, Given, Transcript};
use crate::support::lock;
use crate::support::message::Message;

/// Answers an input with the reference's whole run on it.
pub struct Oracle {
    typist: Typist,
    inputs: Inputs,
    judges_endings: bool,
    answers: Mutex<HashMap<Given, Option<Transcript>>>,
}

/// What says which inputs are fair to ask about.
pub enum Inputs {
    Rules(&'static dyn Model),
    Examples(Box<Learnt>),
}

impl Oracle {
    /// It knows the assignment's tests and no others, so that it answers the
    /// same whether they were just made or come from the cache.
    pub fn new(
        assignment: &Assignment,
        mut typist: Typist,
        inputs: Inputs,
    ) -> Oracle {
        let shown = (assignment.transcripts.iter())
            .filter(|test| test.origin != Origin::Hidden)
            .map(|test| &test.transcript);
        typist.prompts.add(shown.clone());
        let answers = shown.map(|test| (test.given(), Some(test.clone())));
        let answers = Mutex::new(answers.collect());
        let judges_endings = assignment.judges_endings();
        Oracle { typist, inputs, judges_endings, answers }
    }

    fn ask(&self, start: &Given) -> Option<Transcript> {
        let typist = &self.typist;
        let learnt = match &self.inputs {
            Inputs::Examples(learnt) => learnt,
            Inputs::Rules(rules) => {
                let whole = Given::lines(&rules.finish(&start.typed)?);
                return typist.settle(typist.runner.replay(&whole));
            }
        };
        let Typist { runner, prompts, .. } = typist;
        let started = match start.setup.feed {
            Feed::LineByLine => {
                runner.type_while(start, |run, line| prompts.allows(run, line))
            }
            _ => runner.replay(start),
        };
        // Shrinking makes inputs in which a line does not belong at its prompt.
        if let Ok(run) = &started
            && !run.has_ended()
            && run.test.last_turn() < start.typed.len()
        {
            return None;
        }
        let test = typist.settle(started)?;
        learnt.norms.oddity(&test).is_none().then_some(test)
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
        match self.inputs {
            Inputs::Rules(rules) => rules.scenarios(search),
            // The suite is among the assignment's transcripts.
            Inputs::Examples(_) => Vec::new(),
        }
    }

    fn simpler(&self, run: &Given) -> Vec<Given> {
        match &self.inputs {
            Inputs::Rules(rules) => rules.simpler(run),
            Inputs::Examples(_) if run.setup.is_plain() => Vec::new(),
            Inputs::Examples(learnt) => self
                .whole_test(run)
                .map(|test| learnt.shape.smaller(Example::of(&test, false)))
                .unwrap_or_default(),
        }
    }

    fn knows_meaning(&self) -> bool {
        false
    }

    fn breakdown(&self) -> Option<String> {
        self.typist.dropped.breakdown()
    }

    fn warnings(&self) -> Vec<Message> {
        match &self.inputs {
            Inputs::Rules(_) => self.typist.dropped.warnings(),
            Inputs::Examples(learnt) => learnt.warnings.clone(),
        }
    }
}
