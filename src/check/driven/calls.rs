//! Goes through the answers to a test's calls, and lists what is wrong.

use std::collections::BTreeSet;

use super::wording::Call;
use super::{bare_fault, cut_off, shown, uncaught};
use crate::check::outcome::Fault;
use crate::check::recording::Recording;
use crate::check::run::{KEPT, TestRun};
use crate::dialogue::calls::{Answer, End, callee, variable};
use crate::dialogue::model::{Cause, Diagnosis};
use crate::language::calls::words_in;
use crate::support::text::{escape, shorten};

/// The first of each cause. After a fault nothing is known of the variables
/// that its statement has, so only the statements without those are judged.
pub fn faults(
    run: TestRun,
    answers: &[Answer],
    recording: &Recording,
) -> Vec<Fault> {
    let variables = BTreeSet::from_iter(
        run.test.typed().iter().filter_map(|it| variable(it)),
    );
    let (mut faults, mut spoilt) = (Vec::<Fault>::new(), BTreeSet::new());
    for (turn, (statement, due)) in (1..).zip(run.test.answers()) {
        let own = BTreeSet::from_iter(
            words_in(statement).filter(|it| variables.contains(it)),
        );
        let given = answers
            .get(turn - 1)
            .filter(|it| !matches!(it.end, End::Unfinished));
        let is_judged = own.is_disjoint(&spoilt);
        let Some(given) = given else {
            // A driver stops where a variable has got no value.
            let has_begun = answers.len() >= turn;
            if faults.is_empty() || is_judged && has_begun {
                faults.push(unfinished(run, turn, recording));
            }
            break;
        };
        let fault = is_judged
            .then(|| wrong(run, turn, (&due, given), recording))
            .flatten();
        if fault.is_some() || !is_judged {
            spoilt.extend(own);
        }
        let is_new = |new: &Fault| {
            faults.iter().all(|it| it.diagnosis.cause != new.diagnosis.cause)
        };
        faults.extend(fault.filter(is_new));
    }
    faults
}

/// Whether there is anything for a checker to rule on.
pub fn are_answers(answers: &[Answer]) -> bool {
    answers
        .iter()
        .all(|it| !matches!(it.end, End::Lacks { .. } | End::Unfinished))
}

fn call_in(statement: &str) -> String {
    shown(statement.trim_end_matches(';'))
}

fn unfinished(run: TestRun, turn: usize, recording: &Recording) -> Fault {
    let statement = &run.test.typed()[turn - 1];
    let (symptom, summary) = cut_off(&call_in(statement), run, recording);
    let cause = Cause::named(format!(
        "{}-in-{}",
        Cause::from(symptom),
        callee(statement)
    ));
    let fault =
        bare_fault(run, turn, Diagnosis::new(cause, summary), recording);
    Fault { stop: Some(recording.stop), ..fault }
}

fn wrong(
    run: TestRun,
    turn: usize,
    (due, given): (&Answer, &Answer),
    recording: &Recording,
) -> Option<Fault> {
    let (statement, leniency) =
        (&run.test.typed()[turn - 1], run.test.leniency());
    let contracts = &leniency.contracts;
    let difference = contracts.difference(statement, (due, given), leniency)?;
    let call = Call {
        text: &call_in(statement),
        name: callee(statement),
        due,
        given,
        contracts,
    };
    let (diagnosis, [expected, actual]) = call.explain(difference);
    let exception = given.raised().map(uncaught);
    Some(Fault {
        actual: shorten(&escape(actual), KEPT.max(2 * expected.len())),
        expected: escape(expected),
        stop: exception.is_some().then_some(recording.stop),
        exception,
        ..bare_fault(run, turn, diagnosis, recording)
    })
}
