//! Says why one of the teacher's unit tests has not passed.

use super::{bare_fault, cut_off, shown, uncaught};
use crate::check::messages::OfCall;
use crate::check::outcome::Fault;
use crate::check::recording::Recording;
use crate::check::run::TestRun;
use crate::dialogue::calls::{Answer, Raised, Value};
use crate::dialogue::model::{Cause, Diagnosis};
use crate::language::Uncaught;
use crate::language::unit_tests::{BETWEEN, token};
use crate::support::text::escape_line;

/// What the runners raise, where the exception's kind says nothing more.
const FAILURES: [&str; 3] = ["AssertionError", "Failure", "Failed"];

pub fn fault(
    run: TestRun,
    answer: Option<&Answer>,
    recording: &Recording,
) -> Option<Fault> {
    if answer.and_then(Answer::result) == Some(&Value::parse(token())) {
        return None;
    }
    let whole = &run.test.typed()[0];
    let test = &shown(whole.split_once(BETWEEN).map_or(whole, |it| it.1));
    let raised = answer.and_then(Answer::raised);
    let summary = match raised {
        Some(raised) => {
            OfCall::UnitTestFails { test, text: &complaint(raised) }.into()
        }
        None => cut_off(test, run, recording).1,
    };
    let cause = Cause::named(format!(
        "fails-{}",
        escape_line(whole.replace(BETWEEN, "-"))
    ));
    Some(Fault {
        stop: Some(recording.stop),
        exception: raised
            .map(uncaught)
            .map(|it| Uncaught { text: String::new(), ..it }),
        ..bare_fault(run, 1, Diagnosis::new(cause, summary), recording)
    })
}

fn complaint(raised: &Raised) -> String {
    let is_assertion =
        raised.kinds.iter().any(|kind| FAILURES.contains(&&kind[..]));
    escape_line(match &raised.text[..] {
        "" => raised.kind().to_owned(),
        text if is_assertion => text.to_owned(),
        text => format!("{}: {text}", raised.kind()),
    })
}
