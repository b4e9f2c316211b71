//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// What there is to say of a build.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum BuildRemark<'a> {
    CompilerWarnings { warnings: usize, first: &'a str },
    FallbackFlags { used: &'a str, first: &'a str },
    FileThatRan { file: &'a str },
    EmptySource { file: &'a str },
    BuildError { error: &'a str },
    BuildFailed,
}

impl Catalogued for BuildRemark<'_> {}

/// Why a failure may come from this machine's tools.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum ToolDoubt<'a> {
    MayNeedNewer { language: &'a str, version: &'a str },
    BuildRefused,
}

impl Catalogued for ToolDoubt<'_> {}

/// What the sanitizers have found.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum MemoryFault<'a> {
    Leak,
    UndefinedBehaviour { what: &'a str },
    Aborts,
    NamedFault { fault: Message, name: &'a str },
    BadPointer,
    UseAfterFree,
    DoubleFree,
    WrongDelete,
    StackOverflow,
    BadFree,
    OutOfBounds,
    OtherMisuse,
    LibraryCheck { what: &'a str },
}

impl Catalogued for MemoryFault<'_> {}
