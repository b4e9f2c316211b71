//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// What any console program can get wrong, and the parts of such a sentence.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Summary<'a> {
    Spins,
    Sleeps,
    Silent,
    TooManyProcesses { most: usize },
    TooMuchDisk,
    TooMuchMemory { megabytes: u64 },
    EndlessOutput,
    Crashed { when: Message, how: Message },
    EndedEarly { when: Message, how: Message },
    AfterLastLine,
    After { line: &'a str },
    BeforeInput,
    AtStart,
    GoesOn { line: &'a str },
    WrongOrder,
    WrongLayout { given: &'a str, due: &'a str },
    Misspelt { given: &'a str, due: &'a str },
    MissingLine { line: &'a str },
    MissingLineOfBoard { line: &'a str },
    MissingBoard,
    BlankSpace { is_all: bool, what: Message, place: Message },
    ExtraBlank,
    MissingSpace,
    ExtraSpace,
    MissingBreak,
    ExtraBreak,
    OnStandardError { line: &'a str },
    WaitsForInput { line: &'a str },
    ExtraText { line: &'a str },
    WrongAnswer { given: &'a str, typed: &'a str, due: &'a str },
    WrongOpening { given: &'a str, due: &'a str },
    FailsHiddenGame,
    FailsWithoutExample { name: &'a str },
    InThisTest,
    Exception { name: &'a str },
    ExceptionAt { name: &'a str, file: &'a str, line: usize },
    WrongOutput { given: &'a str, due: &'a str },
    OtherThan { due: &'a str },
    CheckerRefuses,
    CheckerSays { reason: &'a str },
    FileNotWritten { file: &'a str },
    WrongFile { file: &'a str },
    WrongStderr,
    WrongStatus { given: i32, due: i32 },
    FailureExpected,
    CrashesWithAnySeed,
    DrawsNothing,
    NeverPrints { line: &'a str },
    NeverDue { line: &'a str },
}

impl Catalogued for Summary<'_> {}

/// What a call or a unit test can get wrong.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum OfCall<'a> {
    WrongResult {
        call: &'a str,
        given: &'a str,
        due: &'a str,
    },
    NoResult {
        call: &'a str,
        due: &'a str,
    },
    PrintsResult {
        call: &'a str,
        due: &'a str,
    },
    NoException {
        call: &'a str,
        due: &'a str,
    },
    WrongException {
        call: &'a str,
        given: &'a str,
        due: &'a str,
    },
    CallCrashed {
        call: &'a str,
        how: Message,
    },
    CallEndedProgram {
        call: &'a str,
        how: Message,
    },
    InCall {
        call: &'a str,
        what: Message,
    },
    WrongReading {
        call: &'a str,
        given: usize,
        due: usize,
    },
    ChangedArgument {
        call: &'a str,
        argument: Message,
        given: &'a str,
    },
    WrongChange {
        call: &'a str,
        argument: Message,
        given: &'a str,
        due: &'a str,
    },
    NoChange {
        call: &'a str,
        argument: Message,
        due: &'a str,
    },
    ArgumentNumber {
        number: usize,
    },
    MissingFunction {
        wanted: &'a str,
    },
    WrongSignature {
        found: &'a str,
        wanted: &'a str,
    },
    UnitTestFails {
        test: &'a str,
        text: &'a str,
    },
}

impl Catalogued for OfCall<'_> {}

/// Why a failure may come from what was handed in beside the solution.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Suspicion<'a> {
    OtherProgram { used: &'a str, other: &'a str },
    FileInTheWay { path: &'a str },
}

impl Catalogued for Suspicion<'_> {}

/// Things worth knowing that never affect the verdict.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Note {
    Dialect { difference: Message },
    Crlf,
    UnseenBlankSpace,
    WaitsForKey,
    ExitStatus { status: i32 },
    Unsteady,
    UnsetVariable,
    DrawsOtherwise { games: usize },
    PinnedClock { moment: String },
    LastPlace { games: usize },
    StoppedOnTimeOuts,
    StoppedOnSlowness,
    LeftOpen { what: Message, difference: Message },
    MayBeRefused,
    MayBeWhy { reason: Message },
    StandardOutputIs { right: &'static str, wrong: &'static str },
    Saved { path: String },
}

impl Catalogued for Note {}
