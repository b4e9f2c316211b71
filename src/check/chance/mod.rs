//! Decides which failures stand in tests where chance plays a part.
//!
//! A program that draws as the reference does, or draws nothing, is judged as
//! any other. One that may draw in another way fails only by what is wrong with
//! any seed. Its other failures are left to the checker, or else to a person.

mod likeness;
mod played;
mod study;
#[cfg(test)]
mod tests;

pub use played::Played;

use super::error::Result;
use super::test_runner::TestRunner;
use crate::reference::sketching::OF_RECORDED;
use study::Study;

/// Of each kind, so many tests are run with other seeds.
const MOST_STUDIED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draws {
    /// Or not at all. Any difference from the reference is then a mistake.
    Alike,
    /// A test with other input might then fail by chance alone.
    MayDiffer,
}

/// Leaves the faults that are certain, and takes away the others.
pub fn weigh(runner: &TestRunner, mut all: Vec<Played>) -> Result<Draws> {
    if all.iter().all(|it| it.outcome.has_passed()) {
        return Ok(weigh_passes(runner, all));
    }
    // The failed tests come first, as only a few are studied.
    all.sort_by_key(|it| it.outcome.has_passed());
    if !runner.program.can_be_pinned() {
        all.iter_mut().for_each(|it| it.excuse(runner));
        return Ok(Draws::MayDiffer);
    } else if !all.iter().any(|it| it.test.depends_on_chance()) {
        return weigh_bad_luck(runner, all);
    }
    let studies = study_some(runner, &all);
    if draws_alike(&studies, &all) {
        return Ok(Draws::Alike);
    }
    let mut tries = 0..MOST_STUDIED;
    for (mut played, study) in all.into_iter().zip(studies) {
        match study {
            _ if played.outcome.has_passed() => {}
            Some(Study::DrawsAlike) => {}
            Some(Study::WrongWithAnySeed(why)) => played.blame(*why, runner),
            _ if played.fails_before_chance()
                && tries.next().is_some()
                && played.passes_with_others(runner, OF_RECORDED)? == 0 => {}
            _ => played.excuse(runner),
        }
    }
    Ok(Draws::MayDiffer)
}

/// The transcripts give the numbers away, so a program may know them by heart.
/// Or it may be right only for the numbers that they happen to have.
fn weigh_passes(runner: &TestRunner, all: Vec<Played>) -> Draws {
    let telling = all.into_iter().filter(|it| Study::suits(it.test));
    let mut telling = Vec::from_iter(telling.take(MOST_STUDIED));
    if let Some(first) = telling.first_mut()
        && let Some(fault) = study::fault_of_fixed_numbers(runner, first.test)
    {
        first.outcome.faults.push(fault);
        return Draws::MayDiffer;
    }
    for Played { test, outcome } in telling {
        if study::differs_with_another_seed(runner, test) {
            outcome.awaits_person = true;
            return Draws::MayDiffer;
        }
    }
    Draws::Alike
}

/// The reference has shown no chance, but a rare draw may still have decided,
/// as when the program's secret is the very number that is guessed.
fn weigh_bad_luck(runner: &TestRunner, mut all: Vec<Played>) -> Result<Draws> {
    const SEEDS: usize = 8;
    let failed = all.iter().filter(|it| !it.outcome.has_passed());
    for played in failed.take(MOST_STUDIED) {
        if !runner.may_draw
            || !played.fails_before_chance()
            || 2 * played.passes_with_others(runner, SEEDS)? < SEEDS
        {
            return Ok(Draws::Alike);
        }
    }
    all.iter_mut().for_each(|it| it.excuse(runner));
    Ok(Draws::MayDiffer)
}

/// One for each test; `None` if it is not studied.
fn study_some(runner: &TestRunner, all: &[Played]) -> Vec<Option<Study>> {
    let mut tries = 0..MOST_STUDIED;
    let study = |Played { test, .. }: &Played| {
        (Study::suits(test) && tries.next().is_some())
            .then(|| Study::of(runner, test))
    };
    all.iter().map(study).collect()
}

fn draws_alike(studies: &[Option<Study>], all: &[Played]) -> bool {
    let studies = || studies.iter().flatten();
    let is_alike =
        |it: &Study| matches!(it, Study::DrawsAlike | Study::DrawsNothing);
    // An example may be too small to show the order of the draws.
    let has_surprise = studies().any(|it| matches!(it, Study::DrawsAlike))
        && (all.iter().any(Played::looks_redrawn) || fails_at_a_draw(all));
    studies().any(is_alike)
        && studies().all(|it| is_alike(it) || matches!(it, Study::Agrees))
        && !has_surprise
}

/// A program may draw once more than the reference on input that no example
/// has, as when it draws before it refuses a move.
fn fails_at_a_draw(all: &[Played]) -> bool {
    let (recorded, generated): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| Study::suits(it.test));
    let drawn =
        recorded.iter().flat_map(|it| likeness::drawn_lines(&it.test.sketches));
    let drawn = drawn.collect();
    recorded.iter().all(|it| it.outcome.has_passed())
        && generated.iter().any(|it| it.fails_at_one_of(&drawn))
}
