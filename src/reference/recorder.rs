//! Makes transcripts that are fit to judge by.

use std::time::Duration;

use super::place;
use super::runner::{ReferenceProgram, Trouble, wait_for_the_next_second};
use crate::assignment::Assignment;
use crate::dialogue::model::Model;
use crate::dialogue::transcript::{END_OF_INPUT, Transcript};
use crate::reference::error::{ReferenceError, Result};

/// Is shown what was printed, and told whether the game is over. Gives the
/// next line.
pub type Player<'a> = &'a mut dyn FnMut(&str, bool) -> Result<Option<String>>;

pub struct Recorder {
    source: Source,
    varying_lines: Vec<String>,
}

enum Source {
    Program(Box<ReferenceProgram>),
    BuiltIn(&'static dyn Model),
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
        Ok(Recorder { source, varying_lines: assignment.varying_lines() })
    }

    pub fn play(&self, player: Player) -> Result<Transcript> {
        let runner = match &self.source {
            Source::Program(runner) => runner,
            Source::BuiltIn(model) => return play_built_in(*model, player),
        };
        let mut talk = runner.start().map_err(|it| failed(&[], &it))?;
        while let Some(line) =
            player(talk.game.last_printed(), talk.has_ended())?
        {
            match super::type_line(&mut talk, &line) {
                Err((
                    _,
                    Trouble::Crashes(_) | Trouble::Hangs | Trouble::Overruns,
                )) if line == END_OF_INPUT => return Err(unfinished()),
                typed => typed
                    .map_err(|(input, trouble)| failed(&input, &trouble))?,
            }
        }
        Ok(talk.game)
    }

    /// Plays the game once more, to mark what varies. Also returns warnings.
    pub fn settle(
        &self,
        game: Transcript,
    ) -> Result<(Transcript, Vec<String>)> {
        let Source::Program(runner) = &self.source else {
            return Ok((game, Vec::new()));
        };
        if game.printed().concat().is_empty()
            && game.typed().iter().all(|it| it == END_OF_INPUT)
        {
            return Err(ReferenceError::Faulty(
                "prints nothing, so there is nothing to judge by. Check its \
                 command"
                    .into(),
            ));
        }
        wait_for_the_next_second();
        let again = runner
            .play(game.typed())
            .map_err(|(input, trouble)| failed(&input, &trouble))?
            .game;
        let game = game.marked_like(&self.varying_lines);
        let mut warnings =
            Vec::from_iter(game.first_misfit(&again).map(|_| {
                "the reference does not print the same twice, so the words \
                 that changed are marked \\{…} and match anything. Check the \
                 transcript; a game of chance needs a seed as input"
                    .to_owned()
            }));
        let ends_at_the_end =
            game.typed().last().is_some_and(|it| it == END_OF_INPUT);
        warnings.extend(ends_at_the_end.then(|| {
            match game.last_printed().trim() {
                "" => {
                    "the input ran out before the game was over, so programs \
                    are judged only that far"
                        .to_owned()
                }
                _ => {
                    "the reference answers the end of input, so programs must \
                    too. If you did not mean that, play the game to its end"
                        .to_owned()
                }
            }
        }));
        let is_late = game.last_turn() > 1
            && game.printed()[..game.last_turn()].concat().is_empty();
        warnings.extend(is_late.then(|| {
            "the reference printed nothing until its end. If it has prompts, \
             make it flush them"
                .to_owned()
        }));
        let unsteady = || {
            ReferenceError::Faulty(
                "plays the same input another way each time. Let it read a \
                 seed, so that a game can be repeated"
                    .into(),
            )
        };
        Ok((game.marked_against(&again).ok_or_else(unsteady)?, warnings))
    }

    /// `None` if the transcript is up to date.
    pub fn again(
        &self,
        old: &Transcript,
    ) -> Result<Option<(Transcript, Vec<String>)>> {
        let mut lines = old.typed().iter().cloned();
        let new =
            self.play(&mut |_, has_ended| match (has_ended, lines.next()) {
                (false, None) => Err(ReferenceError::Faulty(
                    "now asks for more input. Record this game anew, with \
                     --force"
                        .into(),
                )),
                (has_ended, line) => Ok(line.filter(|_| !has_ended)),
            })?;
        old.first_misfit(&new).map(|_| self.settle(new)).transpose()
    }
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

fn failed(input: &[String], trouble: &Trouble) -> ReferenceError {
    ReferenceError::Faulty(format!(
        "{trouble} {}. Mend it, or leave that out",
        place(input)
    ))
}
