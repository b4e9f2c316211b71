//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// Why a criterion has its status.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Reason<'a> {
    UnusableUpload { why: Message },
    NoDeadline,
    LeftToChance { games: usize },
    NothingToCheck,
    NotChecked,
    GateNotPassed,
    NothingLeftToLose,
    DoesNotBuild,
    OnlyForC,
    NoGrammar,
    AndMore { more: usize },
    HardToParse { evidence: Message },
    Uncertain { evidence: Message },
    ExplainedBy { other: &'a str },
    ChargedUnderTranscripts { mistakes: usize },
    FailsTranscript { finding: Message, name: &'a str },
    FailsShare { failed: usize, games: usize },
    RestOfShare { points: &'a str },
    PassesNoGame,
    GivesOneAnswer,
    NoSuchTestRun,
    Unplayed { games: usize },
    NoSanitizers,
    EndsNoGame,
    AlarmInHiddenGame,
    AlarmInGame { game: &'a str, fault: Message },
    InGivenCode { evidence: Message },
    Untestable,
    BreaksContract { name: &'a str, points: &'a str, how: Message },
    FailsCall { function: &'a str, points: &'a str, finding: Message },
    MayBeUnreached { function: &'a str },
    FollowsCall { evidence: Message, other: &'a str },
    CallsFailedFunction { evidence: Message, other: &'a str },
    WhileTrying { how: Message, during: Message },
    CrashesWhileTrying { during: Message, how: Message },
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
    DisputedTest { name: &'a str },
}

impl Catalogued for Doubt<'_> {}

/// A step from what was found to the points that it costs.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Step<'a> {
    EachCosts { times: usize, each: String, total: String },
    FoundCosts { points: String },
    PersonTookOff { points: String },
    OtherMistakesCost { points: String },
    CommentsCost { points: String },
    CapOfCriterion { most: String },
    CapOfPart { part: &'a str, most: String, left: String },
    NoPointsLeft { left: String },
    GateCostsAll,
    GateCostsExercise,
    GateTookAll,
    NeverCosts,
}

impl Catalogued for Step<'_> {}
