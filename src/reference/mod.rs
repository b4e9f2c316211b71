//! The teacher's own program as the oracle. It stands where a built-in game's
//! model does, so the same code plays, groups and shrinks.

mod error;
mod generate;
mod messages;
mod prompts;
mod recorder;
mod runner;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

pub use error::ReferenceError;
pub use recorder::Recorder;

use crate::assignment::{Assignment, Origin};
use crate::dialogue::model::{Input, Model, Scenario, Search};
use crate::dialogue::transcript::{Leniency, Transcript};
use crate::support::message::Message;
use crate::support::text::{quote, shorten};
use error::Result;
use messages::Warning;
use prompts::{Prompts, key};
use runner::{ReferenceProgram, ReferenceRun, Trouble};

/// How many lines may be added to bring a game to its end.
const LONGEST_ENDING: usize = 60;
const MOST_WARNINGS: usize = 5;

/// The lines up to the one that gave trouble, and the trouble.
type Failure = (Input, Trouble);

pub struct Oracle {
    runner: ReferenceProgram,
    prompts: Prompts,
    /// The transcripts that games are recombined from.
    known: Vec<Transcript>,
    varying_lines: Vec<String>,
    leniency: Leniency,
    /// A built-in game's, which then chooses the input.
    rules: Option<&'static dyn Model>,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// What each input that was asked about is played on to.
    finished: HashMap<Input, Option<Input>>,
    games: HashMap<Input, Transcript>,
    dropped: BTreeMap<Trouble, BTreeSet<Input>>,
    unsteady: BTreeSet<(String, String)>,
    /// As known once the games have been made. What shrinking finds out later
    /// would make one submission's result depend on another's.
    lines_that_hang: BTreeSet<String>,
}

/// Makes the assignment's reference its model, if it has one. A transcript
/// that the reference contradicts would fail every correct program.
pub fn attach(assignment: &mut Assignment, timeout: Duration) -> Result<()> {
    let Some(reference) = assignment
        .config
        .reference
        .as_ref()
        .filter(|_| assignment.config.model.is_none())
    else {
        return Ok(());
    };
    let oracle = Oracle::new(
        assignment,
        ReferenceProgram::of(assignment, reference, timeout)?,
    );
    let stale = assignment
        .transcripts
        .par_iter()
        .find_map_first(|it| Some((it, oracle.repeat(&it.transcript).err()?)));
    if let Some((it, (input, trouble))) = stale {
        if let Trouble::CannotRun(_) = trouble {
            return Err(ReferenceError::Faulty(trouble.to_string()));
        }
        let what = if trouble == Trouble::Varies {
            "prints something else".into()
        } else {
            trouble.to_string()
        };
        return Err(ReferenceError::Faulty(format!(
            "{what} {} in the transcript `{}`. Run `gridjudge rerecord`, or \
             mark text that varies with \\{{…}}",
            place(&input),
            it.name
        )));
    }
    assignment.oracle = Some(Box::new(oracle));
    Ok(())
}

/// Makes another build the judge of every game, the transcripts' too.
pub fn attach_other(
    assignment: &mut Assignment,
    command: &[String],
    timeout: Duration,
) -> Result<()> {
    let mut oracle = Oracle::new(
        assignment,
        ReferenceProgram::of_other_build(assignment, command, timeout)?,
    );
    let again = |game: &Transcript| {
        oracle
            .runner
            .play(game.typed())
            .and_then(|it| oracle.play_to_the_end(it))
    };
    let games: Vec<_> = assignment
        .transcripts
        .par_iter()
        .map(|it| oracle.settle(again(&it.transcript)))
        .collect();
    let mut games = games.into_iter();
    assignment.transcripts.retain_mut(|named| {
        games
            .next()
            .flatten()
            .map(|input| named.transcript = oracle.transcript(&input))
            .is_some()
    });
    if let (true, Some(why)) =
        (assignment.transcripts.is_empty(), oracle.warnings().first())
    {
        return Err(ReferenceError::Faulty(format!(
            "plays none of the transcripts. {why} Check the --against command"
        )));
    }
    let open = || {
        assignment
            .transcripts
            .iter()
            .filter(|it| it.origin == Origin::Open)
            .map(|it| &it.transcript)
    };
    oracle.prompts.add(open());
    assignment.oracle = Some(Box::new(oracle));
    Ok(())
}

/// "after `5`, `add`".
pub fn place(input: &[String]) -> String {
    const LONGEST: usize = 200;
    match input {
        [] => "before anything is typed".to_owned(),
        _ => shorten(
            &format!(
                "after {}",
                input.iter().map(|it| quote(it)).collect::<Vec<_>>().join(", ")
            ),
            LONGEST,
        ),
    }
}

fn type_line(talk: &mut ReferenceRun, line: &str) -> Result<(), Failure> {
    let trouble = talk.type_line(line).err();
    trouble.map_or(Ok(()), |trouble| {
        Err(([talk.game.typed(), &[line.to_owned()]].concat(), trouble))
    })
}

