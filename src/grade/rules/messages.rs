//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// What a rule has found in the source.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Offence<'a> {
    InMacro {
        name: &'a str,
        offence: Message,
    },
    RowAsArray {
        code: &'a str,
    },
    FlatArray {
        code: &'a str,
    },
    MaybeRowAsArray {
        code: &'a str,
    },
    Array {
        name: &'a str,
    },
    ArrayInClass {
        name: &'a str,
    },
    MakesArray {
        name: &'a str,
    },
    MayMakeArray {
        name: &'a str,
    },
    ServesAllowed {
        offence: Message,
    },
    CommentBelongsInHeader {
        name: &'a str,
    },
    NoComment {
        name: &'a str,
    },
    Exit {
        name: &'a str,
    },
    Include {
        path: &'a str,
    },
    LineTooLong {
        columns: usize,
        most: usize,
    },
    SanitizerEvasion {
        word: &'a str,
    },
    LongFunction {
        name: &'a str,
        lines: usize,
    },
    Repetition {
        name: &'a str,
        percent: usize,
        other: &'a str,
    },
    InputInClass {
        name: &'a str,
        class: &'a str,
    },
    BareNumber {
        number: &'a str,
        times: usize,
    },
    ShortName {
        name: &'a str,
    },
    DeadCode,
    DeepNesting {
        levels: usize,
    },
    MixedLanguages {
        is_comment: bool,
        rare: Message,
        fewer: usize,
        usual: Message,
        more: usize,
    },
    English,
    Finnish,
    EnumUnused {
        name: &'a str,
    },
    EnumRenamed {
        name: &'a str,
    },
    EnumUsedElsewhere {
        name: &'a str,
    },
    NoClass {
        name: &'a str,
    },
    ClassWithoutData {
        name: &'a str,
    },
    ClassUnused {
        name: &'a str,
    },
    ClassWithoutBoard {
        name: &'a str,
    },
    StaticMember {
        name: &'a str,
    },
    Global {
        name: &'a str,
    },
    GlobalPointer {
        name: &'a str,
    },
    NoValue {
        name: &'a str,
    },
    MemberWithoutValue {
        name: &'a str,
    },
    NoHeader,
    Placeholder {
        value: &'a str,
    },
    HeaderUnlabelled {
        fields: Vec<Message>,
        line: &'a str,
    },
    HeaderLacks {
        fields: Vec<Message>,
    },
    NoDescription,
    HeaderAfterIncludes,
    StudentNumber,
    UserId,
    Email,
    AuthorName,
    FunctionTooLong {
        name: &'a str,
        lines: usize,
        most: usize,
    },
    MayBeGlobal {
        name: &'a str,
    },
    ForbiddenCall {
        name: &'a str,
    },
    ForbiddenImport {
        name: &'a str,
    },
    ForbiddenConstruct {
        name: &'a str,
    },
    ForbiddenMatch {
        code: &'a str,
    },
    MayBeThis {
        offence: Message,
    },
    MissingCall {
        name: &'a str,
    },
    MissingImport {
        name: &'a str,
    },
    MissingConstruct {
        name: &'a str,
    },
    MissingMatch,
    UnlessThis {
        lack: Message,
    },
    NoSuchConstruct {
        language: &'a str,
        name: &'a str,
    },
    NoQuery {
        language: &'a str,
    },
    LongOwnPart {
        name: &'a str,
        lines: usize,
    },
    RepeatedInside {
        name: &'a str,
        first: usize,
        times: usize,
    },
    PublicBoard {
        board: &'a str,
        class: &'a str,
    },
    BoardHandedOut {
        name: &'a str,
        board: &'a str,
    },
    LogicOutsideClass {
        name: &'a str,
        class: &'a str,
    },
    StaleTodo {
        word: &'a str,
    },
    StaleGivenTodo {
        word: &'a str,
    },
    BoardOfOtherType {
        board: &'a str,
        name: &'a str,
    },
    BoardOutsideClass {
        board: &'a str,
        class: &'a str,
    },
    EnumOnlyInGiven {
        name: &'a str,
    },
}

impl Catalogued for Offence<'_> {}
