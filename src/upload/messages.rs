//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use super::Sources;
use crate::support::message::{Catalogued, Message};

/// What is wrong with the upload itself, as opposed to the machine.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{}", Message::from(self.clone()))]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Unusable {
    NoSources { is_cpp: bool, details: Message },
    OtherLanguage { language: String, path: String },
    WindowsProgram,
    Executable,
    BrokenArchive { format: String, cause: String },
    Escapes { entry: String },
    TooManyFiles { most: usize },
    TooMuchSource { megabytes: u64 },
    TooLargeUnpacked { megabytes: u64 },
}

impl Catalogued for Unusable {}

impl Unusable {
    /// Only an assignment in C or C++ reads no other language's files.
    pub(super) fn no_sources(sources: Sources, details: Message) -> Unusable {
        Unusable::NoSources { is_cpp: sources.kinds.len() == 1, details }
    }
}

/// Why an upload seems to hold no source.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Detail<'a> {
    Added { before: Message, detail: Message },
    HoldsInstead { paths: Vec<&'a str> },
    SourceTooLarge { path: &'a str, megabytes: u64 },
    SourceUnreadable { path: &'a str },
    NotPlainFile { path: &'a str },
    LinkOrSubmodule { path: &'a str },
}

impl Catalogued for Detail<'_> {}