impl Oracle {
    fn new(assignment: &Assignment, runner: ReferenceProgram) -> Oracle {
        // A line from a hidden game would show in the report on a generated
        // one.
        let open = assignment
            .transcripts
            .iter()
            .filter(|it| it.origin == Origin::Open);
        let known: Vec<Transcript> =
            open.map(|it| it.transcript.clone()).collect();
        let added = assignment
            .config
            .reference
            .as_ref()
            .map_or(&[][..], |it| &it.prompts);
        let mut prompts = Prompts::new(added);
        prompts.add(known.iter());
        Oracle {
            runner,
            prompts,
            known,
            varying_lines: assignment.varying_lines(),
            leniency: assignment.config.compare,
            rules: assignment.config.model.map(|it| it.model()),
            memory: Mutex::default(),
        }
    }

    /// Types at each prompt what led soonest to the end of a transcript, and
    /// the next best if it comes again. `None` if that does not end the game.
    fn play_to_the_end(
        &self,
        mut talk: ReferenceRun,
    ) -> Result<Option<Transcript>, Failure> {
        let mut visits: HashMap<String, usize> = HashMap::new();
        for _ in 0..LONGEST_ENDING {
            if talk.has_ended() {
                return Ok(Some(
                    talk.game
                        .marked_like(&self.varying_lines)
                        .with_leniency(self.leniency),
                ));
            }
            let printed = talk.game.last_printed();
            let visit = visits.entry(key(printed)).or_default();
            let Some(line) = self
                .prompts
                .typed_at(&talk.game)
                .into_iter()
                .cycle()
                .nth(*visit)
            else {
                break;
            };
            *visit += 1;
            type_line(&mut talk, line)?;
        }
        Ok(None)
    }

    /// Whether the reference plays this game again as it is written.
    fn repeat(&self, game: &Transcript) -> Result<(), Failure> {
        let again = self.runner.play(game.typed())?;
        let misfit = game
            .first_misfit(&again.game)
            .or((!again.has_ended()).then(|| game.last_turn()));
        misfit.map_or(Ok(()), |turn| {
            Err((
                game.typed()[..turn.min(game.last_turn())].to_vec(),
                Trouble::Varies,
            ))
        })
    }

    /// The input of a game that has been played once, if it holds a second
    /// time.
    fn settle(
        &self,
        played: Result<Option<Transcript>, Failure>,
    ) -> Option<Input> {
        let repeated = played.and_then(|game| {
            game.as_ref().map_or(Ok(()), |it| self.repeat(it)).map(|()| game)
        });
        self.keep(
            repeated
                .map_err(|(input, trouble)| self.drop_input(input, trouble))
                .ok()??,
        )
    }

    fn keep(&self, game: Transcript) -> Option<Input> {
        let (mut memory, input) = (self.lock(), game.typed().to_vec());
        if generate::moves(&game).any(|it| memory.unsteady.contains(&it)) {
            return None;
        }
        memory.finished.insert(input.clone(), Some(input.clone()));
        memory.games.entry(input.clone()).or_insert(game);
        Some(input)
    }

    fn drop_input(&self, input: Input, trouble: Trouble) {
        self.lock().dropped.entry(trouble).or_default().insert(input);
    }

    /// Stops at a line that does not belong at its prompt, as shrinking makes.
    fn play_allowed(
        &self,
        input: &[String],
    ) -> Result<Option<Transcript>, Failure> {
        let mut talk = self.runner.play(&[])?;
        for line in input {
            let is_foreign = || !self.prompts.allows(&talk.game, line);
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

    fn lock(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Model for Oracle {
    fn transcript(&self, input: &[String]) -> Transcript {
        self.lock().games.get(input).cloned().unwrap_or_default()
    }

    fn finish(&self, input: &[String]) -> Option<Input> {
        if let Some(known) = self.lock().finished.get(input) {
            return known.clone();
        }
        let whole =
            self.rules.map_or(Some(input.to_vec()), |it| it.finish(input));
        let finished = whole.and_then(|it| self.settle(self.play_allowed(&it)));
        self.lock().finished.insert(input.to_vec(), finished.clone());
        finished
    }

    fn scenarios(&self, search: Search) -> Vec<Scenario> {
        match self.rules {
            Some(rules) => rules.scenarios(search),
            None => Scenario::family("recombined", self.generate(search)),
        }
    }

    fn simpler(&self, input: &[String]) -> Vec<Input> {
        self.rules.map(|it| it.simpler(input)).unwrap_or_default()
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
        let memory = self.lock();
        let dropped = memory.dropped.iter().take(MOST_WARNINGS).map(
            |(trouble, inputs)| {
                let shortest = inputs
                    .iter()
                    .min_by_key(|it| it.len())
                    .map(|it| place(it))
                    .unwrap_or_default();
                Warning::DroppedInputs {
                    inputs: inputs.len(),
                    trouble: &trouble.to_string(),
                    place: &shortest,
                }
                .into()
            },
        );
        let unmet = self
            .prompts
            .unmet(self.known.iter().chain(memory.games.values()))
            .into_iter();
        dropped
            .chain(unmet.map(|it| Warning::UnmetPrompt { prompt: it }.into()))
            .collect()
    }
}
