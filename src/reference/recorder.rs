//! Makes transcripts that are fit to judge by.

use std::time::Duration;

use rayon::prelude::*;

use super::oracle::type_line;
use super::place;
use super::runner::{ReferenceProgram, Trouble, wait_for_the_next_second};
use crate::assignment::{Allowances, Assignment};
use crate::dialogue::model::Model;
use crate::dialogue::transcript::{
    END_OF_INPUT, Given, Setup, StatusRule, TextFile, Transcript,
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
pub type Player<'a> = &'a mut dyn FnMut(&str, bool) -> Result<Option<String>>;

/// A run, and what the teacher should know about it.
pub type Recorded = (Transcript, Vec<String>);

pub struct Recorder {
    source: Source,
    allowances: Allowances,
    /// Whether nothing shows yet that the reference works.
    is_first: bool,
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
        let source =
            match (assignment.config.model, &assignment.config.reference) {
                (Some(name), _) => Source::BuiltIn(name.model()),
                (None, Some(reference)) => Source::Program(
                    ReferenceProgram::of(assignment, reference, timeout)?
                        .into(),
                ),
                (None, None) => {
                    return Err(ReferenceError::Faulty(
                        "is not named. Add [reference] with its `command` to \
                         assignment.toml"
                            .into(),
                    ));
                }
            };
        Ok(Recorder {
            source,
            allowances: assignment.allowances.clone(),
            is_first: assignment.transcripts.is_empty(),
        })
    }

    pub fn opening(&self, setup: &Setup) -> Result<Opening> {
        let Source::Program(runner) = &self.source else {
            return Ok(Opening::Prompts);
        };
        let start = Given { setup: setup.clone(), typed: Vec::new() };
        let talk = runner
            .start(&Transcript::blank(setup.clone()))
            .map_err(|it| failed(&start, &it))?;
        Ok(match talk.test.last_printed() {
            _ if talk.has_ended() => Opening::Ends,
            "" => Opening::ReadsInSilence,
            _ => Opening::Prompts,
        })
    }

    /// `like` gives the arguments and files, and the format of the transcript.
    pub fn play(
        &self,
        like: &Transcript,
        player: Player,
    ) -> Result<Transcript> {
        let runner = match &self.source {
            Source::Program(runner) => runner,
            Source::BuiltIn(_) if !like.setup.is_plain() => {
                return Err(ReferenceError::Faulty(
                    "of a built-in game takes no arguments or files".into(),
                ));
            }
            Source::BuiltIn(model) => return play_built_in(*model, player),
        };
        let at = |typed| Given { setup: like.setup.clone(), typed };
        let mut talk =
            runner.start(like).map_err(|it| failed(&at(Vec::new()), &it))?;
        while let Some(line) =
            player(talk.test.last_printed(), talk.has_ended())?
        {
            match type_line(&mut talk, &line) {
                Err((
                    _,
                    Trouble::Crashes(_) | Trouble::Hangs | Trouble::Overruns,
                )) if line == END_OF_INPUT => return Err(unfinished()),
                typed => typed
                    .map_err(|(input, trouble)| failed(&at(input), &trouble))?,
            }
        }
        Ok(talk.test)
    }

    /// Gives the reference all its input at once.
    pub fn run(&self, given: &Given) -> Result<Transcript> {
        match &self.source {
            Source::Program(runner) => {
                runner.run(given).map_err(|it| failed(given, &it))
            }
            Source::BuiltIn(_) => Err(unfinished()),
        }
    }

    /// The same run with its turns apart, if typing its lines gives that.
    pub fn as_dialogue(&self, run: &Transcript) -> Option<Transcript> {
        let ending = [END_OF_INPUT.to_owned()];
        let mut lines = run.typed().iter().chain(&ending).cloned();
        let like = Transcript::blank(Setup::default());
        let test = self.play(&like, &mut |_, has_ended| {
            Ok(lines.next().filter(|_| !has_ended))
        });
        test.ok().filter(|it| {
            it.has_output_of(run)
                && it.given().input() == run.given().input()
                && !it.ends_unseen()
        })
    }

    /// Plays the test once more, to mark what varies. Also returns warnings.
    pub fn settle(&self, test: Transcript) -> Result<Recorded> {
        self.wait();
        self.settle_with_neighbours(test)
    }

    /// A file that lies beside the reference may be left from a trial, and then
    /// no submission has it. So the run is saved without it if it can be.
    fn settle_with_neighbours(&self, mut test: Transcript) -> Result<Recorded> {
        let Source::Program(runner) = &self.source else {
            return self.settle_now(test);
        };
        let mut beside: Vec<&DataFile> = runner.data.iter().collect();
        beside.retain(|file| !test.setup.has_file(&file.path));
        let mut changed = beside.clone();
        changed.retain(|file| test.files_written().any(|it| it.0 == file.path));
        // Sources are built with their data, as a student's are.
        let suspects = if runner.build.is_some() { &changed } else { &beside };
        let Some(first) = suspects.first().or(beside.first()) else {
            return self.settle_now(test);
        };
        let (mut recorded, how) = match self.without(runner, suspects, &test) {
            Some(clean) => (clean?, SAVED_WITHOUT),
            None if changed.is_empty() => (self.settle_now(test)?, NEEDED),
            None => {
                test.setup.files.extend(changed.iter().map(|file| TextFile {
                    name: file.path.clone(),
                    text: decode(&file.bytes),
                }));
                (self.settle_now(test)?, SAVED_WITH)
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
        let clean = Recorder {
            source: Source::Program(runner.without_data(&paths).into()),
            allowances: self.allowances.clone(),
            is_first: self.is_first,
        };
        let again = clean.replayed(test).ok()?;
        let ends_alike =
            again.typed() == test.typed() && again.status() == test.status();
        ends_alike.then(|| clean.settle_now(again))
    }

    fn wait(&self) {
        if matches!(self.source, Source::Program(_)) {
            wait_for_the_next_second();
        }
    }

    fn settle_now(&self, test: Transcript) -> Result<Recorded> {
        let Source::Program(runner) = &self.source else {
            return Ok((test, Vec::new()));
        };
        if self.is_first && test.given().size() == 0 && is_silent(&test) {
            return Err(ReferenceError::Faulty(
                "prints nothing, so there is nothing to judge by. Check its \
                 command"
                    .into(),
            ));
        }
        let again = match test.setup.is_dialogue() {
            true => runner
                .play(&test, test.typed())
                .map(|it| it.test)
                .map_err(|(typed, trouble)| {
                    failed(&Given { typed, ..test.given() }, &trouble)
                })?,
            false => self.run(&test.given())?,
        };
        let test = self.allowances.on_new(test);
        let warnings = warnings(&test, &again);
        let unsteady = || {
            ReferenceError::Faulty(
                "plays the same input another way each time. Let it read a \
                 seed, so that a game can be repeated"
                    .into(),
            )
        };
        Ok((test.marked_against(&again).ok_or_else(unsteady)?, warnings))
    }

    /// For each transcript, `None` if it is up to date.
    pub fn again(&self, old: &[&Transcript]) -> Vec<Result<Option<Recorded>>> {
        let new: Vec<_> = old.par_iter().map(|it| self.changed(it)).collect();
        if new.iter().any(|it| matches!(it, Ok(Some(_)))) {
            self.wait();
        }
        let settled = |(new, old): (Result<Option<_>>, &&Transcript)| {
            let new = new?.map(|run| self.settle_with_neighbours(run));
            Ok(new.transpose()?.filter(|it| old.first_misfit(&it.0).is_some()))
        };
        new.into_par_iter().zip(old).map(settled).collect()
    }

    fn changed(&self, old: &Transcript) -> Result<Option<Transcript>> {
        let new = self.replayed(old)?;
        Ok(old.first_misfit(&new).map(|_| new))
    }

    fn replayed(&self, old: &Transcript) -> Result<Transcript> {
        let mut lines = old.typed().iter().cloned();
        let mut player = |_: &str, has_ended| match (has_ended, lines.next()) {
            (false, None) => Err(ReferenceError::Faulty(
                "now asks for more input. Record this game anew, with --force"
                    .into(),
            )),
            (has_ended, line) => Ok(line.filter(|_| !has_ended)),
        };
        match old.setup.is_dialogue() {
            true => self.play(old, &mut player),
            false => self.run(&old.given()),
        }
    }
}

fn is_silent(test: &Transcript) -> bool {
    let has_files = test.files_written().next().is_some();
    test.printed().concat().is_empty() && !has_files && test.status() == 0
}

fn warnings(test: &Transcript, again: &Transcript) -> Vec<String> {
    let is_cut = test.typed().last().is_some_and(|it| it == END_OF_INPUT);
    let all = [
        (
            test.first_misfit(again).is_some(),
            "the reference does not print the same twice, so the words that \
             changed are marked \\{…} and match anything. Check the \
             transcript; a game of chance needs a seed as input",
        ),
        (
            test.ends_unseen(),
            "the input ran out before the game was over, so programs are \
             judged only that far",
        ),
        (
            is_cut && !test.ends_unseen(),
            "the reference answers the end of input, so programs must too. If \
             you did not mean that, play the game to its end",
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

fn play_built_in(model: &dyn Model, player: Player) -> Result<Transcript> {
    let mut input: Vec<String> = Vec::new();
    loop {
        // One line more shows whether the game is still reading.
        let further =
            model.transcript(&[&input[..], &[String::new()]].concat());
        match player(
            &further.printed()[input.len()],
            further.last_turn() == input.len(),
        )? {
            Some(line) if line == END_OF_INPUT => return Err(unfinished()),
            Some(line) => input.push(line),
            None => return Ok(further),
        }
    }
}

fn unfinished() -> ReferenceError {
    ReferenceError::Faulty(
        "was still waiting when the input ran out. Play the game to its end"
            .into(),
    )
}

fn failed(input: &Given, trouble: &Trouble) -> ReferenceError {
    ReferenceError::Faulty(format!(
        "{trouble} {}. Mend it, or leave that out",
        place(input)
    ))
}
