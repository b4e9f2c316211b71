//! The teacher's own program as a [`Model`]. It stands where a built-in game's
//! rules do, so the same code plays, groups and shrinks.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::messages::Warning;
use super::prompts::{Prompts, key};
use super::runner::{ReferenceProgram, ReferenceRun, Trouble};
use super::shape::{Example, Shape};
use super::suite::Norms;
use super::suite::recombine;
use crate::assignment::{Allowances, Assignment};
use crate::dialogue::model::{Input, Model, Scenario, Search};
use crate::dialogue::transcript::{Given, Setup, Transcript};
use crate::support::message::Message;

/// How many lines may be added to bring a test to its end.
const LONGEST_ENDING: usize = 60;
const MOST_WARNINGS: usize = 5;
pub const RECOMBINED_TESTS: usize = 200;

/// The lines up to the one that gave trouble, and the trouble.
pub type Failure = (Input, Trouble);

pub struct Oracle {
    pub(super) runner: ReferenceProgram,
    pub(super) prompts: Prompts,
    /// The transcripts that tests are recombined from.
    pub(super) known: Vec<Transcript>,
    /// A test with nothing in it, of the format that new tests have.
    pub(super) blank: Transcript,
    pub(super) allowances: Allowances,
    /// A built-in game's, which then chooses the input.
    rules: Option<&'static dyn Model>,
    /// `None` while the tests are still to be recombined, as in format 1.
    finished: Option<Finished>,
    memory: Mutex<Memory>,
}

/// What is needed once the cases have been made: to shrink, and to warn.
pub struct Finished {
    pub shape: Shape,
    pub norms: Norms,
    pub warnings: Vec<Message>,
}

#[derive(Default)]
pub(super) struct Memory {
    /// What each start that was asked about is played on to.
    tests: HashMap<Given, Option<Transcript>>,
    pub dropped: BTreeMap<Trouble, BTreeSet<Given>>,
    pub unsteady: BTreeSet<(String, String)>,
    /// As known once the tests have been made. What shrinking finds out later
    /// would make one submission's result depend on another's.
    pub lines_that_hang: BTreeSet<String>,
    has_made_none: bool,
}

pub fn type_line(talk: &mut ReferenceRun, line: &str) -> Result<(), Failure> {
    let trouble = talk.type_line(line).err();
    trouble.map_or(Ok(()), |trouble| {
        Err(([talk.test.typed(), &[line.to_owned()]].concat(), trouble))
    })
}

fn plain(input: &[String]) -> Given {
    Given { setup: Setup::default(), typed: input.to_vec() }
}

impl Oracle {
    pub fn new(assignment: &Assignment, runner: ReferenceProgram) -> Oracle {
        let mut oracle = Oracle {
            runner,
            prompts: Prompts::new(&[]),
            known: Vec::new(),
            blank: Transcript::default(),
            allowances: assignment.allowances.clone(),
            rules: assignment.config.model.map(|it| it.model()),
            finished: None,
            memory: Mutex::default(),
        };
        let reference = assignment.config.reference.as_ref();
        oracle.prompts = Prompts::new(reference.map_or(&[], |it| &it.prompts));
        oracle.learn(assignment);
        oracle
    }

    /// Hidden tests are left out, since a line from one would show in the
    /// report on a generated test.
    pub fn learn(&mut self, assignment: &Assignment) {
        let examples = assignment.examples();
        self.prompts.add(examples.clone().filter(|it| it.setup.is_dialogue()));
        self.known = examples
            .clone()
            .filter(|it| it.setup.is_plain())
            .cloned()
            .collect();
        if self.rules.is_none()
            && examples.into_iter().any(|it| it.ending.is_some())
        {
            self.blank = Transcript::blank(Setup::default());
        }
    }

    /// Whether its cases are made beforehand, from the shape of the examples.
    pub fn makes_suite(&self) -> bool {
        self.blank.ending.is_some()
    }

