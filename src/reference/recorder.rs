//! Makes transcripts that are fit to judge by.

use std::time::Duration;

use rayon::prelude::*;

use super::pinning::Need;
use super::place;
use super::run::{Failure, Trouble};
use super::runner::{ReferenceProgram, wait_for_the_next_second};
use crate::assignment::{Allowances, Assignment};
use crate::dialogue::model::Model;
use crate::dialogue::transcript::{
    END_OF_INPUT, Given, Pinned, Setup, StatusRule, TextFile, Transcript,
};
use crate::reference::error::{ReferenceError, Result};
use crate::support::files::DataFile;
use crate::support::text::{decode, quote};

const SAVED_WITHOUT: &str = "but students will not have it, so the test was \
    saved as it goes without that. To use the file, give it with --file, or \
    put it in the assignment's `provided` folder";
const SAVED_WITH: &str = "which needs and changes it, so the test starts with \
    a copy. Give it to other tests with --file";
const NEEDED: &str = "which reads it. Unless students hand that in, put it in \
    the assignment's `provided` folder";

/// Is shown what was printed, and told whether the test is over. Gives the
/// next line.
pub type NextLine<'a> = &'a mut dyn FnMut(&str, bool) -> Result<Option<String>>;

/// A run, and what the teacher should know about it.
pub type Recorded = (Transcript, Vec<String>);

pub struct Recorder {
    source: Source,
    allowances: Allowances,
    /// Whether nothing shows yet that the reference works.
    is_first: bool,
    need_for_pinning: Need,
}

enum Source {
    Program(Box<ReferenceProgram>),
    BuiltIn(&'static dyn Model),
}

/// What the reference does before it has been given any input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Prompts,
    ReadsInSilence,
    Ends,
}

impl Recorder {
    pub fn of(assignment: &Assignment, timeout: Duration) -> Result<Recorder> {
        let source = if let Some(game) = assignment.config.model {
            Source::BuiltIn(game.model())
        } else if assignment.config.reference.is_some() {
            Source::Program(ReferenceProgram::of(assignment, timeout)?.into())
        } else {
            return Err(ReferenceError::Faulty(
                "is not named. Add [reference] with its `command` to \
                 assignment.toml"
                    .into(),
            ));
        };
        let need_for_pinning = match &source {
            Source::Program(runner) => Need::of(runner, assignment),
            Source::BuiltIn(_) => Need::Nothing,
        };
        Ok(Recorder {
            source,
            need_for_pinning,
            allowances: assignment.allowances.clone(),
            is_first: assignment.transcripts.is_empty(),
        })
    }

    /// For a new test: with a clock and a seed, if the reference may use them.
    pub fn pinned(&self, setup: Setup) -> Setup {
        let pinned = (self.need_for_pinning != Need::Nothing).then(Pinned::now);
        Setup { pinned, ..setup }
    }

    pub fn opening(&self, setup: &Setup) -> Result<Opening> {
        let Source::Program(runner) = &self.source else {
            return Ok(Opening::Prompts);
        };
        let talk = runner.start(setup)?;
        Ok(match talk.test.last_printed() {
            _ if talk.has_ended() => Opening::Ends,
            "" => Opening::ReadsInSilence,
            _ => Opening::Prompts,
        })
    }

    /// Runs a dialogue, and asks for each line to type.
    pub fn run_test(
        &self,
        setup: &Setup,
        next_line: NextLine,
    ) -> Result<Transcript> {
        let runner = match &self.source {
            Source::Program(runner) => runner,
            Source::BuiltIn(_) if !setup.is_plain() => {
                return Err(ReferenceError::Faulty(
                    "of a built-in game takes no arguments or files".into(),
                ));
            }
            Source::BuiltIn(model) => return run_built_in(*model, next_line),
        };
        let mut talk = runner.start(setup)?;
        while let Some(line) =
            next_line(talk.test.last_printed(), talk.has_ended())?
        {
            talk.type_line(&line)?;
        }
        Ok(talk.test)
    }

