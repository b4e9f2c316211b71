//! Gives one test to a program, and records what comes back.

use super::error::Result;
use super::recording::{KEYS, Recording};
use super::run::{RunKind, TestRun};
use super::{driven, turns, whole_run};
use crate::process::program::Program;
use crate::process::{ProcessError, Screen, Session};

/// Goes on until the test or the program ends, or until a wrong answer leaves
/// no sense in it.
pub fn replay(
    program: &Program,
    run: TestRun,
    screen: Screen,
) -> Result<Recording> {
    let (setup, expected) = (&run.test.setup, run.files_to_read());
    let mut program = program.with_stack(run.stack);
    if !expected.is_empty() || !setup.files.is_empty() {
        program = program.moved_to_own_folder();
    }
    let request = (run.kind == RunKind::Driven)
        .then(|| program.request(&run.test.given(), ""))
        .transpose()?;
    let prepared = program.prepare_for(setup, screen, run.limits.time)?;
    let mut session = Session::start(&prepared.launch, run.limits)?;
    let mut recording = match request {
        Some(request) => driven::run_test(&mut session, &request)?,
        None => converse(&mut session, run)?,
    };
    recording.spent = session.spent();
    recording.machine_fault = session.machine_fault();
    drop(session);
    let read = |(name, most)| prepared.read(name, most);
    recording.files = expected.into_iter().map(read).collect();
    Ok(recording)
}

pub fn converse(
    session: &mut Session,
    run: TestRun,
) -> Result<Recording, ProcessError> {
    match run.kind {
        RunKind::TurnByTurn => turns::run_test(session, run),
        _ => whole_run::run_test(session, run),
    }
}

/// The input, in the pieces in which `converse` hands it over. An empty one
/// closes it.
pub fn pieces(TestRun { test, kind, .. }: TestRun) -> Vec<String> {
    let input = test.given().input();
    let mut lines =
        Vec::from_iter(input.split_inclusive('\n').map(String::from));
    match kind {
        RunKind::AtOnce if !input.is_empty() => {
            lines = vec![input, String::new()];
        }
        RunKind::AtOnce | RunKind::Prompted => lines.push(String::new()),
        _ if lines.len() == test.last_turn() => {
            lines.extend(KEYS.map(|key| format!("{key}\n")));
        }
        _ => lines.extend((!test.ends_unseen()).then(String::new)),
    }
    lines
}