    /// From here on it knows only these cases, so that it answers the same
    /// whether they were just made or come from the cache.
    pub fn finish_with<'a>(
        &mut self,
        cases: impl Iterator<Item = &'a Transcript> + Clone,
        finished: Finished,
    ) {
        let open = cases.clone().filter(|it| it.setup.is_dialogue());
        self.prompts.add(open);
        let tests = cases.map(|it| (it.given(), Some(it.clone()))).collect();
        self.memory = Mutex::new(Memory { tests, ..Memory::default() });
        self.finished = Some(finished);
    }

    /// Types at each prompt what led soonest to the end of a transcript, and
    /// the next best if it comes again. `None` if that does not end the test.
    pub(super) fn play_to_the_end(
        &self,
        mut talk: ReferenceRun,
    ) -> Result<Option<Transcript>, Failure> {
        let mut visits: HashMap<String, usize> = HashMap::new();
        for _ in 0..LONGEST_ENDING {
            if talk.has_ended() {
                return Ok(Some(self.allowances.on_new(talk.test)));
            }
            let visit =
                visits.entry(key(talk.test.last_printed())).or_default();
            let lines = self.prompts.typed_at(&talk.test).into_iter();
            let Some(line) = lines.cycle().nth(*visit) else { break };
            *visit += 1;
            type_line(&mut talk, line)?;
        }
        Ok(None)
    }

    /// The reference's own run on what this test is given.
    pub(super) fn answer(
        &self,
        test: &Transcript,
    ) -> Result<Option<Transcript>, Failure> {
        if test.setup.is_dialogue() {
            return self.play_to_the_end(self.runner.play(test, test.typed())?);
        }
        let run = self
            .runner
            .run(&test.given())
            .map_err(|it| (test.typed().to_vec(), it))?;
        Ok(Some(self.allowances.on_new(run)))
    }

    /// Whether the reference plays this test again as it is written.
    pub(super) fn repeat(&self, test: &Transcript) -> Result<(), Failure> {
        let misfit = if test.setup.is_dialogue() {
            let again = self.runner.play(test, test.typed())?;
            test.first_misfit(&again.test)
                .or((!again.has_ended()).then(|| test.last_turn()))
        } else {
            self.answer(test)?.and_then(|again| test.first_misfit(&again))
        };
        misfit.map_or(Ok(()), |turn| {
            Err((
                test.typed()[..turn.min(test.last_turn())].to_vec(),
                Trouble::Varies,
            ))
        })
    }

    /// A test that has been played once, if it holds a second time.
    pub(super) fn settle(
        &self,
        setup: &Setup,
        played: Result<Option<Transcript>, Failure>,
    ) -> Option<Transcript> {
        let repeated = played.and_then(|test| {
            test.as_ref().map_or(Ok(()), |it| self.repeat(it)).map(|()| test)
        });
        let dropped = |(typed, trouble)| {
            self.drop_input(Given { setup: setup.clone(), typed }, trouble)
        };
        self.keep(repeated.map_err(dropped).ok()??)
    }

    pub(super) fn keep(&self, test: Transcript) -> Option<Transcript> {
        let mut memory = self.lock();
        if recombine::moves(&test).any(|it| memory.unsteady.contains(&it)) {
            return None;
        }
        memory
            .tests
            .entry(test.given())
            .or_default()
            .get_or_insert(test)
            .clone()
            .into()
    }

    pub(super) fn drop_input(&self, given: Given, trouble: Trouble) {
        self.lock().dropped.entry(trouble).or_default().insert(given);
    }

    /// Stops at a line that does not belong at its prompt, as shrinking makes.
    fn play_allowed(
        &self,
        start: &Given,
    ) -> Result<Option<Transcript>, Failure> {
        let mut like = self.blank.clone();
        like.setup = start.setup.clone();
        let mut talk = self.runner.play(&like, &[])?;
        for line in &start.typed {
            let is_foreign = || !self.prompts.allows(&talk.test, line);
            let has_hung = || self.lock().lines_that_hang.contains(line);
            if talk.has_ended() {
                break;
            } else if self.rules.is_none() && (is_foreign() || has_hung()) {
                return Ok(None);
            }
            type_line(&mut talk, line)?;
        }
        self.play_to_the_end(talk)
    }

    fn play(&self, start: &Given) -> Option<Transcript> {
        let played = match self.rules {
            Some(rules) => {
                self.play_allowed(&plain(&rules.finish(&start.typed)?))
            }
            None if start.setup.is_dialogue() => self.play_allowed(start),
            None => {
                self.answer(&Transcript::at_once(start.clone(), String::new()))
            }
        };
        let is_usual = |test: &Transcript| {
            self.finished
                .as_ref()
                .is_none_or(|it| it.norms.oddity(test).is_none())
        };
        self.settle(&start.setup, played).filter(is_usual)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn troubles(&self) -> Vec<Message> {
        let memory = self.lock();
        let dropped = |(trouble, inputs): (&Trouble, &BTreeSet<Given>)| {
            let shortest =
                inputs.iter().min_by_key(|it| (it.typed.len(), it.size()));
            Warning::DroppedInputs {
                inputs: inputs.len(),
                trouble: &trouble.to_string(),
                place: &shortest.map(super::place).unwrap_or_default(),
            }
            .into()
        };
        let tests = self.known.iter().chain(memory.tests.values().flatten());
        let unmet = self.prompts.unmet(tests).into_iter();
        (memory.dropped.iter().take(MOST_WARNINGS).map(dropped))
            .chain(unmet.map(|prompt| Warning::UnmetPrompt { prompt }.into()))
            .collect()
    }
}

