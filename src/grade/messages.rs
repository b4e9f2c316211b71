//! What this module can say. `report/messages.ftl` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// Why a criterion has its status.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Reason<'a> {
    UnusableUpload { why: Message },
    NoDeadline,
    NothingToCheck,
    NotChecked,
    GateNotPassed,
    DoesNotBuild,
    OnlyForC,
    AndMore { more: usize },
    HardToParse { evidence: Message },
    Uncertain { evidence: Message },
    ExplainedBy { other: &'a str },
    ChargedUnderTranscripts { mistakes: usize },
    FailsTranscript { finding: Message, name: &'a str },
    FailsShare { failed: usize, games: usize },
    PassesNoGame,
    Unplayed { games: usize },
    NoSanitizers,
    EndsNoGame,
    AlarmInHiddenGame,
    AlarmInGame { game: &'a str, fault: Message },
    InGivenCode { evidence: Message },
    Untestable,
    BreaksContract { name: &'a str, points: &'a str, how: Message },
    CallsFailedFunction { evidence: Message, other: &'a str },
    FunctionExits,
    FunctionCrashes { during: &'a str, how: Message },
    FunctionAllocates,
    FunctionHangs,
    NoHistory,
    UnreadableHistory { cause: &'a str },
    Untracked,
    CommitCount { commits: usize, due: usize },
    Shallow { evidence: Message },
    MayBeRenamed { evidence: Message },
    MayBeTeachers { evidence: Message },
    StepWithoutCommit { step: &'a str },
    StepCommits { step: &'a str, commits: &'a str },
    HasFile { path: &'a str },
    NoSourceFile,
    EmptyReadme { path: &'a str },
    OddReadme { path: &'a str },
    NoReadme,
    NoMedia,
    OwnStatements { own: usize, all: usize, due: usize },
}

impl Catalogued for Reason<'_> {}

/// When a submission came.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Timing<'a> {
    Submitted { minutes: usize, submitted: &'a str, due: &'a str },
    ZoneAssumed { evidence: Message },
    MayBeExtended,
    DueDateUnclear,
    LateByUnknownTime,
    LateWithoutDeadline,
    NotMarkedLate,
    TimeUnknown,
    LeftToPlatform,
}

impl Catalogued for Timing<'_> {}

/// Why a failure may not be the student's.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Doubt<'a> {
    ToConfirm { doubt: Message },
    PassedAgain,
    SandboxRefused,
    MissingLocale,
    MissingModule,
    DataLeftOut { path: &'a str },
    DataOutOfReach { path: &'a str },
    MissingFile,
    UnopenedArchive { path: &'a str },
    UnknownEncoding { path: &'a str },
    ErrorInProvided { path: &'a str },
}

impl Catalogued for Doubt<'_> {}
