//! Cuts a failing game down to the shortest with the same cause.

use std::collections::HashSet;
use std::time::Duration;

use super::examine::Fault;
use super::referee::Referee;
use crate::error::Result;
use crate::model::{Input, Model};

/// Bounds the work by a count, so that the result is the same on any machine.
const MOST_GAMES: usize = 400;

pub struct Shrunk {
    pub fault: Fault,
    pub how: Shrinking,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// No simpler game shows the fault, so every line in it is needed.
    Complete,
    Partial,
    /// The same game did not fail again.
    Unsteady,
}

pub fn shrink(
    referee: &Referee,
    fault: &Fault,
    deadline: Option<Duration>,
) -> Result<Shrunk> {
    let partial = |fault| Ok(Shrunk { fault, how: Shrinking::Partial });
    let Some(model) =
        referee.model.filter(|it| it.finish(fault.input()).is_some())
    else {
        return partial(fault.clone());
    };
    let Some(mut best) = shows(referee, fault.input(), fault)? else {
        return Ok(Shrunk { fault: fault.clone(), how: Shrinking::Unsteady });
    };
    let mut tried = HashSet::from([fault.input().to_vec()]);
    'smaller: loop {
        for input in candidates(model, best.input()) {
            if tried.len() > MOST_GAMES
                || deadline.is_some_and(|it| referee.now() > it)
            {
                return partial(best);
            }
            if tried.contains(&input) || model.finish(&input).is_none() {
                continue;
            }
            let found = shows(referee, &input, fault)?;
            tried.insert(input);
            if let Some(smaller) = found {
                best = smaller;
                continue 'smaller;
            }
        }
        return Ok(Shrunk { fault: best, how: Shrinking::Complete });
    }
}

/// The same fault within this input, and no more doubtful than it was.
fn shows(
    referee: &Referee,
    input: &[String],
    like: &Fault,
) -> Result<Option<Fault>> {
    let like = &like.diagnosis;
    let is_same = |fault: &Fault| {
        let it = &fault.diagnosis;
        fault.turn() <= input.len()
            && it.cause == like.cause
            && it
                .explained_by
                .iter()
                .all(|cause| like.explained_by.contains(cause))
    };
    let outcome = referee.play_settled(input)?;
    Ok(outcome.and_then(|it| it.faults.into_iter().find(is_same)))
}

/// The model's ideas, then the input less a stretch of lines, longest first.
fn candidates(model: &dyn Model, input: &[String]) -> Vec<Input> {
    let mut inputs = model.simpler(input);

    let earlier = input.len().saturating_sub(1);
    for length in [32, 16, 8, 4, 2, 1].into_iter().filter(|&it| it <= earlier) {
        // Two lines often belong together, wherever they start.
        let step = if length > 2 { length } else { 1 };
        for start in (0..=earlier - length).rev().step_by(step) {
            inputs.push([&input[..start], &input[start + length..]].concat());
        }
    }
    inputs
}
