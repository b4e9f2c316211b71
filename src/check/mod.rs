//! Judges a program's behaviour: replays games, then says in a few moves what
//! is wrong. All that it knows of a game comes through [`Model`].

mod align;
mod case;
mod compare;
mod examine;
mod finding;
mod group;
mod note;
mod observe;
mod referee;
mod replay;
mod shrink;
mod symptom;

use std::collections::BTreeSet;
use std::time::Duration;

use rayon::prelude::*;

pub use case::Case;
pub use finding::{Finding, HIDDEN, Judgement, Location, Played};
pub use observe::observe;
pub use referee::{Clock, MOST_MEMORY};

use crate::error::Result;
use crate::model::Model;
use crate::program::Program;
use crate::transcript::Transcript;
use examine::Outcome;
use group::{Group, Sighting};
use note::Note;
use referee::Referee;

/// How often a game is played again without the line that derailed it.
const MOST_DETOURS: usize = 3;

pub struct Check<'a> {
    pub program: &'a Program,
    pub model: Option<&'a dyn Model>,
    /// For one answer.
    pub timeout: Duration,
    pub patience: Patience,
}

/// When a run stops early.
#[derive(Clone, Copy)]
pub struct Patience {
    /// After this, no generated game is started. Shrinking gets half as long.
    pub time: Option<Duration>,
    pub clock: Clock,
    /// After so many games were stopped at a limit, no game is.
    pub costly_games: usize,
}

impl Check<'_> {
    /// Plays the cases on the current thread pool, calling `tick` after each.
    pub fn run(
        &self,
        cases: &[Case],
        tick: &(dyn Fn() + Sync),
    ) -> Result<Judgement> {
        let referee = self.referee();
        let deadline = self.patience.time;
        let mut notes = BTreeSet::new();
        // Unlike `par_iter`, the bridge keeps to the order: most telling first.
        let mut outcomes: Vec<_> = (cases.iter().enumerate().par_bridge())
            .map(|(index, case)| {
                let attempt =
                    match referee.costly_games() < self.patience.costly_games {
                        true => attempt(&referee, case, deadline)?,
                        false => Attempt::Skipped(Note::StoppedOnTimeOuts),
                    };
                tick();
                Ok((index, attempt))
            })
            .collect::<Result<_>>()?;
        outcomes.sort_by_key(|&(index, _)| index);

        let (mut played, mut sightings) = (Vec::new(), Vec::new());
        let mut is_complete = true;
        for (case, attempt) in outcomes {
            match attempt {
                Attempt::LeftOpen => {}
                Attempt::Skipped(why) => {
                    is_complete = false;
                    notes.insert(why);
                }
                Attempt::Played(outcome) => {
                    played.push(case);
                    notes.extend(outcome.notes);
                    sightings.extend(outcome.faults.into_iter().map(|fault| {
                        Sighting {
                            case,
                            is_hidden: cases[case].is_hidden(),
                            fault,
                        }
                    }));
                }
            }
        }
        let deadline = self.patience.time.map(|it| referee.now() + it / 2);
        let groups = group::group(&referee, sightings, deadline)?;
        notes.extend(
            groups.iter().any(|it| !it.is_steady).then_some(Note::Unsteady),
        );
        Ok(Judgement {
            cases: played
                .into_iter()
                .map(|it| summed_up(cases, it, &groups))
                .collect(),
            is_complete,
            findings: (groups.into_iter())
                .map(|group| {
                    let name = cases[group.example.case].name();
                    Finding::of(group, name, self.model)
                })
                .collect(),
            notes: notes.iter().map(Note::to_string).collect(),
            folder: String::new(),
        })
    }

    pub fn passes(&self, game: &Transcript) -> Result<bool> {
        Ok(self.referee().play(game)?.faults.is_empty())
    }

    fn referee(&self) -> Referee<'_> {
        Referee::new(
            self.program,
            self.model,
            self.timeout,
            self.patience.clock,
        )
    }

    /// Notes on how the program differs where the course leaves it free to.
    pub fn probe_what_is_open(&self) -> Result<Vec<String>> {
        let Some(model) = self.model else { return Ok(Vec::new()) };
        // A time-out here must not shorten the limit of a graded game.
        let referee = self.referee();
        let probe = |scenario: crate::model::Scenario| {
            let outcome = referee.play(&model.transcript(&scenario.input))?;
            Ok(outcome.derailment().map(|fault| {
                let difference = fault.diagnosis.summary.clone();
                Note::LeftOpen { what: scenario.name, difference }.to_string()
            }))
        };
        let notes = model.open_scenarios().into_par_iter().map(probe);
        notes.filter_map(Result::transpose).collect()
    }
}

enum Attempt {
    Played(Outcome),
    Skipped(Note),
    LeftOpen,
}

fn attempt(
    referee: &Referee,
    case: &Case,
    deadline: Option<Duration>,
) -> Result<Attempt> {
    let is_late = deadline.is_some_and(|it| referee.now() > it);
    if is_late && !case.is_recorded() {
        return Ok(Attempt::Skipped(Note::StoppedOnSlowness));
    }
    match case.transcript(referee.model) {
        Some(game) => play_all_of(referee, game).map(Attempt::Played),
        None => Ok(Attempt::LeftOpen),
    }
}

/// Plays a game, and goes around what derails it, so that one mistake does
/// not hide those that later lines would show.
fn play_all_of(referee: &Referee, game: &Transcript) -> Result<Outcome> {
    let mut outcome = referee.play(game)?;
    let mut input = game.typed().to_vec();
    let mut derailed = outcome.derailment().map(|fault| fault.turn());
    for _ in 0..MOST_DETOURS {
        let detour =
            derailed.and_then(|turn| referee.model?.go_around(&input, turn));
        let Some(detour) = detour else { break };
        let Some(more) = referee.play_settled(&detour)? else { break };
        derailed = more.derailment().map(|fault| fault.turn());
        outcome.faults.extend(more.faults);
        input = detour;
    }
    Ok(outcome)
}

fn summed_up(cases: &[Case], index: usize, groups: &[Group]) -> Played {
    let failing = groups.iter().filter(|group| group.cases.contains(&index));
    Played {
        name: cases[index].name().to_owned(),
        is_recorded: cases[index].is_recorded(),
        causes: failing
            .map(|it| it.example.fault.diagnosis.cause.clone())
            .collect(),
    }
}
