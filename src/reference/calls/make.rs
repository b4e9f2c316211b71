//! Makes one test of calls, and sees what the reference does with it.

use super::Calls;
use super::writer::Written;
use crate::assignment::{Assignment, Beyond};
use crate::dialogue::calls::{Answer, End, callee};
use crate::reference::layout::{Made, Unmade};
use crate::reference::probe::{Trace, Watcher};
use crate::reference::rules::{Plan, Rules};
use crate::reference::run::{Failure, Trouble};
use crate::support::text::quote;

/// So many steps may be taken out of one test, before it is cut short.
const MOST_REPAIRS: usize = 6;
/// One test in so many keeps a refusal, so that the teacher is offered it.
const KEEPING_REFUSALS: u64 = 8;

/// What is amiss with a run, at some statement.
enum Snag {
    /// The reference raises an exception on purpose, but no example shows that.
    Refusal,
    Accident(Trouble),
    /// An exception has left a variable with no value, so nothing can follow.
    Stop,
}

impl Calls {
    /// Nothing tells when a method may be called, such as `pop`. So a step that
    /// goes wrong among others is taken out, and the rest are tried again.
    pub fn make(
        &self,
        rules: &Rules,
        plan: &Plan,
        watcher: &Watcher,
        assignment: &Assignment,
    ) -> Result<Made, Unmade> {
        let is_drawn = plan.script.is_empty();
        let keeps_refusals =
            assignment.reference().accept.contains(&Beyond::NewErrors)
                || !is_drawn
                || plan.seed.is_some_and(|it| it % KEEPING_REFUSALS == 0);
        let mut written = self.write(rules, plan).ok_or(Unmade::Stuck)?;
        for repairs in 0.. {
            let (answers, trace) = watcher.call(&written.given, None);
            let snag = self.snag(&written, &answers, &trace, watcher);
            let step = written.step_of(snag.as_ref().map_or(0, |it| it.0));
            let is_alone = written.marks.len() == 2;
            let plan = match (snag.map(|it| it.1), trace) {
                (None, Ok(trace)) => {
                    return made(written, &answers, trace, false);
                }
                (Some(Snag::Refusal), Ok(trace))
                    if keeps_refusals || is_alone =>
                {
                    return made(written, &answers, trace, true);
                }
                (Some(Snag::Stop), _) if step + 2 < written.marks.len() => {
                    written.up_to(step)
                }
                // It may only have wanted other lines to read.
                (Some(Snag::Accident(_)), _)
                    if !written.given.setup.keyboard.is_empty() =>
                {
                    break;
                }
                (Some(Snag::Accident(trouble)), _)
                    if is_alone
                        || matches!(
                            trouble,
                            Trouble::CannotRun(_) | Trouble::Hangs
                        ) =>
                {
                    let failure =
                        Failure { given: written.given.into(), trouble };
                    return Err(Unmade::Failed(
                        failure.into(),
                        written.breaches,
                    ));
                }
                _ if !is_drawn || is_alone => break,
                _ if repairs < MOST_REPAIRS => written.without(step),
                _ => written.up_to(step.checked_sub(1).ok_or(Unmade::Stuck)?),
            };
            written = self
                .write(rules, &plan)
                .filter(|_| !plan.script.is_empty())
                .ok_or(Unmade::Stuck)?;
        }
        Err(Unmade::Stuck)
    }

    fn snag(
        &self,
        written: &Written,
        answers: &[Answer],
        trace: &Result<Trace, Trouble>,
        watcher: &Watcher,
    ) -> Option<(usize, Snag)> {
        let reached = trace.iter().flat_map(|it| watcher.statements(it));
        let mut raising = reached.filter(|&site| watcher.sites[site].raises());

        let has_new_site = raising.any(|site| !self.shown.contains(&site));
        for (at, (statement, answer)) in
            written.given.typed.iter().zip(answers).enumerate()
        {
            let snag = match (&answer.end, trace) {
                (End::Lacks { .. } | End::Unfinished, Err(trouble)) => {
                    Snag::Accident(trouble.clone())
                }
                (End::Raises(raised), _) => {
                    let is_shown = self.exceptions.contains(&(
                        callee(statement).into(),
                        raised.kind().into(),
                    ));
                    let names_it = |site: usize| {
                        watcher.sites[site].raises()
                            && watcher.sites[site]
                                .source
                                .contains(raised.kind())
                    };
                    let is_own = trace
                        .iter()
                        .any(|it| watcher.statements(it).any(names_it));
                    match (is_shown && !has_new_site, is_own) {
                        (true, _) => continue,
                        (false, true) => Snag::Refusal,
                        (false, false) => Snag::Accident(Trouble::Crashes(
                            quote(raised.kind()),
                        )),
                    }
                }
                _ => continue,
            };
            return Some((at, snag));
        }
        let last = answers.len().saturating_sub(1);
        match trace {
            Err(trouble) => Some((last, Snag::Accident(trouble.clone()))),
            Ok(_) => (answers.len() < written.given.typed.len())
                .then_some((last, Snag::Stop)),
        }
    }
}

/// Each step must have read its own lines, and no others.
fn made(
    written: Written,
    answers: &[Answer],
    trace: Trace,
    was_refused: bool,
) -> Result<Made, Unmade> {
    let read = |statements: usize| {
        answers.iter().take(statements).map(|it| it.lines_read).sum::<usize>()
    };
    let is_whole =
        written.marks.iter().all(|mark| read(mark.statements) == mark.lines)
            && answers.len() == written.given.typed.len()
            && !answers.iter().any(|it| it.runs_out);
    let Written { plan, given, breaches, .. } = written;
    is_whole
        .then(|| Made {
            plan,
            given,
            trace,
            breaches,
            was_refused,
            ..Made::default()
        })
        .ok_or(Unmade::Stuck)
}
