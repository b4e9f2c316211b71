//! `gridjudge record --call`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::keyboard::Keyboard;
use super::record::on_screen;
use super::{inform, write_to};
use crate::assignment::Assignment;
use crate::cli::error::{Error, Result};
use crate::dialogue::calls::{Value, callee, variable};
use crate::dialogue::transcript::{Feed, Given, Setup, Transcript};
use crate::language::calls::{Mistake, words_in};
use crate::reference::{Recorder, ReferenceError, Source};
use crate::support::text::{count, quote};

const MOST_CALLS: usize = 1000;
/// A driver hands them over through a pipe.
const MOST_INPUT: usize = 60_000;

const OF_MISUSE: [&str; 8] = [
    "TypeError",
    "AttributeError",
    "NameError",
    "UnboundLocalError",
    "RecursionError",
    "ClassCastException",
    "NullPointerException",
    "StackOverflowError",
];

/// Returns the test, and what the teacher should know about it.
pub fn record(
    assignment: &Assignment,
    setup: Setup,
    calls: &[String],
    timeout: Duration,
) -> Result<(Transcript, Vec<String>)> {
    if assignment.is_game() || assignment.config.reference.is_none() {
        return Err(Error::usage(
            "--call needs your own solution. Name it under [reference] in \
             assignment.toml",
        ));
    } else if calls.len() > MOST_CALLS {
        return Err(Error::Usage(format!(
            "a test may have up to {MOST_CALLS} calls"
        )));
    }
    let (own, interface) = Source::with_calls(assignment, calls)?;
    let recorder = Recorder::of(&own, timeout)?;
    let given = Given {
        setup: recorder.pinned(Setup { feed: Feed::Calls, ..setup }),
        typed: interface.statements.clone(),
    };
    let test = run(&recorder, given)?;
    refuse_misuse(&test, &Source::of(&own)?)?;
    let (mut test, mut warnings) = recorder.settle(test)?;
    test.declared = interface.declared();
    for (statement, answer) in test.answers() {
        let lines = answer.to_string();
        let lines =
            String::from_iter(lines.lines().map(|it| format!("  {it}\n")));
        write_to(io::stdout(), &on_screen(&format!("{statement}\n{lines}")))?;
    }
    warnings.extend(doubts(&test));
    Ok((test, warnings))
}

/// Standard input is read only if some call wants it.
fn run(recorder: &Recorder, mut given: Given) -> Result<Transcript> {
    let mut test = recorder.run(&given);
    let runs_out = |test: &Transcript| test.answers().any(|it| it.1.runs_out);
    let is_terminal = io::stdin().is_terminal();
    if test
        .as_ref()
        .map_or_else(|error| !is_terminal && error.may_want_input(), runs_out)
    {
        if is_terminal {
            inform(
                "The calls read input. Type all its lines, and then Ctrl-D.",
            );
        }
        let input = Keyboard::default().all()?;
        if input.len() > MOST_INPUT {
            return Err(Error::Usage(format!(
                "calls may read up to {MOST_INPUT} bytes"
            )));
        }
        given.setup.keyboard = input.lines().map(String::from).collect();
        test = recorder.run(&given);
    }
    let mut test = test?;
    if test
        .answers()
        .any(|(_, answer)| answer.runs_out && answer.raised().is_some())
    {
        let lines = count(given.setup.keyboard.len(), "line");
        return Err(Error::Usage(format!(
            "the calls read more than the {lines} of input that they got. \
             Pipe their input in"
        )));
    } else if test.last_turn() < given.typed.len() {
        let last = quote(&given.typed[test.last_turn() - 1]);
        return Err(Error::Usage(format!(
            "{last} {}, so no call can follow it",
            test.last_printed().trim()
        )));
    }
    let read = test.answers().map(|it| it.1.lines_read).sum();
    test.setup.keyboard.truncate(read);
    Ok(test)
}

/// A solution could not be expected to go wrong in the same way.
fn refuse_misuse(test: &Transcript, source: &Source) -> Result<()> {
    for (statement, answer) in test.answers() {
        let kind = answer.raised().map_or("", |it| it.kind());
        if OF_MISUSE.contains(&kind)
            && !source
                .solution
                .own_files()
                .iter()
                .any(|it| it.text.contains(kind))
        {
            let problem =
                format!("the reference fails on these arguments, with {kind}");
            let at = statement.find('(').map_or(0, |at| at + 1);
            return Err(ReferenceError::BadCall(
                Mistake { at, problem }.shown_in(statement),
            )
            .into());
        }
    }
    Ok(())
}

fn doubts(test: &Transcript) -> Vec<String> {
    let mut all = Vec::new();
    for (at, (statement, answer)) in test.answers().enumerate() {
        let name = quote(callee(statement));
        let is_used = variable(statement).is_some_and(|own| {
            test.typed()[at + 1..]
                .iter()
                .any(|it| words_in(it).any(|it| it == own))
        });
        if answer.result().is_some_and(Value::has_new_object) && !is_used {
            all.push(format!(
                "{name} returns an object, and only calls can \
                show what is in one. Give it to a variable, and call its \
                methods or read its public fields"
            ));
        }
        if let Some(raised) = answer.raised() {
            all.push(format!(
                "{name} raises {}, so solutions must raise it \
                there too. If you did not mean that, record it anew with \
                --force",
                raised.kind()
            ));
        }
        if answer.has_value()
            && answer.changes.iter().any(|it| it.literal().is_some())
        {
            all.push(format!(
                "{name} both returns a value and changes an \
                argument, so the change is not judged. To ask for it, pass a \
                variable"
            ));
        }
    }
    all
}
