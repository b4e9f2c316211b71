//! Runs a program with the other seeds of a recorded test.

use itertools::Itertools;

use super::likeness::Runs;
use crate::check::messages::Summary;
use crate::check::outcome::Fault;
use crate::check::run::{KEPT, TestRun};
use crate::check::symptom::Symptom;
use crate::check::test_runner::TestRunner;
use crate::dialogue::model::Diagnosis;
use crate::dialogue::transcript::{Numbers, Sketch, Transcript};
use crate::process::Output;
use crate::reference::sketching::{OF_RECORDED, Sketcher};
use crate::support::text::{escape, shorten};

/// What other seeds show of the program in one recorded test.
pub enum Study {
    /// Nothing differs, but that may be luck.
    Agrees,
    DrawsAlike,
    DrawsNothing,
    WrongWithAnySeed(Box<Diagnosis>),
    Unclear,
}

impl Study {
    pub fn suits(test: &Transcript) -> bool {
        test.sketches.len() >= OF_RECORDED && test.depends_on_chance()
    }

    pub fn of(runner: &TestRunner, test: &Transcript) -> Study {
        let reference = &test.sketches;
        let sketcher = Sketcher::of(runner.program, runner.timeout);
        let program = &sketcher.first(reference.len(), test);
        let runs = Runs { reference, program };
        // Such runs are too few to compare.
        let has_one_near_run =
            |sketches: &[Sketch]| sketches.iter().take(OF_RECORDED).all_equal();
        let is_slow_to_vary = || {
            has_one_near_run(reference) && !program.iter().all_equal()
                || has_one_near_run(program)
                    && sketcher.far(test).iter().any(|it| *it != program[0])
        };
        if program.len() < reference.len() {
            Study::Unclear
        } else if !runner.may_draw && program.iter().all_equal() {
            Study::DrawsNothing
        } else if runs.always_crashes() {
            Study::wrong(Symptom::Crash(None), Summary::CrashesWithAnySeed)
        } else if program != reference && is_slow_to_vary() {
            Study::Unclear
        } else if runs.shows_no_chance() {
            Study::DrawsNothing
        } else if runs.draws_alike() {
            Study::DrawsAlike
        } else if program == reference {
            Study::Agrees
        } else if !is_literal(runner, test) {
            Study::Unclear
        } else if let Some(line) = runs.missing_line() {
            Study::wrong(Symptom::Missing(None), Summary::NeverPrints { line })
        } else if let Some(line) = runs.extra_line() {
            Study::wrong(Symptom::ExtraText, Summary::NeverDue { line })
        } else {
            Study::Unclear
        }
    }

    fn wrong(symptom: Symptom, summary: Summary) -> Study {
        Study::WrongWithAnySeed(Diagnosis::new(symptom, summary).into())
    }
}

/// For a program that passes the test, and would do the same with any seed.
pub fn fault_of_fixed_numbers(
    runner: &TestRunner,
    test: &Transcript,
) -> Option<Fault> {
    let own = &test.sketches[0];
    let (nth, due) = test.sketches.iter().find_position(|it| *it != own)?;
    // One run clears most programs.
    let sketcher = Sketcher::of(runner.program, runner.timeout);
    let given = sketcher.nth(nth, test).filter(|given| given != due)?;
    let is_fixed = has_one_right_answer(runner, test)
        && runner.program.can_be_pinned()
        && matches!(Study::of(runner, test), Study::DrawsNothing);
    let shown = |it: &Sketch| shorten(&escape(it.lines().join("\n")), KEPT);
    let diagnosis = Diagnosis::new(Symptom::WrongAnswer, Summary::DrawsNothing);
    let run = TestRun::of(test, runner.timeout, false);
    is_fixed.then(|| Fault {
        expected: shown(due),
        actual: shown(&given),
        ..run.fault(test.last_turn(), &Output::default(), diagnosis)
    })
}

/// For a program that passes the test. A rare draw may still show a mistake.
pub fn differs_with_another_seed(
    runner: &TestRunner,
    test: &Transcript,
) -> bool {
    let sketcher = Sketcher::of(runner.program, runner.timeout);
    let is_comparable = runner.program.can_be_pinned()
        && is_literal(runner, test)
        && sketcher.nth(0, test).as_ref() == test.sketches.first();
    is_comparable && sketcher.first(test.sketches.len(), test) != test.sketches
}

/// Otherwise the reference may draw what a program is free to choose.
fn has_one_right_answer(runner: &TestRunner, test: &Transcript) -> bool {
    let free = test.leniency();
    runner.checker.is_none()
        && !test.has_varying_text()
        && !(free.free_prompts || free.any_order)
        && free.patterns.is_empty()
        && !matches!(free.numbers, Numbers::Within(_))
}

/// Whether a line that differs in a sketch is sure to be wrong.
fn is_literal(runner: &TestRunner, test: &Transcript) -> bool {
    let free = test.leniency();
    has_one_right_answer(runner, test)
        && test.kind().is_console()
        && !(free.ignore_case || free.ignore_blank_space)
        && free.numbers == Numbers::Exact
}
