//! The mistakes that any console program can make, whatever its task.

use super::messages::Summary;
use crate::dialogue::model::{Cause, Diagnosis};
use crate::language::Uncaught;
use crate::process::{Exit, Limit, Limits, MOST_THREADS};
use crate::support::message::Message;
use crate::support::text::escape;

/// A name is that of a line of the dialogue or of a stage, if a model has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    DoesNotBuild,
    BlankSpace,
    OnStandardError,
    Misspelt(Option<&'static str>),
    Missing(Option<&'static str>),
    BoardLayout,
    ExtraText,
    WrongOrder,
    WaitsForInput,
    GoesOn,
    WrongAnswer,
    MissingFile,
    MissingFunction,
    WrongFile,
    WrongStandardError,
    WrongStatus,
    Crash(Option<&'static str>),
    EndsEarly(Option<&'static str>),
    Exceeded(Limit),
}

/// Users script against these names, so they never change.
impl From<Symptom> for Cause {
    fn from(symptom: Symptom) -> Cause {
        let at = |what: &str, stage: Option<&str>| match stage {
            Some(stage) => Cause::named(format!("{what}-at-{stage}")),
            None => Cause::named(what),
        };
        let of = |what: &str, line: Option<&str>| {
            Cause::named(format!("{what}-{}", line.unwrap_or("text")))
        };
        Cause::named(match symptom {
            Symptom::Misspelt(line) => return of("misspelt", line),
            Symptom::Missing(line) => return of("missing", line),
            Symptom::Crash(stage) => return at("crash", stage),
            Symptom::EndsEarly(stage) => return at("ends-early", stage),
            Symptom::DoesNotBuild => "does-not-build",
            Symptom::BlankSpace => "blank-space",
            Symptom::OnStandardError => "prints-on-standard-error",
            Symptom::BoardLayout => "wrong-board-layout",
            Symptom::ExtraText => "extra-text",
            Symptom::WrongOrder => "wrong-order",
            Symptom::WaitsForInput => "waits-for-input",
            Symptom::GoesOn => "goes-on-after-the-end",
            Symptom::WrongAnswer => "wrong-answer",
            Symptom::MissingFile => "missing-file",
            Symptom::MissingFunction => "missing-function",
            Symptom::WrongFile => "wrong-file",
            Symptom::WrongStandardError => "wrong-standard-error",
            Symptom::WrongStatus => "wrong-exit-status",
            Symptom::Exceeded(Limit::Processor) => "spins",
            Symptom::Exceeded(Limit::Sleep) => "sleeps",
            Symptom::Exceeded(Limit::Silence) => "no-answer",
            Symptom::Exceeded(Limit::Memory) => "too-much-memory",
            Symptom::Exceeded(Limit::Processes) => "too-many-processes",
            Symptom::Exceeded(Limit::Files) => "too-much-disk",
            Symptom::Exceeded(Limit::Output) => "endless-output",
        })
    }
}

pub fn exceeded(limit: Limit, limits: Limits) -> Diagnosis {
    let summary = match limit {
        Limit::Processor => Summary::Spins,
        Limit::Sleep => Summary::Sleeps,
        Limit::Silence => Summary::Silent,
        Limit::Processes => Summary::TooManyProcesses { most: MOST_THREADS },
        Limit::Files => Summary::TooMuchDisk,
        Limit::Memory => {
            Summary::TooMuchMemory { megabytes: limits.memory >> 20 }
        }
        Limit::Output => Summary::EndlessOutput,
    };
    Diagnosis::new(Symptom::Exceeded(limit), summary)
}

/// The program crashed, or ended by itself before the test was over.
pub fn ended(
    exit: Exit,
    stderr: &[u8],
    stage: Option<&'static str>,
    when: Message,
) -> Diagnosis {
    crashed(exit, stderr, stage, when.clone()).unwrap_or_else(|| {
        let summary = Summary::EndedEarly { when, how: exit.message() };
        Diagnosis::new(Symptom::EndsEarly(stage), summary)
    })
}

/// `None` unless a signal or an uncaught exception ended the program.
pub fn crashed(
    exit: Exit,
    stderr: &[u8],
    stage: Option<&'static str>,
    when: Message,
) -> Option<Diagnosis> {
    let how = match (exit, &exception(exit, stderr)) {
        (Exit::Signal(_), _) => exit.message(),
        (_, None) => return None,
        (_, Some(exception)) => how_raised(exception),
    };
    let summary = Summary::Crashed { when, how };
    Some(Diagnosis::new(Symptom::Crash(stage), summary))
}

pub fn exception(exit: Exit, stderr: &[u8]) -> Option<Uncaught> {
    Uncaught::read(stderr).filter(|_| exit == Exit::Status(1))
}

/// The program crashed when it had printed all that it should.
pub fn crashed_at_the_end(exit: Exit, stderr: &[u8]) -> Option<Diagnosis> {
    crashed(exit, stderr, Some("end"), Summary::AfterLastLine.into())
}

pub fn goes_on(extra: &[u8]) -> Diagnosis {
    let extra = escape(extra);
    let line = extra.lines().find(|it| !it.trim().is_empty()).unwrap_or("");
    let summary = Summary::GoesOn { line };
    Diagnosis::new(Symptom::GoesOn, summary)
}

/// Whether text after the test is only a line such as "Press any key".
pub fn asks_for_key(extra: &[u8]) -> bool {
    const WORDS: [&str; 5] = ["press", "hit ", "any key", "enter to", "paina"];
    let text = String::from_utf8_lossy(extra).trim().to_lowercase();
    !text.contains('\n') && WORDS.iter().any(|word| text.contains(word))
}

pub fn how_raised(Uncaught { name, place, .. }: &Uncaught) -> Message {
    Message::from(match place {
        None => Summary::Exception { name },
        Some((file, line)) => Summary::ExceptionAt { name, file, line: *line },
    })
}
