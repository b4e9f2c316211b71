//! Types one test into a program, and records what comes back.

use super::diagnose::Diagnoser;
use super::recording::Recording;
use super::{turns, whole_run};
use crate::check::error::Result;
use crate::dialogue::transcript::Transcript;
use crate::process::program::Program;
use crate::process::{ProcessError, Screen, Session};

/// Plays until the test or the program ends, or until a wrong answer leaves no
/// sense in going on.
pub fn replay(
    program: &Program,
    diagnoser: Diagnoser,
    screen: Screen,
) -> Result<Recording> {
    let Diagnoser { test, limits, .. } = diagnoser;
    let expected = files_to_read(diagnoser);
    let has_files = !expected.is_empty() || !test.setup.files.is_empty();
    let mut program = program.with_stack(diagnoser.stack);
    if has_files {
        program = program.moved_to_own_folder();
    }
    let run = program.prepare_for(&test.setup, screen, limits.time)?;
    let mut session = Session::start(&run.launch, limits)?;
    let mut recording = converse(&mut session, diagnoser)?;
    recording.spent = session.spent();
    recording.machine_fault = session.machine_fault();
    drop(session);
    let read = |(name, most)| run.read(name, most);
    Ok(Recording {
        files: expected.into_iter().map(read).collect(),
        ..recording
    })
}

/// Those that the test expects, each with the most bytes that are of interest.
pub fn files_to_read(diagnoser: Diagnoser<'_>) -> Vec<(&str, usize)> {
    let Diagnoser { test, limits, .. } = diagnoser;
    let most = |due: &Transcript| 2 * due.last_printed().len() + limits.output;
    test.files_written().map(|(name, due)| (name, most(due))).collect()
}

pub fn converse(
    session: &mut Session,
    diagnoser: Diagnoser,
) -> Result<Recording, ProcessError> {
    match diagnoser.judges_whole_run() {
        true => whole_run::play(session, diagnoser.test),
        false => turns::play(session, diagnoser.test, &|turn, output| {
            diagnoser.is_in_step(turn, output)
        }),
    }
}
