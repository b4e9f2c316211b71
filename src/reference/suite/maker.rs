//! The steps from the examples to the tests.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use super::choose::best_first;
use super::doubts::Doubts;
use super::fairness::Verdict;
use super::generator::Generator;
use super::norms::Norms;
use super::opinions::{Found, Panel};
use super::search::Search;
use super::{
    Budget, Generated, Judge, Learnt, Offer, Suite, call_trials, mutants,
    trials,
};
use crate::assignment::{Assignment, Origin};
use crate::dialogue::transcript::Transcript;
use crate::reference::Request;
use crate::reference::dropped::DroppedInputs;
use crate::reference::error::{ReferenceError, Result};
use crate::reference::layout::{Layout, Made};
use crate::reference::messages::Warning;
use crate::reference::probe::{Trace, Watcher};
use crate::reference::run::{Failure, Trouble};
use crate::reference::runner::{ReferenceProgram, wait_for_the_next_second};
use crate::reference::sketching::{OF_GENERATED, OF_RECORDED, Sketcher};
use crate::support::message::Message;

/// How often the search goes on for a wrong solution that is not caught yet.
const MOST_EXTRA_ROUNDS: usize = 4;

pub struct Maker<'a> {
    pub reference: &'a ReferenceProgram,
    pub assignment: &'a Assignment,
    pub request: Request<'a>,
    pub judge: Judge,
    /// False if the assignment has both a console program and calls.
    pub is_alone: bool,
}

/// An input, with the answer of the reference itself.
struct Test {
    made: Made,
    run: Transcript,
}

/// Takes the fair inputs, the best first, through the costlier checks.
struct Selection<'a> {
    maker: &'a Maker<'a>,
    search: Search<'a>,
    doubts: Doubts,
    panel: Panel<'a>,
    sanitized: Option<ReferenceProgram>,
    sketcher: Sketcher,
    dropped: &'a DroppedInputs,
    /// Which of the fair inputs have been taken already.
    taken: HashSet<usize>,
}

impl Maker<'_> {
    pub fn suite(&self, found: &[Found]) -> Result<Suite> {
        let Maker { reference, assignment, request, .. } = *self;
        request.progress.begin("Studying the reference", 0);
        let (watcher, sanitized) = rayon::join(
            || Watcher::of(reference, assignment),
            || reference.sanitized(),
        );
        let (watcher, dropped) = (watcher?, DroppedInputs::default());
        let (generator, examples) = self.study(&watcher)?;
        let effort = request.search.effort;
        let budget = match generator.layout.calls() {
            Some(calls) => Budget::of_calls(calls, &watcher, effort),
            None => Budget::of(&watcher, reference, assignment, effort),
        };
        let mut selection = Selection {
            maker: self,
            doubts: Doubts::of(&examples, &generator),
            search: Search::new(
                generator,
                &examples,
                &dropped,
                request.progress,
                request.search.seed,
            ),
            panel: Panel::of(found, assignment, request)?,
            sanitized: sanitized?,
            sketcher: reference.sketcher(),
            dropped: &dropped,
            taken: HashSet::new(),
        };
        request.progress.begin("Trying inputs", budget.runs);
        selection.search.run(budget.runs);
        selection
            .doubts
            .look_for_ties(&selection.search.fair, &selection.search.generator);
        let mut chosen = selection.settled(budget.kept + budget.kept / 4);
        let inputs = Vec::from_iter(examples.iter().chain(&chosen));
        let kept = examples.len() + budget.kept;
        let (mut coverage, killers) = mutants::try_all(
            &selection.search.generator,
            &inputs,
            kept,
            budget.mutant_runs,
            request.progress,
        );
        let mut nths = examples.len()..;
        let spare = Vec::from_iter(chosen.extract_if(.., |_| {
            nths.next().is_some_and(|it| it >= kept && !killers.contains(&it))
        }));
        let mut tests = selection.confirmed(chosen)?;
        let lacking = budget.kept.saturating_sub(tests.len());
        if selection.panel.opinions.iter().any(|it| it.disputed > 0) {
            let more = selection.settled(2 * lacking);
            tests.extend(selection.confirmed(more)?.into_iter().take(lacking));
        }
        selection.catch_wrong_solutions(&mut tests, spare, budget)?;
        if let Some(cause) = dropped.breakdown() {
            return Err(ReferenceError::Faulty(cause));
        }
        let hidden = self.hidden_traces(&watcher);
        let traces = examples
            .iter()
            .chain(tests.iter().map(|it| &it.made))
            .map(|it| &it.trace);
        coverage.is_shallow = watcher.is_shallow;
        coverage
            .add_statements(&watcher, &Vec::from_iter(traces.chain(&hidden)));
        let coverage = watcher.blindness.clone().map_or(Ok(coverage), Err);
        Ok(Suite { coverage, ..selection.into_suite(&tests) })
    }

    /// Learns the rules, and lets the teacher have the last word.
    fn study<'a>(
        &'a self,
        watcher: &'a Watcher,
    ) -> Result<(Generator<'a>, Vec<Made>)> {
        let assignment = self.assignment;
        let learnt = Layout::learn(assignment, watcher);
        let (layout, mut examples) = learnt.map_err(|trouble| {
            ReferenceError::Faulty(format!(
                "{trouble} when an example is typed line by line"
            ))
        })?;
        let mut generator = Generator {
            assignment,
            watcher,
            layout,
            norms: Norms::of(&examples, watcher),
        };
        trials::settle_rules(&mut generator, &examples);
        call_trials::settle_rules(&mut generator, &examples);
        for (name, rule) in &assignment.reference().inputs {
            let corrected =
                generator.layout.rules.correct(name, rule.get_ref());
            // Another build has no source, so its values may have other names.
            let is_of_other_kind =
                !self.is_alone && generator.layout.rules.named(name).is_err();
            if let (Err(problem), Judge::Reference) = (corrected, self.judge)
                && !is_of_other_kind
            {
                return Err(assignment
                    .mistake_at(rule.span().start, problem)
                    .into());
            }
        }
        generator.layout.give_plans(&mut examples);
        Ok((generator, examples))
    }

    /// They count towards what is covered, but nothing is learnt from them.
    fn hidden_traces(&self, watcher: &Watcher) -> Vec<Trace> {
        let tests = self.assignment.transcripts.iter();
        let hidden = tests.filter(|it| {
            it.origin == Origin::Hidden && watcher.blindness.is_none()
        });
        hidden
            .filter_map(|it| watcher.run(&it.transcript.given(), None).ok())
            .collect()
    }
}