    /// Gives the reference all its input at once.
    pub fn run(&self, given: &Given) -> Result<Transcript> {
        match &self.source {
            Source::Program(runner) => Ok(runner.replay(given)?.test),
            Source::BuiltIn(_) => Err(unfinished()),
        }
    }

    /// The same run with its turns apart, if typing its lines gives that.
    pub fn as_dialogue(&self, run: &Transcript) -> Option<Transcript> {
        let ending = [END_OF_INPUT.to_owned()];
        let mut lines = run.typed().iter().chain(&ending).cloned();

        let test = self.run_test(&Setup::default(), &mut |_, has_ended| {
            Ok(lines.next().filter(|_| !has_ended))
        });
        test.ok().filter(|it| {
            it.has_output_of(run)
                && it.given().input() == run.given().input()
                && !it.ends_unseen()
        })
    }

    /// Runs the test once more, to mark what varies. Also returns warnings.
    pub fn settle(&self, test: Transcript) -> Result<Recorded> {
        let Source::Program(runner) = &self.source else {
            return Ok((test, Vec::new()));
        };
        wait_for_the_next_second();
        self.settle_with_neighbours(runner, test)
    }

    /// A file that lies beside the reference may be left from a trial, and then
    /// no submission has it. So the run is saved without it if it can be.
    fn settle_with_neighbours(
        &self,
        runner: &ReferenceProgram,
        mut test: Transcript,
    ) -> Result<Recorded> {
        let mut beside: Vec<&DataFile> = runner.data.iter().collect();
        beside.retain(|file| !test.setup.has_file(&file.path));
        let mut changed = beside.clone();
        changed.retain(|file| test.files_written().any(|it| it.0 == file.path));
        // Sources are built with their data, as a student's are.
        let suspects = if runner.build.is_some() { &changed } else { &beside };
        let Some(first) = suspects.first().or(beside.first()) else {
            return self.settle_now(runner, test);
        };
        let (mut recorded, how) = match self.without(runner, suspects, &test) {
            Some(clean) => (clean?, SAVED_WITHOUT),
            None if changed.is_empty() => {
                (self.settle_now(runner, test)?, NEEDED)
            }
            None => {
                test.setup.files.extend(changed.iter().map(|file| TextFile {
                    name: file.path.clone(),
                    text: decode(&file.bytes),
                }));
                (self.settle_now(runner, test)?, SAVED_WITH)
            }
        };
        let file = quote(&first.path);
        recorded.1.push(format!("{file} lies beside the reference, {how}"));
        Ok(recorded)
    }

    /// `None` if the run does not end in the same way without the files.
    fn without(
        &self,
        runner: &ReferenceProgram,
        files: &[&DataFile],
        test: &Transcript,
    ) -> Option<Result<Recorded>> {
        files.first()?;
        let paths: Vec<&str> =
            files.iter().map(|file| &file.path[..]).collect();
        let clean = runner.without_data(&paths);
        let again = replayed(&clean, test).ok()?;
        let ends_alike =
            again.typed() == test.typed() && again.status() == test.status();
        ends_alike.then(|| self.settle_now(&clean, again))
    }

    fn settle_now(
        &self,
        runner: &ReferenceProgram,
        test: Transcript,
    ) -> Result<Recorded> {
        if self.is_first && test.given().size() == 0 && is_silent(&test) {
            return Err(ReferenceError::Faulty(
                "prints nothing, so there is nothing to judge by. Check its \
                 command"
                    .into(),
            ));
        }
        let again = runner.replay(&test.given())?.test;
        let test = self.allowances.on_new(test);
        let warnings = warnings(&test, &again);
        let unsteady = || {
            ReferenceError::Faulty(
                "answers the same input differently each time. Let it read a \
                 seed, so that a test can be repeated"
                    .into(),
            )
        };
        let test = test.marked_against(&again).ok_or_else(unsteady)?;
        Ok((runner.settle_pinning(test, self.need_for_pinning)?, warnings))
    }

