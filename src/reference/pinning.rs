//! Decides which new tests get a clock and a seed. The others run as if there
//! were no such thing, and stay in format 2.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::run::Failure;
use super::runner::ReferenceProgram;
use super::sketching::{OF_GENERATED, OF_RECORDED, Sketcher};
use crate::assignment::Assignment;
use crate::dialogue::transcript::{Pace, Pinned, Sketch, Transcript};
use crate::language::{Solution, Task};

/// In any language, a source that draws numbers has one of these.
const WORDS_OF_CHANCE: [&str; 4] = ["rand", "shuffle", "mt19937", "secrets"];

/// What the reference may use. An example may not show that, while a test that
/// is made from it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Nothing,
    Clock,
    Chance,
    /// Only its runs can show, as it has no source.
    Unknown,
}

impl Need {
    pub fn of(reference: &ReferenceProgram, assignment: &Assignment) -> Need {
        let has_pinned =
            assignment.examples().any(|it| it.setup.pinned.is_some());
        let need = match reference.source.as_ref().map(|it| &it.solution) {
            Some(own) => Need::of_source(own, &assignment.task()),
            None if has_pinned => Need::Chance,
            None => Need::Unknown,
        };
        match need != Need::Nothing && reference.program.can_be_pinned() {
            true => need,
            false => Need::Nothing,
        }
    }

    fn of_source(solution: &Solution, task: &Task) -> Need {
        let mut files = solution.built_from().into_iter().chain(task.provided);
        let draws = files.any(|file| {
            let text = file.text.to_lowercase();
            WORDS_OF_CHANCE.iter().any(|word| text.contains(word))
        });
        match (solution.may_need_pinning(task), draws) {
            (false, _) => Need::Nothing,
            (true, false) => Need::Clock,
            (true, true) => Need::Chance,
        }
    }
}

/// The clocks and seeds that generated tests get.
#[derive(Clone, Serialize, Deserialize)]
pub struct Occasions {
    of_examples: Vec<Option<Pinned>>,
    /// Examples are recorded in one sitting, so a program that is right only on
    /// that day passes them. But a game's guesses suit only their own seed.
    has_other_days: bool,
}

impl Occasions {
    pub fn of(assignment: &Assignment) -> Occasions {
        Occasions {
            of_examples: assignment
                .examples()
                .map(|it| it.setup.pinned)
                .collect(),
            has_other_days: !assignment
                .examples()
                .any(Transcript::depends_on_chance),
        }
    }

    /// For a test that is made from this example, with this seed for its input.
    pub fn pick(&self, example: usize, seed: Option<u64>) -> Option<Pinned> {
        const DAYS: u64 = 4;
        let of_any = || self.of_examples.iter().find_map(|&pinned| pinned);
        let own =
            self.of_examples.get(example).copied().flatten().or_else(of_any)?;
        let steps = seed.filter(|_| self.has_other_days).unwrap_or(0) % DAYS;
        Some(own.on_other_day(steps as usize))
    }
}

impl ReferenceProgram {
    pub fn sketcher(&self) -> Sketcher {
        Sketcher::of(&self.program, self.timeout)
    }

    /// Adds what other seeds do to a recorded test, or takes away a clock and a
    /// seed that make no difference.
    pub fn settle_pinning(
        &self,
        mut test: Transcript,
        need: Need,
    ) -> Result<Transcript, Failure> {
        let Some(pinned) = test.setup.pinned else { return Ok(test) };
        test.sketches = self.sketches_of_recorded(&test, need);
        if test.depends_on_chance() {
            return Ok(test);
        }
        let run_with = |pinned| {
            let mut given = test.given();
            given.setup.pinned = Some(pinned);
            self.replay(&given).map(|run| run.test)
        };
        let is_same = |run| test.first_misfit(&run).is_none();
        if need == Need::Unknown
            && run_with(pinned.on_other_day(1)).is_ok_and(is_same)
        {
            (test.setup.pinned, test.sketches) = (None, Vec::new());
            return Ok(test);
        }
        // A program may well time its work by a clock that is not pinned.
        let slow = run_with(Pinned { pace: Pace::Slow, ..pinned })?;
        Ok(test.clone().marked_against(&slow).unwrap_or(test))
    }

    /// Whether the sketches of a test that it still repeats are out of date.
    pub fn has_other_sketches(&self, test: &Transcript) -> bool {
        let count = test.sketches.len();
        !test.has_varying_text()
            && test.sketches != self.sketcher().first(count, test)
    }

    /// There are none for a program that only tells the time.
    fn sketches_of_recorded(
        &self,
        test: &Transcript,
        need: Need,
    ) -> Vec<Sketch> {
        let first = |count| self.sketcher().first(count, test);
        // A program that reads the clock often sleeps too, and is slow to run.
        if need == Need::Clock && first(OF_GENERATED).iter().all_equal() {
            return Vec::new();
        }
        let mut all = first(OF_RECORDED);
        if need == Need::Chance
            && all.len() == OF_RECORDED
            && all.iter().all_equal()
        {
            let far = self.sketcher().far(test);
            if far.iter().any(|it| *it != all[0]) {
                all.extend(far);
            }
        }
        if Sketch::show_only_the_clock(&all) { Vec::new() } else { all }
    }
}