impl Model for Oracle {
    fn transcript(&self, input: &[String]) -> Transcript {
        self.whole_game(&plain(input)).unwrap_or_default()
    }

    fn finish(&self, input: &[String]) -> Option<Input> {
        Some(self.whole_game(&plain(input))?.typed().to_vec())
    }

    fn whole_game(&self, start: &Given) -> Option<Transcript> {
        if let Some(known) = self.lock().tests.get(start) {
            return known.clone();
        }
        let test = self.play(start);
        self.lock().tests.insert(start.clone(), test.clone());
        test
    }

    fn scenarios(&self, search: Search) -> Vec<Scenario> {
        match self.rules {
            Some(rules) => rules.scenarios(search),
            None if self.finished.is_some() => Vec::new(),
            None => {
                let tests = self.generate(search, RECOMBINED_TESTS);
                self.lock().has_made_none = tests.is_empty();
                let named = |test: &Transcript| {
                    Scenario::new(test.given().name(), test.typed())
                };
                tests.iter().map(named).collect()
            }
        }
    }

    fn simpler(&self, input: &[String]) -> Vec<Input> {
        self.rules.map(|it| it.simpler(input)).unwrap_or_default()
    }

    fn smaller(&self, run: &Given) -> Vec<Given> {
        let finished = self.finished.as_ref().filter(|_| !run.setup.is_plain());
        let test = finished.and_then(|_| self.whole_game(run));
        let smaller = finished
            .zip(test)
            .map(|(it, test)| it.shape.smaller(Example::of(&test, false)));
        smaller.unwrap_or_default()
    }

    fn knows_meaning(&self) -> bool {
        false
    }

    fn breakdown(&self) -> Option<String> {
        let memory = self.lock();
        let mut troubles = memory.dropped.keys();
        troubles
            .find(|it| matches!(it, Trouble::CannotRun(_)))
            .map(Trouble::to_string)
    }

    fn warnings(&self) -> Vec<Message> {
        if let Some(finished) = &self.finished {
            return finished.warnings.clone();
        }
        let none = self
            .lock()
            .has_made_none
            .then(|| Warning::NothingRecombined.into());
        self.troubles().into_iter().chain(none).collect()
    }
}