impl Selection<'_> {
    /// Up to so many more inputs whose answers the examples settle.
    fn settled(&mut self, wanted: usize) -> Vec<Made> {
        let Search { fair, examples, generator, .. } = &self.search;
        let withheld = self.maker.assignment.withheld();
        let mut order = best_first(fair, examples, &generator.layout.rules);
        order.retain(|at| {
            !self.taken.contains(at) && !withheld.hides(&fair[*at].given)
        });
        let (mut settled, mut offers, mut rest) =
            (Vec::new(), Vec::new(), &order[..]);
        while settled.len() < wanted && !rest.is_empty() {
            let batch;
            (batch, rest) =
                rest.split_at(rest.len().min(wanted - settled.len()));
            self.taken.extend(batch);
            let verdicts: Vec<Verdict> = batch
                .par_iter()
                .map(|&at| self.doubts.weigh(&fair[at], generator))
                .collect();
            for (&at, verdict) in batch.iter().zip(verdicts) {
                match verdict {
                    Verdict::Graded
                    | Verdict::Admitted
                    | Verdict::AdmittedAlone => settled.push(fair[at].clone()),
                    Verdict::Offered(kind) => {
                        offers.push((kind, fair[at].given.clone()))
                    }
                    Verdict::Useless => {}
                }
            }
        }
        offers
            .into_iter()
            .for_each(|(kind, given)| self.search.offer(kind, given));
        settled
    }

    /// Those that the reference itself answers the same a second later, and
    /// safely, and that no right solution disputes.
    fn confirmed(&mut self, inputs: Vec<Made>) -> Result<Vec<Test>> {
        let progress = self.maker.request.progress;
        progress.begin("Confirming cases", inputs.len());
        if !inputs.is_empty() {
            wait_for_the_next_second();
        }
        let confirm = |made: Made| {
            let run =
                self.answer(&made).map_err(|failure| self.dropped.add(failure));
            progress.step();
            Some(Test { run: run.ok()??, made })
        };
        let tests: Vec<Test> =
            inputs.into_par_iter().filter_map(confirm).collect();
        let agreed = self
            .panel
            .agrees(&Vec::from_iter(tests.iter().map(|it| &it.run)))?;
        Ok(tests
            .into_iter()
            .zip(agreed)
            .filter_map(|(test, is_agreed)| is_agreed.then_some(test))
            .collect())
    }

    fn answer(&self, made: &Made) -> Result<Option<Transcript>, Failure> {
        let Maker { reference, assignment, .. } = self.maker;
        let Some(run) =
            reference.whole_run(&made.given, &assignment.allowances)?
        else {
            return Ok(None);
        };
        let failure = |trouble| {
            Err(Failure { given: made.given.clone().into(), trouble })
        };
        match self.sanitized.as_ref().map(|it| it.run(&made.given)) {
            // Memory with no value yet holds something else in that build.
            Some(Ok(again)) if !run.has_output_of(&again) => {
                return failure(Trouble::Varies);
            }
            Some(Err(trouble @ Trouble::Unsafe(_))) => return failure(trouble),
            _ if !run.has_output_of(&made.trace.run) => {
                return failure(Trouble::Varies);
            }
            _ => reference.confirm_on_any_stack(&run)?,
        }
        let mut run = run.with_ending_if(assignment.judges_endings());
        let count =
            match assignment.examples().map(|it| it.sketches.len()).max() {
                None | Some(0) => 0,
                Some(..=OF_RECORDED) => OF_GENERATED,
                // Only the far seeds move this reference.
                Some(all) => all,
            };
        run.sketches = self.sketcher.first(count, &run);
        Ok(Some(run))
    }

    fn catch_wrong_solutions(
        &mut self,
        tests: &mut Vec<Test>,
        mut spare: Vec<Made>,
        budget: Budget,
    ) -> Result<()> {
        let skipped = self.maker.assignment.withheld();
        let graded = tests
            .iter()
            .map(|it| &it.run)
            .filter(|it| !skipped.has(&it.given()));
        self.panel.catch(&Vec::from_iter(graded))?;
        for _ in 0..MOST_EXTRA_ROUNDS {
            if !self.panel.has_uncaught() {
                break;
            }
            self.maker
                .request
                .progress
                .begin("Searching for a wrong solution's fault", 0);
            self.search.go_on(budget.runs / 2);
            spare.extend(self.settled(budget.runs / 2));
            spare.retain(|made| !skipped.has(&made.given));
            let more = self.confirmed(std::mem::take(&mut spare))?;
            let catching = self
                .panel
                .catch(&Vec::from_iter(more.iter().map(|it| &it.run)))?;
            tests.extend(
                more.into_iter()
                    .enumerate()
                    .filter(|(at, _)| catching.contains(at))
                    .map(|(_, test)| test),
            );
        }
        Ok(())
    }

    fn into_suite(self, tests: &[Test]) -> Suite {
        let Maker { reference, assignment, .. } = self.maker;
        let offer = |(&kind, given)| {
            let run =
                reference.whole_run(given, &assignment.allowances).ok()??;
            Some(Offer { kind, example: run.to_file("") })
        };
        let offers: Vec<Offer> =
            self.search.offers.par_iter().filter_map(offer).collect();
        // An input that comes twice, typed and all at once, is one test.
        let mut names = BTreeSet::new();
        let cases = tests.iter().map(|Test { made, run }| Generated {
            name: made.given.name(),
            plan: made.plan.clone(),
            text: run.to_file(""),
        });
        let warnings = self.warnings(tests);
        let Search {
            generator,
            mut fatal,
            unknown_reads,
            fair,
            tried,
            unanswered,
            ..
        } = self.search;
        fatal.retain(|&kind| {
            offers.iter().all(|offer| offer.kind != kind)
                && tests
                    .iter()
                    .flat_map(|it| &it.made.breaches)
                    .all(|it| it.kind != kind)
        });
        Suite {
            cases: cases
                .filter(|case| names.insert(case.name.clone()))
                .collect(),
            offers,
            fatal,
            unknown_reads,
            tried,
            unanswered,
            fair: fair.len(),
            opinions: self.panel.opinions,
            coverage: Ok(Default::default()),
            warnings,
            learnt: Learnt {
                layout: generator.layout,
                norms: generator.norms,
                doubts: self.doubts,
            },
        }
    }

    fn warnings(&self, tests: &[Test]) -> Vec<Message> {
        let mut warnings = self.dropped.warnings();
        for (nth, added) in
            self.maker.assignment.reference().prompts.iter().enumerate()
        {
            let runs = self
                .maker
                .assignment
                .examples()
                .chain(tests.iter().map(|it| &it.run));
            let is_met = runs
                .flat_map(Transcript::printed)
                .any(|text| text.contains(added.prompt.trim()));
            if !is_met
                && !tests.iter().any(|it| it.made.teachers.contains(&nth))
            {
                warnings.push(
                    Warning::UnmetPrompt { prompt: &added.prompt }.into(),
                );
            }
        }
        warnings
            .extend(tests.is_empty().then(|| Warning::NothingGenerated.into()));
        let opinions = self.panel.opinions.iter();
        let solutions = opinions.filter(|it| it.needs_attention()).count();
        warnings.extend(
            (solutions > 0)
                .then(|| Warning::SecondOpinions { solutions }.into()),
        );
        warnings
    }
}
