//! The criteria that gridjudge can check, or gather evidence for.

use serde::{Deserialize, Serialize};

use super::Language;
use crate::support::message::Message;

/// A variant's name in kebab case is the criterion's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Builds,
    NoWarnings,
    Transcripts,
    Behaviour,
    Functions,
    NoLeaks,
    MemorySafe,
    UsesEnum,
    UsesClass,
    NoGlobals,
    NoExit,
    NoIncludes,
    NoArrays,
    #[serde(rename = "no-2d-access")]
    No2dAccess,
    LineLength,
    FunctionLength,
    HeaderComment,
    FunctionComments,
    Initialised,
    Design,
    MagicNumbers,
    OneLanguage,
    Readability,
    Commits,
    CommitSteps,
    Late,
    BonusSources,
    BonusReadme,
    BonusSize,
    BonusMedia,
    /// What a teacher forbids or requires, under any id.
    #[serde(skip_deserializing)]
    Demands,
    /// A teacher's own criterion for a person, under any id.
    #[serde(skip_deserializing)]
    Own,
}

/// What a rule is decided from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Running(RunRule),
    Source,
    Commits,
    CommitSteps,
    /// The files, with or without a solution among them.
    Upload,
    Time,
}

/// The rules that are decided by building and running the code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunRule {
    Builds,
    NoWarnings,
    Transcripts,
    Behaviour,
    Functions,
    NoLeaks,
    MemorySafe,
}

impl Rule {
    pub fn basis(self) -> Basis {
        use Rule::*;
        match self {
            Builds => Basis::Running(RunRule::Builds),
            NoWarnings => Basis::Running(RunRule::NoWarnings),
            Transcripts => Basis::Running(RunRule::Transcripts),
            Behaviour => Basis::Running(RunRule::Behaviour),
            Functions => Basis::Running(RunRule::Functions),
            NoLeaks => Basis::Running(RunRule::NoLeaks),
            MemorySafe => Basis::Running(RunRule::MemorySafe),
            UsesEnum | UsesClass | NoGlobals | NoExit | NoIncludes
            | NoArrays | No2dAccess | LineLength | HeaderComment
            | FunctionComments | Initialised | Design | MagicNumbers
            | OneLanguage | Readability | FunctionLength | Demands => {
                Basis::Source
            }
            Commits => Basis::Commits,
            CommitSteps => Basis::CommitSteps,
            BonusSources | BonusReadme | BonusSize | BonusMedia | Own => {
                Basis::Upload
            }
            Late => Basis::Time,
        }
    }

    pub fn is_for_a_person(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Design
                | MagicNumbers
                | OneLanguage
                | Readability
                | CommitSteps
                | Own
        )
    }

    pub fn is_only_for_c(self) -> bool {
        use Rule::*;
        matches!(self, Functions | NoLeaks | MemorySafe)
            || self.basis() == Basis::Source
                && !matches!(
                    self,
                    LineLength
                        | NoGlobals
                        | NoExit
                        | FunctionLength
                        | Demands
                        | Design
                        | Readability
                )
    }

    pub fn works_in(self, language: Language) -> bool {
        let needs_tree =
            self.basis() == Basis::Source && self != Rule::LineLength;
        match language {
            Language::Cpp => true,
            Language::Java | Language::Python => !self.is_only_for_c(),
            Language::Other => !self.is_only_for_c() && !needs_tree,
        }
    }

    /// False for those that an upload can meet with no solution in it.
    pub fn needs_solution(self) -> bool {
        !matches!(self.basis(), Basis::Upload | Basis::Time)
    }

    /// What holds when the criterion is met. The catalogue has it under the
    /// rule's id.
    pub fn title(self) -> Message {
        let id = serde_json::json!(self);
        Message::named(format!("title-{}", id.as_str().unwrap_or_default()))
    }
}
