//! The mistakes that any console program can make, whatever its game.

use super::messages::Summary;
use crate::dialogue::model::{Cause, Diagnosis};
use crate::process::{Exit, Limit, Limits, MOST_THREADS};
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

/// The program ended by a signal, or by itself before the game was over.
pub fn ended(
    exit: Exit,
    stage: Option<&'static str>,
    typed: Option<&str>,
) -> Diagnosis {
    let when = match typed {
        _ if stage == Some(AFTER_THE_GAME) => Summary::AfterLastLine,
        Some(line) => Summary::After { line },
        None => Summary::BeforeInput,
    };
    let (when, how) = (when.into(), exit.message());
    match exit {
        Exit::Signal(_) => Diagnosis::new(
            Symptom::Crash(stage),
            Summary::Crashed { when, how },
        ),
        Exit::Status(_) => Diagnosis::new(
            Symptom::EndsEarly(stage),
            Summary::EndedEarly { when, how },
        ),
    }
}

pub const AFTER_THE_GAME: &str = "end";

pub fn goes_on(extra: &[u8]) -> Diagnosis {
    let extra = escape(extra);
    let line = extra.lines().find(|it| !it.trim().is_empty()).unwrap_or("");
    let summary = Summary::GoesOn { line };
    Diagnosis::new(Symptom::GoesOn, summary)
}

/// Whether text after the game is only a line such as "Press any key".
pub fn asks_for_key(extra: &[u8]) -> bool {
    const WORDS: [&str; 5] = ["press", "hit ", "any key", "enter to", "paina"];
    let text = String::from_utf8_lossy(extra).trim().to_lowercase();
    !text.contains('\n') && WORDS.iter().any(|word| text.contains(word))
}