    /// For each transcript, `None` if it is up to date. A built-in game's
    /// always are, since loading refuses one that its rules contradict.
    pub fn again(&self, old: &[&Transcript]) -> Vec<Result<Option<Recorded>>> {
        let Source::Program(runner) = &self.source else {
            return old.iter().map(|_| Ok(None)).collect();
        };
        let changed = |old: &&Transcript| {
            let new = replayed(runner, old)?;
            if old.first_misfit(&new).is_none() {
                return Ok(runner.has_other_sketches(old).then_some(new));
            }
            // One from before it had a clock would be stale again tomorrow.
            let mut old = Transcript::clone(old);
            if old.setup.pinned.is_some()
                || self.need_for_pinning == Need::Nothing
            {
                return Ok(Some(new));
            }
            old.setup = self.pinned(old.setup);
            replayed(runner, &old).map(Some)
        };
        let new: Vec<_> = old.par_iter().map(changed).collect();
        if new.iter().any(|run| matches!(run, Ok(Some(_)))) {
            wait_for_the_next_second();
        }
        let settled = |(new, old): (Result<Option<_>>, &&Transcript)| {
            let new = new?.map(|run| self.settle_with_neighbours(runner, run));
            let differs = |(run, _): &Recorded| {
                old.first_misfit(run).is_some() || old.sketches != run.sketches
            };
            Ok(new.transpose()?.filter(differs))
        };
        new.into_par_iter().zip(old).map(settled).collect()
    }
}

/// An ending that was left open stays so: nobody has chosen to demand it.
fn replayed(runner: &ReferenceProgram, old: &Transcript) -> Result<Transcript> {
    let run = runner.replay(&old.given())?;
    if !run.has_ended() {
        return Err(ReferenceError::Faulty(
            "now asks for more input. Record this test anew, with --force"
                .into(),
        ));
    }
    Ok(run.test.with_ending_if(old.ending.is_some()))
}

fn is_silent(test: &Transcript) -> bool {
    let has_files = test.files_written().next().is_some();
    test.printed().concat().is_empty() && !has_files && test.status() == 0
}

fn warnings(test: &Transcript, again: &Transcript) -> Vec<String> {
    let all = [
        (
            test.first_misfit(again).is_some(),
            "the reference does not print the same twice, so the words that \
             changed are marked \\{…} and match anything. Check the \
             transcript; gridjudge cannot repeat every source of chance",
        ),
        (
            test.ends_unseen(),
            "the input ran out before the program had ended, so programs are \
             judged only that far",
        ),
        (
            test.closes_input() && !test.ends_unseen(),
            "the reference answers the end of input, so programs must too. If \
             you did not mean that, run it to its end",
        ),
        (
            is_silent(test),
            "the reference printed nothing and wrote no file, so programs must \
             do the same",
        ),
        (
            test.status() != 0 && test.leniency().status == StatusRule::Ignore,
            "the reference ended with a status other than 0. Unless \
             `compare.exit_status` says otherwise, programs must now fail \
             where it fails, and end with 0 where it does",
        ),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
}

fn run_built_in(model: &dyn Model, next_line: NextLine) -> Result<Transcript> {
    let mut input: Vec<String> = Vec::new();
    loop {
        // One line more shows whether the program is still reading.
        let further =
            model.transcript(&[&input[..], &[String::new()]].concat());
        let has_ended = further.last_turn() == input.len();
        match next_line(&further.printed()[input.len()], has_ended)? {
            Some(line) if line == END_OF_INPUT => return Err(unfinished()),
            Some(line) => input.push(line),
            None => return Ok(further),
        }
    }
}

fn unfinished() -> ReferenceError {
    ReferenceError::Faulty(
        "was still waiting when the input ran out. Run it to its end".into(),
    )
}

impl From<Failure> for ReferenceError {
    fn from(Failure { given, trouble }: Failure) -> ReferenceError {
        use Trouble::{Crashes, Hangs, Overruns};
        let ran_out =
            given.typed.last().is_some_and(|line| line == END_OF_INPUT);
        match trouble {
            Crashes(_) | Hangs | Overruns if ran_out => unfinished(),
            _ => ReferenceError::Faulty(format!(
                "{trouble} {}. Mend it, or leave that out",
                place(&given)
            )),
        }
    }
}
